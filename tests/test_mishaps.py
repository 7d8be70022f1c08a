"""A full disk and a rival build, met by real processes."""

import json
import subprocess
import sys

import pytest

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
