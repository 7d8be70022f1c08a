"""The questions and responses of fixtures/typed_units.yaml."""

from fractions import Fraction
from pathlib import Path

import yaml

_FILE = Path(__file__).parent / "fixtures" / "typed_units.yaml"
_CASES = yaml.safe_load(_FILE.read_text("utf-8"))
BANK = "\n".join(
    f"- {{id: {id}, type: numeric, text: Find the {id}., {case['keys']}}}"
    for id, case in _CASES.items()
)


def expected(*groups):
    """By question id and response: the points, or None where it is sent back."""
    return {
        id: {
            typed: None if points == "sent back" else Fraction(points)
            for group in groups
            for points, responses in case.get(group, {}).items()
            for typed in responses
        }
        for id, case in _CASES.items()
    }
