"""The Python API: its guards hold without the command line."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import qbank

MANUAL = (Path(__file__).parent.parent / "docs" / "python.md").read_text(encoding="utf-8")
QUESTIONS = """
- {id: plain, type: short, text: Name the unit of force., answer: newton}
- {id: hidden, type: short, text: Name the unit of power., answer: watt, secret: true}
- {id: unfinished, type: short, text: Name the unit of work., answer: joule, draft: true}
- id: odd
  type: choice
  text: Which is a vector?
  tags: odd
  options: [right: velocity, {wrong: speed, credit: 35%}]
"""


@pytest.fixture
def bank(write_bank):
    return qbank.load_bank(str(write_bank(QUESTIONS)))


def test_the_manuals_example_runs(tmp_path, monkeypatch, example_root):
    shutil.copytree(example_root, tmp_path / "bank")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], names)
    assert names["page"].startswith(b"<!DOCTYPE html>")
    assert len(names["exam"].papers) == 3
    assert set(names["marks"].values()) == {0, None}


def test_the_manual_lists_every_name_and_target():
    assert [name for name in dir(qbank) if name[0] != "_" and name not in MANUAL] == []
    for name, target in qbank.TARGETS.items():
        shared = "Yes" if target.for_students else "No"
        assert f"| `{name}` | `NAME-{target.suffix}` | {shared} | {target.instances} |" in MANUAL


def test_importing_qbank_loads_nothing_else():
    code = "import sys, qbank; print([name for name in sys.modules if 'qbank' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['qbank']\n"


def test_an_errors_text_is_its_findings(write_bank):
    root = write_bank("- {id: a, type: shrot, text: T}")
    with pytest.raises(qbank.QbankError, match=r"questions.yaml:1:17: .*shrot\n.*mean short\?"):
        qbank.load_bank(root)
    assert [(found.rule, found.span.line) for found in qbank.lint(root)] == [("unknown-value", 1)]


@pytest.mark.parametrize("target", qbank.TARGETS)
def test_no_caller_gets_a_secret_question_or_a_draft_by_default(bank, target):
    assert "1 question" in qbank.export(bank, target, not_tag="odd").summary
    for name, cause in (("hidden", "secret"), ("unfinished", "no question")):
        with pytest.raises(qbank.QbankError, match=cause):
            qbank.export(bank, target, id=name)
    if qbank.TARGETS[target].for_students:
        with pytest.raises(qbank.QbankError, match="no --secret"):
            qbank.export(bank, target, secret=True)
    else:
        assert "1 question" in qbank.export(bank, target, id="hidden", secret=True).summary


@pytest.mark.parametrize("target", qbank.TARGETS)
def test_an_export_replaces_only_its_own_file(bank, target, tmp_path):
    path = tmp_path / "grades.csv"
    path.write_text("student,points\n007,12\n")
    with pytest.raises(qbank.QbankError, match="--force"):
        qbank.export(bank, target, id="plain", output=path)
    assert path.read_text() == "student,points\n007,12\n"
    qbank.export(bank, target, id="plain", output=path, force=True)
    assert qbank.export(bank, target, id="plain", output=path).content == path.read_bytes()


def test_a_question_marked_differently_is_refused_skipped_or_approximated(bank):
    with pytest.raises(qbank.QbankError, match=r"(?s)odd: .*35%.*--unfit skip"):
        qbank.export(bank, "moodle")
    skipped, nearest = (qbank.export(bank, "moodle", unfit=way) for way in ("skip", "nearest"))
    assert b"newton" in skipped.content and b"velocity" not in skipped.content
    assert b'fraction="33.33333"' in nearest.content
    for made in (skipped, nearest):
        assert [(loss.id, "35%" in loss.message) for loss in made.losses] == [("odd", True)]


def test_a_misspelt_option_is_not_passed_over(bank):
    with pytest.raises(qbank.QbankError, match="did you mean not_tag"):
        qbank.export(bank, "html", not_tags="odd")
