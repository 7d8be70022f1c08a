"""Rosters, the marksheet, feedback, and what keeps students' data safe."""

import subprocess
from pathlib import Path

import pytest
from marking_support import BLUEPRINT, HEADER, PERFECT, QUESTIONS, rows_of, save
from openpyxl import load_workbook
from pypdf import PdfReader

from qbank import QbankError
from qbank.grade.feedback import file_name
from qbank.grade.roster import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (81)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lie, Åse",4411,007,ase,Group 1,4.00
"Student, Test",4499,,3fa9c0,Group 1,"""


@pytest.mark.parametrize(
    ("text", "id", "name"),
    [
        ("First name,Last name,ID number,Email address\nÅse,Lie,007,a@x.org", "007", "Åse Lie"),
        ("First name,Surname,ID number,Email address\nÅse,Lie,,a@x.org", "a@x.org", "Åse Lie"),
        (CANVAS, "007", "Lie, Åse"),
        ("\ufeffKlausur\r\n\r\nNr.;Matrikel-Nr.;Name;Vorname\r\n1;007;Lie;Åse", "007", "Åse Lie"),
        ("STUDENT\tNAME\n 007 \tÅse  Lie\n\t", "007", "Åse Lie"),
        ("Student,Student ID\nÅse Lie,007\nÅse Lie,007", "007", "Åse Lie"),
        ("student\n007\nTotal: 1", "007", ""),
    ],
)
def test_rosters(tmp_path, text, id, name):
    (student,) = read_roster(save(tmp_path / "roster.csv", text))
    assert (student.id, student.name) == (id, name)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("007,Åse", "no column of student ids"),
        ("student,name", "lists no student"),
        ("student,name\n1,Åse\n1,Bo", "roster.csv:3: Bo has the id of Åse"),
        ("student,name\n,Åse", "cell A2: Åse has no id"),
        ("name,student\nLie, Åse,1", "more cells than the header"),
        ("student\n2.02401E+11", "has rounded this id"),
    ],
)
def test_faulty_rosters(tmp_path, text, said):
    with pytest.raises(QbankError, match=said):
        read_roster(save(tmp_path / "roster.csv", text))


def test_an_encoding_is_only_for_files_that_need_one(build, qbank, mark):
    build(QUESTIONS.replace("answer: Moon", "answer: Måne"))
    Path("roster.csv").write_bytes("student;name\n1;Åse".encode("cp1252"))
    files = (
        save("a.csv", HEADER, f"1,{PERFECT.replace('Moon', 'Måne')}"),
        "--roster",
        "roster.csv",
    )
    assert "roster.csv:2: this is not UTF-8" in qbank("mark", "out", *files).err
    assert qbank("mark", "out", *files, "--encoding", "nothing").code == 2
    (row,) = mark(*files, "--encoding", "windows-1252").marks.values()
    assert (row["name"], row["points"]) == ("Åse", "10")


def test_from_marksheet_to_gradebook(build, qbank, mark):
    build()
    save("canvas.csv", CANVAS, "=x,4412,008,x,Group 2,", "Absent,4413,009,y,Group 2,")
    for _ in range(2):
        assert qbank("marksheet", "out", "--roster", "canvas.csv").code == 0
    book = load_workbook("out/marksheet.xlsx")
    sheet = book.active
    header = [cell.value for cell in sheet[1]]
    assert header[:10] == HEADER.replace("student,", "student,name,").split(",")
    assert header[10:] == [f"{label} points" for label in ("1", "1a", "1b", "1c", "2", "2a")]
    assert (sheet.freeze_panes, sheet["A2"].value, sheet["B3"].data_type) == ("D2", "007", "s")
    assert sheet.column_dimensions["H"].number_format == "@"
    everything = str([list(one.values) for one in book])
    assert "Moon" not in everything and "0.75" not in everything
    for column, text in enumerate(PERFECT.split(","), 3):
        sheet.cell(2, column, text)
    sheet["K3"], sheet["O3"] = "4.5", "1"
    book.save("out/marksheet.xlsx")

    assert "is not an empty marksheet" in qbank("marksheet", "out").err
    assert mark().points == {"007": "10", "008": "5.5", "009": ""}
    assert Path("out/canvas-grades.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final",
        "Points Possible,,,,,10",
        '"Lie, Åse",4411,007,ase,Group 1,10',
        "'=x,4412,008,x,Group 2,5.5",
    ]
    assert rows_of("out/marks.csv")[1]["name"] == "'=x"


def test_the_workbook_holds_nothing_that_depends_on_the_key(build, qbank):
    def sheets(name):
        assert qbank("marksheet", "out", "-o", name).code == 0
        return [list(sheet.values) for sheet in load_workbook(name)]

    root = build()
    before = sheets("a.xlsx")
    changed = QUESTIONS.replace("right: Canberra, wrong:", "wrong: Canberra, right:")
    (root / "questions.yaml").write_text(changed.replace("true: Ice", "false: Ice"))
    assert sheets("b.xlsx") == before


def test_feedback(build, mark):
    questions = QUESTIONS.replace("{id: half,", "{id: half, secret: true,")
    build(questions, f"{BLUEPRINT}secret: true")
    save("roster.csv", "student,name", "p1,#Ann $x", "../q,Bob", "r3,Cleo")
    save("a.csv", HEADER, "p1,01,A,T,F,T,0.75,Phobos,2", f"../q,{PERFECT}", f"r3,{PERFECT[:-1]}")

    def text():
        pages = PdfReader("out/feedback/p1.pdf").pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    mark("a.csv", "--roster", "roster.csv", "--feedback")
    assert {path.name for path in Path("out/feedback").iterdir()} == {"p1.pdf", file_name("../q")}
    for shown in ("#Ann $x", "6 of 10", "Grade: B", "Phobos", "largest city", "Two bulges"):
        assert shown in text()
    for hidden in ("Bob", "Cleo", "half", "0.75", "Be strict"):
        assert hidden not in text()
    save("a.csv", HEADER, f"p1,{PERFECT}")
    mark("--feedback", "--secret")
    assert "half of 1.5" in text()
    assert [path.name for path in Path("out/feedback").iterdir()] == ["p1.pdf"]


def test_file_names_are_safe_and_differ():
    ids = ["a/b", "a:b", "a_b", "CON", "nul.x", ".", "x" * 300]
    names = list(map(file_name, ids))
    assert len(set(names)) == len(ids) and names[2] == "a_b.pdf"
    assert all("~" in name and "/" not in name and len(name) < 60 for name in names[:2] + names[3:])


@pytest.mark.needs("git")
def test_no_student_reaches_git(build, qbank, mark):
    subprocess.run(["git", "init", "-q"], check=True)
    build()
    save("out/class.csv", "student,name", "s4711,Zelda")
    save("out/typed.CSV", HEADER, f"s4711,{PERFECT}")
    assert qbank("marksheet", "out", "--roster", "out/class.csv", "-o", "own [1].xlsx").code == 0
    mark("out/typed.CSV", "--feedback", "--record")
    assert qbank("mark", "out", "-o", "elsewhere").code == 0
    listed = ["git", "ls-files", "--others", "--exclude-standard"]
    seen = subprocess.run(listed, capture_output=True, text=True).stdout.splitlines()
    assert {"out/manifest.json", "bank/results/final-1.json"} <= set(seen)
    for name in seen:
        assert not name.endswith((".xlsx", ".pdf"))
        assert b"s4711" not in Path(name).read_bytes() and b"Zelda" not in Path(name).read_bytes()


def test_a_later_build_neither_destroys_nor_invalidates_in_silence(build, qbank, mark):
    build()
    mark(save("out/a.csv", HEADER, f"p,{PERFECT}"))
    before = Path("out/marks.csv").read_bytes()
    assert qbank("build-exam", "out", "--no-pdf").code == 0
    other = ("build-exam", "final", "--seed", 2, "--no-pdf", "-o", "out")
    assert "could no longer be marked" in qbank(*other).err
    assert qbank(*other, "--force").code == 0
    assert "no longer the paper" in qbank("mark", "out").err
    assert Path("out/marks.csv").read_bytes() == before
    assert mark("--force").points == {"p": "10"}


def test_files_of_the_user_are_not_overwritten(build, qbank):
    build()
    typed = save(Path("out/marks.csv"), HEADER, f"p,{PERFECT}")
    assert "give your file another name" in qbank("mark", "out", typed, "--force").err
    assert "not an earlier file" in qbank("mark", "out", save("a.csv", HEADER)).err
    assert typed.read_text().startswith(HEADER)
    assert "no header row" in qbank("mark", "out", "out/answer-key.csv", "-o", "new").err
    assert not Path("new").exists()
