"""`mark()` against values worked out from the manual's rules."""

from fractions import Fraction as F
from itertools import product

import pytest

import qbank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.paper import lay_out

STATEMENTS = "type: truefalse, points: 4, statements: [true: a, false: b, true: c, false: d]"
MULTI = (
    "type: multi, points: 6, text: T, options: [right: a, right: b, wrong: c, wrong: d, wrong: e]"
)
ORDER = "type: ordering, points: 2, text: T, items: [a, b, c, d]"
MATCH = "type: matching, text: T, pairs: [{left: a, right: x}, {left: b, right: y}], extra: z"
CHOICE = "type: choice, text: T, options: [right: a, {wrong: b, credit: -25%}, wrong: c]"
NUMBER = "type: numeric, text: T, answer: 1250, also: [{answer: 0.75, credit: 50%}]"
CLOZE = """type: cloze, text: '[[x]] [[y]]', blanks: {x: {type: short, answer: don't, points: 3},
    y: {type: numeric, answer: 2, also: [{answer: 4, credit: 50%}]}}"""


@pytest.fixture
def paper(make_bank):
    """One question as the file lists it."""

    def make(question, scoring=None, language="en"):
        rule = f", scoring: {scoring}" if scoring else ""
        bank = make_bank(f"- {{id: q, {question}{rule}}}", f"id: t\nlanguage: {language}")
        plan = Blueprint(name="p", sections=(Section(F(1), Filter()),), sectioned=False)
        return lay_out("01", plan, [bank.questions], bank.settings.words)

    return make


def total(paper, *responses):
    labels = [field.label for field in qbank.fields(paper.items[0])]
    return sum(qbank.mark(paper, dict(zip(labels, responses, strict=True))).values())


@pytest.mark.parametrize(
    ("question", "scoring", "responses", "expected"),
    [
        (CHOICE, None, [" a "], 1),
        (CHOICE, None, ["B)"], F(-1, 4)),
        (CHOICE, None, ["A, B"], 0),
        (CHOICE, None, ["–"], 0),
        (MULTI, None, ["ab"], 6),
        (MULTI, None, ["A; C"], 1),
        (MULTI, None, ["C, D"], 0),
        (MULTI, None, ["ABCDE"], 0),
        (MULTI, "all", ["B A"], 6),
        (MULTI, "all", ["A"], 0),
        (MULTI, "[100%, 50%]", ["ABC"], 3),
        (MULTI, "[100%, 50%]", ["AC"], 0),
        (MULTI, "[100%, 50%, 25%]", [""], 0),
        (ORDER, None, ["ABDC"], 1),
        (ORDER, None, ["A, -, C, D"], F(3, 2)),
        (ORDER, "all", ["A, -, C, D"], 0),
        (ORDER, "[100%, 75%, 25%]", ["BACD"], F(1, 2)),
        (ORDER, "{wrong: -50%}", ["ABDC"], F(1, 2)),
        (MATCH, None, ["A", "C"], 1),
        (MATCH, "{wrong: -100%}", ["A", ""], 1),
        (MATCH, "{wrong: -100%}", ["A", "C"], 0),
        (NUMBER, None, ["1 250"], 1),
        (NUMBER, None, ["1.25 × 10³"], 1),
        (NUMBER, None, ["3/4"], F(1, 2)),
        (CLOZE, None, ["Don’t", "4"], F(7, 2)),
        (CLOZE, "[100%, 50%]", ["don't", "4"], 2),
        (CLOZE, "{wrong: -100%}", ["don't", "5"], 2),
        (CLOZE, "{wrong: -100%}", ["do", "2"], 0),
    ],
)
def test_what_a_response_earns(paper, question, scoring, responses, expected):
    assert total(paper(question, scoring), *responses) == expected


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        ("partial", lambda right, wrong: right),
        ("all", lambda right, wrong: 4 * (right == 4)),
        ("[100%, 50%]", lambda right, wrong: {4: 4, 3: 2}.get(right, 0)),
        ("{wrong: -50%}", lambda right, wrong: max(0, right - F(wrong, 2))),
    ],
)
def test_every_response_to_four_statements(paper, scoring, expected):
    made = paper(STATEMENTS, scoring)
    for responses in product(("T", "false", ""), repeat=4):
        right = sum(a == b for a, b in zip(responses, ("T", "false") * 2, strict=True))
        assert total(made, *responses) == expected(right, 4 - right - responses.count(""))


def test_verdicts_are_read_in_the_banks_language_too(paper):
    assert total(paper(STATEMENTS, language="nb"), "Sant", "u", "TRUE", "F") == 4


def test_an_open_question_has_no_mark_until_it_is_given_points(paper):
    made = paper("type: open, points: 2, text: T, solution: S")
    assert [qbank.mark(made, {"1": typed})["1"] for typed in ("", "An essay", "1.5")] == [
        None,
        None,
        F(3, 2),
    ]
    with pytest.raises(qbank.QbankError, match="not from 0 to the 2 points"):
        qbank.mark(made, {"1": "3"})


@pytest.mark.parametrize(
    ("question", "responses", "cause"),
    [
        (CHOICE, {"1": "D"}, "1: D is not among the letters A to C"),
        (CHOICE, {"2": "A"}, "has no label 2"),
        (NUMBER, {"1": "1,250"}, "write 1250 or 1.250"),
        (ORDER, {"1": "AB"}, "give 4 letters"),
        (STATEMENTS, {"1a": "maybe"}, "neither True nor False"),
    ],
)
def test_an_unreadable_response_is_never_zero(paper, question, responses, cause):
    with pytest.raises(qbank.QbankError, match=cause):
        qbank.mark(paper(question), responses)


def test_a_files_scoring_reaches_the_questions_that_can_take_it(make_bank):
    listed = ", ".join(f"{{id: q{n}, {q}}}" for n, q in enumerate((STATEMENTS, MULTI, CHOICE)))
    bank = make_bank(f"scoring: {{wrong: -100%}}\nshuffle: false\nquestions: [{listed}]")
    assert [(q.scoring.wrong, q.shuffle) for q in bank.questions] == [
        (-1, False),
        (0, False),
        (0, False),
    ]


@pytest.mark.parametrize(
    ("question", "scoring", "cause"),
    [
        (MULTI, "{wrong: -100%}", "boxes, not rows"),
        (STATEMENTS, "{wrong: 50%}", "cannot earn"),
        (STATEMENTS, "[50%, 100%]", "never rise"),
        (STATEMENTS, "[]", "start at 100%"),
        (CHOICE, "all", "no key scoring"),
    ],
)
def test_a_rule_that_cannot_be_meant_is_refused(paper, question, scoring, cause):
    with pytest.raises(qbank.QbankError, match=cause):
        paper(question, scoring)
