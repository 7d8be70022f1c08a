"""Each mistake gives one finding, on the line marked `#!`."""

from textwrap import dedent

import pytest

from qbank.read.bank import read_bank

CHOICE = "- id: q\n  type: choice\n  text: Pick.\n"
NUMERIC = "- id: q\n  type: numeric\n  text: Find it.\n"
SHORT = "- id: q\n  type: short\n  answer: a\n"
OPEN = "- id: q\n  type: open\n  text: Why?\n"
CLOZE = "- id: q\n  type: cloze\n"
BLANKS = "  blanks:\n    a: {type: short, answer: x}\n"
PART = "{type: short, text: Name it., answer: a}"
TWO = "  options:\n  - right: a\n  - wrong: b\n"

MISTAKES = {
    "bad-unit": [
        NUMERIC + "  answer: 5\n  units: {km: 1000}#!",
        NUMERIC + "  answer: 5\n  unit: km\n  units: {m: 1, km: 1000}#!",
        NUMERIC + "  answer: 5\n  units:\n    mN: 1\n    m N: 1000#!",
        NUMERIC + "  answer: 5\n  units:\n    Hz: 1\n    1/s: 1#!",
    ],
    "yaml-syntax": [
        SHORT + "  text: Note: this#!",
        SHORT + "  text: 'Bayes' rule'#!",
        SHORT + "  text: 'never closed#!\n  points: 2",
        SHORT + "  text: 'closed late#!\n  solution: It's so.",
        SHORT + '  text: "$\\sigma$"#!',
        SHORT + '  text: "Yes" she said#!',
        SHORT + "  text: *Bold* start#!",
        SHORT + "  text: **Bold** start#!",
        SHORT + "  text: `code` first#!",
        SHORT + "  text: > 5#!",
        SHORT + "  text: a\n\tpoints: 2#!",
        SHORT + "  text: a\n points: 2#!",
        SHORT + "  text: a\n    points: 2#!",
        SHORT + "  text:a#!\n  points: 2",
        SHORT + "  text: a\x08b#!",
        SHORT + "  text: a\n  tags: [x, y#!\n  points: 2",
        SHORT + "  text: a\n---\n- id: r#!",
        SHORT + "<<<<<<< HEAD#!\n  text: a\n=======\n  text: b\n>>>>>>> other",
        "- id:\xa0q#!\n  type: short",
    ],
    "yaml-escape": [
        SHORT + '  text: "$\\theta$"#!',
        SHORT + '  text: "$h \\nu$"#!',
        SHORT + '  text: "$\\frac{1}{2}$"#!',
        SHORT + '  text: "C:\\new"#!',
        SHORT + '  text: "a\\_b"#!',
        SHORT + '  text: "a\\x01"#!',
    ],
    "yaml-comment": [SHORT + "  text: the #1 rule#!", SHORT + "  text: the\n    #1 rule#!"],
    "yaml-tag": [SHORT + "  text: !x is true#!", SHORT + "  text: !x#!"],
    "yaml-anchor": [SHORT + "  text: &x y#!"],
    "yaml-merge": [SHORT + "  text: a\n  <<: {points: 2}#!"],
    "yaml-comma": [
        NUMERIC + "  answer: 2\n  accept: [1,5]#!",
        "- {id: q, type: numeric, text: a, answer: 1,5}#!",
        "- id: q\n  type: ordering\n  text: a\n  items: [$N(0, 1)$, b, c]#!",
        "- id: q\n  type: ordering\n  text: a\n  items: [max(a, b) > 3, b, c]#!",
        OPEN + "  rubric:\n  - {points: 1, for: Short, clear}#!",
    ],
    "yaml-joined": [
        "- id: q\n  type: ordering\n  text: a\n  items:\n  - a\n    - b#!\n  - c\n  - d",
        SHORT + "  text: >\n    Given\n    - one#!\n    - two",
    ],
    "wrong-kind": [
        SHORT + "  text: [0, 1]#!",
        SHORT + "  text: {1, 2}#!",
        CHOICE + "  options: a#!",
        "- just text#!",
    ],
    "empty-value": [SHORT + "  text: >5#!", SHORT + "  text:#!", SHORT + "  text: #1#!"],
    "duplicate-key": [SHORT + "  text: a\n  text: b#!", SHORT + "  text: a\n  Text: b#!"],
    "unknown-key": [
        SHORT + "  txet: a#!",
        SHORT + "  text: a\n  tolerance: 1#!",
        CHOICE + "  options:\n  - right: a\n    credit: 50%#!\n  - wrong: b",
        "- id: q\n  type: parts\n  parts:\n  - type: open\n    text: a\n    secret: true#!",
    ],
    "missing-key": [
        NUMERIC + "  answer: 5\n  without_unit: 50%#!",
        "- type: short#!\n  text: a\n  answer: a",
        "- id: q#!\n  type: short\n  answer: a",
        CHOICE + "  options:\n  - right: a\n  - b#!",
        "id: q#!\ntype: short",
    ],
    "unknown-value": [
        "- id: q\n  type: mcq#!\n  text: a\n" + TWO,
        SHORT + "  text: a\n  secret: maybe#!",
    ],
    "bad-id": ["- id: a b#!\n  type: short\n  text: a\n  answer: a"],
    "duplicate-id": [SHORT + "  text: a\n- id: Q#!\n  type: short\n  text: b\n  answer: b"],
    "unknown-id": [SHORT + "  text: a\n  conflicts: [r]#!"],
    "right-options": [
        CLOZE + "  text: '[[a]]'\n  words: [x, y]\n  blanks:\n    a: {type: choice, answer: z}#!",
        CHOICE + TWO + "  - right: c#!",
        CHOICE + "  options:\n  - wrong: a#!\n  - wrong: b",
    ],
    "duplicate-option": [CHOICE + TWO + "  - wrong: a#!"],
    "too-few": ["- id: q\n  type: ordering\n  text: a\n  items: [a, b]#!"],
    "out-of-range": [
        CHOICE + TWO + "  show: 3#!",
        CHOICE + TWO + "    credit: 0.5#!",
        CHOICE + TWO + "  points: 0#!",
    ],
    "number-ambiguous": [NUMERIC + "  answer: 12,500#!"],
    "not-a-number": [NUMERIC + "  answer: 5 cm#!", NUMERIC + "  answer: 1/0#!"],
    "tolerance-needed": [NUMERIC + f"  answer: {n}#!" for n in ("0.5", "1/3", "1e3", "0.0")],
    "accept-range": [
        NUMERIC + f"  answer: 2\n  accept: {ends}#!" for ends in ("[3, 1]", "[3, 4]", "[1]")
    ],
    "also-hidden": [
        NUMERIC + "  answer: 2\n  accept: [1, 3]\n  also:\n  - answer: 2.5#!",
        SHORT + "  text: a\n  also:\n  - answer: A#!",
    ],
    "points-sum": [
        f"- id: q\n  type: parts\n  points: 3#!\n  parts: [{PART}, {PART}]",
        "- id: q\n  type: truefalse\n  points: 3#!\n  statements: [{true: a, points: 2}]",
    ],
    "rubric-sum": [OPEN + "  rubric:\n  - {points: 2, for: a}#!\n  - {points: -1, for: b}"],
    "blank-unused": [CLOZE + "  text: '[[a]]'\n" + BLANKS + "    b: {type: short, answer: x}#!"],
    "blank-unknown": [CLOZE + "  text: Fill [[aa]].#!\n" + BLANKS],
    "blank-repeated": [CLOZE + "  text: |\n    [[a]]\n    [[a]]#!\n" + BLANKS],
    "blank-in-math": [CLOZE + "  text: |\n    So\n    $x^[[a]]$#!\n" + BLANKS],
    "unknown-part": [f"- id: q\n  type: parts\n  text: See [[@x]].#!\n  parts: [{PART}]"],
    "math-unclosed": [SHORT + "  text: one\n    two $x#!\n    three"],
    "math-unknown-command": [
        SHORT + "  text: >\n    $a$ and\n\n    $b \\tims c$#!\n    more",
        SHORT + "  text: 'It''s\n    ''$\\frak{1}{2}$''#!\n    so'",
        SHORT + '  text: "\\u00e9\\n\\"\n    $\\\\nope$#!\n    so"',
    ],
    "figure-missing": [SHORT + "  text: |\n    See\n    ![a](none.png)#!"],
    "figure-format": [SHORT + "  text: See ![a](qbank.yaml)#!"],
    "outside-bank": [
        SHORT + f"  text: See ![a]({name})#!" for name in ("../a.png", "https://example.org/a.png")
    ],
}


