"""Papers state the scoring rule, and no mark that the rule makes false."""

import pytest
from printed import both_engines, print_bank, squeezed, text

QUESTIONS = """
scoring: RULE
shuffle: false
questions:
- {id: m, type: multi, points: 2, text: M, options: [right: a, right: b, wrong: c]}
- {id: t, type: truefalse, points: 2, text: T, statements: [true: a, false: b]}
- id: u
  type: truefalse
  text: U
  statements: [{true: a, points: 5}, {false: b, points: 6}]
- id: p
  type: matching
  points: 3
  text: P
  pairs: [{left: a, right: x}, {left: b, right: y}]
- {id: o, type: ordering, points: 6, text: O, items: [p, q, r]}
- id: c
  type: cloze
  text: "[[a]] [[b]]"
  blanks:
    a: {type: choice, points: 8, options: [right: x, {wrong: y, credit: -50%}]}
    b: {type: short, points: 7, answer: x, also: [{answer: z, credit: 50%}]}
"""
BY_ROW = [
    "Each right tick: 1 point. Each wrong tick: −2 points.",
    "1 point each.",
    "a (5 points)",
    "1.5 points each.",
    "2 points each.",
    "(1): 8 points.",
    "z: 3.5 points.",
]
OWN_PENALTY = ["A wrong answer can cost up to 4 points.", "B −4 points."]
CASES = {
    "partial": ("Wrong ticks take points off", [*BY_ROW, *OWN_PENALTY], []),
    "all": ("any mistake gives 0 points", ["z: Incorrect."], [*BY_ROW, *OWN_PENALTY]),
    "[100%, 50%]": ("No mistake: 15 points. 1 mistake: 7.5 points.", [], [*BY_ROW, *OWN_PENALTY]),
    "{wrong: -25%}": ("Each wrong answer costs 25%", [*BY_ROW, "B −2 points."], OWN_PENALTY),
}


@both_engines
@pytest.mark.parametrize("rule", CASES)
def test_papers_follow_the_rule(make_bank, tmp_path, engine, rule):
    told, true, false = CASES[rule]
    print_bank(make_bank(QUESTIONS.replace("RULE", rule)), tmp_path / "out", engine)
    exam, solutions = (squeezed(text(tmp_path / f"out/{k}-01.pdf")) for k in ("exam", "solutions"))
    assert squeezed(told) in exam
    assert [phrase for phrase in (told, *true) if squeezed(phrase) not in solutions] == []
    assert [phrase for phrase in false if squeezed(phrase) in exam + solutions] == []
