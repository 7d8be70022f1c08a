"""Replacing a set of files in a folder: all of them, or none."""

import os
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from qbank.model.findings import QbankError
from qbank.output import replacing

_ASIDE = ".qbank-replacing"
"""Holds the earlier files while the new ones move in. Making it is also the lock."""
_WAITS, _PAUSE = 50, 0.1


@contextmanager
def publishing(folder: Path, replaceable: Callable[[], Collection[str]]) -> Iterator[Path]:
    """Gives an empty folder to fill; if the block succeeds, its files appear in `folder`.

    `replaceable` names the files of `folder` that go, or raises to refuse. It is asked when
    no other build can interfere. All other files stay.
    """
    folder = folder.resolve()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir():
        raise QbankError(f"{nearest} is a file, so it can't hold the papers; choose another -o")
    made = [path for path in folder.parents if not path.exists()]
    try:
        # Work files hold solutions, so they stay where the output is meant to go. On its disk,
        # moving in can't run out of room half-way either.
        home = folder if nearest == folder else folder.parent
        home.mkdir(parents=True, exist_ok=True)
        with _scratch(home) as scratch:
            staging = scratch / "files"
            staging.mkdir()
            yield staging
            if not _moved_whole(staging, folder):
                _swap_files(staging, folder, replaceable)
    except OSError as error:
        if error.filename and ".qbank-" not in str(error.filename):
            raise
        raise OSError(error.errno, error.strerror, str(folder)) from error
    finally:
        with suppress(OSError):  # They hold the result, unless the build failed.
            for path in made:
                path.rmdir()


@contextmanager
def _scratch(home: Path) -> Iterator[Path]:
    """Files from a TemporaryDirectory would stay its owner's alone on Windows, once moved out."""
    scratch = home / f".qbank-building-{os.urandom(6).hex()}"
    try:
        scratch.mkdir()
        yield scratch
    finally:
        rmtree(scratch, ignore_errors=True)


def _moved_whole(staging: Path, folder: Path) -> bool:
    if folder.exists():
        return False
    try:
        staging.rename(folder)
    except OSError:
        if not folder.is_dir():
            raise
        return False  # Another build was first.
    return True


def _swap_files(staging: Path, folder: Path, replaceable: Callable[[], Collection[str]]) -> None:
    aside = _lock(folder)
    begun: list[tuple[Path, Path]] = []
    try:
        incoming = sorted(path.name for path in staging.iterdir())
        going = sorted({*replaceable(), *(n for n in incoming if os.path.lexists(folder / n))})
        if inner := [name for name in going if (folder / name).is_dir()]:
            raise QbankError(f"{folder / inner[0]} is a folder; move it, or choose another -o")
        moves = [(folder / name, aside / name) for name in going]
        for source, target in moves + [(staging / name, folder / name) for name in incoming]:
            begun.append((source, target))
            with replacing(source):
                source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source) and os.path.lexists(target):
                target.rename(source)
        aside.rmdir()
        raise
    # Unlock in one step. A TemporaryDirectory removes read-only files too.
    with TemporaryDirectory(dir=staging.parent) as discarded:
        aside.rename(Path(discarded, "replaced"))


def _lock(folder: Path) -> Path:
    aside = folder / _ASIDE
    for _ in range(_WAITS):
        try:
            aside.mkdir()
        except FileExistsError:
            time.sleep(_PAUSE)
        else:
            return aside
    raise QbankError(
        f"another build is writing to {folder}, or was killed while it did. If none is running, "
        f"take what you need of the earlier files in {aside}, then delete that folder"
    )
