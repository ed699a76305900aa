"""`gtbook site`, `gtbook serve` and `gtbook refresh`. Each imports what it needs late."""

import functools
import itertools
from pathlib import Path

import click

from gtbook.formats.notebooks import book_folder

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--out", type=_FOLDER, default="site", show_default=True, help="The site's folder.")
@click.option("--book", type=_FOLDER, help="Your own folder of notebooks.  [default: the book]")
@click.option("--title", default="Game Trees", show_default=True, help="The site's name.")
@click.option("--live", is_flag=True, help="Add the edition that runs in the reader's browser.")
@click.option("--include", metavar="PATTERN", multiple=True, help="Publish these files too.")
def site(out: Path, book: Path | None, title: str, live: bool, include: tuple[str, ...]) -> None:
    """Build the book as a static web site."""
    from gtbook.publishing.site import build_site

    build_site(book or book_folder(), out, title, click.echo, live, include)
    click.echo(f"Open {out / 'index.html'}")
    if live:
        click.echo(f'The live edition needs a web server. To try it, run: gtbook serve "{out}"')


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(folder: str, port: int) -> None:
    """Serve the site in FOLDER to this machine alone, until Ctrl+C is pressed."""
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    # Otherwise Windows takes these types from its registry, which may call JavaScript plain text.
    types = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
    SimpleHTTPRequestHandler.extensions_map.update(types)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        click.echo(f"Open http://127.0.0.1:{server.server_port}/")
        server.serve_forever()


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def refresh(paths: tuple[Path, ...]) -> None:
    """Run the notebooks in PATHS (files or folders), and store their new outputs in them."""
    from gtbook.publishing import outputs

    found = {path: outputs.notebooks_in(path) for path in paths}
    if empty := [path for path in paths if not found[path]]:
        raise ValueError(f"There are no notebooks in {empty[0]}.")
    for notebook in dict.fromkeys(itertools.chain(*found.values())):
        outputs.refresh(notebook)
        click.echo(f"Refreshed {notebook}")
