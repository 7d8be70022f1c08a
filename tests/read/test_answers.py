"""Typed answers, and numbers in the languages that write a decimal comma."""

from fractions import Fraction as F

import pytest

from qbank.model.marking import matched_answer
from qbank.model.rng import Rng
from qbank.model.text import Math
from qbank.read.bank import read_bank
from qbank.write.answers import accepted_range, marking_notes

GERMAN = "{id: test, language: de}"


@pytest.fixture
def question(make_bank):
    def load(keys, settings="id: test"):
        return make_bank(f"- {{id: q, text: T, {keys}}}", settings).questions[0]

    return load


@pytest.fixture
def faults(write_bank):
    def read(keys, settings="id: test"):
        return read_bank(write_bank(f"- {{id: q, {keys}}}", settings)).findings

    return read


def accepts(question, typed):
    return matched_answer(question.body, F(typed)) is not None


@pytest.mark.parametrize(
    ("value", "form", "tolerance", "right", "wrong"),
    [
        ("10^-3.9", ".1e", "2%", ["1.259e-4", "1.24e-4", "1.3e-4"], ["1.2e-4", "1.35e-4"]),
        ("0.1461", ".2f", "1%", ["0.1461", "0.145", "0.15"], ["0.14", "0.153"]),
        ("-0.1461", ".2f", "1%", ["-0.1461", "-0.15"], ["-0.14", "0.1461"]),
        ("0.1461", ".2f", "0.01", ["0.14", "0.16"], ["0.1399", "0.1601"]),
        ("0.1461", ".2f", "0", ["0.15"], ["0.1461"]),
    ],
)
def test_a_tolerance_also_holds_around_the_unrounded_value(
    question, value, form, tolerance, right, wrong
):
    asked = question(
        f"type: numeric, vars: {{x: '{value}'}}, answer: '<<x:{form}>>', tolerance: {tolerance}"
    )
    assert [typed for typed in right + wrong if accepts(asked, typed)] == right


@pytest.mark.parametrize("form", [".0f", ".1f", ".2g", ".3g", ".1e"])
@pytest.mark.parametrize("tolerance", ["0.5%", "3%", "0.02", None])
def test_the_exact_result_is_never_marked_wrong(question, form, tolerance):
    if form == ".1e" and not tolerance:
        tolerance = "1%"
    asked = question(
        f"type: numeric, vars: {{n: 'randint(200, 99999)'}}, answer: '<<n / 7:{form}>>'"
        + f", tolerance: {tolerance}" * bool(tolerance)
    )
    for seed in range(40):
        copy = asked.randomizer.instantiate(Rng(seed))
        assert accepts(copy, F(dict(copy.numbers)["n"]) / 7)
        assert accepts(copy, copy.body.answers[0].text)


def test_a_whole_result_stays_exact(question):
    asked = question("type: numeric, vars: {x: 12}, answer: '<<x:.0f>>'")
    assert accepts(asked, "12") and not accepts(asked, "12.1")


@pytest.mark.parametrize(
    ("answer", "note"),
    [("<<x:.3g>>", 3), ("<<x * 1000:.2g>>", 2), ("<<x:.3e>>", 4), ("6.02e23", 3), ("1e3", None)],
)
def test_significant_figures_are_asked_for_as_such(make_bank, answer, note):
    bank = make_bank(
        f"- {{id: q, type: numeric, text: T, vars: {{x: 1/7}}, answer: '{answer}', tolerance: 1%}}"
    )
    expected = [f"Give {note} significant figures."] if note else []
    assert marking_notes(bank.questions[0], bank.settings.words) == expected


def test_a_power_of_ten_stays_one_in_the_range(make_bank):
    bank = make_bank("- {id: q, type: numeric, text: T, answer: '1,3e-4', tolerance: 10%}", GERMAN)
    (asked,) = bank.questions
    shown = accepted_range(asked.body.answers[0], bank.settings.words)
    assert shown == "akzeptiert: 1,17\u202f×\u202f10⁻⁴ bis 1,43\u202f×\u202f10⁻⁴"


