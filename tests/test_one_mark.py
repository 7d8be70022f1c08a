"""A mark is defined once: change the rule there, and every target follows it or refuses."""

import csv
import io
import zipfile
from fractions import Fraction

import pytest

import qbank
from qbank.model.scoring import ALL_OR_NOTHING
from qbank.read import questions

QUESTIONS = """
- id: laws
  type: matching
  points: 3
  shuffle: false
  text: Match each quantity with its unit.
  pairs: [{left: Force, right: newton}, {left: Power, right: watt}, {left: Work, right: joule}]
"""
NEVER_MARKED = ("anki",)


@pytest.fixture
def banks(write_bank, monkeypatch):
    """The same files, before and after the one place that picks a question's rule has changed."""
    root = write_bank(QUESTIONS)
    before = qbank.load_bank(root)
    monkeypatch.setattr(questions, "scoring_of", lambda *_: ALL_OR_NOTHING)
    return before, qbank.load_bank(root)


def unpacked(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize("target", ["moodle", "moodle-quiz", "canvas"])
def test_a_target_that_cannot_follow_the_rule_refuses(banks, target):
    before, after = banks
    assert qbank.export(before, target).content
    with pytest.raises(qbank.QbankError, match=r"(?s)laws.*--unfit"):
        qbank.export(after, target)


@pytest.mark.parametrize("target", ["html", "qti", "docx"])
def test_a_target_that_can_follow_the_rule_states_it(banks, target):
    """Each one's own tests mark responses under every rule."""
    told = [b"All or nothing" in unpacked(qbank.export(bank, target).content) for bank in banks]
    assert told == [False, True]


def test_no_target_is_left_out_of_this():
    covered = {"moodle", "moodle-quiz", "canvas", "html", "qti", "docx", "pdf", *NEVER_MARKED}
    assert set(qbank.TARGETS) == covered


def test_the_paper_the_manifest_and_the_marks_follow_the_rule(banks, tmp_path):
    earned, told, recorded = [], [], []
    for number, bank in enumerate(banks):
        folder = tmp_path / f"exam-{number}"
        paper = qbank.build_exam(bank, points=3, seed=1, pdf=False, output=folder).papers[0]
        with (folder / "answer-key.csv").open(encoding="utf-8-sig", newline="") as file:
            two_of_three = {row["label"]: row["answer"] for row in list(csv.DictReader(file))[:2]}
        earned.append(sum(qbank.mark(paper, two_of_three).values()))
        told.append("All or nothing" in (folder / "exam-01.tex").read_text(encoding="utf-8"))
        recorded.append('"scoring"' in (folder / "manifest.json").read_text(encoding="utf-8"))
    assert earned == [Fraction(2), Fraction(0)]
    assert told == recorded == [False, True]
