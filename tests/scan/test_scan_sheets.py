"""What `build-exam --answer-sheet` prints."""

import csv
import json
from collections import defaultdict

import numpy as np
import pytest
from pypdf import PdfReader
from simulator import MM, blank_page

import qbank as library


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.mark.parametrize(
    "engine", ["typst", pytest.param("latex", marks=pytest.mark.needs("pdflatex"))]
)
def test_every_label_has_its_place_and_every_box_is_where_it_is_said_to_be(
    qbank, every_type_root, tmp_path, engine
):
    options = ("--answer-sheet", "--engine", engine, "--seed", 1, "-o", "exam")
    assert qbank("build-exam", "--bank", every_type_root, *options).code == 0
    content = json.loads((tmp_path / "exam/sheets.json").read_bytes())
    (sheet,), (layout,) = content["sheets"], content["layouts"].values()
    with (tmp_path / "exam/answer-key.csv").open(encoding="utf-8-sig") as file:
        labels = {row["label"] for row in csv.DictReader(file)}
    placed = {part["row"] for part in (*sheet["boxes"], *layout["frames"])}
    assert placed == labels | {"name", *(f"student-{at}" for at in range(1, 9))}
    assert "answer sheet" in text_of(tmp_path / "exam/exam-01.pdf")

    by_page = defaultdict(list)
    for box in sheet["boxes"]:
        by_page[box["page"]].append(box)
    for number, boxes in by_page.items():
        dark = np.asarray(blank_page(tmp_path / "exam" / sheet["file"], number)) < 200
        for box in boxes:
            # All the ink within 1.9 mm is the outline, and all of the outline is there.
            left, top = (round((box[axis] - 1.85) * MM) for axis in "xy")
            y, x = (at / MM - 4.1 for at in np.nonzero(dark[top : top + 97, left : left + 97]))
            assert abs(np.maximum(abs(x), abs(y)) - 2.25).max() < 0.35, box
            assert len(x) > 600


def test_a_sheet_is_the_same_whatever_the_answers(make_bank, tmp_path):
    for name, number, word, verdict in (("a", 4, "ox", "true"), ("b", 123456, "aardvark", "false")):
        bank = make_bank(f"""
            questions:
              - {{id: n, type: numeric, text: Count., answer: {number}}}
              - {{id: w, type: short, text: Name it., answer: {word}}}
              - {{id: t, type: truefalse, statements: [{verdict}: It is so.]}}
        """)
        library.build_exam(bank, points=3, seed=1, answer_sheet=True, output=tmp_path / name)
    for file in ("sheet-01.pdf", "sheets.json"):
        assert (tmp_path / "a" / file).read_bytes() == (tmp_path / "b" / file).read_bytes()


def test_a_roster_gives_each_student_a_sheet(build, roster):
    exam = build(roster=roster, variants=2, settings="id: test\nlanguage: nb\npaper: letter")
    sheets = exam.content["sheets"]
    assert [(s["student"], s["variant"]) for s in sheets] == [
        ("007", "01"),
        ("1002", "02"),
        ("1003", "01"),
    ]
    text = text_of(exam.folder / sheets[1]["file"])
    assert all(part in text for part in ("Svarark", "Bo #Li", "1002", "02"))
    assert "Diaz" not in text
    pages = PdfReader(exam.folder / "sheets.pdf").pages
    assert [list(map(round, page.mediabox[2:])) for page in pages] == [[612, 792]] * 3


def test_sheets_in_use_are_still_read_after_printing_again(build, qbank, roster):
    exam = build(id_digits=4, variants=2)
    exam.save("crossed.jpg", exam.filled(1, "1003")[0])
    assert qbank("build-exam", "exam", "--roster", roster, "--engine", "typst").code == 0
    exam.save("named.jpg", exam.filled(2, sheet=1)[0])
    roster.write_text("Student number,Name\n1,New Comer\n2,Late Comer\n1003,Cy\n1002,Bo\n")
    for options in (["--roster", roster], []):
        assert qbank("build-exam", "exam", "--engine", "typst", *options).code == 0
    variants = {sheet["student"]: sheet["variant"] for sheet in exam.content["sheets"]}
    assert variants == {"1": "01", "2": "02", "1003": "01", "1002": "02"}
    assert len(list(exam.folder.glob("sheet-*.pdf"))) == 4
    assert qbank("scan", "exam", "crossed.jpg", "named.jpg").code == 0
    assert list(exam.responses()) == ["1002", "1003"]


def test_long_lists_wrap_or_are_written_in_a_frame(make_bank, tmp_path):
    options = [{"right": "a0"}, *({"wrong": f"a{at}"} for at in range(1, 30))]
    questions = [
        {"id": "c", "type": "choice", "text": "Pick.", "options": options},
        {"id": "o", "type": "ordering", "text": "Sort.", "items": [f"b{at}" for at in range(30)]},
    ]
    bank = make_bank(json.dumps({"questions": questions}))
    library.build_exam(bank, points=2, seed=1, id_digits=1, pdf=False, output=tmp_path / "exam")
    content = json.loads((tmp_path / "exam/sheets.json").read_bytes())
    (layout,) = content["layouts"].values()
    assert sorted(layout["rows"].values()) == ["digit", "one", "short"]
    assert len({(box["x"], box["y"]) for box in content["sheets"][0]["boxes"]}) == 40


def test_a_scan_that_is_named_like_a_sheet_is_not_replaced(build, qbank, roster):
    exam = build(roster=roster)
    (exam.folder / "sheets.pdf").write_bytes(b"%PDF from the scanner")
    outcome = qbank("build-exam", "exam", "--force")
    assert (outcome.code, "move it away" in outcome.err) == (1, True)
    assert qbank("build-exam", "exam", "--id-digits", 4).code == 0
    assert [path.name for path in exam.folder.glob("sheet-*")] == ["sheet-01.pdf"]
    assert (exam.folder / "sheets.pdf").read_bytes() == b"%PDF from the scanner"
