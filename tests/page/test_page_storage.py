"""No work is lost, and the score says what was done."""

import json

import pytest
from page_banks import BANK, CASE
from page_driver import in_both_browsers

pytestmark = in_both_browsers


def test_progress_survives_a_reload_until_it_is_reset(practise):
    practice = practise(BANK)
    practice.type("moons", "2")
    practice.pick("planet", "Saturn")
    practice.page.reload()
    assert practice.earned("moons") == 1
    assert practice.card("planet").locator(".option:has(:checked)", has_text="Saturn").count() == 1
    practice.press("Reset progress")
    practice.press("Cancel")
    assert practice.is_closed("moons")
    practice.press("Reset progress")
    practice.page.click("#yes")
    practice.page.reload()
    assert not practice.is_closed("moons")
    assert practice.page.locator(".card :checked").count() == 0


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("Compare the radii", "Look it up", True),
        ("- id: planet", "- {id: new, type: short, text: A, answer: b}\n- id: planet", True),
        ("Which is largest", "Which is heaviest", False),
        ("right: Jupiter", "right: Neptune", False),
        ("points: 2\n  source", "points: 4\n  source", False),
    ],
)
def test_an_answer_is_kept_only_for_the_same_question(
    practise, export_page, write_bank, old, new, kept
):
    practice = practise(BANK)
    practice.pick("planet", "Jupiter")
    practice.press("Check", "planet")
    assert old in BANK
    export_page(write_bank(BANK.replace(old, new)))
    practice.page.reload()
    assert practice.is_closed("planet") == kept


def test_progress_is_shared_by_tabs_but_not_by_banks(practise):
    first, second = practise(BANK), practise(BANK)
    first.type("moons", "2")
    second.card("moons").locator(".outcome").wait_for()
    assert not practise(BANK, "id: other").is_closed("moons")


def test_it_works_where_storage_is_refused(practise):
    practice = practise(BANK)
    practice.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error(); }; }")
    practice.type("moons", "2")
    assert practice.earned("moons") == 1
    assert practice.page.locator("#unsaved").is_visible()


def test_show_answer_asks_first_and_try_again_can_be_undone(practise):
    practice = practise(CASE)
    practice.answer({"case": ["7", "Mars", "Tilt."]})
    practice.press("Show answer", "case")
    practice.press("Cancel")
    assert not practice.is_closed("case")
    practice.press("Check", "case")
    practice.press("Try again")
    practice.page.reload()
    assert practice.written("case") == ["", "", "Tilt."]
    practice.press("Back to my last answer")
    assert practice.written("case") == ["7", "Mars", "Tilt."]
    assert practice.earned("case") == 4
    practice.press("Try again")
    practice.answer({"case": ["8"]})
    assert not practice.page.locator(".undo").is_visible()


def test_misses_count_until_they_are_answered_again(practise):
    practice = practise(BANK)
    practice.type("moons", "3")
    practice.pick("planet", "Jupiter")
    practice.press("Check", "planet")
    practice.answer({"tides": ["The Moon pulls."]})
    practice.press("Compare", "tides")
    practice.pick("tides", "Names the Moon")
    practice.press("Retry what I missed")
    practice.page.reload()
    assert practice.ids() == ["moons", "tides"]
    assert practice.text("#total") == "Points: 4 of 6"
    assert practice.written("tides") == ["The Moon pulls."]
    practice.type("moons", "2")
    assert practice.text("#total") == "Points: 5 of 6"


def test_pages_with_other_seeds_keep_their_own_answers(write_bank, export_page, visit):
    root = write_bank(
        "- {id: same, type: numeric, vars: {n: 'randint(10, 9999)'}, text: <<n>>, answer: <<n>>}"
    )
    tab = visit(export_page(root, "--seed", 1).as_uri())
    tab.type("same", tab.text(".card > .text"))
    export_page(root, "--seed", 2)
    tab.page.reload()
    tab.type("same", "1")
    for seed, earned in ((1, 1), (2, 0)):
        export_page(root, "--seed", seed)
        tab.page.reload()
        assert tab.earned("same") == earned


def test_i_was_right_counts_as_the_right_answer_under_the_rule(practise):
    practice = practise("""
    - id: gaps
      type: cloze
      scoring: all
      points: 2
      text: '[[a]] and [[b]]'
      blanks: {a: {type: short, answer: colour}, b: {type: short, answer: grey}}
    """)
    practice.answer({"gaps": ["color", "grey"]})
    practice.press("Check", "gaps")
    assert practice.page.locator(".claim").count() == 1
    for earned in (2, 0):
        practice.press("I was right")
        practice.page.reload()
        assert practice.earned("gaps") == earned
        assert practice.written("gaps") == ["color", "grey"]


def test_topic_and_position_outlive_the_tab(write_bank, export_page, visit):
    line = "- {{id: q{0}, topic: T{1}, type: short, text: Say {0}, answer: x}}\n"
    address = export_page(write_bank("".join(line.format(n, n // 30) for n in range(60)))).as_uri()
    first = visit(address)
    first.press("T1")
    first.press("Next")
    first.card("q54").evaluate("card => card.scrollIntoView()")
    top = first.card("q54").bounding_box()["y"]
    first.page.goto("about:blank")
    second = visit(address)
    assert second.text("#range") == "21–30 of 30"
    assert second.card("q54").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_loaded_file_is_only_data(practise, tmp_path):
    practice = practise(BANK + CASE + "- {id: sort, type: ordering, text: B, items: [a, b, c]}")
    practice.type("moons", "2")
    path = tmp_path / "progress.json"
    for content in ("", "[1", "null", '{"format": 1, "page": "other/practice", "work": []}'):
        path.write_text(content)
        assert "no progress for this page" in practice.load(path)

    prints = practice.page.evaluate("() => DATA.cards.map(c => [c.id, c.versions[0].prints[0]])")
    markup = "<img src=x onerror=alert(1)>"
    responses = {
        "planet": [7],
        "moons": ["3"],
        "tides": [{"length": 1}, [0, 0, 0]],
        "case": [7, markup, markup, -1],
        "sort": [[0, 0, 1]],
    }
    odd = {"state": "checked", "claims": "all", "streak": 99, "closedAt": "x", "handedIn": ["1/0"]}
    work = [
        {"id": id, "previous": 3, "attempt": {"print": own, "responses": responses[id], **odd}}
        for id, own in prints
    ]
    work += [None, 4, {"id": "__proto__"}]
    path.write_text(json.dumps({"format": 1, "page": "test/practice", "work": work}))
    assert practice.load(path) == "Newer answers taken from the file: 4."
    practice.page.reload()
    assert [practice.earned(id) for id in responses] == [0, 1, 0, 0, 0]
    assert practice.written("case") == ["", markup, markup]
    assert practice.page.locator("img").count() == 0
