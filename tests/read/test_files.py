"""Files as people save them, and files that are too much."""

import random
import shutil
import unicodedata

import pytest

from qbank.model.findings import QbankError
from qbank.read import limits
from qbank.read.bank import load_bank, read_bank
from qbank.read.layout import choose_root

CLEAN = (
    "topic: Café\nquestions:\n- id: q\n  type: short\n  text: |\n    Où\n    ça?\n  answer: là\n"
)
PNG = b"\x89PNG\r\n\x1a\n"


def rules(root):
    return [finding.rule for finding in read_bank(root, True).findings]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace("type: short", "Type: SHORT").replace("questions", "Questions").encode(),
    ],
)
def test_every_way_of_saving_reads_the_same(make_bank, saved):
    [question] = make_bank(saved).questions
    answer = question.body.answers[0].text
    assert (question.topic, question.text.line, answer) == ("Café", ("Où ça?",), "là")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_other_encodings_are_named(write_bank, encoding):
    assert rules(write_bank(CLEAN.encode(encoding))) == ["encoding"]


def test_which_files_hold_questions(make_bank):
    def one(id):
        return f"- {{id: {id}, type: short, text: t, answer: a}}"

    passed_over = ("exports/x.yaml", ".git/x.yaml", ".x.yaml", "other/x.yaml", "other/qbank.yaml")
    files = {"b/Z.YML": one("z"), "a.yml": one("a")} | dict.fromkeys(passed_over, "junk")
    bank = make_bank(one("q"), files=files)
    assert [(q.id, q.topic) for q in bank.questions] == [("a", "a"), ("z", "Z"), ("q", "questions")]


def test_finding_the_bank(write_bank, tmp_path, monkeypatch):
    root = write_bank("", files={"deep/er/x.yaml": ""})
    monkeypatch.chdir(tmp_path)
    assert choose_root(None) == root
    monkeypatch.chdir(root / "deep" / "er")
    assert choose_root(None) == root
    with pytest.raises(QbankError, match="not a bank"):
        choose_root(tmp_path)


def test_links_do_not_lead_out_of_the_bank(write_bank, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "private.yaml").write_text("password: swordfish")
    (outside / "private.png").write_bytes(PNG)
    root = write_bank("- {id: q, type: short, text: '![a](a.png)', answer: a}")
    (root / "a.png").symlink_to(outside / "private.png")
    (root / "file.yaml").symlink_to(outside / "private.yaml")
    (root / "folder").symlink_to(outside)
    findings = read_bank(root).findings
    assert [finding.rule for finding in findings] == ["outside-bank"] * 3
    assert not any("swordfish" in finding.span.source.text for finding in findings)


@pytest.mark.parametrize("tex", [r"\input{../private}", r"\peek", r"^^5cinput{../private}"])
def test_math_cannot_read_a_file(write_bank, tex):
    question = f"- id: q\n  type: short\n  text: ${tex}$\n  answer: a"
    settings = "id: a\nmacros:\n  peek: \\input{../private}" if "peek" in tex else "id: a"
    with pytest.raises(QbankError):
        load_bank(write_bank(question, settings))


def test_deep_nesting_is_refused(write_bank):
    assert rules(write_bank("[" * 200_000)) == ["limit"]
    assert rules(write_bank("- " * 200_000 + "x")) == ["limit"]


def test_aliases_cannot_multiply_without_end(write_bank):
    lines = ["a0: &a0 [x, x]"] + [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 60)]
    assert rules(write_bank("\n".join(lines))) == ["limit"]
    assert rules(write_bank("&a [*a]")) == ["yaml-syntax"]


def test_parts_nest_three_deep(write_bank):
    def nested(depth):
        inner = "{type: short, text: t, answer: a}"
        for _ in range(depth):
            inner = f"{{type: parts, parts: [{inner}]}}"
        return f"- {{id: q, {inner[1:]}"

    assert rules(write_bank(nested(3))) == []
    assert rules(write_bank(nested(4))) == ["limit"]


def test_a_large_figure_is_refused(write_bank):
    question = "- {id: q, type: short, text: '![a](a.png)', answer: a}"
    root = write_bank(question, files={"a.png": PNG + bytes(limits.FIGURE_BYTES)})
    assert rules(root) == ["limit"]


def test_damaged_files_give_findings_and_never_a_traceback(every_type_root, tmp_path):
    root = shutil.copytree(every_type_root, tmp_path / "bank")
    paths = sorted(root.rglob("*.yaml"))
    rng = random.Random(1)
    splinters = [*"$[]{}:,-#&*!|>'\"\\\n\t 0", "<<", ">>", "[[", "]]", "\n  ", ": ", "- "]
    refused = 0
    for _ in range(150):
        path = rng.choice(paths)
        text = path.read_text("utf-8")
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(splinters) + text[at + rng.choice((0, 1, 9)) :]
        path.write_text(damaged, "utf-8")
        findings = read_bank(root).findings
        assert all(finding.span.line >= 1 and finding.help for finding in findings)
        refused += bool(findings)
        path.write_text(text, "utf-8")
    assert refused > 50


def test_a_file_of_other_data_is_not_read_to_its_end(write_bank):
    findings = read_bank(write_bank("- a\n" * 5000)).findings
    assert len(findings) == 2001
    assert [finding.span.line for finding in findings if finding.rule == "limit"] == [2001]
