"""The class, as a gradebook lists it, and which of its students a sender stands for."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gtbook.files import read_bytes
from gtbook.formats.spreadsheets import Spreadsheet
from gtbook.grading.submissions.senders import Sender, letters_in, words_in
from gtbook.words import folded

# Headings, as `words_in` gives them.
_IDS = re.compile(
    r"(sis |canvas )?(user |login |student )?id( number|nummer)?|orgdefinedid|org defined id"
    r"|identifi(er|ant|cador|cativo|catie)|login|user ?name|(benutzer|anmelde)name|gebruikersnaam"
    r"|nom dutilisateur|nombre de usuario|(adresse de |direccion de )?(e ?mail|courriel|correo).*"
)
_NAMES = re.compile(
    r"student|((full|first|last|vollstandiger) ?)?name|surname|(vor|nach)name|(pre)?nom( complet)?"
    r"|nom de famille|nombre( completo)?|apellidos?( s)?|(cog)?nome( completo)?|(\w+ ?)?naam"
)
_GROUPS = re.compile(r"(\w+ )*(groups?|teams?|gruppen?|groupes?|grupp?os?|groep)( name)?")
STATUS = re.compile("status|statut|estado|stato")
_PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
BLACKBOARD_COLUMN, BRIGHTSPACE_COLUMN = r" *\[[^][]*\] *\|\d+$", r" Points Grade( <.*>)?$"


def _plain(text: str) -> str:
    """Brightspace puts # before an id. A spreadsheet drops zeros before it, and adds some after."""
    return re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", folded(text).lstrip("#"))


@dataclass(eq=False)
class Student:
    row: int
    cells: list[str]
    name: str
    ids: list[str]
    number: str  # Canvas's for the user, or Moodle's for the participant
    groups: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.name or self.ids[0]

    @property
    def full_label(self) -> str:
        return f"{self.name} ({self.ids[0]})" if self.name else self.ids[0]

    def is_named_in(self, text: str) -> bool:
        """A system may drop the letters that are not ASCII, and a spreadsheet may garble them."""
        in_ascii = [name.encode("ascii", "ignore").decode() for name in (self.name, text)]
        return any(
            (words := words_in(name)) and all(word in letters_in(whole) for word in words)
            for name, whole in [(self.name, text), in_ascii]
        )

    def shares_a_name_with(self, text: str) -> bool:
        squeezed = letters_in(text)
        return self.is_named_in(text) or any(w in squeezed for w in words_in(self.name) if w[1:])


def _table_in(path: Path) -> tuple[Spreadsheet, int]:
    """The table, and its row of headings. There may be a title above them."""
    data = read_bytes(path)
    try:
        tables = [Spreadsheet(data, delimiter) for delimiter in ",;\t"]
    except UnicodeError:
        raise ValueError(f"{path} is damaged. Export it again.") from None
    for top in range(20):
        for table in sorted(tables, key=lambda t: -len(t.row(top)) if top < len(t) else 0):
            heads = table.row(top) if top < len(table) else []
            if any(_IDS.fullmatch(_heading(h)) or re.search(BLACKBOARD_COLUMN, h) for h in heads):
                return table, top
            below = range(top + 1, len(table)) if len(heads) > 4 and all(heads) else ()
            if below and _column_of_participants(heads, list(map(table.row, below))) is not None:
                return table, top
    raise ValueError(
        f"{path} has no column of ids. Export the gradebook as CSV, or call that column ID."
    )


def _heading(text: str) -> str:
    return " ".join(words_in(text))


def _column_of_participants(heads: list[str], rows: list[list[str]]) -> int | None:
    """In every language, Moodle's worksheet names each student by one long word and a number.

    A column of logins such as student-1, or of names such as Student 1, does not count.
    """
    for column, head in enumerate(map(_heading, heads)):
        if _IDS.fullmatch(head) or (column == 0 and not _NAMES.fullmatch(head)):
            cells = [_PARTICIPANT.fullmatch(row[column]) for row in rows if any(row[column:][:1])]
            for word, count in Counter(found[1] for found in cells if found).most_common(1):
                is_long = len(word) > 7 or not word.isascii()
                if is_long and not word[0].islower() and 2 * count > len(cells):
                    return column
    return None


