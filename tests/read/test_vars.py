import math
import statistics
from collections import Counter
from fractions import Fraction as F

import pytest

from qbank.model.findings import QbankError
from qbank.model.plain import plain
from qbank.model.rng import Rng
from qbank.read.bank import load_bank, read_bank
from qbank.read.vars.arithmetic import ExpressionError
from qbank.read.vars.expression import Effort, parse
from qbank.read.vars.formats import printed, split_hole


def value(source, seed=0, **names):
    expression = parse(source)
    expression.check_names(names)
    return expression.evaluate(names, Effort(Rng(seed)))


def shown(hole, mode="prose", before="", after=""):
    source, form = split_hole(hole)
    return printed(value(source), form, mode, before, after, drawn=False)


@pytest.mark.parametrize(
    ("hole", "expected"),
    [
        ("1 - 0.9", "0.1"),
        ("2^3^2", "512"),
        ("-2^2 + 2**-1", "-3.5"),
        ("7 // 2 + 7 % 2", "4"),
        ("9 / 16:.3f", "0.563"),
        ("-2.5:.0f", "-3"),
        ("1.005:.2f", "1.01"),
        ("-0.001:.2f", "0.00"),
        ("0.0012345:.3g", "0.00123"),
        ("9.996:.3g", "10.0"),
        ("123456:.2g", "120000"),
        ("6.022e23:.2e", "6.02e23"),
        ("0.1234:.1%", "12.3%"),
        ("6 / 8:frac", "3/4"),
        ("-lg(0.001) + ln(1)", "3"),
        ("[bin(5), bin(5, 8), oct(64), hex(255, 4)]", "101, 00000101, 100, 00FF"),
        ("3:+", "+3"),
        ("-3:()", "(-3)"),
        ("3:().1f", "3.0"),
        ("1.25:,1f", "1,3"),
        ("[1.5, 2]:,", "1,5; 2"),
        ("sqrt(2.25) + 8^(1/3) + log10(1000) + log2(1/8)", "3.5"),
        ("sin(pi) + cos(0) + sin(pi / 6) * 2", "2"),
        ("comb(5, 2) + factorial(3)", "16"),
        ("sum(([1, 2, 6] - mean([1, 2, 6]))^2)", "14"),
        ("sum([1, 5, 9] > 4)", "2"),
        ("sorted([3, 1, 2])[-1] + len(range(1, 4)) + median([4, 1, 3, 2])", "9.5"),
        ("'a: b' if 1 < 2 <= 2 and not 3 in [1, 2] else 'no'", "a: b"),
        ("'a  b'", "a  b"),
        ("1 if 1 > 0 else 1 / 0", "1"),
        ("normcdf(1.96):.4f", "0.9750"),
        ("normquantile(0.975):.2f", "1.96"),
        ("1.05^1000:.3g", "1.55e21"),
    ],
)
def test_values_print(hole, expected):
    assert shown(hole) == expected


def test_statistics_agree_with_the_standard_library():
    data = value("normal(10, 2, 0.1, 400)")
    assert value("var(x)", x=data) == statistics.variance(data)
    assert math.isclose(value("sd(x)", x=data), statistics.stdev(data))
    assert abs(statistics.mean(data) - 10) < 0.3
    assert abs(statistics.stdev(data) - 2) < 0.3


def test_draws_cover_their_ranges_evenly():
    counts = Counter(value("uniform(0.5, 1.5, 0.25)", seed) for seed in range(1000))
    assert sorted(counts) == [F(n, 4) for n in range(2, 7)]
    assert min(counts.values()) > 160
    assert sorted(value("sample(range(1, 5), 5)")) == [1, 2, 3, 4, 5]


def test_python_keywords_are_ordinary_names():
    assert value("lambda * μ", **{"lambda": F(2), "μ": F(3)}) == 6


@pytest.mark.parametrize(
    ("before", "hole", "expected"),
    [
        ("x^", "12", "{12}"),
        (r"\sqrt", "12", "{12}"),
        (r"\frac{1}{2} ", "3:+", "+3"),
        ("", "-1/3:()frac", r"\left(-\frac{1}{3}\right)"),
        ("", "0.5:.0%", r"50\%"),
        ("", "1500:,1e", r"1{,}5\times 10^{3}"),
    ],
)
def test_values_in_math(before, hole, expected):
    assert shown(hole, "math", before) == expected


@pytest.mark.parametrize(
    ("before", "after"), [("1 + ", ""), (r"2 \cdot ", ""), ("2", ""), ("a", ""), ("", "^2")]
)
def test_a_negative_value_never_changes_a_formula_unnoticed(before, after):
    with pytest.raises(ExpressionError, match="-3"):
        shown("-3", "math", before, after)
    assert "(-3)" in shown("-3:()", "math", before, after)


