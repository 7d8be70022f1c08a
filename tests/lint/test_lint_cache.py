"""Whatever has happened to a bank or to the cache, lint finds what it would find without it."""

import json
import os
import random
import re
import shutil
import stat
from pathlib import Path
from textwrap import dedent

import pytest

from qbank import cache
from qbank.linter.cached import lint_changes
from qbank.linter.catalogue import RULES
from qbank.linter.run import lint_bank
from qbank.read import bank as reading

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0 9 9"/></svg>'
DID_BADLY = next(rule for rule in RULES if rule.name == "did-badly")
RESULTS = DID_BADLY.files["results/final-1.json"]
CELL = "Which organelle {} most of the ATP in an animal cell?"
QUESTIONS = [
    dedent(DID_BADLY.example),
    f"- {{id: atp, type: short, topic: Cells, text: '{CELL.format('makes')}', answer: mito}}",
    f"- {{id: site, type: short, topic: Cell, text: '{CELL.format('forms')}', answer: mito}}",
    f"- {{id: apart, type: short, text: '{CELL.format('gives')}', answer: mito, conflicts: ATP}}",
    f"- {{id: calm, type: short, text: '{CELL.format('has')}', answer: mito,"
    " ignore: near-duplicate}",
    "- {id: Atp, type: open, text: Why?, solution: So., draft: true, tags: late}",
    "- {id: hidden, type: open, text: Why?, solution: So., secret: true, points: 5, minutes: 2.5}",
    "- {id: seen, type: open, text: 'Explain. ![](line.svg)', solution: So., concepts: slopes}",
    r"- {id: macro, type: open, text: 'Explain $\R$.', solution: So., concepts: slope}",
    "- {id: hard, type: numeric, text: Add 2 and 3., answer: 5, difficulty: hard, lectures: L1}",
]
EXAMPLES = [dedent(text) for rule in RULES for text in (rule.example, rule.fixed) if not rule.files]
MACROS = "id: test\nmacros: {R: '\\mathbb{R}'}\n"
CONTENTS = {
    "qbank.yaml": [MACROS, MACROS, "id: test", MACROS + "lint: {ignore: [similar-names, no]}", "["],
    "line.svg": [PICTURE, PICTURE, PICTURE[:30], "no picture", None],
    "results/final-1.json": [RESULTS, RESULTS.replace('"key"', "null"), "{", None],
    "exams/final.yaml": [
        "points: 2\ninstructions: Use \\textbf{ink}.",
        "points: 7\nfrom: {type: [short, open]}",
        "points: 2\nrules: [{where: {difficulty: hard, lecture: L1}, count: 1}]",
        "points: 5\nsecret: true\nfrom: {id: hidden}\nrules: [minutes: {max: 2}]",
        "points: 1\nrules: [facility: {min: 50%}]",
        "points: 1\nfrom: {tag: late}",
        "include: [atp, apart]",
        None,
    ],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("QBANK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "lint"


@pytest.fixture
def files_read(monkeypatch):
    names = []
    original = reading._read_questions

    def read(path, *rest):
        names.append(path.name)
        return original(path, *rest)

    monkeypatch.setattr(reading, "_read_questions", read)
    return names


def shown(findings):
    return [(str(f), f.stops, f.span.text, f.span.line_text) for f in findings]


def assert_same_as_fresh(root):
    report, fresh = lint_changes(root), lint_bank(root)
    assert shown(report.findings) == shown(fresh.findings)
    assert report.questions == len(fresh.bank.questions)


def edit(root, rng):
    if rng.random() < 0.5:
        name = rng.choice(list(CONTENTS))
        content = rng.choice(CONTENTS[name])
    else:
        at = rng.randrange(len(QUESTIONS))
        name, own = f"{at}.yaml", QUESTIONS[at]
        others = [f"{own}\n{rng.choice(QUESTIONS)}", rng.choice(EXAMPLES), own + "\n- {", None]
        content = rng.choice([own, own, own, f"\n\n{own}", f"\n{own}", *others])
    path = root / name
    path.parent.mkdir(exist_ok=True)
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.write_text(content, "utf-8")


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_give_the_findings_of_a_fresh_run(write_bank, seed):
    files = {name: contents[0] for name, contents in CONTENTS.items()}
    files |= {f"{at}.yaml": text for at, text in enumerate(QUESTIONS)}
    root, rng = write_bank("", files=files), random.Random(seed)
    for _ in range(10):
        assert_same_as_fresh(root)
        edit(root, rng)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_every_rule_sees_questions_that_are_spread_over_files(write_bank, rule):
    """A rule that compares questions, and has not said `across_files`, fails here."""
    questions = re.split(r"(?m)^(?=- )", dedent(rule.example))
    root = write_bank(rule.example, files=rule.files)
    for _ in range(2):
        assert_same_as_fresh(root)
    (root / "questions.yaml").unlink()
    for at, question in enumerate(questions):
        (root / f"{at:02}.yaml").write_text(question, "utf-8")
        assert_same_as_fresh(root)


def test_only_the_changed_file_is_read(every_type_root, tmp_path, files_read):
    root = Path(shutil.copytree(every_type_root, tmp_path / "bank"))
    first = lint_changes(root)
    (root / "new.yaml").write_text(QUESTIONS[1], "utf-8")
    files_read.clear()
    assert lint_changes(root).questions == first.questions + 1
    assert files_read == ["new.yaml"]
    assert_same_as_fresh(root)


@pytest.mark.parametrize(
    "change",
    [
        ("points: 2", "points: 3"),
        ("minutes: 5", "minutes: 6"),
        ("tags: a", "tags: b"),
        ("secret: false", "secret: true"),
        ("secret: false", "draft: true"),
        ("secret: false", "conflicts: atp"),
    ],
)
def test_a_blueprint_that_was_met_is_checked_again_when_a_label_changes(write_bank, change):
    asked = "- {id: b, type: open, text: Why?, solution: So., points: 2, minutes: 5, tags: a, "
    asked += "secret: false}"
    files = {
        "more.yaml": QUESTIONS[1].replace("mito", "mito, minutes: 1"),
        "late.yaml": "- {id: c, type: open, text: How?, solution: Thus., draft: true, tags: a}",
        "exams/final.yaml": "points: 3\nrules: [minutes: 6, {where: {tag: a}, count: 1}]",
    }
    assert lint_changes(write_bank(asked, files=files)).findings == []
    findings = lint_changes(write_bank(asked.replace(*change), files=files)).findings
    assert {finding.rule for finding in findings} == {"blueprint-impossible"}


def test_a_compiled_picture_may_come_and_go(write_bank):
    root = write_bank(next(rule for rule in RULES if rule.name == "figure-uncompiled").example)
    [compiled] = lint_bank(root).bank.questions[0].tikz[0].versions()
    compiled.path.parent.mkdir(parents=True)
    assert [finding.rule for finding in lint_changes(root).findings] == ["figure-uncompiled"]
    compiled.path.write_text(PICTURE, "utf-8")
    assert lint_changes(root).findings == []
    compiled.path.unlink()
    assert [finding.rule for finding in lint_changes(root).findings] == ["figure-uncompiled"]


def test_another_version_reads_everything(write_bank, files_read, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(cache, "_program", cache._program.__wrapped__)
    root = write_bank(QUESTIONS[1])
    for version in ("1.0", "1.0", "1.1"):
        (tmp_path / "__init__.py").write_text(f'__version__ = "{version}"', "utf-8")
        os.utime(tmp_path / "__init__.py", (0, 0))
        lint_changes(root)
    assert files_read == ["questions.yaml"] * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Cell", b"Wall")),
        lambda path: path.write_bytes(min(path.parent.iterdir()).read_bytes()),
        lambda path: (path.unlink(), path.mkdir()),
    ],
)
def test_a_damaged_cache_does_no_harm(write_bank, folder, damage):
    root = write_bank(QUESTIONS[1], files={"more.yaml": QUESTIONS[2]})
    assert len(lint_changes(root).findings) == 2
    for path in list(folder.iterdir()):
        damage(path)
    for _ in range(2):
        assert_same_as_fresh(root)


def test_a_cache_that_cannot_be_written_does_no_harm(qbank, write_bank, folder):
    folder.parent.write_text("a file is in the way", "utf-8")
    assert qbank("lint", write_bank(QUESTIONS[1]))[::2] == (0, "")


def test_a_user_without_a_home_needs_no_cache(qbank, write_bank, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("QBANK_CACHE")
    monkeypatch.setattr(cache, "user_cache_path", homeless)
    assert qbank("lint", write_bank(QUESTIONS[1]))[::2] == (0, "")


def test_the_cache_is_json_that_only_its_owner_can_read(write_bank, folder):
    lint_changes(write_bank(QUESTIONS[6]))
    [path] = folder.iterdir()
    assert json.loads(path.read_text("utf-8").partition("\n")[2])["questions"][0]["secret"]
    if os.name == "posix":  # On Windows, the user's profile is closed to others.
        assert [stat.S_IMODE(one.stat().st_mode) for one in (folder, path)] == [0o700, 0o600]


def test_what_was_used_longest_ago_makes_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 25_000)
    kept = cache.Cache("lint")
    kept.put({"used": "u" * 10_000, "unused": "n" * 10_000})
    (folder / "notes.txt").write_text("not from qbank", "utf-8")
    for path in folder.iterdir():
        os.utime(path, (1000, 1000))
    assert kept.get("used")
    kept.put({"new": "w" * 10_000})
    assert [bool(kept.get(key)) for key in ("used", "unused", "new")] == [True, False, True]
    assert (folder / "notes.txt").exists()
