"""Keys that would give a wrong mark are stopped, and their sound neighbours are not."""

import json
import math
from fractions import Fraction as F

import pytest

from qbank.linter.run import lint_bank
from qbank.model.findings import QbankError
from qbank.model.plain import plain
from qbank.model.rng import Rng
from qbank.read.bank import read_bank
from qbank.read.vars.functions import FUNCTIONS

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
DIGIT = {"a": "randint(2, 9)", "b": "randint(2, 9)"}
SEVENTH = {"a": "randint(2, 9)", "r": "a / 7"}
ANGLE = {"th": "pick(20, 30, 60)"}


def numeric(text, answer, **keys):
    return {"type": "numeric", "text": text, "answer": answer, **keys}


def choice(text, right, *wrong, **keys):
    rows = [right, *wrong]
    options = [{"wrong" if at else "right": row} for at, row in enumerate(rows)]
    options = [
        row if isinstance(row, dict) else one for row, one in zip(rows, options, strict=True)
    ]
    return {"type": "choice", "text": text, "options": options, **keys}


def statement(**row):
    return {"type": "truefalse", "statements": [row]}


def parts(text, *inner, **keys):
    return {"type": "parts", "text": text, "parts": list(inner), **keys}


def as_file(question):
    if isinstance(question, str):
        return f"- id: q\n  type: short\n  text: {question}"
    return json.dumps([{"id": "q", **question}], indent=1, ensure_ascii=False)


@pytest.fixture
def stops(write_bank):
    def lint(question, language="en"):
        root = write_bank(as_file(question), f"id: t\nlanguage: {language}")
        return sorted(
            {f.rule for f in lint_bank(root).findings if f.stops or f.severity == "error"}
        )

    return lint


