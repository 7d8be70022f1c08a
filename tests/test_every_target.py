"""Whatever `lint --strict` accepts builds in every target."""

import json
import random

import pytest
from lxml import etree

from qbank.linter.run import lint_bank

WORDS = r"""
    word Wort ø § ≈ → α ² … " ' ` `` * ** _ # % & ~ ^ { } [ ] ( ) < > | \ \$ \* @ = + - -- --- ,, !
    $x_1$ $\frac{a}{b}$ $$\sum_i\,i$$ \(a<b\) $\text{a\%b}$ $\ce{H2O}$ $4,5$ $5 *it* **bold**
    `a{b}` `\n#$` [link](https://example.org/a_b?c=1&d#e) ![dot](dot.svg) <b> &amp; ]]> {{c1::x}}
    //c /*c*/ #let <<n>> <<n/4:+>> $<<n:()>>^2$ `<<n>>` 1. 0,5 http://a.b/c~d
"""
PIECES = [
    *WORDS.split(),
    *("\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n\n```\n\ta  %b\n```\n", "\xa0", "\xad", "x" * 70),
    "\n\n| a | b |\n|---|--:|\n| $|x|$ | `c` |\n\n",
]
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


def random_question(rng, depth=0):
    def text():
        pieces = rng.choices(PIECES, k=rng.randint(1, 5))
        return "".join(piece + rng.choice(("", " ", " ")) for piece in pieces)

    def options():
        wrong = ({"wrong": text(), "why": text()} for _ in range(rng.randint(1, 2)))
        return [{"right": text()}, *wrong]

    def cloze():
        kind = rng.choice(("choice", "numeric", "short"))
        blank = {"type": kind, **bodies[kind]()}
        return {"text": f"{text()} [[gap]] {text()}", "blanks": {"gap": blank}}

    bodies = {
        "choice": lambda: {"options": options()},
        "multi": lambda: {"options": options()},
        "truefalse": lambda: {"statements": [{"true": text()}, {"false": text(), "why": text()}]},
        "numeric": lambda: {"answer": "<<n>>", "unit": text()},
        "short": lambda: {"answer": text()},
        "cloze": cloze,
        "matching": lambda: {"pairs": [{"left": text(), "right": text()} for _ in range(2)]},
        "ordering": lambda: {"items": [text(), text(), text()]},
        "open": lambda: {"points": 1, "rubric": [{"points": 1, "for": text()}]},
        "parts": lambda: {"parts": [random_question(rng, depth + 1)]},
    }
    kind = rng.choice(list(bodies)[: 9 if depth == 3 else 10])
    label = {rng.choice(("title", "source", "concepts", "grading")): text()}
    return {"type": kind, "text": text(), "solution": text(), **label, **bodies[kind]()}


def accepted_bank(write_bank, seed, size):
    """Random questions, less those about which lint has anything to say."""
    rng = random.Random(seed)
    questions = [
        {"id": f"q{n}", "vars": {"n": "randint(-3, 9)"}, **random_question(rng)}
        for n in range(size)
    ]
    settings = f"{{id: test, language: {rng.choice(('en', 'de', 'fr'))}}}"
    while True:
        lines = (f"- {json.dumps(question, ensure_ascii=False)}\n" for question in questions)
        root = write_bank("".join(lines), settings, {"dot.svg": DOT})
        reading = lint_bank(root)
        if not reading.findings:
            return reading.bank
        faulty = {finding.span.line for finding in reading.findings}
        questions = [one for line, one in enumerate(questions, 1) if line not in faulty]


@pytest.mark.parametrize(
    "engine", [pytest.param("latex", marks=pytest.mark.needs("pdflatex")), "typst"]
)
def test_random_questions_that_pass_lint_build(qbank, write_bank, tmp_path, engine):
    bank = accepted_bank(write_bank, seed=engine, size=150)
    assert len({question.type for question in bank.questions}) >= 9
    points = sum(question.points for question in bank.questions)
    for command in (
        f"build-exam --points {points} --engine {engine}",
        f"export pdf --engine {engine}",
        *(f"export {target} --instances 2" for target in ("moodle", "anki", "html")),
    ):
        outcome = qbank(*command.split())
        assert outcome.code == 0, outcome.err
    moodle = etree.parse(tmp_path / "exports/test-moodle.xml")
    exported = {idnumber.partition(":")[0] for idnumber in moodle.xpath("//idnumber/text()")}
    assert exported == set(bank.by_id)
