"""What a student can see and do."""

from fractions import Fraction

import pytest
from page_banks import BANK

pytestmark = pytest.mark.needs("chromium")

SETTINGS = "id: test\nlinks: {concept: 'https://example.org/{}'}"
HINTS = [
    "gas-giants",
    "Week nine",
    "rings are wider",
    "Compare the radii",
    "Right answer",
    "bulges",
]


def test_feedback_opens_only_with_the_answer(practise):
    practice = practise(BANK, SETTINGS)
    before = practice.text() + str(practice.spoken())
    assert "Quiz 4" in before and "2 points" in before
    assert [hint for hint in HINTS if hint in before] == []
    practice.page.fill("#search", "rings")
    assert practice.ids() == []
    practice.page.fill("#search", "largest jupiter")
    assert practice.ids() == ["planet"]

    practice.press("Check", "planet")
    assert practice.text(".card .message") == "Give an answer first."
    practice.pick("planet", "Saturn")
    practice.press("Check", "planet")
    assert practice.earned("planet") == -1
    assert [hint for hint in HINTS if hint not in practice.text()] == ["bulges"]
    assert practice.card("planet").locator("input:enabled").count() == 0
    link = practice.card("planet").get_by_role("link", name="gas-giants")
    assert link.get_attribute("href") == "https://example.org/gas-giants"


def test_an_open_question_looks_the_same_whatever_its_answer(practise):
    bank = """
    - id: all
      type: parts
      parts:
        - {{type: choice, shuffle: false, text: A, options: [{0}: x, {1}: y]}}
        - {{type: multi, shuffle: false, text: B, options: [{0}: x, {1}: y]}}
        - {{type: truefalse, statements: [{2}: z]}}
        - type: cloze
          text: C [[a]] [[b]] [[c]]
          blanks:
            a: {{type: short, answer: {3}}}
            b: {{type: numeric, answer: {3}}}
            c: {{type: choice, shuffle: false, options: [{0}: x, {1}: a longer one]}}
    """
    keys = [("right", "wrong", "true", "1"), ("wrong", "right", "false", "123456789012345678")]
    first, second = (practise(bank.format(*key)) for key in keys)
    assert first.spoken() == second.spoken()
    assert first.card("all").screenshot() == second.card("all").screenshot()


def test_show_answer_earns_nothing(practise):
    practice = practise(BANK)
    practice.pick("planet", "Jupiter")
    practice.press("Show answer", "planet")
    practice.page.click("#yes")
    assert "Compare the radii." in practice.text()
    assert practice.text("#total") == "Points: 0 of 2"


def test_only_an_answer_that_earns_something_is_called_accepted(practise):
    practice = practise("""
    - {id: n, type: numeric, text: Guess, answer: 1.25, also: [{answer: 2.75, why: Too much.}]}
    """)
    practice.press("Show answer")
    rows = [row.strip() for row in practice.page.locator("[data-row]").all_inner_texts()]
    assert rows == ["1.25 (accepted: 1.245 to 1.255)", "2.75"]


def test_a_rubric_is_ticked_and_stops_at_zero(practise):
    practice = practise(BANK)
    practice.press("Compare", "tides")
    assert practice.text("#pending") == "Left for you to mark: 1"
    for row, total in (("Two bulges", 1), ("Blames the wind", 0), ("Moon", Fraction(3, 2))):
        practice.pick("tides", row)
        assert practice.earned("tides") == total
    practice.press("None of these")
    assert practice.earned("tides") == 0
    assert not practice.page.is_visible("#pending")


def test_topics_concepts_and_retry(practise):
    practice = practise(BANK)
    practice.pick("planet", "Jupiter")
    practice.press("Check", "planet")
    practice.type("moons", "3")
    assert practice.text("#concepts").split() == ["satellites", "0%"]
    practice.press("Sky 2 / 3 pt")
    assert practice.ids() == ["planet", "moons"]
    practice.press("Planets")
    assert practice.ids() == ["planet"]
    practice.press("All topics")
    practice.press("Retry what I missed")
    practice.page.reload()
    assert practice.ids() == ["moons"]
    practice.type("moons", "2")
    assert practice.text("#total") == "Points: 3 of 3"
    assert not practice.page.is_visible("#weakest")


