"""Where a bank's files are."""

import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from qbank.model.findings import QbankError

SETTINGS_FILE = "qbank.yaml"
BLUEPRINT_FOLDER = "exams"
_SUFFIXES = (".yaml", ".yml")
_MISNAMED = (".yaml.txt", ".yml.txt", ".yaml.rtf", ".yml.rtf")


@dataclass(frozen=True, kw_only=True)
class BankFiles:
    questions: list[Path]
    blueprints: list[Path]
    misnamed: list[Path]
    """Not read: Notepad and TextEdit add an ending of their own, and the system hides it."""


def find_root(path: Path) -> Path | None:
    """The nearest folder at or above `path` that holds a qbank.yaml."""
    # The file itself may be a link; it belongs to the bank in which the link stands.
    start = path.resolve() if path.is_dir() else path.parent.resolve()
    return next((at for at in (start, *start.parents) if (at / SETTINGS_FILE).is_file()), None)


def choose_root(folder: Path | None, near: Path | None = None) -> Path:
    """`folder` if given; else the bank around `near`, around the working folder, or ./bank."""
    if folder:
        folder = folder.parent if folder.name == SETTINGS_FILE else folder
        if not (folder / SETTINGS_FILE).is_file():
            raise QbankError(f"{folder} is not a bank: it has no {SETTINGS_FILE}")
        return folder.resolve()
    for start in filter(None, (near, Path(), Path("bank", SETTINGS_FILE))):
        if root := find_root(start):
            return root
    raise QbankError(
        f"no bank here: found no {SETTINGS_FILE} in this folder, above it or in ./bank. "
        "Name one with --bank DIR, or start one with `qbank init`"
    )


def bank_files(root: Path) -> BankFiles:
    """Sorted by name. A link to a folder outside the bank is listed, so that it gets refused."""
    found: list[Path] = []
    misnamed: list[Path] = []
    for name, folders, files in os.walk(root, onerror=_raise):
        here = Path(name)
        folders[:] = [folder for folder in folders if is_searched(here / folder)]
        found += [here / f for f in folders if not is_inside(here / f, root)]
        found += [here / f for f in files if f.lower().endswith(_SUFFIXES) and f[0] != "."]
        misnamed += [here / f for f in files if f.lower().endswith(_MISNAMED)]
    found.sort(key=lambda path: [unicodedata.normalize("NFC", part) for part in path.parts])
    listed = BankFiles(questions=[], blueprints=[], misnamed=sorted(misnamed))
    for path in found:
        # A file's name becomes a topic or an exam's name, and so is printed.
        if any(unicodedata.category(char) == "Cs" for char in path.name):
            shown = os.fsencode(path).decode(errors="backslashreplace")
            raise QbankError(f"the name of {shown} is not in UTF-8; rename the file")
        if path.relative_to(root).parts[0].lower() == BLUEPRINT_FOLDER:
            listed.blueprints.append(path)
        elif path != root / SETTINGS_FILE:
            listed.questions.append(path)
    return listed


def is_inside(path: Path, root: Path) -> bool:
    """After following every link."""
    return Path(os.path.realpath(path)).is_relative_to(root)


def is_searched(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name.lower() == "exports":
        return False
    # Another bank, or a Python environment with YAML files of its own.
    return not any((folder / marker).exists() for marker in (SETTINGS_FILE, "pyvenv.cfg"))


def _raise(error: OSError) -> None:
    raise error
