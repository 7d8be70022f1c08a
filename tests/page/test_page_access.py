"""On a phone, by keyboard, and before an accessibility checker."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from page_banks import BANK
from page_driver import PHONE

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def on_a_phone(write_bank, export_page, visit):
    return lambda bank: visit(export_page(write_bank(bank)).as_uri(), **PHONE)


def test_weak_concepts_and_a_failure_to_save_are_in_view(on_a_phone):
    practice = on_a_phone(BANK)
    practice.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error(); }; }")
    practice.type("moons", "3")
    assert practice.is_in_view("#unsaved")
    practice.press("satellites")
    assert practice.ids() == ["moons"]


def test_an_item_that_is_moved_by_keyboard_stays_in_view(on_a_phone):
    items = ", ".join(f"step {n} of a long and winding list of steps" for n in range(12))
    practice = on_a_phone(f"- {{id: sort, type: ordering, text: B, items: [{items}]}}")
    practice.page.locator("[data-step='1']").first.focus()
    for _ in range(11):
        practice.page.keyboard.press("Enter")
        assert practice.is_in_view(":focus")


def test_a_finger_drags_an_item_by_its_text(on_a_phone):
    practice = on_a_phone("- {id: sort, type: ordering, text: B, items: [one, two, three]}")
    texts = practice.page.locator(".order .text")
    first, *others = texts.all_inner_texts()
    box = texts.first.bounding_box()
    touch = practice.page.context.new_cdp_session(practice.page)
    for kind, down in (("touchStart", 0), *(("touchMove", 25 * n) for n in range(1, 7))):
        finger = {"x": box["x"] + 60, "y": box["y"] + 15 + down}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert texts.all_inner_texts() == [*others, first]


def test_a_missed_right_option_differs_from_a_ticked_one(practise):
    practice = practise("- {id: m, type: multi, text: A, options: [right: P, right: Q, wrong: Z]}")
    practice.pick("m", "P")
    practice.press("Check", "m")
    looks = "option => [getComputedStyle(option).borderStyle, option.innerText.includes('missed')]"
    options = practice.page.locator(".option[data-right]")
    assert options.filter(has_text="P").evaluate(looks) == ["solid", False]
    assert options.filter(has_text="Q").evaluate(looks) == ["dashed", True]


def test_a_long_formula_stays_inside_its_rubric_row(on_a_phone):
    formula = r"$\frac{" + "+".join("abcdefghijklmnopqrst") + "}{2}$"
    practice = on_a_phone(
        f"- {{id: o, type: open, text: A, points: 1, rubric: [{{points: 1, for: '{formula}'}}]}}"
    )
    practice.page.click(".check")
    assert practice.page.locator(".own").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert practice.page.locator(".rubric .text.more").is_visible()


def test_a_long_option_of_a_blank_is_shown_whole(on_a_phone):
    long = "falls at first and then rises again as the model grows more flexible"
    practice = on_a_phone(f"""
    - id: gap
      type: cloze
      text: The error [[a]].
      blanks: {{a: {{type: choice, options: [right: {long}, wrong: rises]}}}}
    """)
    practice.pick("gap", long)
    practice.page.reload()
    box = practice.page.locator(".card :checked + span").bounding_box()
    assert box["x"] + box["width"] < 360 and box["height"] > 40
    practice.press("Check", "gap")
    assert practice.earned("gap") == 1


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(theme, device, every_type_root, export_page, visit):
    def serious():
        found = Axe().run(practice.page).response["violations"]
        return [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    address = export_page(every_type_root).as_uri()
    practice = visit(address, color_scheme=theme, reduced_motion="reduce", **device)
    assert serious() == []
    practice.page.evaluate("""() => {
      for (const box of all(".card input:not([type])")) box.value = "1", changed(box);
      for (const field of all(".card [data-field]")) field.querySelector("label")?.click();
      for (const button of all(".check")) button.click(), button.click();
    }""")
    assert practice.page.locator(".card.closed").count() > 5
    assert serious() == []
    if device:
        practice.page.click("#menu")
    practice.press("Reset progress")
    assert serious() == []
