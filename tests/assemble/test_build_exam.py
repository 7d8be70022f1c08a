import csv
import json
import os
import re
import shutil
import subprocess
import sys
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from qbank.model.findings import QbankError

QUESTIONS = "".join(
    f"- {{id: q{n}, type: choice, text: Stem {n}, points: {1 + n % 3}, topic: t{n % 2},"
    " options: [{right: a}, {wrong: b}, {wrong: c}]}\n"
    for n in range(18)
)


@pytest.fixture
def build(qbank, write_bank):
    write_bank(QUESTIONS, files={"exams/quiz.yaml": "points: 6"})
    return lambda *arguments: qbank("build-exam", "--no-pdf", *arguments)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def drawn_ids(folder):
    variants = json.loads((folder / "manifest.json").read_bytes())["variants"]
    return [{q["id"] for s in v["sections"] for q in s["questions"]} for v in variants]


def test_the_files_and_the_manifest_have_their_documented_form(build, tmp_path):
    outcome = build("--seed", 7, "--variants", 2)
    folder = tmp_path / "exports" / "quiz-7"
    papers = {f"{kind}-0{n}.tex" for kind in ("exam", "solutions") for n in (1, 2)}
    assert set(files(folder)) == {*papers, "answer-key.csv", "manifest.json"}
    assert outcome.out.splitlines()[-1] == "Overlap: none; no two variants share a question."
    manifest = json.loads(files(folder)["manifest.json"])
    assert (manifest["format"], manifest["seed"]) == (1, 7)
    [section] = manifest["variants"][1]["sections"]
    assert section["points"] == "6" == str(sum(Fraction(q["points"]) for q in section["questions"]))
    assert files(folder)["answer-key.csv"].startswith(
        b"\xef\xbb\xbfvariant,label,id,points,answer,accepted,unit,scoring\r\n01,1,q"
    )


def test_a_fresh_seed_is_printed_and_repeats_the_draw(build, tmp_path):
    [seed] = re.findall(r"seed (\d+)", build().out)
    build("--seed", seed, "-o", "again")
    assert files(tmp_path / "again") == files(tmp_path / "exports" / f"quiz-{seed}")


@pytest.mark.parametrize("source", ["quiz", "quiz.yaml", "exams/quiz.yaml", "bank/exams/quiz.yaml"])
def test_a_blueprint_goes_by_name_or_path(build, tmp_path, source):
    build("--seed", 1, "-o", "default")
    assert build(source, "--seed", 1, "-o", "named").code == 0
    assert files(tmp_path / "named") == files(tmp_path / "default")


def test_a_blueprint_outside_the_bank_is_not_taken_for_its_namesake(build, tmp_path):
    (tmp_path / "quiz.yaml").write_text("{points: 6, title: Outside}")
    build("quiz.yaml", "-o", "out")
    build("out", "-o", "again")
    assert b"Outside" in files(tmp_path / "again")["exam-01.tex"]


@pytest.mark.parametrize("source", [("--points", "6,0"), ("quiz",)])
def test_filters_narrow_the_pool(build, tmp_path, source):
    assert build(*source, "--not-topic", "t1", "--variants", 4, "-o", "out").code == 0
    assert all(int(name[1:]) % 2 == 0 for ids in drawn_ids(tmp_path / "out") for name in ids)


def test_same_questions_varies_only_the_order(build, tmp_path):
    assert "Overlap: complete" in build("--same-questions", "--variants", 100, "-o", "out").out
    assert len(set(map(frozenset, drawn_ids(tmp_path / "out")))) == 1
    assert {"exam-001.tex", "exam-100.tex"} < set(files(tmp_path / "out"))


def test_avoid_counts_earlier_exams_as_used(build, tmp_path):
    build("--points", 12, "--seed", 1, "-o", "a")
    build("--points", 12, "--seed", 1, "-o", "b", "--avoid", "a/manifest.json")
    outcome = build("--seed", 1, "-o", "c", "--avoid", "a", "--avoid", "b")
    [a], [b], [c] = (drawn_ids(tmp_path / name) for name in "abc")
    assert not (a & b or a & c or b & c)
    assert "avoided exams: none" in outcome.out


def test_the_stated_overlap_is_the_real_one(build, tmp_path):
    outcome = build("--points", 24, "--variants", 2, "-o", "out")
    first, second = drawn_ids(tmp_path / "out")
    assert sum(1 + int(name[1:]) % 3 for name in first & second) == 12
    assert "share 12 of 24 points" in outcome.out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("--points", "many"), 2),
        (("--points", "0"), 2),
        (("quiz", "--points", "3"), 2),
        (("--variants", "2001"), 2),
        (("--seed", "../up"), 2),
        (("x.json", "--seed", "1"), 2),
        (("x.json",), 1),
        (("quizz",), 1),
        (("--points", "1e300"), 1),
        (("--points", "3", "--topic", "t9"), 1),
        (("--avoid", "nowhere.json"), 1),
        (("-o", "bank/qbank.yaml"), 1),
    ],
)
def test_a_refusal_writes_nothing(build, tmp_path, arguments, code):
    assert build(*arguments).code == code
    assert [path.name for path in tmp_path.iterdir()] == ["bank"]


