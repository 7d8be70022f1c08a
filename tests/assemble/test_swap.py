import json
from random import Random

import pytest
from assembly_models import all_exams, small_case

from qbank.assemble.draw import draw
from qbank.assemble.record import manifest_of
from qbank.assemble.swap import Swapper
from qbank.model.findings import QbankError

QUESTIONS = "".join(
    f"- {{id: q{n}, type: choice, text: Stem {n}, points: {1 + n % 3}, topic: t{n % 2},"
    " options: [{right: a}, {wrong: b}, {wrong: c}]}\n"
    for n in range(18)
)
BLUEPRINT = """\
sections:
  - {points: 1, from: {id: q0}}
  - {points: 4, count: 3, choose: 2}
  - {points: 6, from: {not: {id: [q15, q17]}}}
rules: [{each: topic, points: {min: 4}}]
"""


@pytest.fixture
def exam(qbank, write_bank, tmp_path):
    write_bank(QUESTIONS, files={"exams/quiz.yaml": BLUEPRINT})
    assert qbank("build-exam", "--no-pdf", "--seed", 1, "--variants", 2, "-o", "out").code == 0
    return tmp_path / "out"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def entries(folder, variant=0):
    sections = json.loads((folder / "manifest.json").read_bytes())["variants"][variant]["sections"]
    return [entry for section in sections for entry in section["questions"]]


def ids(folder, variant=0):
    return [entry["id"] for entry in entries(folder, variant)]


def test_a_swap_is_found_exactly_when_brute_force_finds_one():
    outcomes = []
    for seed in range(200):
        bank, blueprint = small_case(Random(seed))
        exams = [[{q.id for q in part} for part in exam] for exam in all_exams(bank, blueprint)]
        if not exams:
            continue
        drawn = draw(bank, blueprint, seed)
        manifest = manifest_of(drawn, bank)
        paper = [{item.question.id for item in part.items} for part in drawn.papers[0].sections]
        for old in sorted(set().union(*paper)):
            fitting = {
                new
                for new in bank.by_id.keys() - {old}
                if [part - {old} | {new} if old in part else part for part in paper] in exams
            }
            for wanted in (None, *bank.questions):
                try:
                    swapper = Swapper(manifest, bank, blueprint, old, lambda question: False)
                    found = swapper.replacement(manifest["variants"][0], wanted).printed.id
                except QbankError:
                    found = None
                assert (found in fitting) == (wanted.id in fitting if wanted else bool(fitting))
                assert found is None or found in fitting
            outcomes.append(bool(fitting))
    assert 30 < sum(outcomes) < len(outcomes) - 30


def test_a_swap_changes_one_question_and_nothing_else(qbank, exam):
    before, old = files(exam), entries(exam)
    outcome = qbank("swap", exam, old[2]["id"].upper(), "--variant", 1, "--no-pdf")
    new = entries(exam)
    assert outcome.out == f"{new[2]['id']} replaces {old[2]['id']} as 2b of variant 01.\n"
    assert [at for at in range(len(old)) if old[at] != new[at]] == [2]
    changed = {name for name, content in files(exam).items() if content != before[name]}
    assert changed == {"exam-01.tex", "solutions-01.tex", "answer-key.csv", "manifest.json"}
    swapped = files(exam)
    assert qbank("build-exam", exam, "--no-pdf").code == 0
    assert files(exam) == swapped

    assert (
        qbank("swap", exam, new[2]["id"], "--variant", 1, "--with", old[2]["id"], "--no-pdf").code
        == 0
    )
    assert files(exam)["exam-01.tex"] == before["exam-01.tex"]


def test_a_question_that_has_left_the_bank_can_be_swapped(qbank, exam, write_bank):
    gone = ids(exam)[2]
    write_bank("".join(row for row in QUESTIONS.splitlines(True) if f"id: {gone}," not in row))
    assert qbank("swap", exam, gone, "--no-pdf").code == 0
    assert gone not in ids(exam) + ids(exam, 1)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["q0"], "Problem 1 has no other question of 1 point"),
        (["q0", "--with", "q15"], "Problem 1 draws from id q0"),
        (["q0", "--with", "q0"], "on this paper already"),
        (["q0", "--with", "q17"], "it is worth 3 points, not 1"),
        (["q0", "--with", "q177"], "use one of: q"),
        (["q00"], "use one of: q0"),
        (["q0", "--variant", "3"], "there is no variant 3"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(qbank, exam, arguments, said):
    before = files(exam)
    outcome = qbank("swap", exam, *arguments, "--no-pdf")
    assert (outcome.code, files(exam)) == (1, before)
    assert said in outcome.err


def test_swaps_keep_the_filters_of_the_draw_and_do_not_go_in_circles(qbank, write_bank, tmp_path):
    write_bank(QUESTIONS)
    qbank("build-exam", "--points", 1, "--topic", "t0", "--no-pdf", "-o", "out")
    seen = []
    for _ in range(3):
        seen += ids(tmp_path / "out")
        assert qbank("swap", "out", seen[-1], "--no-pdf").code == 0
    assert sorted(seen) == ["q0", "q12", "q6"]


def test_a_swap_keeps_the_rules_of_a_blueprint_outside_the_bank(qbank, write_bank, tmp_path):
    write_bank(QUESTIONS)
    (tmp_path / "own.yaml").write_text("points: 1\nrules: [{where: {id: q3}, count: 1}]")
    qbank("build-exam", "own.yaml", "--no-pdf", "-o", "out")
    assert "needs 1 question with id q3 (own.yaml, line 2)" in qbank("swap", "out", "q3").err
    (tmp_path / "own.yaml").unlink()
    assert "own.yaml can't be found" in qbank("swap", "out", "q3").err
