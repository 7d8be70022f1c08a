"""The page as a file: what it holds, what it keeps out, and how it is drawn."""

import json
import re
import string
import tracemalloc
from io import BytesIO

import pytest
from PIL import Image, ImageOps

from qbank.formula import symbols, vocabulary
from qbank.formula.check import prepare
from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros
from qbank.formula.mathml import to_mathml
from qbank.write.html.export import export
from qbank.write.job import ExportJob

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


def test_the_page_is_not_held_many_times_over(make_bank):
    # The bold letter lies beyond the characters that Python stores in two bytes.
    text = r"$\mathbf{x}$" + " word" * 400
    bank = make_bank(
        "".join(f"- {{id: q{n}, type: short, text: '{text}', answer: x}}\n" for n in range(600))
    )
    job = ExportJob(bank=bank, copies={question: [question] for question in bank.questions})
    tracemalloc.start()
    try:
        size = len(export(job).content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3.5 * size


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
    practice.page.click("#yes")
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
def test_every_control_has_a_name(visit, export_page, every_type_root):
    controls = ("radio", "checkbox", "textbox", "combobox", "button", "radiogroup", "searchbox")
    spoken = visit(export_page(every_type_root).as_uri()).spoken()
    names = [name for role, name in spoken if role in controls]
    assert len(names) > 100 and all(names)


SPELLED = {
    r"\frac{1}{6}": "1/6",
    r"\frac{a+b}{2}": "(a + b)/2",
    r"\frac12 x": "(1/2)x",
    r"\frac{1}{2x}": "1/(2x)",
    "x^2": "x²",
    "x_{12}": "x₁₂",
    "e^{-x}y": "e^(−x) y",
    "{a+b}^n": "(a + b)^n",
    "f'(x)": "f′(x)",
    r"\sqrt{x+1}": "√(x + 1)",
    r"\sqrt{x}+1": "√(x) + 1",
    r"\sqrt[3]{x}": "√[3](x)",
    r"\log_2 n": "log₂ n",
    r"\sum_{i=1}^n i": "∑_(i = 1) ^n i",
    r"\binom{n}{k}": "(n; k)",
    r"\overline{AB}": "(AB)¯",
    r"\mathbf{x}\phantom{y}": "𝐱",
    r"\cancel{x}": "cancel(x)",
    r"\begin{pmatrix}1&2\\3&4\end{pmatrix}": "(1, 2; 3, 4)",
}


@browser
def test_math_is_spelled_out_in_names(practise):
    options = [{"right": f"${tex}$"} for tex in SPELLED]
    bank = [{"id": "a", "type": "multi", "shuffle": False, "text": "A", "options": options}]
    spoken = practise(json.dumps(bank)).spoken()
    assert [name[2:] for role, name in spoken if role == "checkbox"] == list(SPELLED.values())


@browser
def test_every_kind_of_control_is_named_after_its_math(practise):
    practice = practise("""
    - id: all
      type: parts
      parts:
        - {id: first, type: choice, text: Halve $x^2$, options: [right: a, wrong: b]}
        - {type: truefalse, statements: [true: 'As in [[@first]], $x^3$']}
        - {type: matching, text: M, pairs: [{left: $x^4$, right: $x^5$}, {left: b, right: c}]}
        - {type: ordering, text: O, items: [$x^6$, b, c]}
        - type: cloze
          text: A [[b]]
          blanks: {b: {type: choice, options: [right: $x^7$, wrong: c]}}
        - {type: open, text: Why, rubric: [{points: 1, for: $x^8$}]}
        - {type: numeric, text: N, answer: 1, unit: $x^9$}
    """)
    practice.press("Show answer")
    spoken = "\n".join(map(": ".join, practice.spoken()))
    for name in ("Halve x²", "As in a), x³", "x⁴"):
        assert re.search(f"^radiogroup: .*{re.escape(name)}$", spoken, re.M)
    for line in ("radio: [AB] x⁵", "radio: x⁷", r"checkbox: x⁸ \+1"):
        assert re.search(f"^{line}$", spoken, re.M)
    practice.press("Try again")
    assert ("button", "Move up: x⁶") in practice.spoken()
    assert practice.page.get_attribute("input.numeric", "aria-description") == "x⁹"


def on_a_phone(practise, text):
    bank = [{"id": "a", "type": "short", "text": text, "answer": "x"}]
    page = practise(json.dumps(bank)).page
    page.set_viewport_size({"width": 340, "height": 700})
    page.evaluate("document.body.offsetHeight, document.fonts.ready")
    return page


@browser
@pytest.mark.parametrize("fence", ["$", "$$"])
def test_a_long_formula_wraps(practise, fence):
    terms = "+".join(map(str, range(100, 120)))
    page = on_a_phone(practise, f"So {fence}{terms}=2190{fence}")
    assert page.locator("math").text_content() == f"{terms}=2190"
    box, last = (page.locator(part).last.bounding_box() for part in (".card > .text", "mn"))
    assert last["x"] + last["width"] <= box["x"] + box["width"]


@browser
def test_no_line_begins_with_the_stop_after_a_formula(practise):
    page = on_a_phone(practise, "One $x$. Two $10+20+30+40+50$, three.")
    # In a box this narrow, a line ends wherever it can.
    lefts = page.locator(".card > .text p").evaluate("""p => {
        p.style.width = "1px";
        p.style.overflowWrap = "normal";
        const texts = document.createTreeWalker(p, NodeFilter.SHOW_TEXT), lefts = [];
        while (texts.nextNode()) {
            if (!/^[.,]/.test(texts.currentNode.data)) continue;
            const range = new Range();
            range.selectNode(texts.currentNode);
            lefts.push(range.getClientRects()[0].x - p.getBoundingClientRect().x);
        }
        return lefts;
    }""")
    assert len(lefts) == 2 and min(lefts) > 5
    assert page.text_content(".card > .text") == "One x. Two 10+20+30+40+50, three."


@browser
def test_what_is_cut_off_says_so_and_scrolls_by_keyboard(practise):
    page = on_a_phone(practise, "Run\n\n```\n" + "step " * 20 + "\n```")
    page.locator("pre.more[tabindex='0']").evaluate("box => { box.scrollLeft = box.scrollWidth; }")
    page.locator("pre:not(.more)").wait_for()
    assert page.locator(".card [tabindex='0']").count() == 1


@browser
def test_a_lists_numbers_have_room(practise):
    page = on_a_phone(practise, "Years\n\n1999. one\n2000. two")
    room, needed = page.locator(".text ol").evaluate("""list => {
        const pen = document.createElement("canvas").getContext("2d");
        const style = getComputedStyle(list);
        pen.font = style.font;
        return [parseFloat(style.paddingLeft), pen.measureText("2000. ").width];
    }""")
    assert room >= needed


@browser
@pytest.mark.parametrize("accent", [r"\widetilde", r"\widehat"])
def test_wide_accents_stretch(practise, accent):
    page = on_a_phone(practise, f"Take ${accent}{{\\phantom{{xyz}}}}$")
    # By its ink: the accent's box stays narrow.
    picture = Image.open(BytesIO(page.locator("mover").screenshot())).convert("L")
    left, _, right, _ = ImageOps.invert(picture).getbbox()
    assert right - left > 0.8 * picture.width > 20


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
    assert page.is_visible("#reset")
    page.keyboard.press("Escape")
    assert not page.is_visible("#reset")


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
