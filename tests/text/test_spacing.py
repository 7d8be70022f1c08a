"""What is printed beside a unit or an angle."""

import pytest

from qbank.formula.typst import to_typst
from qbank.write.answers import marking_notes, space_before


@pytest.mark.parametrize(
    ("unit", "space"), [(r"\unit{\degree}", ""), ("°", ""), ("°C", " "), ("m", " ")]
)
def test_only_an_angle_touches_its_number(make_bank, unit, space):
    bank = make_bank(f"- {{id: q, type: numeric, text: Find it., answer: 28, unit: '{unit}'}}")
    assert space_before(bank.questions[0].body.unit) == space


def test_a_needed_unit_is_said_to_earn_nothing_when_missing(make_bank):
    bank = make_bank("- {id: q, type: numeric, text: How far?, answer: 28, units: {m: 1}}")
    notes = marking_notes(bank.questions[0], bank.settings.words)
    assert notes == ["Give the unit as well.", "A missing or wrong unit earns no points."]


@pytest.mark.parametrize(
    ("tex", "has_space"), [(r"\sin{30\text{°}}", True), (r"\sin{x}", True), (r"\sin(x)", False)]
)
def test_a_thin_space_follows_a_function_as_in_tex(tex, has_space):
    assert ("#h(0.167em)" in to_typst(tex, False)) is has_space
