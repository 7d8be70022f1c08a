"""The files of one document, all of which lie in one folder tree."""

import os
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from qbank.importers.entry import ImportJob
from qbank.importers.files import MAX_TEXT_BYTES, beside, read_bytes, read_text
from qbank.importers.latex.tokens import Verbatim, tokenise
from qbank.model.findings import QbankError

MAX_GROWTH = 50
"""How many times its size a document may grow by its commands and `\\input`."""
MAX_ADDED = 5_000_000
"""The most characters that this may add for one file."""
_IMAGE_SUFFIXES = ("", ".pdf", ".png", ".jpg", ".jpeg", ".svg", ".PDF", ".PNG", ".JPG", ".eps")
FOUND = "./"
"""Starts the address of an image that exists."""
_INPUTENC = re.compile(rb"^[ \t]*\\usepackage\[(\w+)\]\{inputenc\}", re.MULTILINE)
_ENCODINGS = {"latin1": "cp1252", "ansinew": "cp1252", "cp1252": "cp1252", "latin9": "iso8859-15"}
_ENCODINGS |= {
    "latin2": "iso8859-2",
    "cp1250": "cp1250",
    "cp1251": "cp1251",
    "applemac": "mac-roman",
}
_TEXMF = "texmf/tex/latex/"


class Sources:
    def __init__(self, path: Path, job: ImportJob) -> None:
        self.path = path
        self.job = job
        self.verbatim = Verbatim()
        self.folders = [""]
        """That of the document, and those that `\\subimport` has entered."""
        self.image_folders = [""]
        self.images: dict[str, Path] = {}
        self.missing: dict[str, None] = {}
        self._wider: Path | None = None
        """A folder that would hold them all."""
        self._encoding: str | None = None
        """That which `inputenc` is given."""
        self._allowance = 0
        self._read: set[Path] = set()

    def spend(self, size: int, command: str) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise QbankError(f"{self.path}: {command} expands without end; simplify or remove it")

    def text(self, path: Path) -> str:
        content = read_bytes(path, MAX_TEXT_BYTES)
        if named := _INPUTENC.search(content):
            self._encoding = _ENCODINGS.get(named[1].decode())
        # Editors save a file as UTF-8 and leave the line that names another encoding.
        is_utf8 = content.decode(errors="replace").encode() == content
        source = read_text(path, self.job.encoding or (None if is_utf8 else self._encoding))
        if path not in self._read:
            self._allowance += len(source) + min(MAX_GROWTH * (len(source) + 2000), MAX_ADDED)
        self._read.add(path)
        self.spend(len(source) + 200, "\\input")
        return source

    def tokens(self, path: Path) -> list[str]:
        return tokenise(self.text(path), self.verbatim, path)

    def find(self, name: str, suffixes: Iterable[str] = (".tex", "")) -> Path | None:
        self.spend(100 * len(self.folders), name)
        places = (f"{folder}{name}{suffix}" for folder in self.folders[::-1] for suffix in suffixes)
        return next(filter(None, (beside(self.path, at, self.job.root) for at in places)), None)

    def style(self, name: str, suffix: str) -> Path | None:
        """A package or class that is not read yet. With `--root`, any folder above may hold it."""
        above = ("../" * steps for steps in range(6 if self.job.root else 1))
        places = (f"{folder}{below}{name}" for folder in above for below in ("", _TEXMF))
        path = next(filter(None, (self.find(place, [suffix]) for place in places)), None)
        if path is None and "/" in name:
            self.miss(name + suffix)
        return None if path in self._read else path

    def image(self, name: str) -> str:
        """Its address for `images`; the name itself if it is missing."""
        name = name.removeprefix(FOUND).replace('"', "").replace("{", "").replace("}", "")
        paths = (self.find(folder + name, _IMAGE_SUFFIXES) for folder in self.image_folders)
        if path := next(filter(None, paths), None):
            name = FOUND + Path(os.path.relpath(path, self.path.resolve().parent)).as_posix()
            while self.images.setdefault(name, path) != path:
                name = FOUND + name
        return name

    def miss(self, name: str) -> None:
        """Whether it exists is not looked at: nothing outside the tree is."""
        place = Path(os.path.normpath(self.path.resolve().parent / self.folders[-1] / name))
        tree = (self.job.root or self.path.resolve().parent).resolve()
        if not (Path(name).anchor or place.is_relative_to(tree)):
            self._wider = Path(os.path.commonpath([self._wider or tree, place]))
        if "#" not in name:
            self.missing[name] = None

    def unread(self) -> str:
        """A message on the files that are missing, if any are."""
        names = ", ".join(islice(self.missing, 3)) + (", …" if len(self.missing) > 3 else "")
        if self._wider:
            return (
                f"not read: {names}. To read files outside the paper's folder, "
                f"add --root {self._wider}"
            )
        return f"not found: {names}" if names else ""