def test_trying_again_brings_other_numbers(practise):
    practice = practise("""
    - {id: double, type: numeric, vars: {n: 'randint(10, 999)'}, text: <<n>>, answer: <<2 * n>>}
    """)
    seen = []
    for _ in range(4):
        practice.page.reload()
        seen.append(int(practice.text(".card > .text")))
        practice.type("double", str(2 * seen[-1]))
        assert practice.text("#total") == "Points: 1 of 1"
        practice.press("Try other numbers")
    assert len(set(seen)) == 3


def test_the_keyboard_is_enough(practise):
    practice = practise("""
    - {id: pick, type: choice, shuffle: false, text: A, options: [wrong: x, right: y]}
    - {id: sort, type: ordering, text: B, items: [one, two, three]}
    """)
    page, keys = practice.page, practice.page.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(20):
            if page.locator(selector).evaluate("e => e === document.activeElement"):
                return
            keys.press(key)
        pytest.fail(f"{selector} can't be reached")

    for key in ("Tab", "Enter", "Tab", "Space", "Delete"):
        keys.press(key)
    assert page.locator(".card :checked").count() == 0
    keys.press("ArrowDown")
    keys.press("Enter")
    assert practice.earned("pick") == 1
    assert page.evaluate("document.activeElement.textContent").startswith("Correct")
    for item in ("three", "two", "one"):
        tab_to("[data-id=sort] .check")
        tab_to(f".order > li:has-text('{item}') [data-step='-1']", "Shift+Tab")
        keys.press("Enter")
        keys.press("Enter")
    tab_to("[data-id=sort] .check")
    keys.press("Enter")
    assert practice.earned("sort") == 1


def test_enter_moves_on_before_it_checks(practise):
    practice = practise("""
    - id: two
      type: parts
      parts: [{type: short, text: A, answer: x}, {type: numeric, text: B, answer: 2}]
    """)
    practice.page.focus("input.short")
    practice.page.keyboard.type("x\n2\n")
    assert practice.earned("two") == 2


def test_a_double_click_does_not_take_the_pick_back(practise):
    practice = practise(BANK)
    practice.card("planet").locator("label", has_text="Jupiter").dblclick()
    practice.press("Check", "planet")
    assert practice.earned("planet") == 2


def test_items_can_be_dragged(practise):
    practice = practise("- {id: sort, type: ordering, text: B, items: [one, two, three]}")
    for item in ("three", "two", "one"):
        row = practice.page.locator(".order > li", has_text=item)
        row.locator(".key").drag_to(practice.card("sort").locator("header"))
    practice.press("Check")
    assert practice.earned("sort") == 1


def test_gaps_are_pointed_out_once(practise):
    practice = practise("- {id: two, type: truefalse, statements: [true: x, true: y]}")
    practice.page.locator(".chip", has_text="True").first.click()
    practice.press("Check")
    assert "Still unanswered: 1" in practice.text(".card .message")
    practice.press("1b")
    assert practice.focused("name") == "f1"
    practice.press("Check")
    assert practice.earned("two") == 1


def test_a_large_bank_comes_in_pages_and_keeps_its_place(practise):
    question = "- {{id: q{0}, type: short, text: Say {0}, answer: x}}\n"
    practice = practise("".join(map(question.format, range(45))))
    practice.press("Next")
    assert practice.ids() == [f"q{at}" for at in range(20, 40)]
    practice.card("q33").scroll_into_view_if_needed()
    top = practice.card("q33").bounding_box()["y"]
    practice.page.reload()
    assert practice.card("q33").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_words_follow_the_banks_language(practise):
    practice = practise(BANK, "id: test\nlanguage: de\nlabels: {page_show: Spicken}")
    practice.press("Spicken", "planet")
    practice.press("Mit der Lösung", "tides")
    practice.pick("tides", "Moon")
    practice.pick("tides", "wind")
    assert practice.text("#total") == "Punkte: 0,5 von 5"
    assert practice.page.get_attribute("html", "lang") == "de"
