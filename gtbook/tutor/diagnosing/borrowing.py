"""Edits that borrow from the solution: the expressions and statements that the reader lacks.

The two programs name their variables differently, so each of the solution's names is first matched
with the reader's. A piece costs less where the code around it looks as it does in the solution.
"""

import ast
import difflib
import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gtbook.tutor.diagnosing.edits import Code, Edit, rebuilt, variables_in

_HOLE = "_hole_"  # In a template, this stands for the reader's own expression.
_LONGEST = 160  # characters in what is borrowed
_SAME_NAME = 30  # votes for two variables that have the same name


class Batch(NamedTuple):
    """Some edits of one cost, which are made only when their turn comes."""

    cost: float
    edits: Iterable[Edit]


class Borrower:
    """It makes edits of `code`, which is one of the reader's definitions.

    Both lists begin with the function that is checked, and go on with its helpers.
    """

    def __init__(self, code: Code, reader: Sequence[Code], solution: Sequence[Code]) -> None:
        self._solution, self._theirs, self._ours = solution, _names(reader), _names(solution)
        self._code, self._in_reach = code, _functions(reader) + code.variables
        self._matches = self._match(reader)
        self._usual = _likeliest(self._matches)
        self._labels: dict[ast.AST, Counter[str]] = {}

    def _match(self, reader: Sequence[Code]) -> dict[str, list[str]]:
        """What the reader may have for each of our names, the likeliest first."""
        votes = Counter({(name, name): _SAME_NAME for name in self._ours if name in self._theirs})
        helpers = [name for name in _functions(self._solution)[1:] if name not in self._theirs]
        functions = _functions([*self._solution, *reader])
        # Two names get votes for standing in the same place in like stretches of code.
        for ours, theirs in itertools.product(self._solution, reader):
            one, other = _tokens(ours.tree, self._ours), _tokens(theirs.tree, self._theirs)
            first, second = ([label for label, _ in tokens] for tokens in (one, other))
            matcher = difflib.SequenceMatcher(None, first, second, autojunk=False)
            for i, j, size in matcher.get_matching_blocks():
                for (_, name), (_, match) in zip(one[i : i + size], other[j:], strict=False):
                    if name and size > 1 and (name in functions) == (match in functions):
                        votes[name, match] += size - 1
        ranked = [pair for pair, _ in votes.most_common() if pair[1] in self._in_reach]
        best: dict[str, str] = {}
        for name, match in ranked:
            if name not in best and match not in best.values():
                best[name] = match
        matches = {name: [best[name]] if name in best else [] for name in self._ours}
        for name in helpers:
            matches[name].append(name)  # The chapter may have defined it for the reader.
        for statement in (s for code in self._solution for s in code.statements):
            for name, value in _assignments(statement):  # The reader may have given it no name.
                if name in matches and name not in (used := _names_in(value)) and len(used) < 4:
                    matches[name].append(f"({_renamed(ast.unparse(value), _likeliest(matches))})")
        for name, match in ranked:
            matches[name].append(match)
        return matches

    def _likeness(self, ours: ast.AST, theirs: ast.AST) -> float:
        """From 0 to 1: the share of their nodes that the two have in common."""
        for node, names, usual in (ours, self._ours, self._usual), (theirs, self._theirs, {}):
            if node not in self._labels:
                labels = (usual.get(name, name) or label for label, name in _tokens(node, names))
                self._labels[node] = Counter(labels)
        one, other = self._labels[ours], self._labels[theirs]
        return 2 * (one & other).total() / (one.total() + other.total())

    def familiar_lines(self) -> set[int]:
        """The reader's lines that the solution has too, and so are unlikely to be at fault.

        A line may be right in one place and wrong in another, so a neighbour must match as well.
        """
        code, names = self._code, self._usual | {"inf": "inf"}
        known = {
            tuple(_renamed(ast.unparse(line), names) for line in pair)
            for other in self._solution
            for pair in itertools.pairwise(_lines(other))
        }
        pairs = [p for p in itertools.pairwise(_lines(code)) if tuple(map(ast.unparse, p)) in known]
        return {line.lineno for pair in pairs for line in pair}

    def _fillings(self, template: str) -> list[tuple[float, list[str]]]:
        """The template with the likeliest names, and then, at a cost, with one name changed."""
        code, tree = self._code, ast.parse(template)
        free, stored = _free_names(tree), variables_in(tree)
        # Only a variable may be assigned to. Anything else may be shared with the reader's cells.
        options = {name: self._matches[name] + code.atoms for name in free if name in self._ours}
        fits = {n: [m for m in options[n] if m.isidentifier() or n not in stored] for n in options}
        usual = self._usual | {name: fits[name][0] for name in fits if fits[name]}
        # A comprehension's own variable keeps its name, unless the reader uses that too.
        usual |= {n: n + "_" * (n in code.variables) for n in stored if n not in free}
        unmatched = [name for name in fits if not self._matches[name]]
        changes = [{name: m} for name in unmatched or fits for m in dict.fromkeys(fits[name])]
        others = [_renamed(template, usual | change) for change in changes]
        if unmatched:
            return [(1, others)] if len(unmatched) == 1 else []
        is_old = (likeliest := _renamed(template, usual)) in code.unparsed
        return [(2 * is_old, [likeliest]), (1.5 + is_old, others)]

    def batches(self, familiar: set[int], extra: float) -> Iterator[Batch]:
        """A change to one of the `familiar` lines costs `extra`."""
        code, fillings = self._code, functools.cache(self._fillings)

        def offered(
            cost: float, template: str, make: Callable[..., Iterator[Edit]], *at: Any
        ) -> Iterator[Batch]:
            for more, texts in fillings(template):
                edits = map(functools.partial(make, code, *at), texts)
                yield Batch(cost + more, itertools.chain.from_iterable(edits))

        sites = [(site, _role(site), line) for site, line in _pieces(code)]
        for template, like, our_line in self._templates():
            for site, role, line in sites:
                if role == _role(like) or (_role(like) == "test" and role == "value"):
                    cost = 6.5 - 2.5 * self._likeness(like, site)
                    cost -= 2.5 * self._likeness(our_line, line)
                    cost += extra * (site.lineno in familiar) + (role != _role(like))
                    yield from offered(cost, template, _change, site)
        lines, gaps = _lines(code), code.gaps()
        for other in self._solution:
            statements: list[Any] = other.statements
            for statement in statements:
                is_if = isinstance(statement, ast.If)
                text = rebuilt(statement, orelse=[])  # An `if` is borrowed without its `else`.
                if len(text) > _LONGEST or not (is_if or _role(statement)):
                    continue
                ours = _around(_lines(other), statement.lineno - 1, statement.end_lineno)
                for gap in gaps:
                    pairs = zip(ours, _around(lines, gap[0], gap[0]), strict=True)
                    fit = max(self._likeness(*pair) if all(pair) else 0.5 for pair in pairs)
                    yield from offered(6 - 3 * fit, text, _addition, gap)
                for line in lines if is_if else ():
                    if _role(line) == "statement" and code.starts_a_line(line) and line.col_offset:
                        cost = 7 - 4 * self._likeness(statement.body[0], line)
                        yield from offered(cost, ast.unparse(statement.test), _condition, line)

    def _templates(self) -> Iterator[tuple[str, ast.AST, ast.AST]]:
        """Each piece of the solution, what it would replace, and the line on which it stands."""
        for node, line in (piece for code in self._solution for piece in _pieces(code)):
            if len(text := ast.unparse(node)) <= _LONGEST and not isinstance(node, ast.Name):
                yield text, node, line
                yield from ((each, like, line) for each, like in _with_a_hole(node))


