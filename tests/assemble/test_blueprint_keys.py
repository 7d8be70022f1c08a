"""The keys that shape a paper: how they are read, and that a manifest keeps them."""

from datetime import datetime

import pytest

import qbank

QUESTIONS = "".join(f"- {{id: {id}, type: open, text: T, points: 4}}\n" for id in "abcdef")
BLUEPRINT = """\
points: 12
numbering: Continuous
answers: booklet
cover: page
appendix: A **formula**.
quiz: {minutes: 45, attempts: unlimited, opens: 2027-06-02 9:00, closes: 2027-06-02, pass: 50%}
sections:
  - {include: a}
  - {include: [d, b, c], choose: 2}
  - {points: 4, bonus: true}
"""


@pytest.fixture
def load(make_bank):
    return lambda blueprint: make_bank(QUESTIONS, files={"exams/x.yaml": blueprint})


def labels(paper):
    return [(paper.section_name(s), [item.full_label for item in s.items]) for s in paper.sections]


def test_an_exam_keeps_its_settings_without_its_blueprint(load, tmp_path):
    bank = load(BLUEPRINT)
    [drawn] = qbank.build_exam(bank, output=tmp_path / "out", pdf=False).papers
    (bank.root / "exams" / "x.yaml").unlink()
    [again] = qbank.load_exam(tmp_path / "out", qbank.load_bank(bank.root)).papers
    for paper in (drawn, again):
        plan, quiz = paper.blueprint, paper.blueprint.quiz
        assert [item.question.id for item in paper.sections[1].items] == ["d", "b", "c"]
        assert (paper.points, paper.bonus_points) == (12, 4)
        assert labels(paper) == [
            ("Section A", ["1"]),
            ("Section B", ["2", "3", "4"]),
            ("Section C", ["5"]),
        ]
        assert (plan.answers, plan.cover, plan.appendix.source) == (
            "booklet",
            "page",
            "A **formula**.",
        )
        assert (quiz.minutes, quiz.attempts, quiz.pass_mark) == (45, 0, 50)
        assert (quiz.opens, quiz.closes) == (datetime(2027, 6, 2, 9), datetime(2027, 6, 2, 23, 59))


@pytest.mark.parametrize(
    ("old", "new"),
    [("Continuous", "sections"), ("{points: 4, bonus: true}", "{points: 4}"), (", choose: 2", "")],
)
def test_a_changed_blueprint_changes_no_label_or_total_of_a_drawn_exam(load, tmp_path, old, new):
    [drawn] = qbank.build_exam(load(BLUEPRINT), output=tmp_path / "out", pdf=False).papers
    exam = qbank.load_exam(tmp_path / "out", load(BLUEPRINT.replace(old, new).partition("\n")[2]))
    assert (labels(exam.papers[0]), exam.papers[0].points) == (labels(drawn), 12)
    assert exam.notes


def test_a_lone_question_gets_no_letter(load, tmp_path):
    bank = load("sections: [{points: 4}, {points: 8}]")
    [paper] = qbank.build_exam(bank, output=tmp_path / "out", pdf=False).papers
    assert labels(paper) == [("Problem 1", ["1"]), ("Problem 2", ["2a", "2b"])]


@pytest.mark.parametrize(
    ("blueprint", "said"),
    [
        ("{points: 8, choose: 2}", "write count: 3"),
        ("{points: 8, choose: 2, count: {min: 3}}", "exact number"),
        ("{points: 8, choose: 3, count: 2}", "can't choose 3 of 2"),
        ("{points: 8, choose: 0, count: 2}", "choose cannot be 0"),
        ("{include: a, from: {id: b}}", "has no points"),
        ("{include: []}", "include is empty"),
        ("sections: [{title: T}]", "a section has no points"),
        ("sections: [{points: 4, bonus: true}]", "every section is a bonus"),
        ("{points: 8, sections: [{points: 4}, {points: 4, bonus: true}]}", "4 without bonus"),
        ("{points: 4, numbering: lettered}", "numbering cannot be lettered"),
        ("{points: 4, prefer: {id: z}}", "no question has the id z"),
        ("{points: 4, quiz: {opens: 2/6/2027}}", "must be a date and time"),
        ("{points: 4, quiz: {opens: 2027-06-02, closes: 2027-06-01}}", "closes before it opens"),
        ("{points: 4, quiz: {pass: 0.5}}", "write 50%"),
        ("{points: 4, rules: [{facility: 60%}]}", "give a range"),
        ("{points: 4, rules: [{facility: {max: 160%}}]}", "use 0% to 100%"),
    ],
)
def test_a_slip_is_one_error(load, blueprint, said):
    with pytest.raises(qbank.QbankError) as error:
        load(blueprint)
    [finding] = error.value.findings
    assert said in str(finding)


def test_moodle_takes_choice_and_bonus_only_when_told_how(load, tmp_path):
    bank, out = load(BLUEPRINT), tmp_path / "out"
    qbank.build_exam(bank, output=out, pdf=False)
    with pytest.raises(qbank.QbankError, match="adds up every question"):
        qbank.export(bank, "moodle", exam=out)
    for unfit, essays in (("skip", 1), ("nearest", 5)):
        made = qbank.export(bank, "moodle", exam=out, unfit=unfit)
        assert (made.content.count(b'type="essay"'), len(made.losses)) == (essays, 2)
        assert b"<strong>formula</strong>" in made.content
