"""Scoring rules, splitting and typed answers in Moodle, against marks worked out on paper."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest
from lms_support import Page, in_both_moodles, needs_moodle, sit_in_moodle
from moodle_responses import check_marks

import qbank
from qbank.write.moodle.differences import lint_findings

STATEMENTS = "type: truefalse, statements: [true: a, true: b, true: c]"
ORDERING = "type: ordering, items: [a, b, c, d]"
ONE_RIGHT = "type: multi, options: [right: a, wrong: b, wrong: c, wrong: d]"
TWO_RIGHT = "type: multi, options: [right: a, right: b, wrong: c, wrong: d]"
BLANK = "{type: choice, options: [right: a, {wrong: b, credit: 50%}, {wrong: c, credit: -50%}]}"
RULES = ("All or nothing", "mistake", "never goes below")


@pytest.fixture
def bank_of(make_bank):
    def make(question, text="x"):
        return make_bank(f"- {{id: q, text: '{text}', shuffle: false, {question}}}")

    return make


def sat(sit, bank, folder, attempts, **options):
    qbank.export(bank, "moodle", output=folder / "q.xml", **options)
    return sit(folder / "q.xml", attempts)


@in_both_moodles
@pytest.mark.parametrize(
    ("question", "marks", "told"),
    [
        (f"{ORDERING}, scoring: all", {(0, 1, 2, 3): 6, (1, 0, 2, 3): 0}, "All or nothing"),
        (f"{ORDERING}, scoring: [100%, 50%]", {(0, 1, 2, 3): 6, (1, 0, 2, 3): 0}, "1 mistake"),
        (f"{ONE_RIGHT}, scoring: all", {(0,): 6, (0, 1): 0, (2,): 0}, "All or nothing"),
        (f"{ONE_RIGHT}, scoring: [100%, 50%]", {(0,): 6, (0, 1): 3, (0, 1, 2): 0}, "1 mistake"),
        ("type: truefalse, statements: [true: a], scoring: {wrong: -100%}", {0: 6, 1: 0}, "never"),
        ("type: truefalse, statements: [true: a], scoring: all", {0: 6, 1: 0}, "All or nothing"),
        (f"type: cloze, blanks: {{b: {BLANK}}}, scoring: all", {0: 6, 1: 0, 2: 0}, "All or"),
        (f"type: cloze, blanks: {{b: {BLANK}}}, scoring: {{wrong: -1%}}", {1: 3, 2: 0}, "never"),
    ],
)
def test_a_rule_that_moodle_can_follow_is_kept(question, marks, told, sit, bank_of, tmp_path):
    question = question.replace("{type: choice,", "{type: choice, shuffle: false,")
    bank = bank_of(f"points: 6, {question}", "[[b]]" if "cloze" in question else "x")
    (row,) = sat(sit, bank, tmp_path, {"q": [[response] for response in marks]})
    assert row["marks"] == pytest.approx(list(marks.values()))
    assert told in row["html"]
    check_marks(bank, bank.questions, sit, tmp_path)


def test_two_rows_marked_by_mistakes_in_equal_steps_fit(bank_of):
    bank = bank_of("type: truefalse, statements: [true: a, true: b], scoring: [100%, 50%]")
    assert b"1 mistake: 1 point" in qbank.export(bank, "moodle").content


@in_both_moodles
@pytest.mark.parametrize(
    ("question", "difference", "response", "mark", "told"),
    [
        (f"{STATEMENTS}, scoring: all", "1 wrong answer, .* 0 points .* 4 p", [0, 0, 1], 4, None),
        (f"{STATEMENTS}, scoring: {{wrong: -100%}}", "2 points and Moodle 4", [1, 1, 0], 2, None),
        (f"{TWO_RIGHT}, scoring: all", "1 right and 0 wrong", [[0, 1, 2]], 0, None),
        (f"{ORDERING}, scoring: [100%, 90%, 10%]", "2 items", [[1, 0, 2, 3]], 0, "All or nothing"),
        (f"{ORDERING}, scoring: [100%, 90%, 60%]", "3 items", [[1, 0, 2, 3]], 3, None),
        (
            "type: matching, pairs: [{left: a, right: b}, {left: c, right: d}], scoring: all",
            "0 points and Moodle 3",
            ["b", "b"],
            3,
            None,
        ),
    ],
)
def test_another_rule_is_refused_or_replaced_by_the_nearest(
    question, difference, response, mark, told, sit, bank_of, tmp_path
):
    bank = bank_of(f"points: 6, {question}")
    with pytest.raises(qbank.QbankError, match=difference):
        qbank.export(bank, "moodle")
    (row,) = sat(sit, bank, tmp_path, {"q": [response]}, unfit="nearest")
    assert row["marks"] == [pytest.approx(mark)]
    assert next((rule for rule in RULES if rule in row["html"]), None) == told


@in_both_moodles
def test_the_nearest_credit_is_the_one_that_students_are_told(sit, bank_of, tmp_path):
    bank = bank_of("type: choice, options: [right: a, {wrong: b, credit: -48%}]")
    (row,) = sat(sit, bank, tmp_path, {"q": [[1]]}, unfit="nearest")
    assert row["marks"] == [-0.5] and "up to 0.5 points" in row["html"]


@in_both_moodles
def test_the_nearest_ticks_reach_the_full_mark(sit, bank_of, tmp_path):
    options = ", ".join(f"right: {number}" for number in range(19))
    bank = bank_of(f"type: multi, points: 0.5, options: [{options}]")
    with pytest.raises(qbank.QbankError, match="whole points"):
        qbank.export(bank, "moodle")
    (row,) = sat(sit, bank, tmp_path, {"q": [[list(range(19))]]}, unfit="nearest")
    assert row["marks"] == [0.5]


def test_what_has_no_nearest_marking_can_only_be_skipped(make_bank):
    bank = make_bank(
        "- {id: h, type: numeric, text: x, answer: 6.626e-34, tolerance: 1%}\n"
        "- {id: kept, type: short, text: y, answer: z}"
    )
    with pytest.raises(qbank.QbankError, match="1e-28"):
        qbank.export(bank, "moodle", unfit="nearest")
    assert qbank.export(bank, "moodle", unfit="skip").summary.startswith("1 question")


@in_both_moodles
def test_blanks_without_whole_points_become_questions(sit, bank_of, tmp_path):
    blanks = (
        "a: {type: short, answer: ox, points: 0.5}, b: {type: numeric, answer: 3, points: 0.75}"
    )
    bank = bank_of(f"type: cloze, solution: Why., blanks: {{{blanks}}}", "One [[a]], two [[b]].")
    rows = sat(sit, bank, tmp_path, {"q:1": [["ox"], ["x"]], "q:2": [["3"]]})
    assert [(row["mark"], row["marks"]) for row in rows] == [
        (0, []),
        (0.5, [0.5, 0]),
        (0.75, [0.75]),
    ]
    assert rows == sorted(rows, key=lambda row: row["name"])
    assert "One (1)\xa0________, two (2)\xa0________." in Page(rows[0]["html"]).text
    assert ["Why." in row["html"] for row in rows] == [False, False, True]


@in_both_moodles
def test_a_lone_blank_stays_one_question(sit, bank_of, tmp_path):
    bank = bank_of("type: cloze, points: 0.5, blanks: {a: {type: short, answer: ox}}", "An [[a]].")
    (row,) = sat(sit, bank, tmp_path, {"q": [["ox"]]})
    assert row["marks"] == [0.5] and "An (1)" in Page(row["html"]).text


@in_both_moodles
@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("don't", ["don’t", "DON´T"], ["dont", "don-t"]),
        ("l’eau d’été", ["l'eau d'été", "l’eau d'été"], ["leau d'été"]),
        ("µm", ["μm"], ["um"]),
        ("-x + y", ["−x\xa0+ y"], ["x + y"]),
        ('"a" isn\'t "b-c"', ["“a” isn't “b-c”", '"a" isn’t "b-c"'], ["a isn't b-c"]),
    ],
)
def test_look_alike_characters_earn_the_mark(answer, right, wrong, sit, make_bank, tmp_path):
    quoted = "'" + answer.replace("'", "''") + "'"
    bank = make_bank(
        f"- {{id: s, type: short, text: x, answer: {quoted}}}\n"
        f"- {{id: c, type: cloze, text: '[[a]]', blanks: {{a: {{type: short, answer: {quoted}}}}}}}"
    )
    typed = [[text] for text in right + wrong]
    for row in sat(sit, bank, tmp_path, {"s": typed, "c": typed}):
        assert row["marks"] == [1] * len(right) + [0] * len(wrong)


BOXES = (
    "type: cloze, blanks: {a: {type: short, answer: ox}, b: {type: short, answer: hippopotamus},"
    " c: {type: numeric, answer: 3}, d: {type: numeric, answer: 1234567.891}}",
    "[[a]] [[b]] [[c]] [[d]]",
)


def test_the_longest_answer_of_each_box_is_the_same(bank_of):
    gaps = re.findall(
        r"\{1:[A-Z]+:(.*?)}", qbank.export(bank_of(*BOXES), "moodle").content.decode()
    )
    longest = [max(map(len, re.findall("(?:=|%0%)([^:~]*)", gap))) for gap in gaps]
    assert longest == [30, 30, 21, 21]


@needs_moodle
def test_moodle_sizes_the_boxes_alike(bank_of, tmp_path):
    (row,) = sat(sit_in_moodle, bank_of(*BOXES), tmp_path, {})
    sizes = list(map(int, re.findall(r'<input type="text"[^>]* size="([0-9]+)"', row["html"])))
    assert len(sizes) == 4 and min(sizes[:2]) >= 30 and min(sizes[2:]) >= 21


@pytest.mark.parametrize("question", [("type: numeric, answer: 3", "x"), BOXES])
def test_students_are_told_once_how_to_type_a_number(question, bank_of):
    bank = bank_of(*question)
    told = bank.settings.words["type_decimal"]
    assert qbank.export(bank, "moodle").content.decode().count(told) == 1 and "12.5" in told


def only_question(bank):
    return ElementTree.fromstring(qbank.export(bank, "moodle").content)[1]


def test_a_second_try_at_true_or_false_earns_nothing(bank_of):
    assert (
        only_question(bank_of("type: truefalse, statements: [true: a]")).findtext("penalty") == "1"
    )


@pytest.mark.parametrize(
    ("items", "lettered"),
    [("f(n), $x^2$, 'It''s \"so\"'", False), ("a < b, c, d", True), ("'**a**', b, c", True)],
)
def test_the_items_of_an_ordering_hold_no_html(items, lettered, bank_of):
    """Moodle 4.5 escapes them in its review, after it has taken out `<nolink>`."""
    node = only_question(bank_of(f"type: ordering, items: [{items}]"))
    texts = [re.sub("</?nolink>", "", text.text) for text in node.findall("answer/text")]
    assert not re.search("[<>&]", "".join(texts))
    assert (sorted(texts) == ["A", "B", "C"]) == lettered and texts != ["A", "B", "C"]


@needs_moodle
def test_moodle_adds_no_html_to_the_items(bank_of, tmp_path):
    bank = bank_of("type: ordering, items: [f(n), 'b :-)', c]")
    (row,) = sat(sit_in_moodle, bank, tmp_path, {"q": [[[1, 0, 2]]]})
    review = row["html"].rpartition('<ol class="correctorder')[2].partition("</ol>")[0]
    assert re.findall(r"<li[^>]*>\s*(.*?)\s*</li>", review, re.DOTALL) == ["f(n)", "b :-)", "c"]


def test_options_that_a_text_names_keep_their_letters(make_bank):
    choice = "type: choice, options: [{id: r, right: a}, wrong: b, wrong: c], solution: '[[@r]].'"
    bank = make_bank(
        f"- {{id: plain, text: x, {choice}}}\n"
        "- {id: gap, type: parts, vars: {n: pick(1)}, text: <<n>>,"
        f" parts: [{{text: x, {choice}}}]}}"
    )
    plain, gap = ElementTree.fromstring(qbank.export(bank, "moodle").content)[1:4:2]
    assert plain.findtext("shuffleanswers") == gap.findtext("shuffleanswers") == "0"
    named = Page(plain.findtext("generalfeedback/text")).text[0]
    assert plain.findall("answer")["ABC".index(named)].get("fraction") == "100"
    assert [text.text for text in gap.findall("selectoption/text")] == ["A", "B", "C"]


@in_both_moodles
def test_every_rule_on_every_type_is_refused_or_marks_the_same(sit, make_bank, tmp_path):
    rules = ["all", "[100%, 100%]", "[100%, 50%]", "[100%, 75%, 50%, 25%]", "{wrong: -50%}"]
    typed = "{type: short, answer: a, also: [{answer: b, credit: 50%}]}"
    bodies = [
        *(f"text: x, {body}" for body in (STATEMENTS, ORDERING, ONE_RIGHT, TWO_RIGHT)),
        "type: truefalse, statements: [true: a]",
        "type: truefalse, statements: [true: a, false: b]",
        "type: truefalse, statements: [true: a, {false: b, points: 2}]",
        "text: x, type: matching, pairs: [{left: a, right: b}, {left: c, right: d}]",
        f"text: '[[a]]', type: cloze, points: 0.5, blanks: {{a: {typed}}}",
        f"text: '[[a]] [[b]]', type: cloze, blanks: {{a: {typed}, b: {BLANK}}}",
        f"text: '[[a]] [[b]]', type: cloze, points: 1, blanks: {{a: {typed}, b: {BLANK}}}",
    ]
    cases = [(b, r) for b, r in product(bodies, rules) if not ("multi" in b and "wrong" in r)]
    bank = make_bank(
        "\n".join(f"- {{id: q{n}, {b}, scoring: {r}}}" for n, (b, r) in enumerate(cases))
    )
    kept = [one for one in bank.questions if not any(lint_findings(one, bank.settings))]
    assert 10 < len(kept) < len(cases)
    check_marks(bank, kept, sit, tmp_path)
