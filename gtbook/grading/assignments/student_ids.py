"""Whose trees a submission is graded on, and telling the instructor when that is in doubt."""

import hashlib
from typing import NamedTuple

from gtbook.words import brief, folded


class Identity(NamedTuple):
    student: str
    note: str = ""


def pick(assignment: str, problem: int, student: str, pool: int) -> int:
    """A place in the pool. Stored assignments rest on this formula, so it never changes."""
    text = f"{assignment}\n{problem}\n{folded(student)}".encode("utf-8", "backslashreplace")
    return int.from_bytes(hashlib.sha256(text).digest()) % pool


def one_key_apart(a: str, b: str) -> bool:
    """Whether one key wrong, missing, extra, or swapped with the next turns one into the other."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def whose_trees(typed: str, held: str, classmates: list[str], is_login: bool = True) -> Identity:
    """A student is graded on the trees that they saw, unless they took a classmate's.

    The work is `held` under a name that is not always a login, which they would know to type.
    """
    if folded(typed) == folded(held):
        return Identity(held)
    if not folded(typed):
        return Identity(held, f"{held!r} typed no id. Graded on the trees of {held!r}.")
    if not is_login:  # The instructor is told if two have typed the same.
        return Identity(typed)
    start = f"{held!r} typed the id {brief(typed)!r}"
    is_slip = one_key_apart(folded(typed), folded(held))
    if folded(typed) not in map(folded, classmates):
        cause = "one key from their own" if is_slip else "which no other submission is filed under"
    elif is_slip:
        cause = "which is a classmate's, but one key from their own"
    else:
        return Identity(held, f"{start}, which is a classmate's. Graded on the trees of {held!r}.")
    return Identity(typed, f"{start}, {cause}. Graded on the trees of {brief(typed)!r}.")
