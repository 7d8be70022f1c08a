"""Typed units and word banks on the page."""

from fractions import Fraction

import pytest
from page_driver import in_both_browsers
from unit_cases import BANK, expected

pytestmark = pytest.mark.needs("chromium")

MARKED = """([id, typed]) => {
  const [field] = DATA.cards.find((card) => card.id === id).versions[0].fields;
  if (!readQuantity(typed, field, DATA.decimalMark).value) return null;
  return markFields([field], [typed])[0].toString();
}"""


@in_both_browsers
def test_the_shared_cases(practise):
    page = practise(BANK).page
    for id, cases in expected("earns", "outside_moodle").items():
        marks = {typed: page.evaluate(MARKED, [id, typed]) for typed in cases}
        assert {typed: mark and Fraction(mark) for typed, mark in marks.items()} == cases


@in_both_browsers
def test_a_student_is_asked_for_the_unit_and_told_when_it_is_wrong(practise):
    practice = practise(BANK)
    card = practice.card("area")
    assert "Give the unit as well. A missing or wrong unit costs 75%" in card.inner_text()
    assert "cm" not in card.inner_text()
    practice.type("area", "cm²")
    assert "and then its unit" in card.inner_text()
    practice.type("area", "55 kg")
    assert practice.earned("area") == Fraction(1, 4)
    assert "The unit is missing or wrong." in card.inner_text()
    assert "55 cm²" in card.inner_text()


def test_a_word_bank_is_listed_once_and_fills_each_blank(practise):
    practice = practise("""
    - id: rules
      type: cloze
      text: Junctions conserve [[a]], and loops [[b]].
      words: [charge, energy, flux]
      blanks: {a: {type: choice, answer: charge}, b: {type: choice, answer: energy}}
    """)
    card = practice.card("rules")
    assert sorted(card.locator(".words li").all_inner_texts()) == ["charge", "energy", "flux"]
    for menu in card.locator("select").all():
        menu.select_option(label="energy")
    practice.press("Check", "rules")
    assert practice.earned("rules") == 1
