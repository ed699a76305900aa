"""Tables as HTML: payoffs, mixed strategies, standings, traces and sweeps."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from gtbook import theme
from gtbook.display.pictures.picture import Picture, scrolling
from gtbook.display.pictures.sentences import say
from gtbook.matches.tournament import Standings
from gtbook.scores import pretty
from gtbook.state import P1, P2, player_name
from gtbook.theme import escape
from gtbook.theory.mixing import Mixed, as_fraction
from gtbook.theory.strategies import Strategy, label_of
from gtbook.trees.information import hides
from gtbook.trees.tree import scores_in
from gtbook.words import brief

if TYPE_CHECKING:
    from gtbook.theory.nash import Equilibria
    from gtbook.theory.tables import Table

ROWS, COLUMNS = 32, 16  # the most that a payoff table shows
_CORNER = "P1 ↓ &nbsp; P2 →"
_UNDERLINED = "<p>Each cell has P1's payoff and then P2's. A best reply is underlined.</p>"
_UNSEEN = "display:inline-block;width:1px;height:1px;overflow:hidden;vertical-align:top"
_LIT = f' style="background:{theme.GLOW};color:{theme.INK};font-weight:bold"'


def html_table(heads: Iterable[object], rows: Iterable[Sequence[object]]) -> str:
    """The first item of each row is its heading."""
    body = [[f"<th>{escape(row[0])}</th>", *map(_cell, row[1:])] for row in rows]
    return _assemble(map(escape, heads), body)


def _cell(text: object, lit: bool = False) -> str:
    return f"<td{_LIT if lit else ''}>{escape(text)}</td>"


def _assemble(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f"<th>{text}</th>" for text in heads)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return scrolling(table)


def table_html(table: "Table", margins: bool = True) -> str:
    """A payoff table. With a constant sum, its margins give each strategy's worst case."""
    rows, columns = table._headings(P1, 0, ROWS), table._headings(P2, 0, COLUMNS)
    has_one_sum = len(scores_in(table.tree).sums) == 1
    hers, his = (table, table) if has_one_sum else (table._for(P1), table._for(P2))

    def cell(r: int, c: int) -> str:
        if has_one_sum:
            return _cell(say(table[r, c]))
        are_best = hers[r, c] == hers[:, c].max(), his[r, c] == his[r].max()
        return _pair_cell((hers[r, c], his[r, c]), are_best, lit=False)

    def heading(label: str, plan: Strategy, gap: str) -> str:
        if label.isdecimal() and len(plan) == 1 and hides(table.tree):
            return escape(brief(label_of(plan), 50))
        moves = gap.join(map(escape, brief(str(plan), 50).split(", ")))
        return f'{escape(label)}{gap}<span style="font-weight:normal">{moves}</span>'

    heads = [_CORNER, *(heading(*item, "<br>") for item in columns.items())]
    body = [
        [f"<th>{heading(*item, ' &nbsp;')}</th>"] + [cell(r, c) for c in range(len(columns))]
        for r, item in enumerate(rows.items())
    ]
    if margins and has_one_sum:
        # The table's player fears its least entry, and the other player its most.
        ends = [("least", min), ("most", max)]
        (across, of_row), (down, of_column) = ends if table._player == P1 else ends[::-1]
        heads.append(f"row's {across}")
        for r, row in enumerate(body):
            row.append(f"<th>{say(of_row(table[r].tolist()))}</th>")
        worst = [f"<th>{say(of_column(table[:, c].tolist()))}</th>" for c in range(len(columns))]
        body.append([f"<th>column's {down}</th>", *worst, "<th></th>"])
    is_whole = (len(rows), len(columns)) == table.shape
    part = "" if is_whole else "<p>Part of {:,} rows and {:,} columns.</p>".format(*table.shape)
    return _assemble(heads, body) + part + ("" if has_one_sum else _UNDERLINED)


