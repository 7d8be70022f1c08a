from fractions import Fraction as F

import pytest

from qbank.model.marking import matched_answer
from qbank.model.plain import plain
from qbank.model.questions import TYPES
from qbank.model.text import Blank, PartRef
from qbank.read.bank import load_bank


@pytest.fixture(scope="module")
def bank(every_type_root):
    return load_bank(every_type_root)


def test_the_fixture_has_every_type_and_leaves_out_its_draft(bank):
    assert {question.type for question in bank.questions} == set(TYPES)
    assert [question.id for question in bank.drafts] == ["unfinished"]


def test_scalars_stay_as_typed(bank):
    options = bank.by_id["scalars"].body.options
    assert [plain(o.text) for o in options] == ["on", "0042", "2.30", "Null", "09:15", "1e3"]


def test_macros_are_expanded(bank):
    assert r"\lvert v\rvert" in bank.by_id["vectors"].body.options[3].why.line[1].tex


def test_parts_sum_and_refer_to_each_other(bank):
    ramp = bank.by_id["ramp"]
    statement = ramp.body.parts[1].body.parts[0].body.statements[0]
    assert ramp.points == F("5.5")
    assert PartRef((0,)) in statement.text.line


def test_only_declared_names_are_blanks_in_code(bank):
    code = bank.by_id["blanks-in-code"].text.blocks[1]
    assert code.content == ("first <- items[[1]]\ncount <- ", Blank(1), "(items)  # {1:SA:=x}")


@pytest.mark.parametrize(
    ("keys", "low", "high", "decimals"),
    [
        ("answer: 12", "12", "12", None),
        ("answer: 0.20", "0.195", "0.205", 2),
        ("answer: '−1,5'", "-1.55", "-1.45", 1),
        ("answer: '0,125'", "0.1245", "0.1255", 3),
        ("answer: 0.5, tolerance: 0", "0.5", "0.5", 1),
        ("answer: -50, tolerance: 2%", "-51", "-49", None),
        ("answer: 1e3, tolerance: 10", "990", "1010", None),
        ("answer: 1/3, tolerance: 1/300", "0.33", "101/300", 2),
        ("answer: 2, accept: [1, 5]", "1", "5", None),
    ],
)
def test_numeric_ranges(make_bank, keys, low, high, decimals):
    body = make_bank(f"- {{id: q, type: numeric, text: t, {keys}}}").questions[0].body
    assert (body.answers[0].low, body.answers[0].high, body.decimals) == (F(low), F(high), decimals)


def test_also_inherits_the_tolerance_or_takes_what_rounds_to_it(make_bank):
    first, second = make_bank("""
        - {id: a, type: numeric, text: t, answer: 10, tolerance: 10%, also: [{answer: 20}]}
        - {id: b, type: numeric, text: t, answer: 10, also: [{answer: 0.5, credit: 50%}]}
    """).questions
    assert matched_answer(first.body, F(22)).credit == 0
    assert matched_answer(second.body, F("0.45")).credit == F(1, 2)
    assert matched_answer(second.body, F("0.44")) is None


@pytest.mark.parametrize(
    ("header", "own", "first", "expected"),
    [
        ("", "", "", ["1", "1", "1"]),
        ("", "points: 4,", "", ["4/3", "4/3", "4/3"]),
        ("", "points: 4,", ", points: 3", ["3", "1/2", "1/2"]),
        ("", "", ", points: 0.5", ["1/2", "1", "1"]),
        ("points: 2,25", "", "", ["3/4", "3/4", "3/4"]),
    ],
)
def test_statements_share_points(make_bank, header, own, first, expected):
    statements = f"[{{true: a{first}}}, {{false: b}}, {{True: c}}]"
    text = f"{header}\nquestions: [{{id: q, type: truefalse, {own} statements: {statements}}}]"
    [question] = make_bank(text).questions
    assert [row.points for row in question.body.statements] == list(map(F, expected))
    assert question.points == sum(map(F, expected))


def test_file_defaults(make_bank):
    first, second = make_bank("""
        topic: A / B
        tags: t
        secret: yes
        points: 2
        tolerance: 1
        difficulty: Hard
        questions:
          - {id: a, type: numeric, text: t, answer: 5, tags: [u], secret: false, topic: C}
          - id: b
            type: parts
            parts:
              - {type: numeric, text: t, answer: 5, concepts: inner, minutes: 2}
              - {type: short, text: t, answer: x, points: 0.5, minutes: 3}
    """).questions
    assert (first.topic, first.tags, first.secret, first.points) == ("C", ("t", "u"), False, 2)
    assert (second.topic, second.secret, second.difficulty) == ("A/B", True, "hard")
    assert (second.points, second.minutes, second.concepts) == (F("2.5"), 5, ("inner",))
    assert second.body.parts[0].body.answers[0].low == 4


def test_blanks_follow_the_text(make_bank):
    [question] = make_bank("""
        - id: q
          type: cloze
          text: First [[b]], then [[a]].
          blanks: {a: {type: short, answer: x, points: 2}, b: {type: numeric, answer: 1}}
    """).questions
    assert [(blank.id, blank.points) for blank in question.body.blanks] == [("b", 1), ("a", 2)]


def test_a_short_answer_ignores_case_and_outer_spaces(bank):
    assert matched_answer(bank.by_id["force-unit"].body, " DYNE ").credit == F(1, 2)
