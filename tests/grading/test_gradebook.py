"""Gradebooks as four systems export them, and as a spreadsheet saves them again."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtbook.formats.spreadsheets import Spreadsheet
from gtbook.grading.marking.gradebook import Column
from gtbook.grading.submissions import roster as rosters
from gtbook.grading.submissions.roster import Roster
from tests import generated
from tests.grading.made_up import as_csv

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,hw10 (8),HW 1 (7),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5,10,(read only)
"Lée, Ann",12,00345,ann,A,-1,{},90
=cmd|' /c calc'!A0,13,00346,bo@uni.example,A,,{},
"Absent, Al",14,,al,A,,,
"Excused, Ex",15,,ex,A,,EX,
"""
WORKSHEET = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Feedback comments
Participant 12,Cy Poe,Submitted,Team B,{},10.00,- good
Participant 13,Ann Lée,Submitted,Team A,{},10.00,
Participant 14,Jan Dvořák,Submitted,Team A,{},10.00,
"""


@pytest.fixture
def fill(tmp_path):
    def fill(data, marks, column=None, scale=None):
        (path := tmp_path / "in.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        filled = Column(Roster(path), "hw1", 10, column, scale).fill(marks)
        said = " ".join(f"{who}: {words}" for who, words in filled.notes)
        return filled.data.decode() if isinstance(data, str) else filled.data, said

    return fill


def saved(text, encoding, first="", **options):
    rows = as_csv(csv.reader(io.StringIO(text)), **options).decode()
    return (first + rows).encode(encoding)


@pytest.mark.parametrize(
    ("how", "mark"),
    [
        ({"encoding": "utf-8"}, "9.5"),
        ({"encoding": "utf-8-sig", "quoting": csv.QUOTE_ALL, "lineterminator": "\n"}, "9.5"),
        ({"encoding": "cp1252", "delimiter": ";", "first": "sep=;\r\n"}, "9,5"),
        ({"encoding": "utf-16", "delimiter": "\t", "first": "Marks, autumn\r\n\r\n"}, "9.5"),
    ],
)
def test_only_the_marks_change_however_the_file_was_saved(fill, how, mark):
    marks = {"leeann-canvas-12": 9.5, "BO": 0, "nobody": 3, "ex": 4}
    data, said = fill(saved(CANVAS.format("", "7"), **how), marks)
    assert data == saved(CANVAS.format(f'"{mark}"', "0"), **how)
    assert "nobody: It has 3 points, but fits no row" in said
    assert "0 replaces 7" in said and "EX stays" in said


@pytest.mark.parametrize(("delimiter", "old", "new"), [(";", "7.50", "8.5"), ("\t", "7,50", "8,5")])
def test_the_decimal_mark_is_the_files_own(fill, delimiter, old, new):
    text = f"ID|quiz|hw1\n1|{old}|".replace("|", delimiter)
    assert fill(text, {"1": 8.5})[0] == text + new


def test_every_byte_of_a_file_in_windows_1250_stays(fill):
    before, after = (WORKSHEET.format("", "", mark).encode("cp1250") for mark in ("", "8"))
    assert fill(before, {"Jan-Dvořák-moodle-14": 8})[0] == after


def test_a_teams_mark_goes_to_its_members_and_not_to_the_participant_with_its_number(fill):
    assert fill(WORKSHEET.format("", "", ""), {"Team-A-moodle-12": 8})[0] == WORKSHEET.format(
        "", 8, 8
    )


def test_two_submissions_for_one_row_leave_it_blank(fill):
    text, said = fill(WORKSHEET.format("", "", ""), {"Team-A-moodle-9": 8, "Ann-Lée-moodle-13": 5})
    assert text == WORKSHEET.format("", "", 8) and "Its row fits" in said


@pytest.mark.parametrize(
    ("groups", "marks"), [(["T 1-1,", "T 11,"], ["8", ""]), (["T 1-1,", ",T 1-1"], ["", ""])]
)
def test_groups_with_like_names_are_not_merged(fill, groups, marks):
    text = "Username,Lab group,Project group,hw1\na,{0},{2}\nb,{1},{3}"
    assert fill(text.format(*groups, "", ""), {"T 1-1": 8})[0] == text.format(*groups, *marks)


@pytest.mark.parametrize(
    ("text", "student"),
    [
        ("ID,hw1\n345.0,{}", "00345"),
        (
            "ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in77,Bo Li,{},10",
            "Bo-Li-moodle-77",
        ),
        (
            "Identifiant;Nom complet;Note;Note maximale\nParticipant77;Bo Li;{};10,00",
            "Bo-Li-moodle-77",
        ),
        ("Identifier,Status,Grade\nParticipant 77,Submitted,{}", "Participant-moodle-77"),
        (
            "First name,Last name,Email address,Task: hw1 (Real),Task: hw1 (Percentage)\n"
            "Zoë,O'Neil,z@uni.example,{},-",
            "Zoë-ONeil-moodle-1",
        ),
        (
            "Vorname,Nachname,E-Mail-Adresse,Aufgabe: hw1 (Punkte)\nBo,Li,b@uni.example,{}",
            "Bo-Li-moodle-1",
        ),
        ("Efternavn,Fornavn,Brugernavn,hw1 [Samlet: 10 Score] |77\nLi,Bo,bli,{}", "bli"),
        (
            "Username,hw1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#bli,{},#",
            "bli",
        ),
        (
            "Grade,Full name,Identifier\n{},Bo Li,Participant 7\n,Al,Participant 8\n,,Total",
            "Bo-Li-moodle-7",
        ),
        (
            "Autumn,,,,\nIdentifier,Full name,Status,Group,Grade\nParticipant 7,Bo Li,,,{}",
            "Bo-Li-moodle-7",
        ),
        ("Student,ID,hw1\nStudent 1,7,{}\nStudent 2,1,", "student1-canvas-7"),
    ],
)
def test_the_column_and_the_row_are_found_in_each_system(fill, text, student):
    assert fill(text.format(""), {student: 8}) == (text.format(8), "")


def test_in_a_language_that_we_lack_the_column_is_asked_for(fill):
    text = "Tunniste,Koko nimi,Tila,Arvosana,Enimmäisarvosana\nOsallistuja 7,Bo Li,Palautettu,{},10"
    with pytest.raises(ValueError, match="--column"):
        fill(text.format(""), {})
    assert fill(text.format(""), {"Bo-Li-moodle-7": 8}, "Arvosana")[0] == text.format(8)


def test_moodles_export_leaves_two_of_one_name_without_a_mark(fill):
    text = "First name,Last name,Email address,hw1\nBo,Li,1@uni.example,-\nBo,Li,2@uni.example,-"
    filled, said = fill(text, {"Bo-Li-moodle-2": 5})
    assert filled == text and "cannot be told from" in said


@pytest.mark.parametrize(
    "text",
    [
        "Student,ID,hw1 (7)\n    Points Possible,,100.00\nAnn,a1,{}",
        "Student,ID,hw1 (7)\nMögliche Punkte,,100\nAnn,a1,{}",
        "ID,Username,Bewertung,Bestwertung\nTeilnehmer/in77,a1,{},100",
        "Username,hw1 [Total Pts: 100 Score] |9\na1,{}",
        "Username,hw1 Points Grade <Numeric MaxPoints:100 Weight:10>\n#a1,{}",
    ],
)
def test_a_column_with_another_maximum_needs_the_instructors_word(fill, text):
    with pytest.raises(ValueError, match=r"out of 100.*--scale"):
        fill(text.format(""), {"a1": 8})
    assert fill(text.format(""), {"a1": 8}, scale=True)[0] == text.format(80)
    assert fill(text.format(""), {"a1": 8}, scale=False)[0] == text.format(8)


def test_a_mark_that_is_not_ready_leaves_the_cell_and_an_old_mark_there_is_told(fill):
    text, said = fill(CANVAS.format("7", ""), {"ann": None})
    assert text == CANVAS.format("7", "") and "still holds 7" in said


def test_a_column_is_chosen_or_added(fill):
    assert "al,A,4,," in fill(CANVAS.format("", ""), {"al": 4}, "hw10", scale=False)[0]
    added = fill("Student,ID\n Points Possible,\nAl,al\nBo,bo\n", {"al": 4})[0]
    assert added == "Student,ID,hw1\n Points Possible,,10\nAl,al,4\nBo,bo,\n"


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("", None, "no column of ids"),
        ("Name,hw1", None, "no column of ids"),
        (CANVAS, "hw2", "has no column 'hw2': Student, ID"),
        ("ID,hw1 (1),hw1 (2)", None, "Several columns"),
        ("Username,quiz [Total Pts: 10 Score] |9\na,", None, "--column"),
    ],
)
def test_refusals(fill, text, column, words):
    with pytest.raises(ValueError, match=words):
        fill(text, {}, column)


def test_the_work_grows_with_the_rows_and_no_faster(fill, monkeypatch):
    calls, plain = [], rosters._plain
    monkeypatch.setattr(rosters, "_plain", lambda text: calls.append(text) or plain(text))

    def work_for(size):
        calls.clear()
        rows = "".join(f"Name {i},{i},\n" for i in range(1, size))
        fill(f"Student,ID,hw1\n{rows}", {f"name-canvas-{i}": 1 for i in range(1, size)})
        return len(calls)

    assert work_for(2000) < 11 * work_for(200)


@generated.quick(200)
@given(st.binary(max_size=40).filter(lambda data: data[:1] not in (b"\xff", b"\xfe", b"\0")))
def test_any_bytes_come_back_as_they_were(data):
    assert Spreadsheet(data, ",").data() == data


@generated.quick(200)
@given(st.lists(st.lists(st.text('a",;\n\ré', max_size=4), min_size=2, max_size=3), min_size=1))
def test_a_table_reads_and_changes_as_the_csv_module_would(rows):
    table = Spreadsheet(as_csv(rows), ",")
    assert [table.row(n) for n in range(len(rows))] == [[c.strip() for c in row] for row in rows]
    table.write(0, 1, "7,5")
    rows[0][1] = "7,5"
    assert list(csv.reader(io.StringIO(table.data().decode(), newline=""))) == rows
