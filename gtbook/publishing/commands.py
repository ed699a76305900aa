"""`gtbook site` and `gtbook refresh`. Each imports what it needs late."""

import itertools
import shlex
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
        click.echo(
            "The live edition runs only from a web server. To try it, run "
            f"python -m http.server -b 127.0.0.1 -d {shlex.quote(str(out))}"
        )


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
