import csv
import io
from collections import Counter
from decimal import Decimal

import pytest

from qbank.assemble.draw import draw
from qbank.assemble.key import answer_key
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter


@pytest.fixture
def deal(make_bank):
    """Draws all of the given questions; returns each paper with its rows of the key."""

    def deal(questions, variants=1):
        bank = make_bank(questions)
        plan = Section(sum(q.points for q in bank.questions), Filter(), order="bank")
        papers = draw(bank, Blueprint("x", (plan,), False), 1, variants).papers
        rows = list(csv.DictReader(io.StringIO(answer_key(papers).decode("utf-8-sig"), newline="")))
        return [(p, [row for row in rows if row["variant"] == p.name]) for p in papers]

    return deal


def at(texts, letters):
    return [texts[ord(letter) - ord("A")].source for letter in letters.split(", ")]


def test_keys_follow_every_shuffle(deal):
    questions = """
    - {id: one, type: choice, text: Q, show: 4, options: [
        {right: hit}, {wrong: a}, {wrong: b}, {wrong: c}, {wrong: d}, {wrong: none, pin: true}]}
    - {id: many, type: multi, text: Q, options: [{right: x}, {right: y}, {wrong: z}, {wrong: w}]}
    - {id: sort, type: ordering, text: Q, items: [first, second, third]}
    - id: nest
      type: parts
      parts:
        - {type: matching, text: Q, extra: R, pairs: [{left: p, right: P}, {left: q, right: Q}]}
        - {type: truefalse, statements: [{true: True one}, {false: False one}, {true: True two}]}
        - type: cloze
          text: A [[gap]].
          blanks: {gap: {type: choice, options: [{right: hit}, {wrong: a}, {wrong: b}]}}
    """
    for paper, rows in deal(questions, 60):
        key = {row["label"]: row["answer"] for row in rows}
        one, many, sort, nest = (item.question.body for item in paper.items)
        matching, statements, cloze = (part.body for part in nest.parts)
        assert at([option.text for option in one.options], key["1"]) == ["hit"]
        assert [option.text.source for option in one.options][3:] == ["none"]
        assert sorted(at([option.text for option in many.options], key["2"])) == ["x", "y"]
        assert at(sort.items, key["3"]) == ["first", "second", "third"]
        assert key["3"] != "A, B, C"
        for pair, label in zip(matching.pairs, ("4a(i)", "4a(ii)"), strict=True):
            assert at(matching.rights, key[label]) == [pair.left.source.upper()]
        for statement, label in zip(statements.statements, ("i", "ii", "iii"), strict=True):
            assert statement.text.source.startswith(key[f"4b({label})"])
        assert at([o.text for o in cloze.blanks[0].body.options], key["4c(1)"]) == ["hit"]


@pytest.mark.parametrize("show", [4, 5])
def test_the_right_option_lands_evenly_on_each_letter(deal, show):
    options = "[{right: r}, {wrong: a}, {wrong: b}, {wrong: c}, {wrong: d}]"
    dealt = deal(f"- {{id: q, type: choice, text: Q, show: {show}, options: {options}}}", 600)
    counts = Counter(rows[0]["answer"] for _, rows in dealt)
    assert sorted(counts) == list("ABCDE"[:show])
    expected = 600 / show
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_squared < 16  # An even shuffle passes 997 times in 1000.


def test_points_sum_to_the_total_without_a_fraction_that_would_become_a_date(deal):
    question = (
        "- {id: q, type: truefalse, points: 2, statements: [{true: a}, {true: b}, {false: c}]}"
    )
    [(_, rows)] = deal(question)
    assert [row["points"] for row in rows] == ["0.666667", "0.666666", "0.666667"]
    assert sum(Decimal(row["points"]) for row in rows) == 2


@pytest.mark.parametrize(
    ("fields", "cell"),
    [
        ("type: numeric, answer: -2.50", "-2.50"),
        ("type: numeric, answer: '-0,75'", "-0.75"),
        ("type: numeric, answer: 1/4, tolerance: 0", "0.25"),
        ("type: numeric, answer: '1,3e-4', tolerance: 10%", "1.3e-4"),
        ("type: short, answer: '-5'", "-5"),
        ("type: short, answer: '=SUM(A1)'", "'=SUM(A1)"),
        ("type: short, answer: '-ly'", "'-ly"),
        ("type: short, answer: '@home'", "'@home"),
        ("type: short, answer: '007'", "007 (as typed)"),
        ("type: short, answer: 1/2", "1/2 (as typed)"),
        ("type: short, answer: SEPT2", "SEPT2 (as typed)"),
        ("type: short, answer: ['a, \"b\"', ø]", 'a, "b" | ø'),
        (
            "type: choice, shuffle: no, options: [{wrong: a, credit: -25%}, {right: b}]",
            "B (A -25%)",
        ),
    ],
)
def test_a_spreadsheet_shows_each_answer_as_it_is(deal, fields, cell):
    [(_, [row])] = deal(f"- {{id: -q, text: Q, {fields}}}")
    assert (row["id"], row["answer"]) == ("'-q", cell)


@pytest.mark.parametrize(
    ("fields", "accepted", "unit"),
    [
        (
            "type: numeric, answer: 1.58, unit: µm, also: [{answer: 1.41, credit: 100%}]",
            "1.58 (1.575 to 1.585) | 1.41 (1.405 to 1.415)",
            "µm",
        ),
        ("type: numeric, answer: 1/3, tolerance: 0", "1/3 exactly", ""),
        ("type: numeric, answer: -2, tolerance: 1", "'-2 (-3 to -1)", ""),
        ("type: numeric, answer: 2e-19, tolerance: 10%", "2e-19 (1.8e-19 to 2.2e-19)", ""),
        (
            "type: short, answer: Größe, match_case: yes, also: [{answer: Maß, credit: 50%}]",
            "Größe | Maß (50%) (case matters)",
            "",
        ),
    ],
)
def test_the_key_has_every_accepted_answer(deal, fields, accepted, unit):
    [(_, [row])] = deal(f"- {{id: q, text: Q, {fields}}}")
    assert (row["accepted"], row["unit"]) == (accepted, unit)
