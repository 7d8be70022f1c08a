"""Typed units, word banks and uploaded pictures in Moodle."""

from xml.etree import ElementTree

import pytest
from lms_support import Page, in_both_moodles
from moodle_responses import check_marks
from unit_cases import BANK, expected

import qbank

INSIDE = """
- id: blanks
  type: cloze
  text: It takes [[time]] and is called [[name]].
  blanks:
    time: {type: numeric, answer: 5400, units: {s: 1, h: 3600}, without_unit: 50%}
    name: {type: short, answer: drift}
- id: drawn
  type: parts
  vars: {v: 'randint(8, 60)'}
  text: A cart moves at <<v>> m/s.
  parts:
    - {type: numeric, text: 'How far in 5 s?', answer: <<5 * v>>, units: {m: 1, km: 1000}}
    - {type: numeric, text: 'How far in 2 s?', answer: <<2 * v>>, unit: m}
- id: strict
  type: cloze
  scoring: all
  text: It is [[far]].
  blanks: {far: {type: numeric, answer: 3, units: {m: 1}, without_unit: 50%}}
- {id: joules, type: numeric, text: Energy., answer: 3.20e-19, units: {J: 1, eV: 1.6e-19}}
- {id: feet, type: numeric, text: Length., answer: 381, units: {m: 1, ft: 0.3048, in: 0.0254}}
"""
WORDS = """
- id: plain
  type: cloze
  text: Junctions conserve [[a]], and loops [[b]].
  words: [charge, energy, flux]
  blanks: {a: {type: choice, answer: charge}, b: {type: choice, answer: energy}}
- id: formulas
  type: cloze
  text: Choosing gives [[a]], momentum is [[b]], and mass is [[c]].
  words: ['$\\binom{n}{k}$', $mv$, $mgh$]
  blanks:
    a: {type: choice, answer: '$\\binom{n}{k}$', points: 2}
    b: {type: choice, answer: $mv$, points: 1}
    c: {type: choice, options: [right: a scalar, wrong: a vector], points: 1}
"""


@in_both_moodles
def test_the_shared_cases(sit, make_bank, tmp_path):
    cases, path = expected("earns"), tmp_path / "questions.xml"
    qbank.export(make_bank(BANK), "moodle", output=path)
    results = sit(path, {id: [[typed] for typed in own] for id, own in cases.items()})
    assert len(results) == len(cases)
    for result in results:
        own = cases[result["idnumber"]]
        assert dict(zip(own, result["marks"], strict=True)) == pytest.approx(own)


@in_both_moodles
@pytest.mark.parametrize("form", ["xml", "filters"])
def test_every_spelling_at_the_ends_of_each_range(form, sit, make_bank, tmp_path):
    bank = make_bank(BANK + INSIDE)
    results = check_marks(bank, bank.questions, sit, tmp_path, form)
    assert {"blanks:1", "drawn:v01:1", "strict"} <= set(results)


@pytest.mark.parametrize("units", ["{eV: 1, J: 6.242e18}", "{m: 1, ym: 1e-24}"])
def test_a_size_that_moodle_cannot_keep_is_refused(units, make_bank):
    bank = make_bank(f"- {{id: q, type: numeric, text: Find it., answer: 2, units: {units}}}")
    with pytest.raises(qbank.QbankError, match="can't convert from"):
        qbank.export(bank, "moodle")
    assert qbank.export(bank, "moodle", unfit="nearest").content.count(b"<unit>") == 1


@in_both_moodles
def test_a_word_bank_is_listed_once(sit, make_bank, tmp_path):
    bank = make_bank(WORDS)
    check_marks(bank, bank.questions, sit, tmp_path)
    stems = ElementTree.parse(tmp_path / "questions.xml").iterfind("question/questiontext/text")
    plain, formulas = (Page(stem.text).text for stem in stems)
    assert (plain.count("flux"), formulas.count("mgh")) == (1, 1)


@pytest.mark.parametrize(("space", "uploads"), [("box", True), ("grid", True), ("lines", False)])
def test_a_sketch_can_be_uploaded(space, uploads, make_bank):
    bank = make_bank(f"- {{id: q, type: open, text: Sketch it., space: {space}}}")
    essay = ElementTree.fromstring(qbank.export(bank, "moodle").content)[-1]
    assert (essay.findtext("attachments") != "0") == uploads
    assert (essay.findtext("responserequired") == "0") == uploads
