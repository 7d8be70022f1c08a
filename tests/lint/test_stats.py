"""`qbank stats`."""

import json
import random
from dataclasses import astuple
from fractions import Fraction
from itertools import combinations

import pytest

from qbank.stats.guessing import guessing

QUESTIONS = """
topic: Trees/Boosting
questions:
  - {id: a, type: choice, points: 3, text: A?, options: [right: longest, wrong: b, wrong: c]}
  - {id: b, type: choice, text: B?, options: [right: a, wrong: longest], difficulty: hard}
  - {id: c, type: short, points: 1/2, text: C?, answer: c, topic: Trees, concepts: depth}
  - {id: d, type: short, points: 2, text: D?, answer: d, topic: Lines, secret: true}
  - {id: e, type: short, text: E?, answer: e, draft: true}
"""
SETTINGS = "id: test\ncourse: Forests\nconcepts: [depth, pruning]"
BLUEPRINTS = {
    "exams/plain.yaml": "sections: [{title: Choices, points: 3, from: {type: choice}}]",
    "exams/ruled.yaml": "points: 1\nrules: [{where: {difficulty: hard}, count: {min: 1}}]",
}


def test_the_tables(qbank, write_bank):
    write_bank(QUESTIONS, SETTINGS, BLUEPRINTS)
    assert qbank("stats").out.splitlines() == [
        "Forests: 4 questions, 6.5 points; 1 secret; 1 draft not counted",
        "",
        "Topic       Questions  Points",
        "Lines               1       2  ████████████▌",
        "Trees               3     4.5  ████████████████████████████",
        "  Boosting          2       4  ████████████████████████▉",
        "",
        "Type        Questions  Points",
        "choice              2       4  ████████████████████████████",
        "short               2     2.5  █████████████████▌",
        "",
        "Difficulty  Questions  Points",
        "medium              3     5.5  ████████████████████████████",
        "hard                1       1  █████▏",
        "",
        "Concepts with no question",
        "pruning",
        "",
        "Guessing in single choices (2)  Score",
        "always the longest option         75%  █████████████████████",
        "at random                         38%  ██████████▌",
        "",
        "Blueprint  Thinnest pool                     Needs  Has  Cover",
        "plain      Choices                        3 points    4   1.3×",
        "ruled      whole exam, difficulty hard  1 question    1   1.0×",
    ]


def test_json_with_a_filter(qbank, write_bank):
    write_bank(QUESTIONS, SETTINGS, BLUEPRINTS)
    figures = json.loads(qbank("stats", "--format", "json", "--topic", "trees").out)
    assert (figures["questions"], figures["points"], figures["drafts"]) == (3, 4.5, 1)
    assert figures["by_type"]["short"] == {"questions": 1, "points": 0.5}
    assert figures["guessing"] == {"choices": 2, "points": 4, "longest": 3, "random": 1.5}
    assert figures["thinnest_pools"]["plain"]["available"] == 4


def test_an_empty_selection(qbank, write_bank):
    write_bank(QUESTIONS)
    outcome = qbank("stats", "--topic", "Lines", "--type", "choice")
    assert outcome[:2] == (0, "test (type choice, topic Lines): 0 questions, 0 points\n")


def test_guessing_agrees_with_trying_every_draw(make_bank):
    rng = random.Random(1)
    questions = []
    for number in range(60):
        texts = [letter * rng.randint(1, 3) for letter in "abcde"]
        options = [{"right": texts[0]}]
        options += [{"wrong": t, "credit": rng.choice(["0%", "50%", "-25%"])} for t in texts[1:]]
        options[-1]["pin"] = rng.random() < 0.5
        show = rng.randint(3, 5)
        questions.append(
            {"id": number, "type": "choice", "text": "?", "options": options, "show": show}
        )
    for question in make_bank(json.dumps(questions, indent=1)).questions:
        options = question.body.options
        sure = {option for option in options if option.right or option.pin}
        draws = [d for d in combinations(options, question.body.show or 5) if sure <= set(d)]
        longest = at_random = Fraction(0)
        for draw in draws:
            most = max(len(option.text.source) for option in draw)
            credits = [option.credit for option in draw if len(option.text.source) == most]
            longest += sum(credits) / len(credits) / len(draws)
            at_random += sum(option.credit for option in draw) / len(draw) / len(draws)
        assert astuple(guessing([question])) == (1, 1, longest, at_random)


@pytest.mark.parametrize(
    ("scoring", "expected"),
    # Two blanks of 1 point, each right one time in three: 1/9 both, 4/9 one, 4/9 neither.
    [("partial", "2/3"), ("all", "2/9"), ("[100%, 25%]", "4/9"), ("{wrong: -50%}", "4/9")],
)
def test_guessing_follows_the_scoring_rule(make_bank, scoring, expected):
    blank = "{type: choice, options: [right: x, wrong: y, wrong: z]}"
    bank = make_bank(
        f"- {{id: q, type: cloze, points: 2, scoring: {scoring}, text: 'Say [[a]], [[b]].',"
        f" blanks: {{a: {blank}, b: {blank}}}}}"
    )
    assert guessing(bank.questions).random == Fraction(expected)