def test_other_papers_are_replaced_only_with_force_and_own_files_never(build, tmp_path):
    out = tmp_path / "out"
    build("--seed", 1, "--variants", 3, "-o", out)
    own = {"marks.csv": b"mine", "exam-2024.pdf": b"mine", "exam-01-annotated.pdf": b"mine"}
    for name, content in own.items():
        (out / name).write_bytes(content)
    before = files(out)
    for other in (("--seed", 2, "--variants", 3), ("--seed", 1, "--variants", 2)):
        assert "other papers" in build(*other, "-o", out).err
        assert files(out) == before
    assert build("--seed", 1, "--variants", 4, "-o", out).code == 0
    assert files(out)["exam-03.tex"] == before["exam-03.tex"]
    build("--seed", 2, "-o", out, "--force")
    build("--seed", 2, "-o", "clean")
    assert files(out) == files(tmp_path / "clean") | own


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Stem", "The stem", 0),
        ("wrong: b", "wrong: bee", 0),
        ("{right: a}, {wrong: b}", "{wrong: a}, {right: b}", 1),
        ("{wrong: b}, {wrong: c}", "{wrong: c}, {wrong: b}", 1),
    ],
)
def test_the_same_seed_overwrites_only_the_same_papers(build, write_bank, old, new, code):
    build("--seed", 1)
    write_bank(QUESTIONS.replace(old, new))
    assert build("--seed", 1).code == code


@pytest.mark.parametrize("name", ["manifest.json", "answer-key.csv", "exam-01.tex"])
def test_a_file_that_no_manifest_records_needs_force(build, tmp_path, name):
    (tmp_path / name).write_text("precious")
    (tmp_path / "exam-2024.pdf").write_text("precious")
    assert "--force" in build("-o", ".").err
    assert (tmp_path / name).read_text() == "precious"
    assert build("-o", ".", "--force").code == 0
    assert (tmp_path / "exam-2024.pdf").exists()


@pytest.mark.parametrize(
    "fault", [QbankError("no engine"), OSError(28, "No space"), KeyboardInterrupt]
)
def test_a_failed_build_leaves_earlier_output_whole(build, tmp_path, monkeypatch, fault):
    def fail(papers, settings, folder, **options):
        (folder / "exam-01.tex").write_text("half")
        raise fault

    build("--seed", 1, "-o", "out")
    before = files(tmp_path / "out")
    monkeypatch.setattr("qbank.pdf.build.print_papers", fail)
    assert build("--seed", 2, "-o", "out", "--force").code != 0
    assert files(tmp_path / "out") == before


def test_one_seed_gives_the_same_bytes_in_any_process_and_folder(every_type_root, tmp_path):
    for name in ("1", "2"):
        root = shutil.copytree(every_type_root, tmp_path / name / "bank")
        command = [sys.executable, "-m", "qbank", "build-exam", "--points", "15", "--no-pdf"]
        command += ["--seed", "spring", "--variants", "5", "-o", "out"]
        subprocess.run(
            command, cwd=root.parent, env=os.environ | {"PYTHONHASHSEED": name}, check=True
        )
    assert files(tmp_path / "1" / "out") == files(tmp_path / "2" / "out")


def test_keys_of_random_numbers_agree_with_the_printed_papers(qbank, write_bank, tmp_path):
    write_bank(
        """
        - id: odds
          type: numeric
          vars: {a: 'pick(1, 3, 5, 7, 9, 11, 13, 15)', b: 16 - a}
          text: The odds are <<a>> to <<b>>. Find the probability.
          answer: <<a / (a + b):.3f>>
        """
    )
    seen = set()  # Each answer is an odd number of sixteenths, so it rounds from a half.
    for seed in range(12):
        qbank("build-exam", "--points", 1, "--seed", seed, "--variants", 5, "--no-pdf")
        folder = tmp_path / "exports" / f"exam-{seed}"
        for row in csv.DictReader((folder / "answer-key.csv").read_text("utf-8-sig").splitlines()):
            paper = (folder / f"exam-{row['variant']}.tex").read_text(encoding="utf-8")
            [(a, b)] = re.findall(r"odds are (\d+) to (\d+)", paper)
            share = Decimal(a) / (int(a) + int(b))
            assert row["answer"] == str(share.quantize(Decimal("0.001"), ROUND_HALF_UP))
            seen.add(a)
    assert len(seen) == 5  # Three of the eight sets are kept for practice.