def _pair_cell(payoffs: Sequence[Any], are_best: Sequence[Any], lit: bool) -> str:
    """A best reply is underlined, and says so to a screen reader."""
    texts = [
        f'<u><b>{text}</b></u><span style="{_UNSEEN}"> (best)</span>' if is_best else text
        for text, is_best in zip(map(escape, map(say, payoffs)), are_best, strict=True)
    ]
    return (
        f'<td{_LIT if lit else ""}><span style="white-space:nowrap">{", ".join(texts)}</span></td>'
    )


def equilibria_html(found: "Equilibria") -> str:
    """The list. Above it stands the table of a small game for two, with its pure equilibria lit."""
    form, table = found._form, ""
    if len(form.counts) == 2 and form.counts[P1] <= ROWS and form.counts[P2] <= COLUMNS:
        rows, columns = (
            [escape(brief(label_of(plan), 50)) for plan in own] for own in form.strategies
        )
        are_best = zip(form.best_replies(P1), form.best_replies(P2), strict=True)
        cells = (_pair_cell(form.payoffs(i), best, all(best)) for i, best in enumerate(are_best))
        body = [[f"<th>{row}</th>", *itertools.islice(cells, len(columns))] for row in rows]
        table = _assemble([_CORNER, *columns], body) + _UNDERLINED
    lines = [[n, *filter(None, each._in_words())] for n, each in enumerate(found._shown, 1)]
    heads = ["number", *map(player_name, range(len(form.counts))), "payoffs", "verdict"]
    listing = html_table(heads[: len(lines[0])], lines) if lines else ""
    return f"{table}<p>It has {found._summary}.</p>{listing}"


def mixed_html(game: Mixed) -> str:
    """The table, with each strategy's probability in its margin. A large one has just those."""
    rows, columns = game._labels
    value = f"<p>The value is {escape(pretty(as_fraction(game.value)))}.</p>"
    if len(rows) > ROWS or len(columns) > COLUMNS:
        mixes = zip(rows + columns, game.rows + game.columns, strict=True)
        used = [(name, as_fraction(p)) for name, p in mixes if p]
        return html_table(["strategy", "probability"], used) + value
    body = [
        [f"<th>{escape(name)}</th>", *(_cell(say(x)) for x in row), _cell(as_fraction(p), bool(p))]
        for name, row, p in zip(rows, game._payoffs, game.rows, strict=True)
    ]
    last = [
        "<th>probability</th>",
        *(_cell(as_fraction(q), bool(q)) for q in game.columns),
        _cell(""),
    ]
    return _assemble(map(escape, ["P1 ↓ P2 →", *columns, "probability"]), [*body, last]) + value


def grid_picture(cells: Sequence[Sequence[str]]) -> Picture:
    """A table as a picture. Its first row and its first column are headings."""
    wide, tall = 24 + max(theme.text_width(text) for row in cells for text in row), 32
    parts = []
    for i, row in enumerate(cells):
        for j, text in enumerate(row):
            x, y = 6 + j * wide, 6 + i * tall
            box = f'x="{x:.0f}" y="{y}" width="{wide:.0f}" height="{tall}"'
            parts += [f'<rect {box} fill="none" stroke="{theme.GREY}"/>'] if i and j else []
            parts.append(theme.label(text, x + wide / 2, y + tall / 2, 14 if i and j else 13))
    rows = "; ".join(f"{row[0]}: {', '.join(row[1:])}" for row in cells[1:])
    svg = theme.canvas(12 + wide * len(cells[0]), 12 + tall * len(cells), "".join(parts))
    return Picture(svg, f"A table. {rows}.")


def standings_html(standings: Standings) -> str:
    rows = [
        (name, row.games, f"{row.share:.0%}", f"{row.low:.0%} to {row.high:.0%}", row.forfeits)
        for name, row in standings.table.items()
    ]
    heads = "player", "games", "share of the points", "95% interval", "forfeits"
    return html_table(heads, rows) + "".join(f"<p>{escape(n)}</p>" for n in standings.notes())


_MOST_ROWS = 200


def cells_html(cells: list[list[str]]) -> str:
    heads, *rows = cells
    more = f"<p>The first {_MOST_ROWS} of {len(rows):,} rows.</p>" if rows[_MOST_ROWS:] else ""
    return html_table(heads, rows[:_MOST_ROWS]) + more
