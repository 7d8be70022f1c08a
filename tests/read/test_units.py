"""Typed units and word banks: from the file to the marks and the answer key."""

import pytest
from unit_cases import BANK, expected

import qbank
from qbank.assemble.key import answer_key, key_text
from qbank.assemble.shuffle import shuffled
from qbank.model.marking import mark_group
from qbank.model.paper import numbered
from qbank.model.responses import Unreadable, read_response
from qbank.model.rng import Rng
from qbank.write.answers import marking_notes

WORDS = """
- id: rules
  type: cloze
  text: Junctions conserve [[a]], loops [[b]], and wires [[c]].
  words: [charge, none of these, energy, flux]
  blanks:
    a: {type: choice, answer: charge}
    b: {type: choice, answer: Energy}
    c: {type: choice, answer: charge%s}
"""


def test_the_shared_cases(make_bank):
    bank = make_bank(BANK)

    def earned(id, typed):
        (field,) = qbank.fields(numbered(bank.by_id[id]))
        try:
            return mark_group([field], [read_response(field, typed, bank.settings.words)])[0]
        except Unreadable:
            return None

    for id, cases in expected("earns", "outside_moodle").items():
        assert {typed: earned(id, typed) for typed in cases} == cases


def test_the_key_holds_all_that_decides_the_mark(make_bank, tmp_path):
    files = {"exams/one.yaml": "title: One\npoints: 1\ninclude: area"}
    bank = make_bank(BANK, files=files)
    text = "units: cm^2 = 1, m^2 = 10000; without unit: 25%"
    assert key_text(bank.by_id["area"].body) == f"55; {text}"
    assert key_text(bank.by_id["printed"].body) == "55"
    papers = qbank.build_exam(bank, "one", seed=1, output=tmp_path / "out").papers
    assert text in answer_key(papers).decode()
    assert qbank.mark(papers[0], {"1": "0.0055 m²"}) == {"1": 1}


def test_decimals_are_not_asked_for_where_the_unit_is_free(make_bank):
    bank = make_bank(BANK)
    notes = marking_notes(bank.by_id["slip"], bank.settings.words)
    assert notes[:2] == ["Give 3 significant figures.", "Give the unit as well."]


def test_a_card_does_not_give_the_unit_away(make_bank):
    card = qbank.export(make_bank(BANK), "anki", id="area").content.decode()
    assert "Give the unit as well." in card
    assert card.count("cm²") == 1 and "Unit:" not in card


@pytest.mark.parametrize(("more", "count"), [("", 24), (", shuffle: false", 1)])
def test_the_blanks_of_a_word_bank_share_one_order(more, count, make_bank):
    (question,) = make_bank(WORDS % more).questions
    orders = set()
    for seed in range(200):
        cloze = shuffled(question, Rng(seed)).body
        orders.add(tuple(word.source for word in cloze.words))
        rights = [[option.right for option in b.body.options].index(True) for b in cloze.blanks]
        assert [cloze.words[at].source for at in rights] == ["charge", "energy", "charge"]
    assert len(orders) == count