STOPPED = {
    "asked-precision": [
        numeric("Find z, correct to two places.", "1.645"),
        numeric("Round to the nearest hundredth of a gram.", "3.456"),
        numeric("Round up to the next whole person.", "384.16"),
        numeric("Runden Sie auf ganze Euro.", "12.75"),
        numeric("Donner le résultat à 0,1 près.", "2.72"),
        numeric("How long, to the nearest minute?", "12.4", unit="min"),
        numeric("Find e to two decimal places.", "2.7183"),
        numeric("Find it (3 s.f.).", "12.345"),
        numeric("Find it to $2$ **significant figures**.", "1234"),
        numeric("Find the cost to the nearest cent.", "3.456"),
        numeric("Give it to the nearest hundred.", "1234"),
        numeric("Give it to the nearest 0.1.", "1.26"),
        numeric("Runden Sie auf eine Nachkommastelle.", "2.75"),
        numeric("Find the smallest value to the nearest metre.", "2.75"),
        numeric("Arrondir à l'unité.", "2.75"),
        numeric("Con dos cifras significativas.", "2.75"),
        numeric("Oppgi svaret med to desimaler.", "2.7568"),
        parts("Give all answers to 1 d.p.", numeric("Find x.", "2.75")),
    ],
    "rounded-given": [
        choice("<<r:.1f>> × 100?", "<<100 * r:.0f>>", "<<10 * round(10 * r)>>", vars=SEVENTH),
        choice("<<r:.1f>> × 100?", "<<100 * r:.0f>>", "None of these", vars=SEVENTH),
        parts(
            "Go.",
            numeric("r is <<r:.1f>>. Say 1.", "1"),
            numeric("Triple r.", "<<3 * r:.2f>>"),
            vars=SEVENTH,
        ),
        numeric("Triple <<r:.1f>>.", "<<3 * r:.2f>>", vars=SEVENTH),
        numeric("Triple <<a / 7:.1f>>.", "<<3 * a / 7:.2f>>", vars=SEVENTH),
        numeric("Triple <<r:.0%>>.", "<<s:.3f>>", vars={**SEVENTH, "s": "3 * r"}),
        parts("Let r = <<r:.2g>>.", numeric("Cube it.", "<<r^3:.4f>>"), vars=SEVENTH),
    ],
    "glued-digits": [
        numeric(text, "<<a * b>>", vars=DIGIT)
        for text in ("$<<a>><<b>>$", "$3 <<a>>$", r"$<<a>>\,<<b>>$", "$1.5<<a>>$", "Is 2<<a>> odd?")
    ],
    "degrees-as-radians": [
        numeric(r"Thrown at \ang{<<th>>}. How far?", "<<40 * sin(2 * th):.2f>>", vars=ANGLE),
        numeric(r"Thrown at $\ang{<<th>>}$. How far?", "<<40 * sin(2 * th):.2f>>", vars=ANGLE),
        numeric(r"At \qty{<<th>>}{\degree}. How far?", "<<40 * sin(2 * th):.2f>>", vars=ANGLE),
        numeric("<<a>> by <<b>>: which angle, in degrees?", "<<atan(a / b):.3f>>", vars=DIGIT),
        numeric(r"At $<<th>>^\circ$?", "<<9 * cos(th):.3f>>", vars=ANGLE),
        numeric("At <<th>> degrees?", "<<y:.3f>>", vars={**ANGLE, "y": "9 * sin(2 * th)"}),
        numeric("<<a>> N at 30°?", "<<a * tan(30):.3f>>", vars=DIGIT),
        numeric("<<a>> by <<b>>?", "<<atan(a / b):.3f>>", vars=DIGIT, unit="°"),
    ],
    "list-as-answer": [
        "What does `'x y'.split()` return?\n  answer: [x, y]",
        "Sort 3, 1 and 2.\n  answer: [1, 2, 3]",
        "What does `[0] * 2` give?\n  answer: [0, 0]",
        "What does `[1, 2][1:]` give?\n  answer: [2]",
    ],
    "equal-options": [choice("Halve 1.", r"$\frac{1}{2}$ m", "0.50 m", "2 m")],
    "key-against-solution": [
        "Which organelle?\n  answer: ribosome\n  solution: $\\boxed{\\text{nucleus}}$",
        choice("Which metal?", "Tin", "Lead", solution=r"$\boxed{\text{lead}}$"),
        numeric("Find it.", "0.25", solution=r"So $\boxed{p = \frac{1}{2}}$."),
        numeric("Find it.", "12", solution="So the answer is $14$ m."),
        numeric("Find it.", "12", solution="Add them. The answer is 14."),
        numeric("Find it.", "12", solution=r"$\boxed{120}$"),
        choice("Find it.", "12", "14", solution=r"$\boxed{14}$"),
    ],
    "key-against-reason": [
        statement(true="Bats are birds.", why="Not true. They are mammals."),
        statement(true="Bats are birds.", why="The statement is incorrect."),
        statement(false="Ice floats.", why="**True.** It is less dense."),
        statement(true="Ice sinks.", why="This is false, as it is light."),
        statement(true="Eis sinkt.", why="Falsch: es schwimmt."),
        choice("Which floats?", "Ice", {"wrong": "Cork", "why": "Correct! It is light."}),
    ],
    "typed-labels": [
        choice("Which tree?", "A: Oak", "B: Cat"),
        choice("Which floats?", "(a) Ice", "(b) Tin"),
        choice("Or?", "1. Ice", "2. Tin"),
    ],
    "unfilled-variable": [
        numeric(text, "<<2 * a>>", vars=DIGIT)
        for text in ("Double {{ a }}.", "Double {a}.", "Double $x = {{a}}$.")
    ],
    "fixed-answer": [
        numeric("Double <<r:frac>>.", "4", vars=SEVENTH),
        numeric("Add <<a>> and <<b>>.", "7", vars=DIGIT),
    ],
}
SOUND = [
    numeric("In millions, to the nearest thousand.", "1.234"),
    numeric("The data are given to one decimal place. Find their mean.", "1.25"),
    numeric("Do not round to the nearest whole number.", "2.25"),
    numeric("Round 2.345 to two decimals, then halve it.", "1.175"),
    numeric("How far, to the nearest metre?", "1.234", unit="km"),
    numeric("How far in km, to the nearest metre?", "1.234"),
    numeric("Give the share as a decimal, to the nearest percent.", "0.37"),
    numeric("Divide 123.4 by 100: the point moves two places.", "1.234"),
    numeric("Born in 19<<y>>. How old in 2000?", "<<100 - y>>", vars={"y": "randint(10, 99)"}),
    numeric(r"Find $\frac{{a}}{2}$ for a = <<a>>, times 4.", "<<2 * a>>", vars=DIGIT),
    choice("<<r:.2f>> × 100 is nearest to?", "<<100 * r:.1f>>", "<<r:.2f>>", vars=SEVENTH),
    numeric("Find it.", "12", solution="If you forget to halve, the answer is 24."),
    "Which organelle?\n  answer: nucleus\n  solution: $\\boxed{\\text{the Nucleus}}$",
    statement(false="Bats are birds.", why="True, they fly, but they are mammals."),
    choice("Which ratio?", "1: 2", "2: 3"),
    numeric("Find e to two decimal places.", "2.7183", tolerance="0.01"),
    numeric("Find e to four decimal places.", "2.72"),
    numeric("A rod is 12 cm to the nearest whole cm. Find its upper bound.", "12.5"),
    numeric("A mass was measured to 1 decimal place as 2.5 g. Halve it.", "1.25"),
    numeric("How far is it to the nearest town, in km?", "12.5"),
    numeric("Triple <<r:.3f>>.", "<<3 * r:.2f>>", vars=SEVENTH, tolerance="2%"),
    numeric("Triple <<a>>/7.", "<<3 * r:.2f>>", vars=SEVENTH, solution="It is 3 × <<r:.1f>>."),
    numeric(r"$\frac<<a>><<b>> + x^2<<a>> <<b:+>>$, <<a>>00, 0.0<<b>>", "<<a>>", vars=DIGIT),
    numeric(r"$\sqrt{2}<<a>>$, `x1<<a>>`, <<a>> <<b>>, $\log_2 <<a>>$", "<<a>>", vars=DIGIT),
    *(
        numeric("At <<th>>°?", f"<<9 * {sine}:.3f>>", vars=ANGLE)
        for sine in ("sind(th)", "sin(radians(th))", "sin(th * pi / 180)", "sin(th / 57.3)")
    ),
    numeric("At <<th>> °C?", "<<9 * sin(th):.3f>>", vars=ANGLE),
    choice("At <<th>>°?", "<<sind(th):.3f>>", "<<sin(th):.3f>>", vars=ANGLE),
    numeric("<<a>> by <<b>>?", "<<degrees(atan(a / b)):.1f>>", vars=DIGIT, unit="°"),
    "Red is one. Of what?\n  answer: [colour, color]",
    "Write a half.\n  answer: [0.5, 1/2]",
    "Which keyword gives a value back in `f`?\n  answer: [return, yield]",
    "What does `type(1)` give?\n  answer: [int, class int]",
    "What does `f()` give?\n  answer:\n  - 1\n  - 2",
    choice("Which has three significant figures?", "4.00", "4.0"),
    choice("What does `8 / 2` give?", "4.0", "4"),
    choice("How long?", "4 m", "4 s"),
    numeric("Find it.", "0.333", solution=r"$\boxed{\frac13}$"),
    numeric("Find it.", "0.4167", solution=r"$\boxed{0.42}$"),
    numeric("Find it.", "0.42", solution=r"$\boxed{42\%}$"),
    numeric("Find it.", "420", unit="m", solution=r"$\boxed{0.42\ \text{km}}$"),
    numeric("Find it.", "6.28", solution=r"$\boxed{2\pi}$"),
    numeric("Find it.", "1024", solution=r"$\boxed{2^{10}}$"),
    numeric("Find it.", "12", solution="The answer is 3 times 4. A common wrong answer is 7."),
    numeric("How many of them have 3 significant figures?", "1234"),
    statement(false="It is even.", why="True, but only for squares."),
    numeric("Give your answer as a percent.", "12.5"),
    statement(true="Tests err.", why="False positives occur."),
    choice("Which is false?", {"right": "Tin floats", "why": "Incorrect: it sinks."}, "Ice floats"),
    choice("Which is a plant?", "A. thaliana", "B. subtilis"),
    numeric(r"Double <<a>> in $\frac{a}{b}$ or `{{a}}`.", "<<2 * a>>", vars=DIGIT),
    parts("Roll <<a>> dice.", numeric("Faces?", "<<6 * a>>"), numeric("On one?", "6"), vars=DIGIT),
]


