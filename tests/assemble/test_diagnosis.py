from textwrap import dedent

import pytest

from qbank.assemble.diagnose import check_blueprint
from qbank.assemble.draw import draw
from qbank.assemble.pools import section_pool

QUESTIONS = """\
- {id: a, type: open, text: A, solution: S, points: 5, topic: Trees/Bagging, minutes: 10}
- {id: b, type: open, text: B, solution: S, points: 5, topic: trees, conflicts: a, minutes: 20}
- {id: c, type: open, text: C, solution: S, points: 5, topic: Nets, concepts: [x, y]}
- {id: d, type: open, text: D, solution: S, points: 12, topic: Nets, difficulty: hard}
- {id: e, type: open, text: E, solution: S, points: 1, topic: Nets, secret: true}
- {id: f, type: open, text: F, solution: S, points: 2, topic: Nets, draft: true}
"""


@pytest.fixture
def load(make_bank):
    def load(blueprint):
        bank = make_bank(QUESTIONS, files={"exams/x.yaml": dedent(blueprint)})
        return bank, bank.blueprints["x"]

    return load


def told(findings):
    return [(f.span.path.name, f.span.line, f.message.split("): ")[-1]) for f in findings]


def test_a_budget_out_of_reach_names_the_nearest_sums(load):
    findings = check_blueprint(*load("sections:\n- {points: 5}\n- {points: 14}"))
    message = "Problem 2 needs 14 points; its 4 questions can make 12 or 15"
    assert told(findings) == [("x.yaml", 3, message)]


@pytest.mark.parametrize(
    ("blueprint", "message"),
    [
        ("points: 40", "the exam needs 40 points; its 4 questions can make at most 27"),
        ("points: 4.5", "the exam needs 4.5 points; its 4 questions can make no less than 5"),
        (
            "points: 17\nrules: [{where: {difficulty: hard}, count: {min: 2}}]",
            "the exam needs at least 2 questions with difficulty hard; there is only 1",
        ),
        (
            "points: 5\nfrom: {topic: Trees, difficulty: hard}",
            "the exam needs 5 points; there is no such question to draw",
        ),
    ],
)
def test_one_requirement_at_fault(load, blueprint, message):
    assert [finding.message for finding in check_blueprint(*load(blueprint))] == [message]


def test_only_the_requirements_that_clash_are_named(load):
    blueprint = """\
        points: 17
        count: {max: 3}
        rules:
          - {each: topic, count: {max: 2}}
          - {where: {difficulty: hard}, points: {max: 10}}
        """
    assert told(check_blueprint(*load(blueprint))) == [
        ("x.yaml", 1, "the exam needs 17 points; the other allows at most 15"),
        (
            "x.yaml",
            5,
            "the exam may have at most 10 points with difficulty hard; "
            "the other allows no less than 12",
        ),
    ]


def test_a_conflict_between_includes_points_at_all_three_lines(load):
    assert told(check_blueprint(*load("points: 10\ninclude:\n  - a\n  - b"))) == [
        ("x.yaml", 3, "the exam must include a (5 points)"),
        ("x.yaml", 4, "the exam must include b (5 points)"),
        ("questions.yaml", 2, "b and a may not share an exam"),
    ]


def test_sections_that_want_the_same_question(load):
    findings = check_blueprint(*load("sections:\n- {points: 12}\n- {points: 12}"))
    assert [finding.span.line for finding in findings] == [2, 3]
    assert "the other allows 10 or 15" in findings[0].message


@pytest.mark.parametrize(
    ("points", "kinds", "names"),
    [(6, ["secret"], ": e"), (7, ["draft"], ": f"), (8, ["secret", "draft"], ": e, f")],
)
def test_secret_and_draft_questions_are_named_as_the_cause(load, points, kinds, names):
    [finding] = check_blueprint(*load(f"points: {points}"))
    assert [kind for kind in ("secret", "draft") if kind in finding.help] == kinds
    assert finding.help.endswith(names)


def test_only_a_secret_blueprint_draws_secret_questions(load):
    bank, blueprint = load("points: 6\ninclude: e")
    assert [q.id for q in section_pool(bank, blueprint, blueprint.sections[0])] == list("abcd")
    assert [finding.rule for finding in check_blueprint(bank, blueprint)] == ["include-secret"]
    [paper] = draw(*load("points: 6\ninclude: e\nsecret: true"), 1).papers
    assert "e" in [item.question.id for item in paper.items]


def test_a_draft_cannot_be_included(load):
    assert [f.rule for f in check_blueprint(*load("points: 7\ninclude: f"))] == ["include-draft"]


def test_an_include_is_drawn_from_outside_the_filter(load):
    [paper] = draw(*load("points: 17\nfrom: {id: c}\ninclude: d\norder: bank"), 1).papers
    assert [item.question.id for item in paper.items] == ["c", "d"]


def test_a_minutes_rule_needs_minutes_on_all_that_it_covers(load):
    [finding] = check_blueprint(*load("points: 5\nrules: [{minutes: {max: 15}}]"))
    assert finding.rule == "minutes-missing"
    assert finding.message.endswith("c, d")
    papers = draw(*load("points: 5\nfrom: {topic: trees}\nrules: [{minutes: {max: 15}}]"), 1, 3)
    assert {item.question.id for paper in papers.papers for item in paper.items} == {"a"}


def test_each_topic_goes_by_the_first_level_in_any_case(load):
    assert not check_blueprint(*load("points: 10\nrules: [{each: topic, count: 1}]"))


def test_each_concept_keeps_to_the_concepts_that_where_names(load):
    blueprint = "points: 12\nrules: [{where: {concept: y}, each: concept, count: 1}]"
    assert "with concept y" in check_blueprint(*load(blueprint))[1].message


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ("{each: topic, points: {min: 9}}", "9 points for each of 12 topics, which makes 108"),
        ("{each: topic, points: {max: 8}}", "8 points for each of 12 topics, which makes 96"),
        (
            ", ".join(f"{{where: {{topic: t{n}}}, points: {{min: 9}}}}" for n in range(12)),
            "at least 9 points with topic t11",
        ),
    ],
)
def test_a_clash_of_many_is_one_finding_at_its_rule(make_bank, rules, ending):
    questions = "".join(
        f"- {{id: q{n}, type: open, text: T, points: {1 + n % 5}, topic: t{n % 12}}}\n"
        for n in range(120)
    )
    blueprint = f"sections: [{{points: 30}}, {{points: 30}}, {{points: 40}}]\nrules: [{rules}]"
    bank = make_bank(questions, files={"exams/x.yaml": blueprint})
    [finding] = check_blueprint(bank, bank.blueprints["x"])
    assert finding.message.startswith("these can't all hold: the exam has 100 points; ")
    assert finding.message.endswith(ending)
    assert finding.span.line == 2


@pytest.mark.parametrize(
    ("blueprint", "message"),
    [
        ("{points: 10, count: 4, choose: 2}", "needs 4 questions of 5 points; there are only 3"),
        ("{points: 8, count: 3, choose: 2}", "needs 3 questions of 4 points; there is no such"),
        ("{include: [c, d], choose: 1}", "c is worth 5, but each choice must be 12 points"),
    ],
)
def test_a_choice_needs_enough_questions_of_equal_points(load, blueprint, message):
    [finding] = check_blueprint(*load(blueprint))
    assert message in finding.message
