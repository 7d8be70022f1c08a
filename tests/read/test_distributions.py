"""Statistics functions, against the usual printed tables and against closed forms."""

import math
from fractions import Fraction

import pytest

from qbank.model.rng import Rng
from qbank.read.vars.arithmetic import ExpressionError
from qbank.read.vars.expression import Effort, parse


def value(source):
    return parse(source).evaluate({}, Effort(Rng(0)))


TABLES = {
    "tquantile(0.975, [1, 2, 5, 10, 30, 100])": "12.706 4.303 2.571 2.228 2.042 1.984",
    "tquantile([0.005, 0.9, 0.95, 0.999], 20)": "-2.845 1.325 1.725 3.552",
    "chi2quantile(0.95, [1, 2, 5, 10, 30, 100])": "3.841 5.991 11.070 18.307 43.773 124.342",
    "chi2quantile([0.01, 0.05, 0.99, 0.999], 10)": "2.558 3.940 23.209 29.588",
    "fquantile(0.95, [1, 2, 3, 5, 10], 10)": "4.965 4.103 3.708 3.326 2.978",
    "fquantile(0.99, 5, [1, 5, 20, 120])": "5764 10.97 4.10 3.17",
    "binomcdf([0, 2, 5, 7], 10, 0.3)": "0.0282 0.3828 0.9527 0.9984",
    "binompmf([0, 4, 8], 20, 0.2)": "0.0115 0.2182 0.0222",
    "poiscdf([0, 1, 2, 5], 2)": "0.1353 0.4060 0.6767 0.9834",
    "poispmf([0, 5, 10], 5)": "0.0067 0.1755 0.0181",
}


@pytest.mark.parametrize(("source", "row"), TABLES.items())
def test_tables(source, row):
    for found, printed in zip(value(source), row.split(), strict=True):
        assert f"{float(found):.{len(printed.partition('.')[2])}f}" == printed


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("tcdf(-1e6, 1)", math.atan(1e-6) / math.pi),
        ("tcdf(1.5, 2)", 0.5 + 1.5 / (2 * math.sqrt(4.25))),
        ("chi2cdf(3, 2)", 1 - math.exp(-1.5)),
        ("chi2cdf(1e300, 3) + chi2cdf(-1, 3) + fcdf(0, 3, 4)", 1),
        ("fcdf(3, 2, 10000)", -math.expm1(-5000 * math.log1p(3 / 5000))),
        ("tcdf(tquantile(1e-12, 10000), 10000)", 1e-12),
        ("fcdf(fquantile(0.3, 10000, 7.5), 10000, 7.5)", 0.3),
        ("chi2cdf(chi2quantile(0.975, 10000), 10000)", 0.975),
        ("binomcdf(5000, 10000, 0.5)", (2**10000 + math.comb(10000, 5000)) / 2**10001),
        ("binomcdf(9, 500, 0.5)", sum(math.comb(500, k) for k in range(10)) / 2**500),
        ("binompmf(200, 400, 0.5)", math.comb(400, 200) / 2**400),
        ("binomcdf(3, 500, 1) + binomcdf(3, 500, 0) + poiscdf(2.5, 0)", 2),
        ("atan2(1, -1)", 3 * math.pi / 4),
        ("cor([1, 2, 3, 4], [2, 1, 4, 5])", 6 / math.sqrt(50)),
    ],
)
def test_closed_forms(source, expected):
    assert float(value(source)) == pytest.approx(expected, rel=1e-11, abs=0)


def test_what_can_be_exact_is():
    assert value("binomcdf(1, 3, 1/6)") == Fraction(25, 27)
    assert value("[tcdf(0, 4), tquantile(0.5, 4)]") == (Fraction(1, 2), 0)
    assert value("cumsum([0.1, 0.2, 0.7])") == (Fraction("0.1"), Fraction("0.3"), 1)
    assert value("[cov([1, 2, 3], [2, 4, 9]), cor([1, 2, 3], [6, 4, 2])]") == (Fraction(7, 2), -1)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("tquantile(9, 0.975)", "tquantile(p, df)"),
        ("chi2quantile(1, 3)", "between 0 and 1"),
        ("tcdf(1, 0)", "no result"),
        ("binomcdf(2, 0.5, 10)", "binomcdf(k, n, p)"),
        ("poispmf(1.5, 2)", "not a whole number"),
        ("cor([1, 2], [1, 2, 3])", "same length"),
        ("chi2quantile(0.5, 1e6)", "at most 10,000"),
        ("binomcdf(5, 1e9, 0.5)", "at most 10,000"),
        ("tquantile(0.975, range(1, 1000))", "steps"),
        ("qt(0.975, 9)", "did you mean tquantile?"),
        ("pbinom(2, 10, 0.5)", "did you mean binomcdf?"),
    ],
)
def test_refusals(source, said):
    with pytest.raises(ExpressionError) as raised:
        value(source)
    assert said in f"{raised.value.message} {raised.value.help}"