@pytest.mark.parametrize(
    ("rule", "question"), [(rule, one) for rule, cases in STOPPED.items() for one in cases]
)
def test_stopped(stops, rule, question):
    assert stops(question) == [rule]


@pytest.mark.parametrize("question", SOUND)
def test_not_stopped(stops, question):
    assert stops(question) == []


def test_a_stop_holds_in_an_export_until_it_is_ignored(qbank, write_bank):
    glued = STOPPED["glued-digits"][0]
    write_bank(as_file(glued))
    refused = qbank("export", "anki")
    assert (refused.code, "glued-digits" in refused.err) == (1, True)
    write_bank(as_file({**glued, "ignore": "glued-digits"}))
    assert qbank("export", "anki").code == 0


@pytest.mark.parametrize(
    ("language", "answer", "is_stopped"),
    [
        ("de", "4.096", 1),
        ("es", "4.096", 1),
        ("de", "4,096", 0),
        ("de", "0.125", 0),
        ("en", "4.096", 0),
    ],
)
def test_a_point_may_part_thousands(stops, language, answer, is_stopped):
    assert stops(numeric("?", answer), language) == ["ambiguous-thousands"] * is_stopped


@pytest.mark.parametrize(
    ("question", "is_stopped"),
    [
        (numeric("Wie groß ist Pi?", "3.142"), False),
        (numeric("Auf drei Nachkommastellen?", "1.414"), False),
        (numeric("Wie groß?", "1.414", solution="Etwa $1{,}414$."), False),
        (numeric("Wie viele Gäste?", "3.142"), True),
        (numeric("Zweimal <<k>> Euro?", "<<2 * k>>", vars={"k": "pick(1.500, 2.000)"}), True),
        (numeric("Zweimal <<k>>?", "<<2 * k>>", vars={"k": "pick(8.314, 9.807)"}), False),
    ],
)
def test_a_question_may_show_what_its_point_means(stops, question, is_stopped):
    assert stops(question, "de") == (["ambiguous-thousands"] if is_stopped else [])