@pytest.mark.parametrize(
    ("language", "typed", "value"),
    [
        ("en", "1,125", None),
        ("en", "2.500", "2.5"),
        ("de", "1,125", "1.125"),
        ("de", "1.645", "1.645"),
        ("de", "2.500", None),
        ("de", "1,000", None),
        ("fr", "2.500", "2.5"),
    ],
)
def test_a_mark_that_may_part_thousands_is_refused(write_bank, language, typed, value):
    reading = read_bank(
        write_bank(
            f"- {{id: q, type: numeric, text: T, answer: '{typed}'}}",
            f"{{id: test, language: {language}}}",
        )
    )
    assert [finding.rule for finding in reading.findings] == ["number-ambiguous"] * (value is None)
    assert [q.body.answers[0].value for q in reading.bank.questions] == (
        [F(value)] if value else []
    )


def test_drawn_numbers_take_the_languages_decimal_mark_outside_code(make_bank):
    (asked,) = make_bank(
        """
        - id: q
          type: numeric
          vars: {m: 2.5, whole: '[1, 2]', halves: '[0.5, 1]', word: '"a"'}
          text: <<m:.3f>> $<<m>>$ `<<m>>` <<whole>> / <<halves>> <<word>>
          answer: <<m:.3f>>
        """,
        GERMAN,
    ).questions
    assert asked.text.source.startswith("2,500 ")
    assert asked.text.source.endswith("1, 2 / 0,5; 1 a")
    _, math, _, code, _ = asked.text.line
    assert (math.tex, code.content) == ("2{,}5", ("2.5",))
    assert accepts(asked, "2.5")


@pytest.mark.parametrize(
    ("typed", "german"),
    [
        ("4,75 + 10,5", "4{,}75 + 10{,}5"),
        (r"\{1,2,3\}", None),
        ("(1, 2)", None),
        ("x^2,3", None),
        (r"\text{1,5}", None),
    ],
)
def test_a_decimal_comma_in_a_formula_leaves_no_gap(make_bank, typed, german):
    for settings, expected in ((GERMAN, german or typed), ("id: test", typed)):
        bank = make_bank(f"- {{id: q, type: short, answer: x, text: '${typed}$'}}", settings)
        assert bank.questions[0].text.line == (Math(expected, False),)


@pytest.mark.parametrize(
    ("expression", "refused"),
    [
        ("pick(0,1, 0,2)", True),
        ("max(3, 2,5)", True),
        ("randint(2,9)", False),
        ("pick([1,2], [3,4])[0]", False),
        ('len(["1,5", "2"])', False),
    ],
)
def test_a_decimal_comma_in_an_expression_is_noticed(faults, expression, refused):
    found = faults(f"type: numeric, text: T, vars: {{x: '{expression}'}}, answer: <<x>>")
    assert ["comma between two digits" in finding.message for finding in found] == [True] * refused


def test_spaces_inside_a_short_answer_count(question):
    body = question("type: short, answer: ' 1|  2 '").body
    assert matched_answer(body, "1|  2") and not matched_answer(body, "1| 2")


def test_a_short_answer_has_one_line(faults):
    (finding,) = faults(r'type: short, text: T, answer: "0 0\n1 1"')
    assert "one line" in finding.message


@pytest.mark.parametrize("code", ["y = 1<<x>>1;", "cout<<x<<endl; cin>>b; <<x+>>", "(1<<x)>>1"])
def test_a_shift_in_code_is_not_taken_for_a_value(faults, code):
    (finding,) = faults(f"type: short, answer: a, vars: {{x: 6}}, text: '`{code}`'")[:1]
    assert "put a space after it" in finding.help


@pytest.mark.parametrize("text", ["PATH=$HOME/bin:$PATH", "Swap $a and $b.", "${A}/${B}"])
def test_shell_variables_are_no_formula(faults, text):
    assert [f.rule for f in faults(f"type: short, answer: a, text: '{text}'")] == ["math-unclosed"]


@pytest.mark.parametrize(
    ("answer", "tolerance", "asked"),
    [
        ("3.141592653589793", "0.001", (4, None)),
        ("3.14159", "0", (5, None)),
        ("3.142", "0.1", (3, None)),
        ("6.02214076e23", "5%", (None, 3)),
    ],
)
def test_no_more_digits_are_asked_for_than_count(question, answer, tolerance, asked):
    body = question(f"type: numeric, answer: {answer}, tolerance: {tolerance}").body
    assert (body.decimals, body.significant) == asked