def _tokens(node: ast.AST, variables: Sequence[str]) -> list[tuple[str, str]]:
    """The nodes in order, each as a label and the variable that it is, if any."""
    name = getattr(node, "id", None) or getattr(node, "arg", None) or getattr(node, "name", "")
    constant = repr(node.value) if isinstance(node, ast.Constant) else None
    label = name or constant or getattr(node, "attr", type(node).__name__)
    own = [("variable", str(name)) if name in variables else (label, "")]
    below = [token for child in ast.iter_child_nodes(node) for token in _tokens(child, variables)]
    return [] if isinstance(node, ast.expr_context) else own + below


def _functions(codes: Sequence[Code]) -> list[str]:
    return [s.name for code in codes for s in code.statements if isinstance(s, ast.FunctionDef)]


def _names(codes: Sequence[Code]) -> list[str]:
    return _functions(codes) + [name for code in codes for name in code.variables]


def _likeliest(matches: dict[str, list[str]]) -> dict[str, str]:
    return {name: others[0] for name, others in matches.items() if others} | {"inf": "float('inf')"}


def _lines(code: Code) -> list[Any]:
    """Each simple statement, the test of each `if`, and what each `for` goes through."""
    heads = {s: getattr(s, "test", getattr(s, "iter", None)) for s in code.statements}
    return [s if _role(s) else head for s, head in heads.items() if _role(s) or head]