@pytest.mark.parametrize(
    ("text", "option", "rules"),
    [
        ("Which line is valid?", "x = 1  # set x", ["cut-text"]),
        ("Which line has a comment?", "n = 1  # start", ["cut-text"]),
        ("Solve it.", "x = 1  # from the old exam", []),
    ],
)
def test_an_option_may_hold_a_comment_of_its_code(write_bank, text, option, rules):
    options = f"  options:\n  - right: {option}\n  - wrong: This is not the one\n"
    root = write_bank(f"- id: q\n  type: choice\n  text: {text}\n{options}")
    assert [finding.rule for finding in lint_bank(root).findings] == rules


def test_options_of_equal_value_are_drawn_again_but_still_replay(make_bank):
    asked = choice("Square <<a>>.", "<<a^2>>", "$<<2 * a:.1f>>$", vars={"a": "pick(2, 3)"})
    randomizer = make_bank(as_file(asked)).questions[0].randomizer
    assert {randomizer.instantiate(Rng(n)).numbers for n in range(20)} == {(("a", "3"),)}
    assert randomizer.replay({"a": "2"}).body.options[0].text.source == "4"


@pytest.mark.parametrize(
    ("value", "text", "printed"),
    [
        ("9.80", "<<x>> <<x * 1>> <<-x>> <<x:.1f>>", "9.80 9.8 -9.80 9.8"),
        ("pick(-3.0)", "<<x>>", "-3.0"),
        ("uniform(2.0, 2.4, 0.5)", "<<x>>", "2.0"),
        ("uniform(2, 2.4, 0.5)", "<<x>>", "2"),
        ("pick(1.60e-19)", "<<x>>, <<2 * x>>", "1.60 × 10⁻¹⁹, 3.2 × 10⁻¹⁹"),
        ("3e8", "1/<<x>> or <<x>>²", "1/(3 × 10⁸) or (3 × 10⁸)²"),
    ],
)
def test_typed_digits_are_kept_and_replayed(make_bank, value, text, printed):
    (asked,) = make_bank(as_file(numeric(text, "1", vars={"x": value}))).questions
    assert plain(asked.text) == printed
    assert plain(asked.randomizer.replay(dict(asked.numbers)).text) == plain(asked.text)


