"""Choosing an engine, and what happens when it fails."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from printed import both_engines, pages, print_bank, text

from qbank.model.findings import QbankError
from qbank.pdf import processes
from qbank.pdf.printable import unprintable
from qbank.read.bank import load_bank

QUESTIONS = """
- {id: first, type: short, text: Name a river., answer: Nile}
- id: second
  type: short
  text: Name a lake.
  answer: Como
  solution: It is $\\sqrt{x+1}$ deep.
"""
NO_FONT_HAS = "\U000e1234"
needs_tex = pytest.mark.needs("pdflatex", "pdftotext")
posix = pytest.mark.skipif(os.name != "posix", reason="stands a shell script in for pdflatex")


@pytest.fixture
def fake_pdflatex(tmp_path, monkeypatch):
    """Puts a script first on PATH. It notes its process id in `pids`."""

    def install(script):
        folder = tmp_path / "bin"
        folder.mkdir()
        (folder / "pdflatex").write_text(f"#!/bin/sh\necho $$ >> {tmp_path}/pids\n{script}\n")
        (folder / "pdflatex").chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    return install


def assert_all_ended(pids):
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@both_engines
def test_the_same_bytes_twice_on_any_number_of_cores(
    every_type_root, tmp_path, monkeypatch, engine
):
    print_bank(load_bank(every_type_root), tmp_path / "a", engine, variants=2)
    for module in ("build", "pdflatex", "typst"):
        monkeypatch.setattr(f"qbank.pdf.{module}.cores", lambda: 1)
    copy = shutil.copytree(every_type_root, tmp_path / "elsewhere")
    print_bank(load_bank(copy), tmp_path / "b", engine, variants=2)
    assert files(tmp_path / "a") == files(tmp_path / "b")


@needs_tex
def test_each_tex_file_compiles_alone_to_the_pages_of_its_batch(every_type_root, tmp_path):
    assert "pdflatex" in print_bank(load_bank(every_type_root), tmp_path / "out", variants=2)
    for stem in ("exam-02", "solutions-02"):
        command = ["pdflatex", "-halt-on-error", "-jobname=alone", f"{stem}.tex"]
        run = subprocess.run(command, cwd=tmp_path / "out", capture_output=True, check=True)
        assert b"Overfull" not in run.stdout and b"Warning" not in run.stdout
        assert pages(tmp_path / "out/alone.pdf") == pages(tmp_path / f"out/{stem}.pdf")


@needs_tex
def test_progress_counts_each_variant_once(make_bank, tmp_path, monkeypatch):
    monkeypatch.setattr("qbank.pdf.build._BATCH", 2)
    steps = []
    print_bank(make_bank(QUESTIONS), tmp_path / "out", variants=5, progress=steps.append)
    assert sum(steps) == 5
    assert "Variant 05" in text(tmp_path / "out/exam-05.pdf")


def test_without_tex_typst_prints_and_the_tex_files_are_written(make_bank, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    bank = make_bank(QUESTIONS)
    assert print_bank(bank, tmp_path / "out") == "Printed with Typst, as pdflatex is not installed."
    assert set(files(tmp_path / "out")) == {
        f"{kind}-01.{ending}" for kind in ("exam", "solutions") for ending in ("tex", "pdf")
    }
    with pytest.raises(QbankError, match=r"not installed.*--engine typst"):
        print_bank(bank, tmp_path / "out", "latex")


@posix
@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("""echo "! LaTeX Error: File \\`lm.sty' not found." > job.log; exit 1""", "lacks lm.sty"),
        ("echo 'c:/tex/a.sty:3: Old.' > job.log; exit 1", "can't read qbank's preamble (Old)"),
        ("echo './job.tex:9999: Full.' > job.log; exit 1", "failed (Full)"),
        ("read go; kill -9 $$", "was stopped (signal 9)"),
        ("exec sleep 60", "took too long over solutions-01"),
        ("exit 0", "left pages out"),
    ],
)
def test_any_failure_hands_over_to_typst(
    make_bank, tmp_path, monkeypatch, fake_pdflatex, script, why
):
    fake_pdflatex(script)
    monkeypatch.setattr(processes, "SECONDS", 0.5 if "sleep" in script else 60)
    how = print_bank(make_bank(QUESTIONS), tmp_path / "out")
    assert how == f"Printed with Typst, as pdflatex {why}."
    assert len(files(tmp_path / "out")) == 4


@posix
def test_a_pdflatex_in_the_working_folder_is_not_run(
    make_bank, tmp_path, monkeypatch, fake_pdflatex
):
    fake_pdflatex("exit 1")
    monkeypatch.chdir(tmp_path / "bin")
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", "../bin"]))
    assert "not installed" in print_bank(make_bank(QUESTIONS), tmp_path / "out")
    assert not (tmp_path / "pids").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only Unicode names")
@both_engines
def test_a_folder_may_have_a_latin_1_name(make_bank, tmp_path, engine):
    folder = tmp_path / os.fsdecode(b"pr\xfcfung")
    print_bank(make_bank(QUESTIONS), folder, engine, variants=2)
    assert "Como" in text(folder / "solutions-02.pdf")


@needs_tex
@pytest.mark.parametrize("name", ["Волга", "ποταμός"])
def test_other_scripts_go_to_typst(make_bank, tmp_path, name):
    bank = make_bank(QUESTIONS.replace("a lake", name))
    assert "Typst, as pdflatex can't print" in print_bank(bank, tmp_path / "out")
    assert name in text(tmp_path / "out/exam-01.pdf")
    with pytest.raises(QbankError) as caught:
        print_bank(bank, tmp_path / "out", "latex")
    assert [(f.id, f.span.line) for f in caught.value.findings] == [("second", 5)]


def test_a_character_without_a_font_is_an_error_on_its_line(make_bank, tmp_path):
    bank = make_bank(QUESTIONS.replace("deep", NO_FONT_HAS))
    with pytest.raises(QbankError) as caught:
        print_bank(bank, tmp_path / "out")
    warnings = [finding for q in bank.questions for finding in unprintable(q, bank.settings)]
    for findings in (caught.value.findings, warnings):
        assert [(f.id, f.span.line, f.span.text) for f in findings] == [("second", 7, NO_FONT_HAS)]
    assert warnings[0].severity == "warning"


@needs_tex
@pytest.mark.parametrize("variants", [1, 3])
def test_a_tex_failure_names_the_file_and_line(make_bank, tmp_path, variants):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/style.tex").write_text(r"\let\sqrt\undefined")
    with pytest.raises(QbankError) as caught:
        print_bank(
            make_bank(QUESTIONS), tmp_path / "o", "latex", variants, template_dir=tmp_path / "own"
        )
    (finding,) = caught.value.findings
    assert (finding.span.path.name, finding.span.line, finding.id) == (
        "questions.yaml",
        7,
        "second",
    )
    assert "Undefined control sequence" in finding.message


def test_a_typst_failure_names_the_question(make_bank, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/style.typ").write_text("#let sqrt(x) = panic()")
    with pytest.raises(QbankError) as caught:
        print_bank(make_bank(QUESTIONS), tmp_path / "out", template_dir=tmp_path / "own")
    assert [finding.id for finding in caught.value.findings] == ["second"]


@posix
def test_a_killed_engine_is_reported(make_bank, tmp_path, fake_pdflatex):
    fake_pdflatex("read go; kill -9 $$")
    with pytest.raises(QbankError, match=r"pdflatex was stopped \(signal 9\)"):
        print_bank(make_bank(QUESTIONS), tmp_path / "out", "latex")
    assert_all_ended(tmp_path / "pids")


@posix
def test_an_engine_that_hangs_is_ended(make_bank, tmp_path, monkeypatch, fake_pdflatex):
    fake_pdflatex("exec sleep 60")
    monkeypatch.setattr(processes, "SECONDS", 0.3)
    with pytest.raises(QbankError, match="took too long"):
        print_bank(make_bank(QUESTIONS), tmp_path / "out", "latex")
    assert_all_ended(tmp_path / "pids")


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", [["build-exam", "--points", "2"], ["export", "pdf"]])
def test_an_interrupted_build_leaves_nothing_behind(
    write_bank, tmp_path, fake_pdflatex, stop, command
):
    # The engine and its child hold the pipe open for as long as either lives.
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    fake_pdflatex(f"exec 3> {tmp_path}/alive; read go; sleep 600 & touch {tmp_path}/started; wait")
    (tmp_path / "temp").mkdir()
    (tmp_path / "parent").mkdir()
    command = [*command, "--bank", write_bank(QUESTIONS), "-o", "parent/out"]
    with subprocess.Popen(
        [sys.executable, "-m", "qbank", *command],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path / "temp")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(getattr(signal, stop), signal.SIG_DFL),
    ) as build:
        while not (tmp_path / "started").exists() and build.poll() is None:
            time.sleep(0.02)
        assert list((tmp_path / "temp").iterdir()) == []
        assert list((tmp_path / "parent").rglob("job.tex"))
        build.send_signal(getattr(signal, stop))
        assert b"Traceback" not in build.communicate()[1]
    assert build.returncode != 0
    assert_all_ended(tmp_path / "pids")
    os.set_blocking(alive, True)
    with os.fdopen(alive, "rb") as pipe:
        assert pipe.read() == b""
    assert list((tmp_path / "parent").iterdir()) == []


@both_engines
def test_the_catalogue_has_ids_and_every_option(qbank, write_bank, tmp_path, monkeypatch, engine):
    monkeypatch.setattr("qbank.pdf.catalogue._VOLUME", 2)
    root = write_bank(f"""{QUESTIONS}
- {{id: hidden, type: short, secret: true, text: Hush., answer: x}}
- {{id: third, topic: Sea, type: choice, show: 2, text: T,
   options: [right: a1, wrong: b2, wrong: c3]}}
""")
    outcome = qbank("export", "pdf", "--bank", root, "--engine", engine, "-o", "all.pdf")
    assert outcome.code == 0 and "3 questions" in outcome.out
    first, second = pages(tmp_path / "all.pdf")
    assert all(word in first for word in ("first", "Nile", "second", "Como", "Part 1 of 2"))
    assert all(word in second for word in ("Sea", "3.", "third", "A a1 B b2 C c3"))
    assert "Hush" not in first + second
