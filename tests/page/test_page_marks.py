"""The page, in Chromium and Firefox, gives the marks that the model gives."""

import shutil
from fractions import Fraction
from random import Random

import pytest
from page_driver import in_both_browsers

from qbank import load_bank, load_exam, mark
from qbank.model import questions as q
from qbank.model.fields import ByHand, Order, Pick, Ticks, fields

pytestmark = in_both_browsers

QUESTIONS = {
    "multi": "options: [right: a, right: b, wrong: c, wrong: d]",
    "truefalse": "statements: [true: a, false: b, true: c, false: d]",
    "matching": "pairs: [{left: a, right: w}, {left: b, right: x}, {left: c, right: y}]",
    "ordering": "items: [a, b, c, d]",
    "cloze": "blanks: {a: {type: short, answer: x, points: 3, also: [{answer: y, credit: 50%}]},"
    " b: {type: numeric, answer: 2, points: 6},"
    " c: {type: choice, points: 3, options: [right: u, {wrong: v, credit: -50%}]}}",
}
RULES = ["partial", "all", "[100%, 50%]", "[100%, 100%, 60%, 30%, 10%]", "{wrong: -50%}"]


def question(name, kind, rule):
    text = "Fill [[a]], [[b]] and [[c]]." if kind == "cloze" else "Answer."
    own = f"scoring: {rule}, text: '{text}', {QUESTIONS[kind]}"
    return f"- {{id: {name}, type: {kind}, points: 12, shuffle: false, {own}}}\n"


@pytest.fixture
def sit(qbank, export_page, visit, tmp_path):
    """Draws an exam of all the bank's public questions, and opens it with its marks held."""

    def draw(root):
        public = [one for one in load_bank(root).questions if not one.secret]
        ids = ", ".join(one.id for one in public)
        points = sum(one.points for one in public)
        (root / "exams").mkdir(exist_ok=True)
        (root / "exams" / "whole.yaml").write_text(f"points: {points}\nfrom: {{id: [{ids}]}}\n")
        drawn = qbank("build-exam", "whole", "--bank", root, "--seed", 1, "--no-pdf", "-o", "e")
        assert drawn.code == 0, drawn.err
        manifest = tmp_path / "e" / "manifest.json"
        page = export_page(root, "--exam", manifest, "--hold-marks")
        return load_exam(manifest, load_bank(root)).papers[0], visit(page.as_uri())

    return draw


def respond(field, random, skill):
    """What a student does on the page, and the same as a marker would type it."""
    key, knows = field.key, random.random() < skill
    if isinstance(key, ByHand):
        return "My working", ""
    if not knows and random.random() < 0.3:
        return None, ""
    match key:
        case Pick(offers, right):
            step = [right if knows else random.randrange(len(offers))]
        case Ticks(offers):
            step = [
                at for at, o in enumerate(offers) if (o.credit > 0) == (random.random() < skill)
            ]
        case Order(offers, right):
            step = list(right) if knows else random.sample(right, len(right))
        case q.Numeric(answers):
            row = answers[0] if knows else random.choice(answers)
            beyond = 0 if knows else random.choice([0, Fraction(1, 10**30)])
            return (str(random.choice([row.low - beyond, row.high + beyond])),) * 2
        case q.Short(answers):
            texts = [*(answer.text for answer in answers), "no idea"]
            return (f" {texts[0] if knows else random.choice(texts)} ",) * 2
    return step, ", ".join(offers[at].label for at in step)


@pytest.mark.parametrize("skill", [1, 0.1, 0.5, 0.8])
@pytest.mark.parametrize("bank", ["every_type_root", "rules"])
def test_every_type_and_rule_earns_the_models_marks(
    bank, skill, request, write_bank, sit, tmp_path
):
    if bank == "rules":
        cases = [(k, r) for k in QUESTIONS for r in RULES if (k, r) != ("multi", RULES[-1])] * 3
        root = write_bank("".join(question(f"q{n}", *case) for n, case in enumerate(cases)))
    else:
        root = shutil.copytree(request.getfixturevalue(bank), tmp_path / "bank")
    paper, exam = sit(root)
    random, typed = Random(skill), {}
    plans = {item.question.id: [] for item in paper.items}
    for item in paper.items:
        for field in fields(item):
            step, typed[field.label] = respond(field, random, skill)
            plans[item.question.id].append(step)
    exam.answer(plans)
    exam.hand_in()

    marks = mark(paper, typed)
    for item in paper.items:
        expected = [marks[field.label] or 0 for field in fields(item)]
        assert exam.earned(item.question.id) == sum(expected), item.question.id
        if item.row_labels:
            assert exam.earned_by_row(item.question.id) == expected, item.question.id
    if skill == 1:
        by_hand = [f.points for i in paper.items for f in fields(i) if isinstance(f.key, ByHand)]
        assert Fraction(exam.page.get_attribute("#total", "data-exact")) == paper.points - sum(
            by_hand
        )
    assert [url for url in exam.requests if not url.startswith(("data:", "file:"))] == []