def _around(lines: Sequence[Any], before: int, after: Any) -> tuple[Any, Any]:
    """The last line up to the one number, and the first line past the other."""
    earlier = [line for line in lines if line.lineno <= before]
    return earlier[-1] if earlier else None, next((x for x in lines if x.lineno > after), None)


def _pieces(code: Code) -> Iterator[tuple[Any, ast.AST]]:
    """The expressions and the simple statements, each with its line."""
    values = set(code.expressions) - code.called
    for line in _lines(code):
        yield from ((node, line) for node in ast.walk(line) if node in values or node is line)


def _with_a_hole(node: Any) -> Iterator[tuple[str, ast.AST]]:
    """The node around each of its parts: what is missing if the reader has only that part."""
    hole = ast.Name(_HOLE)
    if isinstance(node, ast.BoolOp):
        for (i, value), (j, other) in itertools.permutations(enumerate(node.values), 2):
            yield ast.unparse(ast.BoolOp(node.op, [hole, other] if i < j else [other, hole])), value
    elif isinstance(node, ast.BinOp | ast.IfExp | ast.Subscript | ast.Call):
        if isinstance(method := getattr(node, "func", None), ast.Attribute):
            yield rebuilt(node, func=ast.Attribute(hole, method.attr)), method.value
        for field in "left", "right", "body", "orelse", "value", "args":
            part = getattr(node, field, [])
            for item in part if isinstance(part, list) else [part]:
                holed = hole if item is part else [hole if x is item else x for x in part]
                yield rebuilt(node, **{field: holed}), item


def _role(node: ast.AST) -> str:
    """A piece can take the place only of one that has the same role."""
    if isinstance(node, ast.stmt):
        return "statement" * isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr)
    is_negated = isinstance(getattr(node, "op", None), ast.Not)
    return "test" if is_negated or isinstance(node, ast.Compare | ast.BoolOp) else "value"


def _assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(statement, ast.Assign):
        targets, values = (getattr(x, "elts", [x]) for x in (statement.targets[0], statement.value))
        if len(values) == 1 < len(targets):  # It unpacks a tuple.
            values = [ast.Subscript(values[0], ast.Constant(i)) for i in range(len(targets))]
        if len(targets) == len(values):
            yield from zip(map(ast.unparse, targets), values, strict=True)


def _names_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(n.id for n in ast.walk(node) if isinstance(n, ast.Name)))


def _free_names(tree: ast.AST) -> list[str]:
    """Those that no comprehension or lambda inside it binds."""
    scopes = [n for n in ast.walk(tree) if isinstance(n, ast.comprehension | ast.Lambda)]
    bound = {name for scope in scopes for name in variables_in(scope)}
    return [name for name in _names_in(tree) if name not in bound]


def _renamed(template: str, names: dict[str, str]) -> str:
    variable = r"(?<![\w.'])[^\W\d]\w*(?!\w|=(?!=))"  # not an attribute, a text or a keyword
    return re.sub(variable, lambda word: names.get(word[0], word[0]), template)


def _hides_the_rest(code: Code, new: str, after: int, indent: str) -> bool:
    """A `return` goes only at the end of a block, or it would hide the reader's own."""
    goes_on = next((line for line in code.lines[after:] if line.strip()), "").startswith(indent)
    return new.startswith("return") and goes_on


def _change(code: Code, site: Any, new: str) -> Iterator[Edit]:
    if not _hides_the_rest(code, new, site.end_lineno, " " * site.col_offset):
        new = new.replace(_HOLE, f"({ast.unparse(site)})")
        yield Edit(0, code.replaced({site: new}), site.lineno)
        if isinstance(site, ast.Name) and f"({site.id})." in new:  # as in a loop's head and body
            uses = [node for node in code.expressions if getattr(node, "id", "") == site.id]
            near = [node for node in uses if 0 <= node.lineno - site.lineno <= 1]
            yield Edit(0, code.replaced(dict.fromkeys(near, new)), site.lineno, "repeat")


def _addition(code: Code, gap: tuple[int, str], new: str) -> Iterator[Edit]:
    if not _hides_the_rest(code, new, *gap):
        yield Edit(0, code.inserted(new.split("\n"), gap), gap[0], "add")


def _condition(code: Code, statement: ast.stmt, test: str) -> Iterator[Edit]:
    """If the statement is all that an `if` holds, it is the test of that `if` which lacks this."""
    ifs = (s for s in code.statements if isinstance(s, ast.If) and s.body == [statement])
    new = f"if {test}:\n    {ast.unparse(statement)}"
    yield Edit(0, code.replaced({statement: new}), next(ifs, statement).lineno)
