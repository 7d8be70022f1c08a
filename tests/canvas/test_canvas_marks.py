"""Canvas gives the marks of `qbank.mark`, or the export says that it does not."""

import unicodedata
from dataclasses import replace
from decimal import Decimal

import pytest
from canvas_rules import from_zip, in_both_readings
from trials import BANKS, earned, job_of, rule_bank, trials, unzipped

import qbank
from qbank.model import questions as q
from qbank.model.fields import ByHand, Order
from qbank.model.paper import numbered
from qbank.write.canvas.differences import differences, obstacles
from qbank.write.canvas.export import export


def as_given(key, value):
    """One value for each of Canvas's responses."""
    if isinstance(key, Order):
        places = [[at] for at in value or ()]
        return places + [None] * (len(key.offers) - len(places))
    return [value and value[0]] if isinstance(key, q.Numeric) else [value]


def is_beyond_canvas(key, value):
    """The limits that the manual states for every question."""
    if value and isinstance(key, q.Numeric):
        return Decimal(value[0]).as_tuple().exponent < -4
    if not isinstance(value, str):
        return False
    has_many_spellings = "\xa0" in value and sum(map(value.count, "\xa0−’")) > 2
    return has_many_spellings or not unicodedata.is_normalized("NFC", value)


def wrong_marks(whole, imported, words):
    """The responses to one copy of a question that Canvas would mark differently."""
    left, wrong = iter(imported), []
    assert sum(one.points for one in imported) == pytest.approx(whole.question.points)
    for part in (part for part in whole.walk() if not part.parts):
        fields, pieces = qbank.fields(part), [next(left)]
        if len(fields) > max(1, len(pieces[0].rows)):
            pieces += [next(left) for _ in fields[1:]]
        if isinstance(fields[0].key, ByHand):
            assert pieces[0].kind == "essay"
            continue
        for row in trials(fields):
            pairs = [(field.key, value) for field, value in zip(fields, row, strict=True)]
            given = [as_given(*pair) for pair in pairs]
            if len(pieces) == 1:
                given = [[value for own in given for value in own]]
            mark = sum(piece.mark(own) for piece, own in zip(pieces, given, strict=True))
            is_other = abs(mark - earned(whole, words, fields, row)) > 1e-7
            if is_other and not any(is_beyond_canvas(*pair) for pair in pairs):
                wrong.append((row, mark))
    return wrong


def check_marks(bank, read, folder):
    """Returns the ids of the questions that are refused."""
    job = job_of(bank)
    job = replace(
        job,
        copies={
            one: own
            for one, own in job.copies.items()
            if not any(any(obstacles(c, job)) for c in own)
        },
    )
    imported = {}
    for one in read(unzipped(export(job).content), folder):
        imported.setdefault(one.title.split()[0], []).append(one)
    refused = {one.id for one, copies in job.copies.items() if differences(copies, job)}
    for question, copies in job.copies.items():
        wrong = []
        for number, copy in enumerate(copies, 1):
            version = f" v{number:02}" if copy.randomizer else ""
            if own := [one for one in imported[copy.id] if version in one.title]:
                wrong += wrong_marks(numbered(copy), own, bank.settings.words)
        assert bool(wrong) == (question.id in refused), (question.id, wrong[:3])
    return refused


@in_both_readings
@pytest.mark.parametrize("root", BANKS, ids=lambda root: root.name)
def test_whole_banks(read, root, tmp_path):
    check_marks(qbank.load_bank(root), read, tmp_path)


@in_both_readings
def test_every_scoring_rule_is_kept_or_refused(read, make_bank, tmp_path):
    bank = make_bank(rule_bank())
    assert 30 < len(check_marks(bank, read, tmp_path)) < len(bank.questions) - 30


def test_the_nearest_marking_never_takes_a_partly_right_answer_as_right(make_bank, tmp_path):
    bank = make_bank("""
        - {id: a, type: choice, text: A, shuffle: false,
           options: [{right: r}, {wrong: h, credit: 90%}]}
        - {id: b, type: numeric, text: B, answer: 1, also: [{answer: 2, credit: 90%}, {answer: 3}]}
        - {id: c, type: short, text: C, answer: tin, also: [{answer: zinc, credit: 90%}]}
        - {id: d, type: numeric, text: D, answer: 5, units: {km: 1, m: 0.001}}
    """)
    with pytest.raises(qbank.QbankError, match="canvas would mark 4 questions differently"):
        qbank.export(bank, "canvas")
    a, b, c, d = from_zip(unzipped(qbank.export(bank, "canvas", unfit="nearest").content), tmp_path)
    assert [a.mark([[at]]) for at in (0, 1)] == [1, 0]
    assert [b.mark([typed]) for typed in "123"] == [1, 0, 0]
    assert [c.mark([typed]) for typed in ("Tin", "zinc")] == [1, 0]
    assert d.mark(["5"]) == 1 and "km" in d.text and "Give the unit" not in d.text


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("answer: 1.6e-19, text: A", "4 decimals"),
        ("answer: 0.12345, tolerance: 0, text: A", "4 decimals"),
        ("answer: 1/3, tolerance: 0, text: A", "fraction"),
        ("answer: 1e300, tolerance: 1%, text: A", "power of ten"),
        (f"answer: 1, text: {'wörd ' * 3000}", "bytes"),
    ],
    ids=range(5),
)
def test_what_has_nothing_near_can_only_be_left_out(make_bank, keys, cause):
    bank = make_bank(
        f"- {{id: a, type: numeric, {keys}}}\n- {{id: b, type: open, text: B, points: 1}}"
    )
    for unfit in ("refuse", "nearest"):
        with pytest.raises(qbank.QbankError, match=cause):
            qbank.export(bank, "canvas", unfit=unfit)
    assert "1 question" in qbank.export(bank, "canvas", unfit="skip").summary
