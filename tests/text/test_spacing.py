"""The spaces around an angle."""

import pytest

from qbank.formula.typst import to_typst
from qbank.write.answers import space_before


@pytest.mark.parametrize(
    ("unit", "space"), [(r"\unit{\degree}", ""), ("°", ""), ("°C", " "), ("m", " ")]
)
def test_only_an_angle_touches_its_number(make_bank, unit, space):
    bank = make_bank(f"- {{id: q, type: numeric, text: Find it., answer: 28, unit: '{unit}'}}")
    assert space_before(bank.questions[0].body.unit) == space


@pytest.mark.parametrize(
    ("tex", "has_space"), [(r"\sin{30\text{°}}", True), (r"\sin{x}", True), (r"\sin(x)", False)]
)
def test_a_thin_space_follows_a_function_as_in_tex(tex, has_space):
    assert ("#h(0.167em)" in to_typst(tex, False)) is has_space
