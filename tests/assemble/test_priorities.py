"""Choice, bonus, avoidance, preference and facility, judged by brute force."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from assembly_models import (
    DEMANDING,
    all_exams,
    bank_of,
    blueprint_of,
    drawn,
    is_exam,
    large_bank,
    only,
    question,
    rule,
    section,
    small_case,
)

from qbank.assemble import facility, problem, selection
from qbank.assemble.avoid import Used
from qbank.assemble.diagnose import check_blueprint
from qbank.assemble.draw import draw
from qbank.model.totals import totals


def used(questions):
    return Used(times=Counter(q.id for q in questions))


def points_of(exam, some):
    return sum(q.points for part in exam for q in part if q in some)


def with_choice(random):
    bank, blueprint = small_case(random)
    choose = random.randint(1, 2)
    count = choose + random.randint(0, 1)
    plan = section(
        choose * random.choice(bank.questions).points, rules=[rule("count", count, count)]
    )
    last = replace(blueprint.sections[0], bonus=random.random() < 0.5)
    return bank, replace(blueprint, sections=(replace(plan, choose=choose), last))


def test_a_choice_is_drawn_exactly_when_brute_force_finds_one():
    outcomes = Counter()
    for seed in range(150):
        bank, blueprint = with_choice(Random(seed))
        exists = bool(all_exams(bank, blueprint))
        outcomes[exists] += 1
        rules = {finding.rule for finding in check_blueprint(bank, blueprint)}
        assert rules == (set() if exists else {"blueprint-impossible"}), seed
        for paper in draw(bank, blueprint, seed, 2).papers if exists else ():
            assert is_exam(bank, blueprint, drawn(paper)), seed
            full = totals(paper, {item.question.id: item.question.points for item in paper.items})
            assert full.total == sum(plan.points for plan in blueprint.sections)
            assert full.total - full.bonus == paper.points == blueprint.points
    assert min(outcomes.values()) > 30


@pytest.mark.parametrize("shortlist", [True, False])
def test_every_variant_avoids_the_most_and_then_prefers_the_most(shortlist, monkeypatch):
    if not shortlist:
        monkeypatch.setattr(selection, "_FEW", 0)
        monkeypatch.setattr(selection, "_SPARE", 0)
    repeats = Counter()
    for seed in range(200):
        random = Random(seed)
        bank, blueprint = (with_choice if seed % 4 == 0 else small_case)(random)
        blueprint = replace(blueprint, prefer=only(topic="a"))
        old, weak = (set(random.sample(bank.questions, 3)) for _ in range(2))
        wanted = [set(bank.questions) - old, {q for q in bank.questions if q.topic == "a"}, weak]
        if exams := all_exams(bank, blueprint):
            best = max([points_of(exam, some) for some in wanted] for exam in exams)
            for paper in draw(bank, blueprint, seed, 3, used=used(old), first=[weak]).papers:
                assert is_exam(bank, blueprint, drawn(paper)), seed
                assert [points_of(drawn(paper), some) for some in wanted] == best, seed
            repeats[points_of(drawn(paper), old) > 0] += 1
    assert min(repeats.values()) > 15


def test_no_number_of_variants_brings_an_avoided_question_back():
    bank = large_bank(Random(3), 400)
    old = {item.question for item in draw(bank, DEMANDING, 1).papers[0].items}
    for paper in draw(bank, DEMANDING, 2, 25, used=used(old)).papers:
        assert not points_of(drawn(paper), old)


def test_a_facility_rule_is_met_exactly_when_brute_force_meets_it(monkeypatch):
    outcomes = Counter()
    for seed in range(200):
        random = Random(seed)
        bank, plain = small_case(random)
        shares = {q.id: Fraction(random.randint(20, 95), 100) for q in bank.questions}
        for module in (problem, facility):
            monkeypatch.setattr(module, "facilities", lambda bank, shares=shares: shares)
        where = random.choice([{}, {}, {"difficulty": "hard"}])
        bound = rule("facility", 55, 65, **where)

        def is_fair(exam, shares=shares, bound=bound):
            own = [q for part in exam for q in part if bound.where.matches(q)]
            most, expected = sum(q.points for q in own), sum(q.points * shares[q.id] for q in own)
            return 55 * most <= 100 * expected <= 65 * most

        if exams := all_exams(bank, plain):
            exists = any(map(is_fair, exams))
            outcomes[exists] += 1
            blueprint = replace(plain, rules=(*plain.rules, bound))
            assert len(check_blueprint(bank, blueprint)) == (0 if exists else 1), seed
            for paper in draw(bank, blueprint, seed, 2).papers if exists else ():
                assert is_exam(bank, plain, drawn(paper)), seed
                assert is_fair(drawn(paper)), seed
    assert min(outcomes.values()) > 10


def test_a_question_without_results_counts_as_others_of_its_difficulty():
    levels = {"a": "hard", "b": "hard", "c": "hard", "d": "easy", "e": "medium"}
    bank = bank_of(question(id, 1, difficulty=level) for id, level in levels.items())
    recorded = {"a": Fraction(1, 10), "b": Fraction(3, 10), "d": Fraction(8, 10)}
    shares = facility.expected_shares(bank, recorded)
    assert shares == recorded | {"c": Fraction(2, 10), "e": Fraction(4, 10)}


def test_the_best_count_and_an_unmarked_question_leaves_the_total_open():
    bank = bank_of(question(id, 8) for id in "abcd")
    choice = replace(section(16, rules=[rule("count", 3, 3)], id="a b c"), choose=2)
    [paper] = draw(bank, blueprint_of(choice, replace(section(8), bonus=True)), 1).papers
    marks = {"a": Fraction(3), "b": Fraction(8), "c": Fraction(5), "d": Fraction(4)}
    summed = totals(paper, marks)
    assert (summed.sections, summed.total, summed.dropped) == ((13, 4), 17, {"a"})
    summed = totals(paper, marks | {"a": None})
    assert (summed.sections, summed.total) == ((None, 4), None)
