"""Putting pages together: nothing is overwritten, and nothing guessed."""

import random
import subprocess

import pytest
import simulator

import qbank as library


def test_the_same_page_counts_once_and_more_can_be_added(build, qbank):
    exam = build(id_digits=3)
    image, truth = exam.filled(1, "007")
    exam.save("a.jpg", image)
    exam.save("again.jpg", simulator.handled(image, "turned 3", random.Random(1)))
    exam.save("b.jpg", exam.filled(2, "008")[0])
    assert "1 page read, 1 read before" in qbank("scan", "exam", "a.jpg", "a.jpg").out
    outcome = qbank("scan", "exam/manifest.json", "again.jpg", "b.jpg", "a.jpg")
    assert "again.jpg: the same page as a.jpg, so it counts once" in outcome.err
    assert list(exam.responses()) == ["007", "008"]
    assert exam.responses()["007"] == {"variant": "01", **truth}


@pytest.mark.parametrize(("sheet", "variant"), [(0, "01"), (1, "?")])
def test_neither_of_two_sheets_for_one_student_is_chosen(build, qbank, sheet, variant):
    exam = build(id_digits=1, variants=2)
    exam.save("a.jpg", exam.filled(1, "7")[0])
    exam.save("b.jpg", exam.filled(2, "7", sheet)[0])
    assert (
        "Student 7 has two sheets: a.jpg and b.jpg" in qbank("scan", "exam", "a.jpg", "b.jpg").err
    )
    row = exam.responses()["7"]
    assert (row.pop("variant"), set(row.values())) == (variant, {"?"})


def test_pages_come_in_any_order_and_a_missing_one_is_not_unanswered(build, qbank):
    exam = build(70, id_digits=2, settings="id: test\npaper: letter")
    (first, start), (second, end) = (exam.filled(page, "12", page=page) for page in (1, 2))
    outcome = qbank("scan", "exam", exam.save("2.jpg", second))
    assert "Student 12 has 1 page missing: page 1 of 2" in outcome.err
    assert exam.responses()["12"] == {"variant": "01", **dict.fromkeys(start, "?"), **end}
    assert qbank("scan", "exam", exam.save("1.jpg", first)).err == ""
    assert exam.responses()["12"] == {"variant": "01", **start, **end}


def test_numbers_are_checked_against_the_roster_and_never_rounded_to_it(build, qbank, roster):
    exam = build(id_digits=5)
    for name, number in (("short", "007"), ("padded", "01002"), ("near", "1004"), ("none", "")):
        exam.save(f"{name}.jpg", exam.filled(name, number)[0])
    outcome = qbank("scan", "exam", "short.jpg", "padded.jpg", "--roster", roster)
    assert outcome.err == "Absent, with no sheet yet: 1003 Cy Diaz\n"
    outcome = qbank("scan", "exam", "near.jpg", "none.jpg")
    assert "near.jpg: 1004 is not on the roster" in outcome.err
    assert "none.jpg: its number is not clear" in outcome.err
    assert set(exam.responses()) == {"007", "1002", "1004", "? (none.jpg)"}


def test_without_a_roster_a_short_number_counts_only_if_most_are_as_short(build, qbank):
    exam = build(4, id_digits=3)
    files = [exam.save(f"{n}.jpg", exam.filled(n, str(n))[0].reduce(2)) for n in range(10, 15)]
    assert "its number may lack a digit" in qbank("scan", "exam", files[0]).err
    assert qbank("scan", "exam", *files).err == ""
    assert list(exam.responses()) == ["10", "11", "12", "13", "14"]


def test_a_sheet_of_another_exam_is_refused(build, qbank):
    other, exam = build(seed=2, output="other"), build(id_digits=1)
    files = [exam.save("a.jpg", exam.filled(1, "1")[0]), exam.save("b.jpg", other.blank())]
    outcome = qbank("scan", "exam", *files)
    assert (outcome.code, list(exam.responses())) == (1, ["1"])
    assert "b.jpg: it is a sheet of another exam" in outcome.err


def test_a_file_that_someone_typed_in_is_never_replaced(build, qbank, tmp_path):
    exam = build(id_digits=1)
    for number in "12":
        exam.save(f"{number}.jpg", exam.filled(number, number)[0])
    qbank("scan", "exam", "1.jpg")
    path = exam.folder / "responses.csv"
    path.write_bytes(edited := path.read_bytes() + b"3,01,A\r\n")
    assert "has been edited" in qbank("scan", "exam", "2.jpg").err
    assert qbank("scan", "exam", "2.jpg", "-o", path).code == 1
    assert path.read_bytes() == edited
    for _ in range(2):
        assert library.scan_sheets(exam.folder, "2.jpg", output="all.csv").students == 2
    assert len((tmp_path / "all.csv").read_bytes().splitlines()) == 3


@pytest.mark.needs("git")
def test_no_student_is_named_in_what_git_would_take(build, qbank, roster):
    exam = build(roster=roster)
    image, _ = exam.filled(1, sheet=2)
    image.save(exam.folder / "scan.jpg")
    assert qbank("scan", "exam", "exam/scan.jpg").code == 0
    library.Review("exam", library.load_bank("bank")).decide(
        next((exam.folder / "scanned").glob("*.jpg")).stem, "name", "student", "1003"
    )
    subprocess.run(["git", "init", "-q"], check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "exam"])
    names = {name.removeprefix("exam/") for name in listed.decode().split()}
    assert {name for name in names if not name.endswith(".tex")} == {".gitignore", "manifest.json"}
    assert "Diaz" not in (exam.folder / "manifest.json").read_text("utf-8")


def test_a_sheet_that_is_handed_in_empty_earns_nothing_but_is_not_absent(build, qbank, roster):
    exam = build(roster=roster)
    qbank("scan", "exam", exam.save("a.jpg", exam.blank()))
    assert qbank("mark", "exam").code == 0
    assert "007,Åse Ødegård,01,0,12," in (exam.folder / "marks.csv").read_text("utf-8")