def test_numbers_stored_without_typed_digits_replay_without_them(make_bank):
    vars = {"m": "pick(2.0)", "g": "9.80"}
    asked = {"type": "short", "vars": vars, "text": "<<m>> <<g>>", "answer": "<<g>>"}
    old = make_bank(as_file(asked)).questions[0].randomizer.replay({"m": "2"})
    assert (plain(old.text), old.body.answers[0].text) == ("2 9.8", "9.8")
    assert old.numbers == (("m", "2"),)


def test_a_typed_zero_does_not_widen_a_key(make_bank):
    (asked,) = make_bank(as_file(numeric("<<x>>", "<<x>>", vars={"x": "pick(2.0)"}))).questions
    assert (asked.body.answers[0].low, asked.body.answers[0].high) == (2, 2)


def test_a_tiny_answer_takes_what_rounds_to_it(make_bank):
    asked = numeric("$<<e>>$", "<<2 * e:.3g>>", vars={"e": "1.602e-19"})
    (read,) = make_bank(as_file(asked)).questions
    key = read.body.answers[0]
    assert (key.low, key.high) == (F("3.195e-19"), F("3.205e-19"))
    assert read.text.line[0].tex.replace(" ", "") == r"1.602\times10^{-19}"


def test_every_drawn_value_needs_its_figure(write_bank):
    asked = numeric("![A net](net<<n>>.svg)", "<<n>>", vars={"n": "randint(1, 6)"})
    files = {f"net{n}.svg": SVG for n in (1, 2, 3, 5, 6)}
    [finding] = read_bank(write_bank(as_file(asked), files=files)).findings
    assert (finding.rule, "net4.svg" in finding.message) == ("figure-missing", True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("qt", "tquantile"),
        ("sinh", None),
        ("sqr", None),
        ("sqtr", "sqrt"),
        ("qnorm", "normquantile"),
    ],
)
def test_only_the_same_function_is_suggested(make_bank, typed, meant):
    with pytest.raises(QbankError) as raised:
        make_bank(as_file(numeric("<<x>>", "1", vars={"x": f"{typed}(0.5)"})))
    help = raised.value.findings[0].help
    assert help == f"did you mean {meant}?" if meant else "did you mean" not in help


def test_functions_of_degrees():
    for angle in range(-365, 400, 7):
        for name in ("sin", "cos", "tan")[: 2 if angle % 180 == 90 else 3]:
            expected = getattr(math, name)(math.radians(angle))
            assert FUNCTIONS[f"{name}d"].call(F(angle)) == pytest.approx(expected, abs=1e-9)
    exact = [FUNCTIONS[name].call(F(x)) for name, x in (("sind", 30), ("cosd", 90), ("tand", 45))]
    assert exact == [F(1, 2), 0, 1]
