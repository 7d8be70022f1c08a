"""The page as a file: what it holds, what it keeps out, and how it is drawn."""

import json
import re
import string

import pytest

from qbank.formula import symbols, vocabulary
from qbank.formula.check import prepare
from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros
from qbank.formula.mathml import to_mathml

browser = pytest.mark.needs("chromium")
MARKUP = "</script><!--<script>window.ran=1</script><i>x</i> &amp; {{title}}"


def test_drafts_and_secrets_stay_out(write_bank, export_page):
    root = write_bank("""
        - {id: a, type: short, text: Public words, answer: x}
        - {id: b, type: short, text: Drafted words, answer: x, draft: true, topic: Drafted}
        - {id: c, type: short, text: Guarded words, answer: x, secret: true, concepts: Guarded}
    """)
    html = export_page(root).read_text(encoding="utf-8")
    assert "Public words" in html
    assert not re.search("Drafted|Guarded|questions.yaml", html)
    assert "@font-face" not in html


def test_the_seed_alone_decides_the_bytes(export_page, every_type_root):
    first, again = (export_page(every_type_root).read_bytes() for _ in range(2))
    assert first == again != export_page(every_type_root, "--seed", "2").read_bytes()


@browser
def test_markup_shows_as_text_wherever_an_author_can_type(practise):
    bank = """
    - id: all
      type: parts
      title: @
      text: @
      source: @
      topic: '<i>Topic'
      concepts: [@, __proto__]
      lecture: @
      solution: @
      grading: @
      parts:
        - {type: choice, text: @, options: [{right: @, why: @}, wrong: b]}
        - {type: short, text: @, answer: @}
        - {type: numeric, text: @, answer: 1, unit: @}
        - {type: open, text: @, rubric: [{points: 1, for: @}]}
        - {type: cloze, text: 'a [[b]]', blanks: {b: {type: choice, options: [right: @, wrong: c]}}}
    """.replace("@", json.dumps(MARKUP))
    practice = practise(bank, f"id: test\ncourse: '{MARKUP}'\nlabels: {{page_shown: '{MARKUP}'}}")
    practice.page.locator("input.short").fill(MARKUP)
    practice.press("Show answer")
    assert practice.page.title() == MARKUP
    assert practice.page.locator(".card").text_content().count(MARKUP) == 20
    assert practice.page.locator("i").count() == 0
    assert practice.page.evaluate("window.ran") is None


@browser
def test_the_policy_refuses_any_request(practise):
    practice = practise("- {id: a, type: short, text: A, answer: x}")
    refused = practice.page.evaluate("""() => new Promise(done => {
        const seen = [];
        document.addEventListener("securitypolicyviolation", event => {
            if (seen.push(event.effectiveDirective) === 2) done(seen.sort());
        });
        fetch(URL.createObjectURL(new Blob())).catch(() => {});
        new Image().src = location.href;
    })""")
    assert refused == ["connect-src", "img-src"]


@browser
def test_controls_have_names_and_math_is_in_them(practise, visit, export_page, every_type_root):
    controls = ("radio", "checkbox", "textbox", "combobox", "button", "radiogroup", "searchbox")
    spoken = visit(export_page(every_type_root).as_uri()).spoken()
    assert [role for role, name in spoken if role in controls and not name] == []
    practice = practise(r"""
    - {id: a, type: multi, shuffle: no, text: A, options: [right: '$\frac{1}{6}$', wrong: $x^2$]}
    """)
    boxes = [name for role, name in practice.spoken() if role == "checkbox"]
    assert boxes == ["A 1/6", "B x²"]


@browser
@pytest.mark.parametrize("root", ["every_type_root", "example_root"])
def test_nothing_sticks_out_of_a_phone(root, request, visit, export_page):
    practice = visit(export_page(request.getfixturevalue(root)).as_uri())
    page = practice.page
    page.set_viewport_size({"width": 340, "height": 700})
    while True:
        page.locator(".show").evaluate_all("buttons => buttons.forEach(button => button.click())")
        page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        if page.is_disabled("#next"):
            break
        page.click("#next")
    practice.press("Progress")
    assert page.is_visible("#retry")
    page.keyboard.press("Escape")
    assert not page.is_visible("#retry")


def formulas():
    yield from symbols.SYMBOLS
    yield from (rf"\not{relation}" for relation in symbols.RELATIONS)
    yield from (rf"\left{delimiter} x''' \right." for delimiter in vocabulary.DELIMITERS)
    marks = (*vocabulary.ACCENTS, *vocabulary.ARROW_ACCENTS, *vocabulary.BRACES, r"\sqrt")
    yield from (f"{mark}{{x}}" for mark in marks)
    letters = (*string.ascii_letters, *string.digits, *symbols.SMALL_GREEK, *symbols.CAPITAL_GREEK)
    yield from (f"{font}{{{letter}}}" for font in vocabulary.FONTS for letter in letters)


@browser
def test_the_embedded_font_draws_every_symbol(practise):
    characters = set()
    for formula in formulas():
        try:
            mathml = to_mathml(prepare(formula, False, Macros({})), False)
        except FormulaError:
            continue
        characters.update(re.findall(r"(?<=>)[^<]+", mathml))
    assert len(characters) > 900
    page = practise("- {id: a, type: short, text: $x$, answer: x}").page
    line = f'<p id="all" style="font-family: Qbank Math">{" ".join(sorted(characters))}</p>'
    page.evaluate("line => document.body.insertAdjacentHTML('afterbegin', line)", line)
    page.evaluate("document.body.offsetHeight, document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": "#all"})
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert [(font["postScriptName"], font["isCustomFont"]) for font in fonts] == [
        ("QbankMath", True)
    ]