def findings_of(write_bank, marked, *args, **kwargs):
    return read_bank(write_bank(marked.replace("#!", ""), *args, **kwargs), True).findings


def marked_line(marked):
    return marked[: marked.index("#!")].count("\n") + 1


@pytest.mark.parametrize(
    ("rule", "marked"), [(rule, marked) for rule, cases in MISTAKES.items() for marked in cases]
)
def test_mistake_is_reported_once_on_its_line(write_bank, rule, marked):
    found = findings_of(write_bank, marked)
    assert [(f.rule, f.span.line) for f in found] == [(rule, marked_line(marked))]
    assert found[0].help


@pytest.mark.parametrize(
    "questions",
    [
        SHORT + "  text: C# is it  # a comment\n  points: 2 # another\n  topic: A # and a third",
        SHORT + '  text: "two\\nlines, \\u00e9 and $\\\\theta$"',
        SHORT + "  text: Take $a\n    - b$ away.",
        SHORT + "  text: &stem Name it.\n- {id: r, type: short, text: *stem, answer: b}",
        "---\n" + SHORT + "  text: a\n---\n",
        "- id: q\n  type: ordering\n  text: a\n  items: [$5, $10, (a) first]",
        NUMERIC + "  answer: 10\n  also: [{answer: 10, tolerance: 1, credit: 50%}]",
        "# nothing yet",
        "questions:",
    ],
)
def test_what_only_resembles_a_mistake_passes(write_bank, questions):
    assert findings_of(write_bank, questions) == []


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        ("filter-unknown-value", "points: 1\nfrom:\n  topic: [questions, nope]#!"),
        ("filter-unknown-value", "points: 1\nfrom:\n  not: {type: shrot}#!"),
        ("unknown-id", "points: 1\ninclude: nope#!"),
        ("missing-key", "title: No points#!"),
        ("missing-key", "points: 1\nrules:\n- {each: topic}#!"),
        ("points-sum", "points: 3#!\nsections: [{points: 1}, {points: 1}]"),
        ("unknown-key", "sections: [{points: 1}]\nfrom: {type: short}#!"),
        ("out-of-range", "points: 1\ncount: {min: 3, max: 1}#!"),
        ("out-of-range", "points: 1\ngrades:\n  A: 120#!"),
    ],
)
def test_blueprint_mistakes(write_bank, rule, marked):
    files = {"exams/e.yaml": marked.replace("#!", "")}
    found = findings_of(write_bank, SHORT + "  text: a", files=files)
    assert [(f.rule, f.span.line) for f in found] == [(rule, marked_line(marked))]


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        ("format-newer", "id: a\nformat: 2#!\nnew: key"),
        ("missing-key", "course: A#!"),
        ("unknown-value", "id: a\nlanguage: xx#!"),
        ("unknown-value", "id: a\nlinks:\n  concept: 'javascript:{}'#!"),
        ("unknown-key", "id: a\nlabels:\n  problme: Task#!"),
        ("math-macro", "id: a\nmacros:\n  x: \\x#!"),
    ],
)
def test_settings_mistakes(write_bank, rule, marked):
    found = findings_of(write_bank, "", marked.replace("#!", ""))
    assert [(f.rule, f.span.line) for f in found] == [(rule, marked_line(marked))]


