"""Whatever the random slots of a quiz draw meets its blueprint."""

import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from moodle_restore import Backup

import qbank
from qbank.write.job import ExportJob
from qbank.write.moodle.quiz.export import export
from qbank.write.moodle.quiz.pools import blueprint_pools

sys.path.append(str(Path(__file__).parents[1] / "assemble"))
from assembly_models import DEMANDING, all_exams, is_exam, large_bank, small_case

SUM = "type: numeric, vars: {a: 'randint(10, 999)'}, text: 'Add 1 to <<a>>.', answer: <<a + 1>>"


def names(count, prefix="q", more=""):
    lines = (
        f"- {{id: {prefix}{n}, type: short, text: Name {prefix}{n}., answer: x{more}}}\n"
        for n in range(count)
    )
    return "".join(lines)


def by_section(paper, bank):
    """A heading starts each section, and a question in pieces counts once."""
    sections = []
    for id in (idnumber.split(":")[0] for idnumber in paper):
        if id == "heading":
            sections.append([])
        else:
            sections[-1].append(bank.by_id[id])
    return sections


def test_every_combination_meets_the_blueprint():
    possible = varied = 0
    for seed in range(200):
        random = Random(seed)
        bank, blueprint = small_case(random)
        plans = [replace(p, order=random.choice(["random", "bank"])) for p in blueprint.sections]
        blueprint = replace(blueprint, sections=tuple(plans))
        copies = {one: [one] for one in bank.questions if not one.secret}
        job = ExportJob(bank=bank, copies=copies, blueprint=blueprint)
        if not all_exams(bank, blueprint):
            with pytest.raises(qbank.QbankError):
                export(job)
            continue
        made = export(job)
        papers = [by_section(paper, bank) for paper in Backup(made.content).papers()]
        assert all(is_exam(bank, blueprint, paper) for paper in papers), seed
        for plan, drawn in (pair for paper in papers for pair in zip(plans, paper, strict=True)):
            assert plan.order == "random" or all(a.id < b.id for a, b in pairwise(drawn)), seed
        different = len({frozenset(one for part in paper for one in part) for paper in papers})
        assert (f": {different} different" if different > 1 else "the same paper") in made.summary
        possible, varied = possible + 1, varied + (different > 1)
    assert possible > 40 and varied > possible / 2


def test_random_draws_from_a_large_bank_meet_demanding_rules():
    random = Random(1)
    bank = large_bank(random, 400)
    pools = blueprint_pools(bank, DEMANDING, {one: [one] for one in bank.questions}, "")
    assert sum(pool.is_fixed for pool in pools) <= 2
    for _ in range(40):
        drawn = [[] for _ in DEMANDING.sections]
        for pool in pools:
            drawn[pool.section] += [own[0] for own in random.sample(pool.members, pool.slots)]
        assert is_exam(bank, DEMANDING, drawn)


@pytest.fixture
def quiz_of(make_bank):
    def make(questions, blueprint, **options):
        bank = make_bank(questions, files={"exams/test.yaml": blueprint})
        made = qbank.export(bank, "moodle-quiz", blueprint="test", **options)
        return made, Backup(made.content)

    return make


def test_questions_that_count_alike_share_one_pool(quiz_of):
    made, backup = quiz_of(names(12), "points: 4")
    assert made.summary.endswith("4 questions of 12 for 4 points: 495 different papers")
    assert [len(offer) for offer in backup.offers()] == [12] * 4


def test_no_attempt_gets_one_question_with_two_sets_of_numbers(quiz_of):
    sums = "".join(f"- {{id: s{n}, {SUM}}}\n" for n in range(3))
    made, backup = quiz_of(names(2) + sums, "points: 3", instances=2)
    papers = list(backup.papers())
    assert all(len({name.split(":")[0] for name in paper}) == 3 for paper in papers)
    assert f"of 5 for 3 points: {len(papers)} different" in made.summary


def test_preferred_questions_are_drawn_first(quiz_of):
    _, backup = quiz_of(
        names(3) + names(1, "new", ", tags: [new]"), "{points: 2, prefer: {tag: new}}"
    )
    assert [("new0" in paper) for paper in backup.papers()] == [True] * 3


PROBLEM = """
- id: ID
  type: parts
  vars: {a: 'randint(10, 999)'}
  text: Take <<a>>.
  parts:
    - {type: numeric, points: 0.5, text: Add 1., answer: <<a + 1>>}
    - {type: numeric, points: 1.5, text: Add 2., answer: <<a + 2>>}
"""
MIXED = PROBLEM.replace("numeric, points: 1.5", "open, points: 1.5").replace(
    "answer: <<a + 2", "solution: <<a + 2"
)
WRITTEN = MIXED.replace("numeric", "open").replace("answer:", "solution:")


@pytest.mark.parametrize(("problem", "kind"), [(PROBLEM, "multianswer"), (WRITTEN, "essay")])
def test_a_problem_is_drawn_whole(problem, kind, quiz_of):
    _, backup = quiz_of(problem, "points: 2", instances=3)
    assert backup.offers() == [("ID:v01", "ID:v02", "ID:v03")]
    for _, question in backup.questions():
        assert (question.findtext("qtype"), question.findtext("defaultmark")) == (kind, "2")
        assert all(word in question.findtext("questiontext") for word in ("Take", "Add 1", "Add 2"))


def test_what_must_stay_fixed_is_named_and_keeps_one_set_of_numbers(quiz_of):
    made, backup = quiz_of(MIXED + names(1), "points: 3")
    assert made.summary.endswith("the same paper for everyone")
    assert sorted(backup.offers()) == [("ID:v01",), ("ID:v01:1",), ("ID:v01:2",), ("q0",)]
    fixed = [note for note in made.notes if note.startswith("Fixed")]
    assert [note.rsplit(": ")[-1] for note in fixed] == ["ID.", "q0."]


def test_a_problem_in_pieces_is_drawn_only_if_it_must_be(quiz_of):
    for seed in range(4):
        _, backup = quiz_of(MIXED + names(3), "points: 2", seed=seed)
        assert backup.offers() == [("q0", "q1", "q2")] * 2


def test_an_unfit_question_is_skipped_without_breaking_the_budget(quiz_of):
    odd = names(1, "odd", ", also: [{answer: y, credit: 35%}]")
    with pytest.raises(qbank.QbankError, match="odd0"):
        quiz_of(names(3) + odd, "points: 2")
    assert (
        quiz_of(names(3) + odd, "points: 2", unfit="skip")[1].offers() == [("q0", "q1", "q2")] * 2
    )
    with pytest.raises(qbank.QbankError, match="needs 4 points"):
        quiz_of(names(3) + odd, "points: 4", unfit="skip")
