"""A full disk, a rival build, a closing terminal and other mishaps."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from qbank import TARGETS

resource = pytest.importorskip("resource", reason="needs POSIX's limit on file size")


def start(folder, root, command, largest_file=resource.RLIM_INFINITY):
    return subprocess.Popen(
        [sys.executable, "-B", "-m", "qbank", *command.split(), "--bank", root],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file,) * 2),
    )


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "command", ["export moodle", "build-exam all --engine typst --force -o out"]
)
def test_a_write_that_fails_leaves_the_earlier_output(tmp_path, every_type_root, command):
    with start(tmp_path, every_type_root, f"{command} --seed 1") as first:
        assert first.wait() == 0
    earlier = contents(tmp_path)
    with start(tmp_path, every_type_root, f"{command} --seed 2", largest_file=30_000) as second:
        message = second.communicate()[1]
    assert second.returncode == 1
    assert message.startswith("error: ") and "File too large" in message
    assert contents(tmp_path) == earlier


def test_of_two_builds_at_once_one_wins_whole(tmp_path, every_type_root):
    command = "build-exam all --no-pdf --variants 5 --seed"
    builds = [start(tmp_path, every_type_root, f"{command} {seed} -o out") for seed in (1, 2)]
    messages = [build.communicate()[1] for build in builds]
    assert sorted(build.returncode for build in builds) == [0, 1]
    assert "whose key would be lost" in "".join(messages)
    seed = json.loads((tmp_path / "out/manifest.json").read_bytes())["seed"]
    with start(tmp_path, every_type_root, f"{command} {seed} -o alone") as alone:
        assert alone.wait() == 0
    won, expected = (
        {path.name: data for path, data in contents(tmp_path / name).items()}
        for name in ("out", "alone")
    )
    assert won == expected
    assert sorted(path.name for path in tmp_path.iterdir()) == ["alone", "out"]


def test_a_terminal_that_closes_leaves_no_work_files(tmp_path, every_type_root):
    with start(tmp_path, every_type_root, "build-exam all --no-pdf --variants 300") as build:
        while not any(tmp_path.glob("exports/*/*/*.tex")):
            assert build.poll() is None
            time.sleep(0.02)
        while build.poll() is None:
            build.send_signal(signal.SIGHUP)
            time.sleep(0.001)
        assert (build.returncode, build.stderr.read()) == (130, "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["lint", "export anki", "schema"])
def test_a_closed_stdout_gives_no_traceback(tmp_path, every_type_root, command):
    shutil.copytree(every_type_root, tmp_path / "bank")
    reader, writer = os.pipe()
    os.close(reader)
    for options in ({"stdout": writer}, {"preexec_fn": lambda: os.close(1)}):
        arguments = [sys.executable, "-m", "qbank", *command.split()]
        done = subprocess.run(arguments, cwd=tmp_path, stderr=subprocess.PIPE, **options)
        assert done.returncode in (0, 1) and b"Error" not in done.stderr
    os.close(writer)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS allows no such name")
@pytest.mark.parametrize("name", [b"gr\xf6\xdfe.yaml", b"exams/pr\xfcfung.yaml"])
def test_a_name_in_latin_1_is_refused(qbank, write_bank, name):
    write_bank("[]", files={os.fsdecode(name): "[]"})
    outcome = qbank("export", "anki")
    assert outcome.code == 1 and "is not in UTF-8; rename the file" in outcome.err


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_replaces_only_its_own_kind(qbank, write_bank, tmp_path, target):
    write_bank("- {id: q, type: short, text: Name a metal., answer: tin}")
    (tmp_path / "grades.csv").write_text("student,points\n1,20\n")
    os.mkfifo(tmp_path / "pipe")
    assert "a pipe" in qbank("export", target, "-o", "pipe", "--force").err
    export = ("export", target, "--engine", "typst", "-o")
    assert [qbank(*export, name).code for name in ("grades.csv", ".")] == [1, 1]
    assert (tmp_path / "grades.csv").read_text() == "student,points\n1,20\n"
    assert [qbank(*export, "grades.csv", *more).code for more in (["--force"], [])] == [0, 0]
