"""Which banks a run of lint is about."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from qbank.model.findings import QbankError
from qbank.programs import find_program
from qbank.read.layout import SETTINGS_FILE, bank_files, find_root

_NOT_OURS = frozenset({"exports", "node_modules", "site-packages"})


def banks_of(paths: Iterable[Path]) -> list[Path]:
    """The bank around each file, and the banks around and inside each folder."""
    roots: list[Path | None] = []
    for path in paths:
        if not os.path.lexists(path):
            raise QbankError(f"{path} does not exist")
        roots += [find_root(path), *_banks_inside(path)]
    return list(dict.fromkeys(root.resolve() for root in roots if root))


def unread(paths: Iterable[Path], roots: Iterable[Path]) -> list[Path]:
    """Those of `paths` that neither are nor hold a file that these banks are read from."""
    read: set[Path] = set()
    for root in roots:
        files = bank_files(root)
        for file in (root / SETTINGS_FILE, *files.questions, *files.blueprints):
            read |= {Path(os.path.realpath(file)), *file.parents}
    return [path for path in paths if Path(os.path.realpath(path)) not in read]


def _banks_inside(folder: Path) -> Iterator[Path]:
    for place, folders, files in os.walk(folder):
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n not in _NOT_OURS)
        if SETTINGS_FILE in files:
            yield Path(place)


def banks_with_deletions() -> list[Path]:
    """The banks from which the staged changes remove a file: pre-commit never names those."""
    import subprocess

    git = find_program("git")
    if not git:
        raise QbankError("--deleted needs git, which is not installed")
    command = [str(git), "diff", "--staged", "--name-only", "-z", "--relative"]
    listing = subprocess.run([*command, "--no-renames", "--diff-filter=D"], capture_output=True)
    if listing.returncode:
        raise QbankError("--deleted works only inside a git repository")
    deleted = (Path(os.fsdecode(name)) for name in listing.stdout.split(b"\0") if name)
    return sorted({root for path in deleted if (root := find_root(path))})