T, F = [0], [1]
WORKED_OUT = [
    ("truefalse", "partial", [T, F, F, None], [3, 3, 0, 0]),
    ("truefalse", "all", [T, F, T, F], [3, 3, 3, 3]),
    ("truefalse", "all", [T, F, T, None], [0, 0, 0, 0]),
    ("truefalse", "[100%, 50%]", [T, F, T, T], [2, 2, 2, 0]),
    ("truefalse", "[100%, 50%]", [T, F, None, T], [0, 0, 0, 0]),
    ("truefalse", "{wrong: -50%}", [T, F, F, None], [3, 3, -1.5, 0]),
    ("truefalse", "{wrong: -100%}", [T, T, F, None], [0, 0, 0, 0]),
    ("cloze", "partial", ["y", "2", F], [1.5, 6, -1.5]),
    ("cloze", "[100%, 50%]", ["y", "2", T], [0, 4, 2]),
    ("cloze", "{wrong: -25%}", ["y", "3", T], [1.5, -1.5, 3]),
    ("multi", "partial", [[0, 1, 2]], [6]),
    ("multi", "partial", [[0, 2, 3]], [0]),
    ("multi", "all", [[0]], [0]),
    ("multi", "[100%, 25%]", [[0]], [3]),
    ("multi", "[100%, 50%, 25%]", [None], [0]),
]


def test_marks_that_were_worked_out_beforehand(write_bank, sit):
    bank = "".join(question(f"q{n}", *case[:2]) for n, case in enumerate(WORKED_OUT))
    _, exam = sit(write_bank(bank))
    exam.answer({f"q{n}": case[2] for n, case in enumerate(WORKED_OUT)})
    exam.hand_in()
    for n, (kind, *_, marks) in enumerate(WORKED_OUT):
        assert exam.earned(f"q{n}") == sum(marks), n
        assert exam.earned_by_row(f"q{n}") == ([] if kind == "multi" else marks), n
    # The rule gave these rows nothing, but three of them were right.
    assert exam.card("q2").locator('.earned[data-verdict="right"]').count() == 3


@pytest.mark.parametrize("rule", ["all", "[100%, 50%]", "{wrong: -25%}"])
def test_the_rule_is_told_before_the_answer(rule, practise):
    told = {"all": "All or nothing", "[100%, 50%]": "6 points", "{wrong: -25%}": "25%"}[rule]
    kinds = [kind for kind in QUESTIONS if (kind, rule[0]) != ("multi", "{")]
    practice = practise("".join(question(kind, kind, rule) for kind in kinds))
    assert [kind for kind in kinds if told not in practice.card(kind).inner_text()] == []


def test_no_credit_is_promised_that_the_rule_overrules(practise):
    practice = practise(question("own", "cloze", "partial") + question("all", "cloze", "all"))
    for name in ("own", "all"):
        practice.press("Show answer", name)
    for promise in ("50% of the points", "can cost"):
        assert promise in practice.card("own").inner_text()
        assert promise not in practice.card("all").inner_text()


def test_a_box_is_as_wide_for_a_long_answer_as_for_a_short_one(practise):
    blanks = {"a": "x", "b": "x" * 60, "c": 1, "d": 10**11}
    written = (
        f"{k}: {{type: {'short' if k < 'c' else 'numeric'}, answer: {v}}}"
        for k, v in blanks.items()
    )
    text = "[[a]], [[b]], [[c]], [[d]]"
    practice = practise(
        f"- {{id: c, type: cloze, text: '{text}', blanks: {{{', '.join(written)}}}}}"
    )
    a, b, c, d = (box.bounding_box()["width"] for box in practice.card("c").locator("input").all())
    assert (a, c) == (b, d)


def test_thirds_add_up(practise):
    practice = practise(
        "".join(
            f"- {{id: t{n}, type: short, points: 1/3, text: Say x, answer: x}}\n" for n in "123"
        )
    )
    practice.type("t1", "x")
    assert practice.text("#total") == "Points: ≈0.33 of ≈0.33"
    practice.type("t2", "X")
    practice.type("t3", "x")
    assert practice.text("#total") == "Points: 1 of 1"
    assert practice.text("#share") == "100%"


def test_range_ends_are_exact(practise):
    question = "- {{id: n{}, type: numeric, text: Guess, answer: 0.7, tolerance: 0.1}}\n"
    practice = practise("".join(map(question.format, range(4))))
    # In floating point 0.7 + 0.1 is below 0.8, and the last two equal the ends.
    typed = {"0,8": 1, "3/5": 1, "0.80000000000000000001": 0, "0.59999999999999999999": 0}
    for at, (text, points) in enumerate(typed.items()):
        practice.type(f"n{at}", text)
        assert practice.earned(f"n{at}") == points, text


def test_a_doubtful_number_is_sent_back(practise):
    practice = practise("- {id: n, type: numeric, text: Guess, answer: 1000}")
    practice.type("n", "1,000")
    assert "Write 1000 or 1." in practice.text(".card .message")
    for typed, advice in (("1/1,000", "Write 1/1000 or 1/1."), ("75%", "Write 75 or 0.75.")):
        practice.type("n", typed)
        assert advice in practice.text(".card .message")
    practice.type("n", "many")
    assert "“many” can’t be read" in practice.text(".card .message")
    assert not practice.is_closed("n")
    practice.type("n", "10^3")
    assert practice.earned("n") == 1


def test_look_alikes_earn_the_mark_in_both_directions(practise):
    cases = [("don't", "don’t"), ("l’eau", "L'eau"), ("µm", "μm"), ("μg", "µg"), ("-x", "−x")]
    line = '- {{id: q{}, type: short, text: Say it., answer: "{}"}}\n'
    strict = "- {id: strict, type: short, text: Which, answer: Co, match_case: true}"
    practice = practise("".join(line.format(n, case[0]) for n, case in enumerate(cases)) + strict)
    for n, (_, typed) in enumerate(cases):
        practice.type(f"q{n}", typed)
        assert practice.earned(f"q{n}") == 1, typed
    practice.type("strict", "CO")
    assert practice.earned("strict") == 0