@pytest.mark.parametrize(
    "source",
    [
        *["9^9^9", "factorial(10^9)", "1e999", "exp(1e6)", "range(1, 10^9)", "round(1, 10^9)"],
        *["normal(0, 1, 1, 10^9)", "-" * 3000 + "1", "(" * 1500 + "1" + ")" * 1500],
        *["__import__('os')", "(1).real", "[x for x in [1]]", "lambda: 1", "'a' * 9", "1 << 2"],
        *["2 x", "1,5", "", "[1][2]", "[1][0:1]", "[1, 2] + [1]", "log(0)", "(-8)^0.5", "sd([1])"],
        *["min([])", "pick([])", "randint(2, 1)", "1 if 2 else 3", "2(3)", "max(*[1])"],
    ],
)
def test_refused_expressions(source):
    with pytest.raises(ExpressionError):
        value(source)


def question(vars, text="<<a>>", answer="1", more=""):
    lines = "".join(f"\n    {line}" for line in vars.split("; "))
    return f"- id: q\n  type: numeric\n  vars:{lines}\n  text: {text}\n  answer: {answer}\n{more}"


@pytest.mark.parametrize(
    ("bank", "rule", "words"),
    [
        (question("a: randint(-9, 9); b: 1 / a"), "vars-value", "zero (when a = 0)"),
        (question("a: randint(-9, 9)", "<<1 / a:.2f>>"), "vars-value", "zero (when a = 0)"),
        (question("a: randint(1, 9)", more="  require: a > 9"), "vars-require", "1 in 100"),
        (question("a: randint(1, 500)", more="  require: a == 7"), "vars-require", "1 in 100"),
        (question("a: pick(1, 999); b: a^a"), "limit", "(when a = 999)"),
        (question("a: uniform(1, 2, 0.01)", "<<a:.1f>>"), "vars-rounded", "would print as"),
        (question("r: pick([0.25, 1], [2, 3]); a: r[0]", "<<a:.1f>>"), "vars-rounded", "0.25"),
        (question("a: randint(1, 4)", "<<1 / a>>"), "vars-format", "(when a = 3)"),
        (question("a: randint(-1, 20)", "$1 + <<a>>$"), "vars-sign", "(when a = -1)"),
        (question("a: randint(5, 30)", answer="<<a / 100:.2f>>"), "tolerance-needed", "when a"),
        (question("a: b; b: 1"), "vars-unknown-name", "no variable b"),
        (question("a: 1", "<<randint(1, 2)>>"), "vars-syntax", "only in vars"),
        (question("a: 1", "<<a:2d>>"), "vars-syntax", "not a format"),
    ],
)
def test_lint_finds_draws_that_go_wrong(write_bank, bank, rule, words):
    [finding] = read_bank(write_bank(bank), thorough=True).findings
    assert finding.rule == rule
    assert words in finding.message


def test_a_condition_protects_a_later_variable(write_bank):
    bank = question("a: randint(-2, 2); b: 1 / a", more="  require: a != 0")
    assert read_bank(write_bank(bank), thorough=True).findings == []


def test_drawn_texts_may_hold_math_and_prices_stay_text(make_bank):
    bank = question("a: pick('the $x$ axis'); p: pick(5)", "On <<a>>, $<<p>> or $<<p + 1>>.")
    text = make_bank(bank).questions[0].text
    assert (text.line[0], text.line[1].tex, text.line[2]) == ("On the ", "x", " axis, $5 or $6.")


def test_coinciding_options_and_ranges_are_redrawn(every_type_root, make_bank):
    randomizer = load_bank(every_type_root).by_id["line"].randomizer
    slips = question("a: randint(1, 3)", answer="<<2 * a>>", more="  also: [{answer: <<a^2>>}]")
    other = make_bank(slips).questions[0].randomizer
    for seed in range(60):
        options = randomizer.instantiate(Rng(seed)).body.parts[1].body.options
        assert len({plain(option.text) for option in options}) == 3
        assert other.instantiate(Rng(seed)).numbers != (("a", "2"),)


def test_replay_gives_the_same_question(make_bank):
    vars = "r: pick([1/3, 'x', 1 < 2], [0.5, 'y', 2 < 1]); a: sqrt(randint(2, 3))"
    bank = question(vars, "<<r[0]:frac>> <<r[1]>> <<round(a, 9)>> <<1 if r[2] else 0>>")
    randomizer = make_bank(bank).questions[0].randomizer
    for seed in range(8):
        drawn = randomizer.instantiate(Rng(seed))
        assert randomizer.replay(dict(drawn.numbers)).text.line == drawn.text.line
    for numbers in ({}, {"r": "[", "a": "1"}, {"r": "1/0", "a": "1"}):
        with pytest.raises(QbankError):
            randomizer.replay(numbers)
