"""A drawn exam as a page."""

import pytest
from page_driver import in_both_browsers

pytestmark = pytest.mark.needs("chromium")

BANK = """
- id: capital
  type: choice
  topic: Telling topic
  points: 2
  source: Atlas quiz
  text: The capital of Peru?
  options: [right: Lima, {wrong: Cusco, credit: -50%}]
  solution: It lies on the coast.
- {id: sides, type: numeric, points: 1, text: 'Sides of a hexagon?', answer: 6}
- {id: steps, type: ordering, points: 3, text: Count., items: [one, two, three]}
"""
BLUEPRINT = """
title: Spring mock
duration: 1 hour
instructions: No **notes**.
grades: {A: 90, B: 50}
sections:
  - {title: Places, text: Think of maps., points: 2, from: {id: capital}}
  - {title: Numbers, points: 4, from: {id: [sides, steps]}, order: bank}
"""


@pytest.fixture
def sit(qbank, write_bank, export_page, visit, tmp_path):
    root = write_bank(BANK, files={"exams/mock.yaml": BLUEPRINT})
    drawn = qbank("build-exam", "--bank", root, "--seed", 1, "--variants", 2, "--no-pdf", "-o", "e")
    assert drawn.code == 0, drawn.err
    manifest = tmp_path / "e" / "manifest.json"
    return lambda *options: visit(export_page(root, "--exam", manifest, *options).as_uri())


def test_an_exam_has_its_sections_and_labels(sit):
    exam = sit()
    for words in (
        "Spring mock",
        "1 hour · 6 points · Variant 01",
        "No notes.",
        "Problem 1: Places",
        "of maps",
    ):
        assert words in exam.text("main")
    assert "Telling topic" not in exam.text()
    assert exam.page.locator("h3").all_text_contents() == [
        f"Question {n}" for n in ("1", "2a", "2b")
    ]
    exam.type("sides", "6")
    assert "Problem 2: Numbers 1 / 1 pt" in " ".join(exam.text("#groups").split())
    assert not sit("--variant", 2).is_closed("sides")


def test_marks_are_held_until_the_exam_is_handed_in(sit):
    exam = sit("--hold-marks")
    assert exam.page.locator(".card .actions:visible").count() == 0
    for option in ("Cusco", "Cusco"):
        exam.pick("capital", option)
    assert exam.page.locator(".card :checked").count() == 0
    exam.pick("capital", "Lima")
    exam.type("sides", "six")
    exam.page.reload()
    assert exam.text("#answered") == "2 of 3 answered"
    told = exam.text() + str(exam.spoken())
    assert [
        word
        for word in ("coast", "Atlas", "Right", "Correct", "Points:", " pt", "Grade")
        if word in told
    ] == []

    exam.press("Hand in")
    assert "can’t be read" in exam.card("sides").inner_text()
    exam.type("sides", "6")
    exam.press("Hand in")
    assert "not fully answered: 1" in exam.text("dialog")
    exam.page.click("#yes")
    exam.page.reload()
    # Items that were never moved earn nothing, wherever they happen to lie.
    assert [exam.earned(name) for name in ("capital", "sides", "steps")] == [2, 1, 0]
    assert exam.text("#grade") == "Grade: B"
    assert "It lies on the coast." in exam.text()


@in_both_browsers
def test_answers_and_the_hand_in_outlive_an_edit(sit, write_bank):
    exam = sit("--hold-marks")
    exam.pick("capital", "Lima")
    exam.type("sides", "6")
    edited = BANK.replace("Sides of", "Corners of")
    write_bank(edited)
    exam = sit("--hold-marks")
    exam.hand_in()
    write_bank(edited.replace("The capital", "The chief city"))
    exam = sit("--hold-marks")
    assert [exam.earned(name) for name in ("capital", "sides", "steps")] == [2, 1, 0]
    assert exam.text("#grade") == "Grade: B"
    assert "changed after you handed in" in exam.card("capital").inner_text()
    assert "changed after" not in exam.card("sides").inner_text()
    assert not exam.page.locator("#hand-in").is_visible()


def test_the_timer_runs_from_the_first_answer_to_the_hand_in(sit):
    exam = sit("--hold-marks")

    def timer_at(time):
        exam.page.clock.set_fixed_time(f"2020-03-02T{time}")
        exam.page.reload()
        return exam.text("#timer")

    assert timer_at("08:00:00") == timer_at("09:00:00") == "1:00:00 left"
    exam.pick("capital", "Lima")
    assert timer_at("09:20:30") == "39:30 left"
    exam.page.clock.set_fixed_time("2020-03-02T10:05:00")
    exam.page.get_by_text("5:00 over").wait_for()
    exam.hand_in()
    assert timer_at("12:00:00") == "Time: 1:05:00"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("duration: 1 h 30 min", "1:30:00 left"),
        ("duration: 1,5 Stunden", "1:30:00 left"),
        ("duration: 2 hours\nquiz: {minutes: 45}", "45:00 left"),
        ("duration: 2 hours or 2 days", "Time: 0:00"),
    ],
)
def test_the_time_allowed(written, shown, qbank, write_bank, export_page, visit):
    root = write_bank(BANK, files={"exams/mock.yaml": f"{written}\npoints: 6"})
    assert qbank("build-exam", "--no-pdf", "-o", "e").code == 0
    assert visit(export_page(root, "--exam", "e", "--hold-marks").as_uri()).text("#timer") == shown


def test_blank_written_answers_are_named_and_then_left_to_mark(
    qbank, write_bank, export_page, visit
):
    essay = "- {id: essay, type: open, points: 4, text: Discuss., solution: It depends.}"
    blueprint = "sections: [{include: [sides]}, {include: [essay]}]"
    root = write_bank(BANK + essay, files={"exams/mock.yaml": blueprint})
    assert qbank("build-exam", "--no-pdf", "-o", "e").code == 0
    exam = visit(export_page(root, "--exam", "e", "--hold-marks").as_uri())
    exam.type("sides", "6")
    exam.press("Hand in")
    assert exam.text("#confirm-text").startswith("Questions not fully answered: 1. 2")
    exam.page.click("dialog .jump")
    assert exam.focused("localName") == "textarea"
    exam.hand_in()
    assert exam.text("#answered") == "1 of 2 answered"
    exam.press("Left for you to mark: 1")
    assert exam.ids() == ["essay"]


def test_the_best_of_a_choice_count_and_a_bonus_comes_on_top(qbank, write_bank, export_page, visit):
    questions = "".join(
        f"- {{id: {name}, type: numeric, points: 4, text: 'Sides of {name}?', answer: 6}}\n"
        for name in "abcd"
    )
    blueprint = """
    grades: {A: 100, B: 50}
    numbering: continuous
    appendix: A hexagon has six corners.
    sections: [{include: [a, b, c], choose: 2}, {include: d, bonus: true}]
    """
    root = write_bank(questions, files={"exams/mock.yaml": blueprint})
    assert qbank("build-exam", "--no-pdf", "-o", "e").code == 0
    exam = visit(export_page(root, "--exam", "e").as_uri())
    for words in ("8 points + 4 bonus", "Section A", "Answer 2 of 3", "Appendix"):
        assert words in exam.text("main")
    for name, typed, score, grade in (
        ("a", "5", "0 / 4 pt", ""),
        ("b", "6", "4 / 8 pt", "Grade: B"),
        ("c", "6", "8 / 8 pt", "Grade: A"),
        ("d", "6", "12 / 8 pt", "Grade: A"),
    ):
        exam.type(name, typed)
        assert (exam.page.text_content("#brief"), exam.text("#grade")) == (score, grade)