@pytest.mark.parametrize(
    ("questions", "help"),
    [
        (CHOICE + TWO + "  answer: a", "- right:"),
        (OPEN + "  answer: a", "solution"),
        (SHORT + "  text: a\n  unit: m", "the type numeric"),
        (SHORT + "  question: a", "did you mean text?"),
        (NUMERIC + "  answer: 5 km", "unit:"),
        (CLOZE + "  text: A [[a]].\n  blanks: {a: Paris}", "{type: …, answer: …}"),
        ("- id: q\n  type: matching\n  text: a\n  pairs: [a: b, c: d]", "{left: …, right: …}"),
    ],
)
def test_a_newcomers_slip_gets_its_own_mend(write_bank, questions, help):
    assert help in findings_of(write_bank, questions)[0].help


def test_one_run_reports_every_finding(write_bank):
    questions = dedent("""\
        - id: a
          type: numeric
          text: $\\one$ and $\\two$
          answer: x
          concepts: enrgy
        - {id: b, type: short, text: t}
    """)
    found = findings_of(write_bank, questions, "id: a\nconcepts: [energy]", {"z.yaml": "a: b: c"})
    assert sorted((f.id or "", f.rule) for f in found) == [
        ("", "yaml-syntax"),
        ("a", "math-unknown-command"),
        ("a", "math-unknown-command"),
        ("a", "not-a-number"),
        ("a", "unknown-concept"),
        ("b", "missing-key"),
    ]


def test_a_drafts_errors_are_warnings(write_bank):
    reading = read_bank(write_bank(NUMERIC + "  answer: x\n  draft: Yes"))
    assert ([f.severity for f in reading.findings], reading.bank.questions) == (["warning"], ())


def test_a_broken_question_causes_no_blueprint_errors(write_bank):
    files = {"exams/e.yaml": "points: 1\ninclude: q\nfrom: {tag: t}"}
    found = findings_of(write_bank, NUMERIC + "  answer: x\n  tags: t", files=files)
    assert [f.rule for f in found] == ["not-a-number"]
