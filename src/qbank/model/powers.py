"""Powers of ten in prose."""

import re

_TIMES_TEN = "\u202f×\u202f10"
_LEVEL, RAISED = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"


def raised(power: str) -> str:
    return power.translate(str.maketrans(_LEVEL, RAISED))


def lowered(power: str) -> str:
    return power.translate(str.maketrans(RAISED, _LEVEL))


def with_powers_of_ten(numbers: str) -> str:
    """`6.02e23` as 6.02 × 10²³, with spaces at which no line breaks."""
    return re.sub(r"(?<=\d)[eE]\+?(-?)0*(\d+)", _power_of_ten, numbers)


def _power_of_ten(found: re.Match[str]) -> str:
    return "" if found[2] == "0" else _TIMES_TEN + raised(found[1] + found[2])


def with_e(prose: str) -> str:
    """The reverse of `with_powers_of_ten`."""
    return re.sub(f"{_TIMES_TEN}([{RAISED}]+)", lambda found: "e" + lowered(found[1]), prose)
