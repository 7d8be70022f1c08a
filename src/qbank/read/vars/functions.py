"""The fixed list of functions that expressions may call."""

import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import accumulate

from qbank.model.numbers import decimal_places, fixed, rounded
from qbank.model.rng import Rng
from qbank.read.vars import distributions as law
from qbank.read.vars.arithmetic import (
    Number,
    Value,
    Written,
    as_fraction,
    bounded,
    check_length,
    elementwise,
    literal,
    number,
    power,
    row,
    whole,
)

_MOST_CHOICES = 2**50
_MOST_PLACES = 300
_LARGEST_N = 1000
_CDF_STEPS, _QUANTILE_STEPS = 400, 5000
_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Function:
    call: Callable[..., Value]
    usage: str
    least: int
    most: int
    steps: int = 0
    """What a slow function costs for each value that it works out."""


def _pick(rng: Rng, *choices: Value) -> Value:
    if len(choices) == 1 and isinstance(choices[0], tuple):
        choices = choices[0]
    if not choices:
        raise ValueError
    return choices[rng.below(len(choices))]


def _uniform(rng: Rng, low: Value, high: Value, step: Value) -> Value:
    start, stop, stride = (as_fraction(number(value)) for value in (low, high, step))
    if stride <= 0 or stop < start or (stop - start) / stride > _MOST_CHOICES:
        raise ValueError
    return _like(start + stride * rng.below((stop - start) // stride + 1), start, stop, stride)


def _like(value: Fraction, *models: Fraction) -> Fraction:
    """With the decimals of the bounds and the step, if any of them was typed with a final 0."""
    typed = [m.digits for m in models if isinstance(m, Written) and "e" not in m.digits]
    needed = [decimal_places(model) for model in (value, *models)]
    if not typed or None in needed:
        return value
    places = max(*(len(digits.partition(".")[2]) for digits in typed), *filter(None, needed), 0)
    return literal(fixed(value, places))


def _randint(rng: Rng, low: Value, high: Value) -> Value:
    return _uniform(rng, Fraction(whole(low)), Fraction(whole(high)), _ONE)


def _sample(rng: Rng, population: Value, count: Value) -> Value:
    if not 0 <= whole(count) <= len(row(population)):
        raise ValueError
    return tuple(rng.sample(row(population), whole(count)))


def _normal(rng: Rng, mean: Value, sd: Value, step: Value, n: Value | None = None) -> Value:
    stride = as_fraction(number(step))
    if stride <= 0:
        raise ValueError
    bell = statistics.NormalDist(float(number(mean)), float(number(sd)))

    def one() -> Value:
        steps = rounded(as_fraction(bell.inv_cdf(rng.random() or 0.5)) / stride, 0)
        return _like(stride * steps, stride)

    return one() if n is None else tuple(one() for _ in range(check_length(whole(n))))


DRAWS = {
    "pick": Function(_pick, "pick(a, b, …)", 1, 1000),
    "randint": Function(_randint, "randint(low, high)", 2, 2),
    "uniform": Function(_uniform, "uniform(low, high, step)", 3, 3),
    "sample": Function(_sample, "sample(list, count)", 2, 2),
    "normal": Function(_normal, "normal(mean, sd, step) or normal(mean, sd, step, count)", 3, 4),
}
"""These take a Rng before their arguments."""


def _each(usage: str, call: Callable[..., Number | int], least: int = 1, most: int = 1) -> Function:
    """A function of numbers, which on lists works element by element."""

    def once(*values: Value) -> Value:
        result = call(*map(number, values))
        return bounded(Fraction(result) if isinstance(result, int) else result)

    return Function(lambda *values: elementwise(once, *values), usage, least, most)


def _summary(name: str, call: Callable[[list[Number]], Value]) -> Function:
    """A function of one list, or of several numbers."""

    def summarise(*values: Value) -> Value:
        return call([number(value) for value in (row(values[0]) if len(values) == 1 else values)])

    return Function(summarise, f"{name}(list)", 1, 1000)


def _round(value: Number, places: Number = _ZERO) -> Number:
    if abs(whole(places)) > _MOST_PLACES:
        raise ValueError
    return rounded(as_fraction(value), whole(places))


def _log(value: Number, base: Number | None = None) -> Number:
    if base is None:
        return math.log(value)
    result = math.log(value, base)
    return Fraction(round(result)) if power(base, Fraction(round(result))) == value else result


def _wave(call: Callable[[float], float]) -> Callable[[Number], Number]:
    # sin(pi) must be 0, not 1e-16.
    return lambda angle: round(call(float(angle)), 15)


def _of_degrees(call: Callable[[float], float], angle: Number) -> Number:
    # Exact at 30° and its like, so that 10 * sind(30) prints as 5.
    value = call(math.radians(angle))
    return Fraction(near) if abs(near := round(value, 14)) in (0, 0.5, 1) else value


def _tand(angle: Number) -> Number:
    if angle % 180 == 90:
        raise ValueError
    return _of_degrees(math.tan, angle % 180)


def _small(value: Number) -> int:
    if value > _LARGEST_N:
        raise OverflowError
    return whole(value)


def _sum(values: Iterable[Number]) -> Number:
    return reduce(lambda total, value: bounded(total + value), values, bounded(_ZERO))


def _mean(values: list[Number]) -> Number:
    return _sum(values) / len(values)


def _median(values: list[Number]) -> Number:
    return _mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


def _covariance(xs: list[Number], ys: list[Number]) -> Number:
    x_mean, y_mean = _mean(xs), _mean(ys)
    return _sum([(x - x_mean) * (y - y_mean) for x, y in zip(xs, ys, strict=True)]) / (len(xs) - 1)


def _variance(values: list[Number]) -> Number:
    return _covariance(values, values)


def _correlation(xs: list[Number], ys: list[Number]) -> Number:
    return _covariance(xs, ys) / _sqrt(_variance(xs) * _variance(ys))


def _of_pairs(name: str, call: Callable[[list[Number], list[Number]], Number]) -> Function:
    def summarise(*lists: Value) -> Value:
        return bounded(call(*([number(value) for value in row(one)] for one in lists)))

    return Function(summarise, f"{name}(xs, ys), with two lists of the same length", 2, 2)


def _distribution(usage: str, call: Callable[..., Number]) -> Function:
    count = usage.partition(")")[0].count(",") + 1
    steps = _QUANTILE_STEPS if "quantile" in usage else _CDF_STEPS
    return replace(_each(usage, call, count, count), steps=steps)


def _sqrt(value: Number) -> Number:
    return power(value, Fraction(1, 2))


def _range(low: Value, high: Value) -> Value:
    check_length(whole(high) - whole(low) + 1)
    return tuple(map(Fraction, range(whole(low), whole(high) + 1)))


def _in_base(name: str, code: str) -> Function:
    def digits(value: Value, width: Value = _ONE) -> Value:
        if whole(value) < 0 or not 0 < whole(width) <= _MOST_PLACES:
            raise ValueError
        return format(whole(value), code).zfill(whole(width))

    return Function(digits, f"{name}(n) or {name}(n, digits), with n from 0", 1, 2)


def _normal_law(mean: Number = _ZERO, sd: Number = _ONE) -> statistics.NormalDist:
    return statistics.NormalDist(float(mean), float(sd))


def _normal_cdf(x: Number, mean: Number = _ZERO, sd: Number = _ONE) -> Number:
    if sd <= 0:
        raise ValueError
    # NormalDist.cdf loses the digits of the far tail.
    return _ONE / 2 if x == mean else math.erfc((mean - x) / sd / math.sqrt(2)) / 2


OF_RADIANS = ("sin", "cos", "tan")
FUNCTIONS = {
    "abs": _each("abs(x)", abs),
    "round": _each("round(x) or round(x, decimals)", _round, 1, 2),
    "floor": _each("floor(x)", lambda x: math.floor(as_fraction(x))),
    "ceil": _each("ceil(x)", lambda x: math.ceil(as_fraction(x))),
    "sqrt": _each("sqrt(x)", _sqrt),
    "exp": _each("exp(x)", math.exp),
    "log": _each("log(x) or log(x, base)", _log, 1, 2),
    "ln": _each("ln(x)", _log),
    "log2": _each("log2(x)", lambda x: _log(x, Fraction(2))),
    **{n: _each(f"{n}(x)", lambda x: _log(x, Fraction(10))) for n in ("log10", "lg")},
    **{n: _each(f"{n}(radians)", _wave(getattr(math, n))) for n in OF_RADIANS},
    "sind": _each("sind(degrees)", lambda angle: _of_degrees(math.sin, angle % 360)),
    "cosd": _each("cosd(degrees)", lambda angle: _of_degrees(math.cos, angle % 360)),
    "tand": _each("tand(degrees)", _tand),
    **{n: _each(f"{n}(x)", getattr(math, n)) for n in ("asin", "acos", "atan", "tanh")},
    "atan2": _each("atan2(y, x)", math.atan2, 2, 2),
    **{n: _each(f"{n}(angle)", getattr(math, n)) for n in ("radians", "degrees")},
    "factorial": _each("factorial(n)", lambda n: math.factorial(_small(n))),
    "comb": _each("comb(n, k)", lambda n, k: math.comb(_small(n), whole(k)), 2, 2),
    "gcd": _each("gcd(a, b)", lambda a, b: math.gcd(whole(a), whole(b)), 2, 2),
    "normcdf": _each("normcdf(x) or normcdf(x, mean, sd)", _normal_cdf, 1, 3),
    "normquantile": _each(
        "normquantile(p) or normquantile(p, mean, sd)",
        lambda p, *given: _normal_law(*given).inv_cdf(float(p)),
        1,
        3,
    ),
    "tcdf": _distribution("tcdf(x, df)", law.t_cdf),
    "tquantile": _distribution("tquantile(p, df), with p between 0 and 1", law.t_quantile),
    "chi2cdf": _distribution("chi2cdf(x, df)", law.chi2_cdf),
    "chi2quantile": _distribution("chi2quantile(p, df), with p between 0 and 1", law.chi2_quantile),
    "fcdf": _distribution("fcdf(x, df1, df2)", law.f_cdf),
    "fquantile": _distribution("fquantile(p, df1, df2), with p between 0 and 1", law.f_quantile),
    "binompmf": _distribution("binompmf(k, n, p)", law.binomial_pmf),
    "binomcdf": _distribution("binomcdf(k, n, p)", law.binomial_cdf),
    "poispmf": _distribution("poispmf(k, mean)", law.poisson_pmf),
    "poiscdf": _distribution("poiscdf(k, mean)", law.poisson_cdf),
    "min": _summary("min", min),
    "max": _summary("max", max),
    "sum": _summary("sum", _sum),
    "mean": _summary("mean", _mean),
    "median": _summary("median", _median),
    "var": _summary("var", _variance),
    "sd": _summary("sd", lambda values: _sqrt(_variance(values))),
    "cov": _of_pairs("cov", _covariance),
    "cor": _of_pairs("cor", _correlation),
    "cumsum": _summary("cumsum", lambda values: tuple(accumulate(values, lambda *two: _sum(two)))),
    "sorted": _summary("sorted", lambda values: tuple(sorted(values))),
    "len": Function(lambda values: Fraction(len(row(values))), "len(list)", 1, 1),
    "range": Function(_range, "range(first, last)", 2, 2),
    **{name: _in_base(name, code) for name, code in (("bin", "b"), ("oct", "o"), ("hex", "X"))},
}
CONSTANTS: dict[str, Value] = {"pi": math.pi, "e": math.e}
