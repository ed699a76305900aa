"""Measures the cases of the algorithms by mutation.

Run it as `python -m tests.tutor.diagnosing.mutants [ALGORITHM ...]`.
Every small change is made to each right answer. A mutant that passes the checker is then tried on
far more trees, against the tests' own oracles. If it is wrong there, the cases have a hole.
"""

import ast
import copy
import functools
import sys

from gtbook.tutor.exercises.catalogue import Exercise, named
from gtbook.tutor.running.subjects import in_this_process
from tests.tutor.diagnosing.larger_test import counterexample
from tests.tutor.diagnosing.right_answers import RIGHT, compiled

_SIGNS = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot],
    [ast.Add, ast.Sub],
    [ast.Mult, ast.Add],
    [ast.And, ast.Or],
]
_NAMES = [{"max", "min"}, {"a", "b"}, {"v", "best"}, {"v", "a"}, {"v", "b"}, {"m", "move"}]
_NAMES += [{"low", "high"}, {"parent", "grand"}, {"s", "c"}, {"me", "q"}, {"i", "chosen"}]
_NAMES += [{"a", "first_a"}, {"b", "first_b"}, {"p", "q"}, {"s", "root"}, {"visits", "totals"}]


def _changes(node):
    """All that this one node might have been instead."""
    for family in _SIGNS:
        if type(node) in family:
            yield from (sign() for sign in family if sign is not type(node))
    match node:
        case ast.Name(name, ast.Load()):
            others = {other for pair in _NAMES if name in pair for other in pair - {name}}
            yield from (ast.Name(other, ast.Load()) for other in sorted(others))
            if name == "inf":
                yield from (ast.UnaryOp(ast.USub(), node), ast.Constant(0), ast.Constant(1000))
        case ast.Constant(int() as number):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(sign, values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield ast.BoolOp(sign, rest) if rest[1:] else rest[0]
        case ast.IfExp(_, first, second):
            yield from (first, second)
        case ast.Call(ast.Name("max" | "min"), [first, second]):
            yield from (first, second)
        case ast.Break():
            yield ast.Pass()
        case ast.Continue():
            yield from (ast.Break(), ast.Pass())
        case ast.If() | ast.Assign() | ast.Expr():
            yield ast.Pass()


def _mutated(node):
    """Each tree that differs from this one in one place."""
    yield from _changes(node)
    for field, value in ast.iter_fields(node):
        for i, child in enumerate(value if isinstance(value, list) else [value]):
            for other in _mutated(child) if isinstance(child, ast.AST) else ():
                mutant = copy.copy(node)
                new = [*value[:i], other, *value[i + 1 :]] if isinstance(value, list) else other
                setattr(mutant, field, new)
                yield mutant


@functools.cache
def mutants(name):
    sources = (ast.unparse(m) for source in RIGHT[name] for m in _mutated(ast.parse(source)))
    return list(dict.fromkeys(sources))


def passes(name, source):
    """What `gt.check` would say, without its search for the cause."""
    try:
        function = compiled(source)
    except Exception:
        return False
    with in_this_process(function) as subject:
        return not any(
            case.run(subject).fault for case in named(Exercise, name).specification.cases()
        )


def main():
    holes = 0
    print("| Algorithm | Mutants | Pass the checker | Of those, wrong |\n|---|---|---|---|")
    for name in sys.argv[1:] or RIGHT:
        survivors = [source for source in mutants(name) if passes(name, source)]
        found = [tree for source in survivors if (tree := counterexample(name, source))]
        print(f"| {name} | {len(mutants(name))} | {len(survivors)} | {len(found)} |", flush=True)
        for tree, arguments in dict.fromkeys(found):
            print(f"    {name}: {tree} {arguments}", file=sys.stderr)
        holes += len(found)
    sys.exit(1 if holes else 0)


if __name__ == "__main__":
    main()
