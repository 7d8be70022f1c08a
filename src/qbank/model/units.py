"""The ways to type a unit. Moodle compares units as text, so every target uses one list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from qbank.model.plain import plain
from qbank.model.powers import RAISED, lowered, raised
from qbank.model.questions import Numeric, Unit

_POWER = re.compile(r"(?:\^|\*\*)([({])?(-?[0-9]+)(?(1)[)}])")
_FACTOR = re.compile(rf"([^\s\d/·*^(){RAISED}-]+)(-?[1-9]|⁻?[{RAISED[2:]}])?")
_SIGNS = (("μ", "µ", "u"), ("Ω", "\u2126", "ohm", "Ohm"), ("°", "º"), ("Å", "\u212b"))
"""Each with what keyboards give for it."""
_FOLDED = str.maketrans("µ\u2126\u212b⋅−", "μΩÅ·-") | {ord("℃"): "°C"}

Factors = Sequence[tuple[str, int]]


def shown(name: str) -> str:
    """`m/s²` for `m/s^2`."""
    return _POWER.sub(lambda power: raised(power[2]), name.translate(_FOLDED))


def without_spaces(typed: str) -> str:
    return "".join(typed.split())


def unit_sizes(key: Numeric) -> Mapping[str, Fraction]:
    """What may follow the number, without spaces, and its size in the answer's unit."""
    return _sizes(key.units or ((Unit(plain(key.unit), Fraction(1)),) if key.unit else ()))


@lru_cache(maxsize=1024)
def _sizes(units: tuple[Unit, ...]) -> Mapping[str, Fraction]:
    # The author's own names come first, and no other unit's spelling takes their place.
    sizes = {without_spaces(unit.name): unit.size for unit in units}
    for unit in units:
        for spelling in spellings(unit.name):
            sizes.setdefault(spelling, unit.size)
    return sizes


def spellings(name: str) -> list[str]:
    """`m/s²`, `m/s^2`, `ms-2`, `m·s⁻²` and so on, without spaces."""
    usual = shown(name)
    forms = [name, usual, *_forms(_factors(usual))]
    for first, *others in _SIGNS:
        forms += [form.replace(first, other) for form in forms if first in form for other in others]
    return list(dict.fromkeys(map(without_spaces, forms)))


def _factors(name: str) -> Factors:
    """Each symbol with its power; none if this is no plain product or quotient."""
    above, *below = name.split("/")
    factors = []
    for sign, side in ((1, above), *((-1, side) for side in below)):
        for typed in re.findall(r"[^\s·*]+", re.sub(r"^\s*\((.*)\)\s*$", r"\1", side)):
            if not (found := _FACTOR.fullmatch(typed)):
                return []
            factors.append((found[1], sign * int(lowered(found[2] or "1"))))
    return factors


def _forms(factors: Factors) -> Iterator[str]:
    above = [(symbol, power) for symbol, power in factors if power > 0]
    below = [(symbol, -power) for symbol, power in factors if power < 0]
    for times, caret in product(("", "·", "*"), (None, "^", "")) if factors else ():
        yield _product(factors, times, caret)
        if below:
            top, bottom = _product(above, times, caret), _product(below, times, caret)
            yield f"{top}/{bottom}" if len(below) == 1 else f"{top}/({bottom})"
            yield f"{top}/{_product(below, '/', caret)}"


def _product(factors: Factors, times: str, caret: str | None) -> str:
    """Without a `caret`, powers are raised."""

    def written(power: int) -> str:
        return raised(str(power)) if caret is None else f"{caret}{power}"

    return times.join(name if power == 1 else name + written(power) for name, power in factors)
