"""An instructor's own programming problem, which the book's checker judges from its solution."""

import ast
import inspect
import pickle
import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gtbook.grading.assignments.games import library_call_in
from gtbook.grading.assignments.programming import Programming
from gtbook.scores import INF, alike
from gtbook.trees.tree import Tree
from gtbook.tutor.running.guard import Trouble
from gtbook.tutor.running.positions import Arguments, Log, Position
from gtbook.tutor.running.subjects import in_this_process
from gtbook.tutor.solutions import last_function_in
from gtbook.words import brief


def _value_of(text: str) -> Any:
    return eval(text, {"gt": sys.modules["gtbook"], "Fraction": Fraction, "inf": INF})


def arguments_in(case: str) -> Arguments:
    return tuple(_value_of(f"[{case}\n]"))


def public_part(solution: str, cases: Sequence[str], library: bool) -> dict[str, Any]:
    """What students are told, which includes the first case. All the cases are tried first."""
    if len(cases) < 2 or not all(isinstance(case, str) for case in cases):
        raise ValueError(
            "Give at least two cases, each as a call's arguments in quotes, such as "
            "'gt.tree([[1, 2], 3]), 2'. The first is the example that students see."
        )
    if not any(isinstance(node, ast.FunctionDef) for node in ast.parse(solution).body):
        raise ValueError("With cases, give a solution that defines the function with def.")
    try:
        right = last_function_in(solution)
    except Exception as error:
        raise ValueError(f"The solution raises {brief(repr(error), 200)}.") from None
    if not library and (used := library_call_in(solution)):
        raise ValueError(f"The solution calls {used}. To allow that, add library = true.")
    results = [_result(right, case, library, number) for number, case in enumerate(cases, 1)]
    parameters = inspect.signature(right).parameters
    names = {"function": right.__name__, "parameters": list(parameters)}
    return names | {"example": cases[0].strip(), "result": results[0], "library": library}


def _result(right: Any, text: str, library: bool, number: int) -> str:
    """The solution's answer as text. It is called just as a student's function will be."""
    try:
        pickle.dumps(arguments := arguments_in(text))
    except Exception as error:
        cause = f"{type(error).__name__}: {brief(str(error), 200)}"
        raise ValueError(f"Case {number} must be numbers, texts, lists or games. {cause}") from None
    with in_this_process(right) as subject:
        has_a_tree = arguments and isinstance(arguments[0], Tree)
        proxy = Position if has_a_tree and not library else None
        answer = subject.call(arguments, Log(), proxy, 0, 0)
    if isinstance(answer, Trouble):
        advice = " Or allow that, with library = true." * (answer.mistake == "library")
        raise ValueError(f"In case {number}, the solution {answer.words}{advice}")
    try:
        if alike(_value_of(written := repr(answer)), answer):
            return written
    except Exception:
        pass
    raise ValueError(
        f"In case {number}, the solution must return plain values, as lists or numbers."
    )


def as_shown(public: Mapping[str, Any]) -> tuple[Programming, Arguments]:
    """The problem as far as a student's notebook knows it, and its one example."""
    example = arguments_in(public["example"])

    def right(*given: Any) -> Any:
        if repr(given) != repr(example):
            raise LookupError("Only the example's answer is known.")
        return _value_of(public["result"])

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    names = [inspect.Parameter(name, kind) for name in public["parameters"][: len(example)]]
    right.__name__, vars(right)["__signature__"] = public["function"], inspect.Signature(names)
    return _problem(right, public), example


def as_graded(public: Mapping[str, Any], solution: str) -> Programming:
    return _problem(last_function_in(solution), public)


def _problem(right: Any, public: Mapping[str, Any]) -> Programming:
    return Programming(
        "", 0, "", "", right, allows_library=public["library"], is_scored_by_case=True
    )
