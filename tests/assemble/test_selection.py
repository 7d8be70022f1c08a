from collections import Counter
from fractions import Fraction
from itertools import combinations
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
    question,
    rule,
    section,
    small_case,
)

from qbank.assemble import selection, solver
from qbank.assemble.diagnose import check_blueprint
from qbank.assemble.draw import draw


def ids(paper):
    return frozenset(item.question.id for item in paper.items)


@pytest.mark.parametrize("method", ["shortlist", "merged"])
def test_an_exam_is_found_exactly_when_brute_force_finds_one(method, monkeypatch):
    if method == "merged":
        monkeypatch.setattr(selection, "_quotas", lambda problem: ())
    outcomes = Counter()
    for seed in range(250 if method == "shortlist" else 120):
        bank, blueprint = small_case(Random(seed))
        exists = bool(all_exams(bank, blueprint))
        outcomes[exists] += 1
        rules = {finding.rule for finding in check_blueprint(bank, blueprint)}
        assert rules == (set() if exists else {"blueprint-impossible"}), seed
        if exists:
            for paper in draw(bank, blueprint, seed, 2).papers:
                assert is_exam(bank, blueprint, drawn(paper)), seed
    assert min(outcomes.values()) > 30


def test_each_variant_repeats_within_three_percent_of_the_fewest_points():
    for seed in range(300):
        bank, blueprint = small_case(Random(seed))
        exams = all_exams(bank, blueprint)
        uses = Counter()
        for paper in draw(bank, blueprint, seed, 4).papers if exams else ():
            costs = [sum(uses[q] * q.points for part in e for q in part) for e in exams]
            repeated = sum(uses[i.question] * i.question.points for i in paper.items)
            assert repeated <= min(costs) * Fraction(103, 100)
            uses.update(item.question for item in paper.items)


@pytest.mark.parametrize("size", [200, 3000])
def test_a_demanding_blueprint_is_met_in_every_variant(size):
    bank = large_bank(Random(size), size)
    for paper in draw(bank, DEMANDING, 1, 6).papers:
        assert is_exam(bank, DEMANDING, drawn(paper))


def test_a_rare_question_is_found_among_thousands():
    questions = [question(f"even{n}", 2 * (1 + n % 3)) for n in range(3000)]
    bank = bank_of([*questions, question("odd", 3)])
    assert all("odd" in ids(p) for p in draw(bank, blueprint_of(section(21)), 1, 3).papers)
    [finding] = check_blueprint(bank_of(questions), blueprint_of(section(21)))
    assert finding.message == "Problem 1 needs 21 points; its 3000 questions can make 20 or 22"


def test_points_are_exact_where_floats_would_slip():
    thirds = bank_of(question(name, "1/3") for name in "abc")
    assert draw(thirds, blueprint_of(section(1)), 1).papers[0].points == 1
    near = bank_of([question("a", "1/9973"), question("b", "9966/9967"), question("c", "1/9949")])
    assert check_blueprint(near, blueprint_of(section(1)))


def test_big_and_small_questions_are_drawn_about_as_often():
    bank = bank_of(question(f"q{n}", 1 + n % 10) for n in range(200))
    counts = Counter(
        item.question.points
        for seed in range(300)
        for item in draw(bank, blueprint_of(section(100)), seed).papers[0].items
    )
    mean = counts.total() / 10
    assert all(0.8 * mean < count < 1.25 * mean for count in counts.values()), counts


def test_use_is_spread_evenly_and_variants_differ():
    bank = bank_of(question(f"q{n}", 1 + n % 4) for n in range(60))
    papers = draw(bank, blueprint_of(section(10), section(20)), 3, 20).papers
    uses = Counter(name for paper in papers for name in ids(paper))
    assert len(uses) == 60
    assert max(uses.values()) - min(uses.values()) <= 2
    assert all(not a & b for a, b in combinations(map(ids, papers[:4]), 2))
    assert len(set(map(ids, papers))) == 20


def test_the_order_of_the_bank_plays_no_part():
    bank = large_bank(Random(1), 200)
    one, other = (
        [drawn(paper) for paper in draw(bank_of(questions), DEMANDING, 5, 3).papers]
        for questions in (bank.questions, bank.questions[::-1])
    )
    assert one == other


def test_running_out_of_effort_does_not_claim_that_no_exam_exists(monkeypatch):
    # Several exact sums over the same questions: a market split, hard for any solver.
    random = Random(2)
    questions = [
        question(f"q{n}", random.randint(1, 999), minutes=Fraction(random.randint(1, 99_999)))
        for n in range(30)
    ]
    hidden = questions[::2]
    minutes = sum(q.minutes for q in hidden)
    plan = section(sum(q.points for q in hidden), rules=[rule("minutes", minutes, minutes)])
    monkeypatch.setattr(solver, "MAX_NODES", 5)
    [finding] = check_blueprint(bank_of(questions), blueprint_of(plan))
    assert finding.rule == "blueprint-too-hard"
    assert "one may exist" in finding.message