class Roster:
    """`others` are more lists of the same class, which add its groups."""

    def __init__(self, path: Path, others: Sequence[Path] = ()) -> None:
        self.path, (self.table, self.top) = path, _table_in(path)
        self.heads = self.table.row(self.top)
        self.rows = {n: self.table.row(n) for n in range(self.top + 1, len(self.table))}
        for cells in self.rows.values():
            cells += [""] * (len(self.heads) - len(cells))
        self._participants = _column_of_participants(self.heads, list(self.rows.values()))
        self.is_worksheet = self._participants is not None
        self.students, self.has_groups = self._students(), bool(others or self.columns(_GROUPS))
        self._by_key: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in self.students:
            self._index(student, "id", student.ids)
            self._index(student, "mailbox", [each.partition("@")[0] for each in student.ids])
            self._index(student, "number", [student.number])
            self._index(student, "name", [" ".join(sorted(words_in(student.name)))])
            self._index(student, "word", words_in(student.name))
        for member in itertools.chain(*(Roster(other).students for other in others)):
            same = self._find("number", member.number) or self._find("id", *member.ids)
            if len(same) == 1:
                same[0].groups += member.groups
        # Each group's members, by the letters of its name, and then by its column and its name.
        self._groups: dict[str, dict[tuple[int, str], list[Student]]] = defaultdict(dict)
        for student in self.students:
            for column, name in enumerate(student.groups):
                if letters := letters_in(name):
                    self._groups[letters].setdefault((column, folded(name)), []).append(student)

    def columns(self, pattern: re.Pattern[str]) -> list[int]:
        return [i for i, head in enumerate(self.heads) if pattern.fullmatch(_heading(head))]

    def _students(self) -> list[Student]:
        """Where the headings are in another language, the columns are known by their places."""
        ids, names, groups = map(self.columns, (_IDS, _NAMES, _GROUPS))
        numbers = self.columns(re.compile("id|canvas user id"))
        if self._participants is not None:
            ids = numbers = [self._participants, *ids]
            is_blind = self.columns(STATUS)[:1] == [1] or len(self.heads) < 3
            names = names or ([] if is_blind else [1])
            is_in_a_known_language = bool(self.columns(STATUS))
            groups = groups or ([] if is_in_a_known_language else list(range(2, len(self.heads))))
        elif any(re.search(BLACKBOARD_COLUMN, head) for head in self.heads[3:]):
            ids, names = ids or [2], names or [0, 1]
        students = []
        for n, cells in self.rows.items():
            if own := [cells[i] for i in ids if cells[i]]:
                number = next((cells[i] for i in numbers), "")
                number = _PARTICIPANT.sub(r"\2", number) if self.is_worksheet else number
                name = " ".join(cells[i] for i in names).strip()
                students.append(Student(n, cells, name, own, number, [cells[i] for i in groups]))
        return students

    def _index(self, student: Student, kind: str, keys: Iterable[str]) -> None:
        for key in set(map(_plain, keys)) - {""}:
            self._by_key[kind, key].append(student)

    def _find(self, kind: str, *keys: str) -> list[Student]:
        found = (self._by_key.get((kind, _plain(key)), ()) for key in keys)
        return list(dict.fromkeys(itertools.chain(*found)))

    def whose(self, sender: Sender) -> list[list[Student]]:
        """Each student, or group of them, that this sender could be. Only one is beyond doubt."""
        words, numbered = words_in(sender.name), self._find("number", sender.number)
        similar = self._groups.get("".join(words), {})
        groups = [members for (_, name), members in similar.items() if words_in(name) == words]
        groups = groups or list(similar.values())
        named = self._find("name", " ".join(sorted(words)))
        if sender.system == "canvas":  # A group's file bears its name, and one member's number.
            groups = [members for members in similar.values() if set(numbered) & set(members)]
            own = [] if groups or self.is_worksheet else numbered
        elif sender.system == "moodle" and self.is_worksheet:
            own = [student for student in numbered if _agrees(student, sender, bool(groups))]
        elif sender.system == "brightspace":
            own = self._by_name_and_id(words, sender.number)
        elif sender.number:
            own = named
        else:
            own = self._find("id", sender.name) or self._find("mailbox", sender.name) or named
        fits = dict.fromkeys(map(tuple, [*([student] for student in own), *groups]))
        return list(map(list, fits))

    def _by_name_and_id(self, words: list[str], number: str) -> list[Student]:
        """Brightspace gives a name, perhaps with a login. Its number is seldom in its gradebook."""
        fits = []
        for student in dict.fromkeys([*self._find("word", *words), *self._find("id", *words)]):
            name, ids = set(words_in(student.name)), [set(words_in(i)) for i in student.ids]
            logins = [own for own in ids if own and own <= set(words)]
            is_all_theirs = not name or set(words) <= name.union(*logins)
            if is_all_theirs and (logins or name == set(words)):
                fits.append(student)
        return [student for student in fits if student in self._find("id", number)] or fits

    def are_one_group(self, senders: Iterable[Sender]) -> bool:
        students = [student for sender in senders for fit in self.whose(sender) for student in fit]
        columns = zip(*(student.groups for student in students), strict=False)
        return self.has_groups and any(len(set(names)) == 1 and names[0] for names in columns)


def _agrees(participant: Student, sender: Sender, is_a_groups_name: bool) -> bool:
    """In Moodle, a group's number may be some participant's too, so the name has to agree."""
    if words_in(sender.name) == words_in(participant.ids[0].rstrip("0123456789")):
        return True  # In blind marking, everybody is called Participant.
    return participant.is_named_in(sender.name) if participant.name else not is_a_groups_name
