"""Who a file says that it is from. A name may allow several readings, and the roster decides."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from gtbook.words import folded

_NUMBERED = re.compile(r"(?P<name>.*)-(?P<system>canvas|moodle|brightspace)-(?P<number>\d+)")
_CANVAS_NUMBERS = re.compile(r"(?:^|_)(LATE_)?(?=((\d+)_(?:(\d+)_|(?=(?:text|link)\.html))))")
_MONTHS = [  # how each begins, in English, German, French, Spanish, Italian, Dutch and Portuguese
    *("jan|ene|gen", "feb|fev", "mar|mrt|maa|mrz", "apr|avr|abr", "ma[iyg]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|aou|ago", "se[pt]", "o[ckt]t|out", "nov", "de[cz]|dic"),
]


class Sender(NamedTuple):
    """A student or a group, as a download names them. `number` is the system's own for them."""

    name: str
    system: str = ""
    number: str = ""

    @property
    def folder(self) -> str:
        """The id under which the work is filed. nbgrader reads it as a pattern, and in CSV."""
        name = unicodedata.normalize("NFC", self.name)
        if self.number:
            words = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name)))
            return f"{words[:70] or 'student'}-{self.system}-{self.number}"
        return re.sub(r'[][/\\*?<>:"|,{}\x00-\x1f]|^\.', "_", name)[:70].strip()


def sender_of(folder: str) -> Sender:
    found = _NUMBERED.fullmatch(folder)
    return Sender(**found.groupdict()) if found else Sender(folder)


class Label(NamedTuple):
    """One reading of a file's path."""

    sender: Sender
    file: str  # the student's own name for it
    prefix: str = ""  # what the system put before that name
    time: str = ""  # of the attempt, in UTC
    serial: int = 0  # Canvas numbers its files in the order in which they came.
    is_late: bool = False
    system: str = ""  # that has named it


def words_in(name: str) -> list[str]:
    """The words of a name, without case, accents or apostrophes.

    >>> words_in("O'Neil, Zoë")
    ['oneil', 'zoe']
    """
    letters = unicodedata.normalize("NFKD", folded(name))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters))


def letters_in(name: str) -> str:
    return "".join(words_in(name))


def in_utc(local: datetime) -> str:
    """A time that names no zone is taken to be on this machine's clock."""
    return f"{local.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def time_in(text: str) -> str:
    """The time that Brightspace or Moodle has written out; nothing, if it cannot be read.

    >>> time_in("Oct 5, 2024 1230 AM") == time_in("Samstag, 5. Oktober 2024, 00:30") != ""
    True
    """
    found = re.search(r"(.*)\b(20\d\d)\b\D*(\d\d?)[:_.h]?(\d\d)\s*([ap](?=\.? ?m))?", folded(text))
    if not found or not (days := re.findall(r"\b\d\d?\b", found[1])):
        return ""
    named = [n for w in words_in(found[1]) for n, m in enumerate(_MONTHS, 1) if re.match(m, w)]
    hour = int(found[3]) % 12 + 12 * (found[5] == "p") if found[5] else int(found[3])
    try:
        return in_utc(datetime(int(found[2]), named[-1], int(days[-1]), hour, int(found[4])))
    except (ValueError, IndexError):
        return ""


def _canvas(part: str) -> Iterator[Label]:
    """NAME_[LATE_]USER_FILE_, where NAME may hold numbers too. In a quiz, NAME runs into USER."""
    if quiz := re.match(r"(.*?)(\d+)_question_\d+_(\d+)_", part):
        for i in range(len(quiz[2])):
            sender = Sender(quiz[1] + quiz[2][:i], "canvas", quiz[2][i:])
            yield Label(sender, part[quiz.end() :], serial=int(quiz[3]))
    elif re.match(r"(LATE_)?anon_[^_]+_\d+_", part):
        yield Label(Sender("", "canvas"), part)
    else:
        for found in _CANVAS_NUMBERS.finditer(part):
            end, sender = found.end(2), Sender(part[: found.start()], "canvas", found[3])
            yield Label(sender, part[end:], part[:end], "", int(found[4] or 0), bool(found[1]))
            if found[1]:
                return


def _moodle(part: str) -> Iterator[Label]:
    """NAME_NUMBER_assignsubmission_PLUGIN, where the number is a participant's or a group's."""
    if found := re.match(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?", part):
        sender = Sender(found[1], "moodle", found[2] or "")
        yield Label(sender, part[found.end() :], f"{found[1]}_{found[2]}" * bool(found[2]))


def _blackboard(part: str, assignment: str) -> Iterator[Label]:
    """TITLE_LOGIN_attempt_TIME_, where both the title and the login may hold underscores."""
    if found := re.match(r"(.+_.+)_[^_\d]+_(20\d\d(?:-\d\d){5})(?:_|\.txt$)", part):
        try:
            time = in_utc(datetime.strptime(found[2], "%Y-%m-%d-%H-%M-%S"))
        except ValueError:
            return
        cuts = [cut.start() for cut in re.finditer("_", found[1])]
        titled = [cut for cut in cuts if letters_in(found[1][:cut]) == letters_in(assignment)]
        for cut in titled[:1] or cuts:
            sender = Sender(found[1][cut + 1 :], "blackboard")
            yield Label(sender, part[found.end() :], found[1][:cut], time)


def _brightspace(part: str) -> Iterator[Label]:
    """USER-ASSIGNMENT - NAME - TIME."""
    time = r"(?:(?! - ).)*?20\d\d\D{1,4}\d[\d:_.h]{2,4}(?:\s?[AaPp]\.? ?[Mm]\.?)?"
    if found := re.match(rf"(\d+)-\d+ - (.+?) - ({time})(?: ?- ?|$)", part):
        sender = Sender(found[2], "brightspace", found[1])
        yield Label(sender, part[found.end() :], found[0].rstrip("- "), time_in(found[3]))


def labels_of(parts: tuple[str, ...], assignment: str) -> list[Label]:
    """The readings of a path, if one of the four systems has named it."""
    for i, part in enumerate(parts):
        found = [*_moodle(part)] or [*_brightspace(part)] or [*_blackboard(part, assignment)]
        is_in_no_students_folder = i == 0 or parts[i - 1].lower().startswith("submissions")
        if not found and i == len(parts) - 1 and is_in_no_students_folder:
            found = [*_canvas(part)]
        if found:
            inside = parts[i + 1 :]
            system = found[0].sender.system
            return [
                each._replace(file="/".join(inside) or each.file, system=system) for each in found
            ]
    return []
