import errno
from pathlib import Path

import pytest

from qbank import build_exam, publish
from qbank.model.findings import QbankError
from qbank.output import write_whole
from qbank.publish import publishing

OLD = {"a": "old", "stale": "old", "mine": "kept"}


def contents(folder):
    return {path.name: path.is_file() and path.read_text() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    for name, text in OLD.items():
        (tmp_path / "out" / name).write_text(text)
    return tmp_path / "out"


def build(folder, then=lambda: None, replaceable=lambda: ["a", "stale"]):
    with publishing(folder, replaceable) as staging:
        for name in "ab":
            (staging / name).write_text("new")
        then()


def test_files_are_replaced_and_the_users_own_stay(folder):
    build(folder)
    assert contents(folder) == {"a": "new", "b": "new", "mine": "kept"}


@pytest.mark.parametrize(
    "fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full"), QbankError()]
)
def test_a_failed_build_leaves_nothing_and_changes_nothing(folder, fault):
    def fail():
        raise fault

    for target in (folder, folder / "deep" / "new"):
        with pytest.raises(type(fault)):
            build(target, fail)
        assert contents(folder) == OLD


@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize("after_the_move", [False, True])
def test_an_interrupt_at_any_move_is_rolled_back(folder, monkeypatch, step, after_the_move):
    rename, moves = Path.rename, iter(range(100))

    def interrupted(source, target):
        is_now = next(moves) == step
        if after_the_move or not is_now:
            rename(source, target)
        if is_now:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build(folder)
    assert contents(folder) == OLD


def test_the_guard_sees_a_build_that_finished_meanwhile(tmp_path):
    target = tmp_path / "out"

    def guard():
        if target.exists():
            raise QbankError("taken")
        return []

    def rival():
        with publishing(target, guard) as staging:
            (staging / "a").write_text("rival")

    with pytest.raises(QbankError, match="taken"):
        build(target, rival, guard)
    assert contents(target) == {"a": "rival"}
    assert list(tmp_path.iterdir()) == [target]


def test_what_a_killed_build_set_aside_is_never_deleted(folder, monkeypatch):
    monkeypatch.setattr(publish, "_PAUSE", 0)
    (folder / ".qbank-replacing").mkdir()
    (folder / ".qbank-replacing" / "a").write_text("older")
    with pytest.raises(QbankError, match="another build"):
        build(folder)
    assert contents(folder / ".qbank-replacing") == {"a": "older"}


def test_a_folder_in_the_place_of_a_file_is_not_deleted(folder):
    (folder / "b").mkdir()
    with pytest.raises(QbankError, match="is a folder"):
        build(folder)
    assert contents(folder) == OLD | {"b": False}


def test_work_files_lie_within_the_outputs_parent(tmp_path):
    target = tmp_path / "exports" / "new"
    with pytest.raises(KeyboardInterrupt), publishing(target, list) as staging:
        assert staging.is_relative_to(target.parent)
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_is_open_on_windows_is_named_and_nothing_changes(folder, monkeypatch, code):
    def refusing(move):
        def refuse(source, target):
            if folder / "stale" not in (source, target):
                return move(source, target)
            error = PermissionError(errno.EACCES, "Sharing violation", str(source))
            error.winerror = code
            raise error

        return refuse

    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    for write in (lambda: build(folder), lambda: write_whole(folder / "stale", b"new")):
        with pytest.raises(QbankError, match=r"stale is open in another program.*close it"):
            write()
        assert contents(folder) == OLD


def test_no_published_file_comes_from_a_private_folder(make_bank, tmp_path, monkeypatch):
    """On Windows, a file keeps the permissions of the folder in which it was made."""
    (tmp_path / "usual").mkdir()
    modes, write = set(), Path.write_bytes

    def note_folders(path, content):
        modes.update(p.stat().st_mode for p in path.parents if tmp_path in p.parents)
        return write(path, content)

    bank = make_bank("- {id: a, type: open, text: Explain.}")
    monkeypatch.setattr(Path, "write_bytes", note_folders)
    build_exam(bank, points=1, engine="typst", output=tmp_path / "out")
    assert modes == {(tmp_path / "usual").stat().st_mode}
