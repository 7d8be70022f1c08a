"""The page leads a student on."""

import pytest
from page_banks import BANK, CASE

pytestmark = pytest.mark.needs("chromium")

SHORT = "- {{id: {0}, topic: {1}, concepts: [{2}], type: short, text: Say {0}, answer: x}}\n"


def test_enter_ticks_an_option_and_hands_nothing_in(practise):
    practice = practise("- {id: m, type: multi, text: A, options: [right: x, right: y, wrong: z]}")
    first, second, _ = practice.card("m").get_by_role("checkbox").all()
    first.press("Space")
    second.press("Enter")
    assert first.is_checked() and second.is_checked() and not practice.is_closed("m")


def test_after_check_the_focus_is_on_the_first_thing_to_do(practise):
    part = "    - {type: short, text: Say x, answer: x}\n"
    practice = practise(CASE + part * 8 + "- id: two\n  type: parts\n  parts:\n" + part * 2)
    practice.answer({"case": ["7", "Mars", "Tilt.", *"x" * 8], "two": ["x", "y"]})
    practice.press("Check", "case")
    assert practice.is_in_view(".own label:has(:focus)")
    practice.press("Check", "two")
    assert practice.focused() == "b)" and practice.is_in_view(":focus")


def test_a_result_leads_to_the_next_open_question(practise):
    practice = practise("".join(SHORT.format(name, "T", "c") for name in "abc"))
    practice.type("b", "x")
    practice.type("a", "x")
    practice.page.keyboard.press("Tab")
    practice.page.keyboard.press("Enter")
    assert practice.focused() == "Question 3"


def test_questions_left_to_mark_are_listed(practise):
    practice = practise(BANK)
    practice.press("Compare", "tides")
    practice.page.locator("#status .chip", has_text="To do").click()
    assert "tides" in practice.ids()
    practice.press("Left for you to mark")
    assert practice.ids() == ["tides"]


def test_no_solution_is_promised_where_there_is_none(practise):
    practice = practise("- {id: o, type: open, text: Sketch it.}")
    assert practice.text(".card .actions") == "Mark your own answer"


def test_a_concept_answers_for_its_own_parts_and_leads_to_its_questions(practise):
    practice = practise(CASE + SHORT.format("ring", "Sea", "planets") + BANK)
    practice.answer({"case": ["7", "Venus"]})
    practice.press("Check", "case")
    practice.card("case").locator(".own .chip").last.click()
    assert practice.text("#concepts").split() == ["planets", "0%", "orbits", "75%"]
    practice.press("planets 0%")
    assert practice.ids() == ["case", "ring"]
    practice.press("Show all questions")
    assert len(practice.ids()) == 5


def test_practise_takes_misses_then_weak_concepts_and_mixes_topics(practise):
    short = [("a1", "A", "p"), ("a2", "A", "q"), ("a3", "A", "r"), ("a4", "A", "s")]
    short += [("b1", "B", "t"), ("b2", "B", "u"), ("b3", "B", "v"), ("b4", "B", "v")]
    practice = practise(CASE + "".join(SHORT.format(*one) for one in short))
    practice.type("a4", "x")
    practice.type("b4", "no")
    practice.page.click("#practise")
    practice.page.reload()
    assert practice.ids() == ["b4", "b3", "a1", "b1", "a2", "b2", "a3", "case"]
    assert not practice.is_closed("b4")


def test_a_right_answer_rests_longer_each_time_until_it_is_missed(practise):
    practice = practise(SHORT.format("a", "A", "p"))
    asked = []
    for day in range(1, 16):
        practice.page.clock.set_fixed_time(f"2020-03-{day:02}T12:00:00")
        practice.page.click("#practise")
        if practice.ids():
            asked.append(day)
            practice.type("a", "no" if day == 12 else "x")
    assert asked == [1, 2, 5, 12, 13, 14]
    assert practice.text("#empty") == "Nothing is due. Come back on March 17, 2020."


def test_search_covers_all_topics_concepts_and_look_alikes(practise):
    practice = practise("""
    - {id: plot, topic: Checks, type: short, text: 'Read the Q–Q plot’s tail.', answer: x}
    - {id: tree, topic: Models, concepts: [decision-trees], type: short, text: Split., answer: x}
    - {id: prose, topic: Models, type: short, text: Decision trees à la carte, answer: x}
    """)
    for typed, found in {
        "Q-Q": ["plot"],
        "plot's": ["plot"],
        "decision-trees": ["tree", "prose"],
        "models a-la": ["prose"],
    }.items():
        practice.press("Checks")
        practice.page.fill("#search", typed)
        assert practice.ids() == found, typed


def test_progress_goes_to_another_device_and_to_an_exam(
    write_bank, export_page, visit, qbank, tmp_path
):
    many = "".join(SHORT.format(f"q{n}", "T", f"c{n // 2}") for n in range(20))
    root = write_bank(many + CASE, files={"exams/mock.yaml": "points: 2"})
    address, path = export_page(root).as_uri(), tmp_path / "progress.json"
    laptop, other = visit(address), visit(address, "other")
    other.type("q0", "older")
    laptop.type("q0", "x")
    laptop.type("q2", "older")
    laptop.type("q6", "no")
    laptop.press("Try again", "q2")
    laptop.type("q2", "x")
    laptop.answer({"q9": ["unfinished"]})
    progress = laptop.download(path)
    assert progress["concepts"]["c3"] == {"earned": 0, "possible": 1}
    assert list(progress["questions"]) == ["q0", "q2", "q6"]

    other.type("q2", "newer")
    assert other.load(path).endswith(": 3.")
    other.page.reload()
    assert [other.written(id) for id in ("q0", "q2", "q9")] == [["x"], ["newer"], ["unfinished"]]
    assert other.text("#total") == "Points: 1 of 3"

    drawn = qbank("build-exam", "--weak", path, "--no-pdf", "-o", "e")
    assert drawn.code == 0, drawn.err
    assert sorted(visit(export_page(root, "--exam", "e").as_uri()).ids()) == ["q6", "q7"]
