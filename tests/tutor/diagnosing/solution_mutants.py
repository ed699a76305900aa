"""Measures the cases of every function exercise, by small changes to its own solution.

Run it as `python -m tests.tutor.diagnosing.solution_mutants [EXERCISE ...]`. A change that passes
the checker is tried on far more cases. If it is wrong there, the checker's cases have a hole.
"""

import ast
import functools
import itertools
import random
import sys
from unittest import mock

import gtbook as gt
from gtbook.formats.notebooks import book_folder
from gtbook.grading.assignments.programming import PROGRAMMING
from gtbook.trees.random_trees import uneven_tree
from gtbook.tutor.algorithms import star1
from gtbook.tutor.diagnosing import stock
from gtbook.tutor.diagnosing.edits import Code, small_edits
from gtbook.tutor.diagnosing.functions import FunctionCase
from gtbook.tutor.exercises import catalogue
from gtbook.tutor.exercises.catalogue import Exercise, all_of
from gtbook.tutor.running.subjects import in_this_process
from gtbook.tutor.solutions import last_function_in
from tests.tutor.diagnosing.larger_test import counterexample
from tests.tutor.diagnosing.right_answers import RIGHT

HOMEWORK = {kind.name: kind for kind in PROGRAMMING}
SPECIFICATIONS = {name: e.specification for name, e in all_of(Exercise).items() if e.specification}
for kind in PROGRAMMING:
    cases = list(itertools.chain(*kind.cases(random.Random(0))))
    SPECIFICATIONS[kind.name] = kind.specification(cases, library=False)


def _more_trees(rng, players=2, chance=False, infinite=False):
    def grow(count, most):
        def score():
            row = [rng.randint(-most, most) for _ in range(count)]
            return (row[0], -row[0]) if count == 2 else tuple(row)

        options = {"first": rng.randrange(count), "in_turn": rng.random() < 0.5}
        return uneven_tree(rng, rng.randint(0, 4), score, count, chance=0.3 * chance, **options)

    counts = [players] if isinstance(players, int) else players
    return [grow(count, most) for count in counts for most in (1, 4, 30) * 30]


def _checkers(rng):
    state = gt.Checkers()
    while state.moves() and rng.random() < 0.99:
        state = state.play(rng.choice(state.moves()))
    return (state,)


def _can_cut(rng):
    players = rng.randint(2, 6)
    bound = rng.choice([None, *[(rng.randrange(players), rng.randint(-3, 12))] * 4])
    return (
        bound,
        rng.randrange(players),
        rng.randint(-3, 12),
        players,
        rng.randint(0, 20),
        rng.randint(-2, 2),
    )


# Further calls for the exercises whose own cases are a fixed list.
_MORE = {
    "trade-when-ahead": _checkers,
    "general-test": _can_cut,
    "speculative-best-case": lambda rng: (rng.randint(1, 6), rng.randint(0, 9)),
    "dominated-rows": lambda rng: (
        [[rng.randint(0, 3) for _ in "ab"] for _ in range(rng.randint(1, 6))],
    ),
    "possible-roots": lambda rng: (
        gt.example("deep").with_leaf("F", rng.choice([(1, 1, 8), (6, 2, 2)])),
        rng.choice("BEFG"),
    ),
}


@functools.cache
def _with_other_seeds(seed):
    """All the book's exercises, defined again with other random numbers and another stock."""
    rng, seeded = random.Random(seed), random.Random
    with (
        mock.patch("random.Random", lambda _: seeded(rng.random())),
        mock.patch.object(stock, "trees", functools.partial(_more_trees, rng)),
    ):
        files = catalogue.files_beside(book_folder()).items()
        entries = [
            e for pair in files for e in catalogue._shelf_of.__wrapped__(*pair, 0).entries.items()
        ]
        return {
            name: e.specification.cases()
            for (_, name), e in entries
            if getattr(e, "specification", None)
        }


@functools.cache
def _more_cases(name):
    rng, first = random.Random(name), SPECIFICATIONS[name].cases()[0]
    if name == "star1":
        return [star1._case(rng, i % 400) for i in range(3000)]
    if not isinstance(first, FunctionCase):
        trees = _more_trees(rng, first.tree.players)
        return [case.on(tree) for case in SPECIFICATIONS[name].cases()[::40] for tree in trees]
    if kind := HOMEWORK.get(name):
        trees = [t for _ in range(8) for t in _more_trees(rng, kind.players, bool(kind.chance))]
        return kind.specification([(tree, *kind.others(rng)) for tree in trees], False).cases()
    more = [_MORE[name](rng) for _ in range(20 if first.library else 600)] if name in _MORE else []
    made = [FunctionCase(given, first.solution, library=first.library) for given in more]
    return made + [case for seed in range(4) for case in _with_other_seeds(seed)[name]]


def mutants(name):
    """Each is the solution's definitions, with one small edit of those that a repair would try."""
    definitions = SPECIFICATIONS[name].solution()
    codes = list(map(Code, definitions))
    functions = {s.name: s for c in codes for s in c.statements if isinstance(s, ast.FunctionDef)}
    return [
        [*definitions[:i], definitions[i]._replace(text=text), *definitions[i + 1 :]]
        for i, code in enumerate(codes)
        for text in dict.fromkeys(
            edit.text for edit in small_edits(code, functions) if edit.cost <= 4
        )
    ]


def holes(name, some):
    """How many of these mutants pass the checker, and those of them that are wrong, with a case."""
    solution = (
        HOMEWORK[name].right if name in HOMEWORK else last_function_in(gt.solution(name).code)
    )
    passed, wrong = 0, []
    with in_this_process(solution) as subject:
        for definitions in some:
            mutant = subject.edited(definitions)
            if any(case.run(mutant).fault for case in SPECIFICATIONS[name].cases()):
                continue
            passed += 1
            source = "\n".join(definition.text for definition in reversed(definitions))
            if name in RIGHT:
                code = f"{gt.solution(name).code}\n{source}\nf = {definitions[0].name}\n"
                found = counterexample(name, code, 400)
            else:
                found = next((c.arguments for c in _more_cases(name) if c.run(mutant).fault), None)
            wrong += [(source, found)] if found else []
    return passed, wrong


def main():
    print("| Exercise | Mutants | Pass the checker | Of those, wrong |\n|---|---|---|---|")
    for name in sys.argv[1:] or SPECIFICATIONS:
        passed, wrong = holes(name, every := mutants(name))
        print(f"| {name} | {len(every)} | {passed} | {len(wrong)} |", flush=True)
        original = {line for d in SPECIFICATIONS[name].solution() for line in d.text.splitlines()}
        for source, case in wrong:
            changes = [line.strip() for line in source.splitlines() if line not in original]
            print(f"    {changes or source} fails on {case}", flush=True)


if __name__ == "__main__":
    main()
