"""Probability distributions. mpmath computes in whole numbers, so every machine agrees.

Each function raises ValueError outside its domain.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from qbank.read import limits
from qbank.read.vars.arithmetic import ExpressionError, Number, as_fraction, whole

_Real = Any
"""One of mpmath's numbers."""
_Cdf = Callable[[_Real], _Real]
_DIGITS = 35
_MOST_CANCELLED = 35
"""A tail of e^-35 that is taken from 1 loses 15 of the digits."""
_RAREST = Fraction(1, 10**12)
_LEAST_FREEDOM = Fraction(1, 2)
_EXACT_TRIALS = 100
_CERTAIN = 100 * limits.DISTRIBUTION_SIZE
"""No χ² or Poisson variable gets this far, and mpmath is slow beyond it."""
_GROWTH = 1.25
_remembered = lru_cache(maxsize=4096)


@cache
def _mp() -> Any:
    """A context of our own, whose precision no other user of mpmath changes."""
    from mpmath import MPContext

    context = MPContext()
    context.dps = _DIGITS
    return context


def _real(value: Number) -> _Real:
    above, below = as_fraction(value).as_integer_ratio()
    return _mp().mpf(above) / below


def _limited(value: Number, least: Number, what: str) -> _Real:
    if value < least:
        raise ValueError
    if value > limits.DISTRIBUTION_SIZE:
        message = f"{what} can be at most {limits.DISTRIBUTION_SIZE:,}"
        raise ExpressionError(message, "use the normal approximation, with normcdf", "limit")
    return _real(value)


def _half(freedom: Number) -> _Real:
    return _limited(freedom, _LEAST_FREEDOM, "degrees of freedom") / 2


def _beta(a: _Real, b: _Real, odds: _Real) -> _Real:
    """The beta distribution's cdf at odds / (1 + odds)."""
    # A small tail keeps its digits only if it is summed itself, but near 1 that sum is slow.
    if odds * (b + 1) > a + 1:
        is_direct = odds < 1 and b * odds < _MOST_CANCELLED
    else:
        is_direct = odds < 1 or a > odds * _MOST_CANCELLED
    return _beta_sum(a, b, odds) if is_direct else 1 - _beta_sum(b, a, 1 / odds)


def _beta_sum(a: _Real, b: _Real, odds: _Real) -> _Real:
    """Its terms are positive. Those of mpmath's betainc cancel, and fail for large parameters."""
    mp, x = _mp(), odds / (1 + odds)
    series = mp.hyper([a + b, 1], [a + 1], x, maxterms=10**6, force_series=True)
    return x**a / (1 + odds) ** b / (a * mp.beta(a, b)) * series


def _t_tail(freedom: Number) -> _Cdf:
    """The chance to lie further from 0 than this, on one side."""
    a = _half(freedom)
    return lambda x: _beta(a, _mp().mpf(0.5), 2 * a / x**2) / 2


def _chi2(freedom: Number) -> _Cdf:
    a = _half(freedom)
    return lambda x: _mp().gammainc(a, 0, x / 2, regularized=True)


def _f(above: Number, below: Number) -> _Cdf:
    a, b = _half(above), _half(below)
    return lambda x: _beta(a, b, a * x / b)


def _solve(cdf: _Cdf, chance: Number, near: Number = 1) -> float:
    """The positive value at which a rising function reaches `chance`."""
    if not _RAREST <= chance <= 1 - _RAREST:
        raise ValueError
    mp, wanted = _mp(), _real(chance)

    def miss(power: _Real) -> _Real:
        return cdf(mp.exp(power)) - wanted

    low = high = mp.log(_real(near))
    step = mp.mpf(1) / 8
    while miss(low) > 0:
        low, high, step = low - step, low, step * _GROWTH
    while miss(high) <= 0:
        low, high, step = high, high + step, step * _GROWTH
    # The secant's steps are slow where a tail is flat, so halve the bracket first.
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (low, middle) if miss(middle) > 0 else (middle, high)
    return float(mp.exp(mp.findroot(miss, (low, high), solver="pegasus", verify=False)))


@_remembered
def t_cdf(x: Number, freedom: Number) -> Number:
    tail = _t_tail(freedom)
    if not x:
        return Fraction(1, 2)
    return float(tail(_real(x)) if x < 0 else 1 - tail(_real(x)))


@_remembered
def t_quantile(chance: Number, freedom: Number) -> Number:
    tail, chance = _t_tail(freedom), as_fraction(chance)
    if chance == Fraction(1, 2):
        return Fraction(0)
    size = _solve(lambda x: 1 - tail(x), max(chance, 1 - chance))
    return math.copysign(size, chance - Fraction(1, 2))


@_remembered
def chi2_cdf(x: Number, freedom: Number) -> Number:
    return float(_chi2(freedom)(_real(min(max(x, 0), _CERTAIN))))


@_remembered
def chi2_quantile(chance: Number, freedom: Number) -> Number:
    return _solve(_chi2(freedom), chance, near=freedom)


@_remembered
def f_cdf(x: Number, above: Number, below: Number) -> Number:
    return float(_f(above, below)(_real(max(x, 0))))


@_remembered
def f_quantile(chance: Number, above: Number, below: Number) -> Number:
    return _solve(_f(above, below), chance)


def _trials(n: Number, chance: Number) -> tuple[int, Fraction, bool]:
    """With whether their probabilities are short enough to stay exact."""
    _limited(n, 0, "the number of trials")
    if not 0 <= (p := as_fraction(chance)) <= 1:
        raise ValueError
    is_exact = n <= _EXACT_TRIALS and p.denominator < 2**64
    return whole(n), p, is_exact


@_remembered
def binomial_pmf(k: Number, n: Number, chance: Number) -> Number:
    (count, p, is_exact), hits = _trials(n, chance), whole(k)
    if not 0 <= hits <= count:
        return Fraction(0)
    if is_exact:
        return math.comb(count, hits) * p**hits * (1 - p) ** (count - hits)
    return float(_mp().binomial(count, hits) * _real(p) ** hits * _real(1 - p) ** (count - hits))


@_remembered
def binomial_cdf(k: Number, n: Number, chance: Number) -> Number:
    (count, p, is_exact), hits = _trials(n, chance), math.floor(as_fraction(k))
    if not 0 <= hits < count or p == 0:
        return Fraction(hits >= 0)
    if is_exact:
        win, lose = p.numerator, p.denominator - p.numerator
        ways = sum(math.comb(count, i) * win**i * lose ** (count - i) for i in range(hits + 1))
        return Fraction(ways, p.denominator**count)
    return float(_beta(_mp().mpf(count - hits), _mp().mpf(hits + 1), _real((1 - p) / p)))


@_remembered
def poisson_pmf(k: Number, mean: Number) -> Number:
    mp, rate, hits = _mp(), _limited(mean, 0, "the mean"), whole(k)
    if hits < 0:
        return Fraction(0)
    return float(rate**hits * mp.exp(-rate) / mp.factorial(hits))


@_remembered
def poisson_cdf(k: Number, mean: Number) -> Number:
    rate, hits = _limited(mean, 0, "the mean"), math.floor(as_fraction(k))
    if hits < 0:
        return Fraction(0)
    return float(_mp().gammainc(min(hits, _CERTAIN) + 1, rate, regularized=True))
