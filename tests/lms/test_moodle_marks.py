"""Every response earns in Moodle what `qbank.mark` gives it."""

from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest
from lms_support import COURSE, Page, in_both_moodles
from moodle_responses import check_marks

import qbank
from qbank.model import questions as q
from qbank.read.bank import load_bank
from qbank.write.moodle.differences import lint_findings


@in_both_moodles
@pytest.mark.parametrize("form", ["xml", "filters", "blueprint", "exam"])
@pytest.mark.parametrize("name", ["course", "every_type_root", "example_root"])
def test_marks_equal_the_models(name, form, sit, request, tmp_path):
    bank = load_bank(COURSE if name == "course" else request.getfixturevalue(name))
    results = check_marks(bank, bank.questions, sit, tmp_path, form)
    assert {key.split(":")[0] for key in results} == set(bank.by_id)


@in_both_moodles
def test_the_option_that_earns_the_mark_is_the_one_written_as_right(sit, tmp_path):
    bank = load_bank(COURSE)
    path = tmp_path / "questions.xml"
    qbank.export(bank, "moodle", id="meniscus", output=path)
    texts = [Page(t.text).text for t in ElementTree.parse(path).findall("question/answer/text")]
    (result,) = sit(path, {"meniscus": [[at] for at in range(4)]})
    assert dict(zip(texts, result["marks"], strict=True)) == pytest.approx(
        {
            "At the bottom of the curve": 4 / 3,
            "At the top of the curve": -1 / 3,
            "Halfway up the curve": 2 / 3,
            "Anywhere": 0,
        }
    )


@in_both_moodles
def test_a_range_of_any_size_is_kept_or_refused(sit, make_bank, tmp_path):
    random = Random(1)
    lines = []
    for number in range(120):
        power, digits = random.randint(-34, 30), random.randint(1, 15)
        centre = random.randrange(10 ** (digits - 1), 10**digits) * random.choice([1, -1])
        low, high = centre - random.choice([0, 1, 7]), centre + random.choice([0, 1, 30])
        scale = f"e{power - digits}"
        answer = f"type: numeric, answer: {centre}{scale}, accept: [{low}{scale}, {high}{scale}]"
        if number % 2:
            answer = f"type: cloze, blanks: {{x: {{{answer}}}}}"
        lines.append(f"- {{id: q{number}, text: 'Give {'[[x]]' * (number % 2)}', {answer}}}")
    bank = make_bank("\n".join(lines))
    kept = [one for one in bank.questions if not any(lint_findings(one, bank.settings))]
    assert 60 < len(kept) < 120
    check_marks(bank, kept, sit, tmp_path)

    for question in set(bank.questions) - set(kept):
        (answer,) = next(p.body for p in question.walk() if isinstance(p.body, q.Numeric)).answers
        width, size = answer.high - answer.low, abs(answer.value)
        assert width < max(Fraction(1, 10**27), size / 10**9)
