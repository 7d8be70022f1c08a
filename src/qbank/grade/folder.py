"""What an exam's folder remembers about its marking, and keeping that out of git."""

import json
import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from qbank.assemble.key import key_text, scoring_rules
from qbank.model.fields import fields
from qbank.model.numbers import some
from qbank.model.paper import Paper
from qbank.output import write_whole
from qbank.stored import read_stored

if TYPE_CHECKING:
    from qbank.grade.roster import Student

FILE_NAME = "marking.json"
FORMAT = 1
FEEDBACK = "feedback"
_IGNORE_HEADING = "# Students' names and marks, which qbank keeps out of git"
_KINDS = "csv tsv txt xlsx xlsm xls ods html pdf jpg jpeg png tif tiff"
_PRIVATE = (
    FILE_NAME,
    "sheets.json",
    f"{FEEDBACK}/",
    "scan*/",
    # Git tells JPG from jpg on Linux.
    *(f"*.{kind}" for kind in f"{_KINDS} {_KINDS.upper()}".split()),
)


class Memory(TypedDict):
    format: int
    roster: list[dict[str, str]]
    papers: dict[str, str]
    """The full name of each variant that responses were entered for."""
    key: str
    """Stands for the answer key of the last run."""
    files: list[str]
    """The responses that were last marked, relative to the folder if they lie in it."""
    void: list[str]
    results: dict[str, list[str]]
    """Each student's points, out of and grade at the last run."""


def recall(folder: Path) -> Memory:
    path = folder / FILE_NAME
    if not path.is_file():
        return Memory(format=FORMAT, roster=[], papers={}, key="", files=[], void=[], results={})
    fix = "Restore it from a copy; or delete it, and give --roster and --void again"
    return read_stored(path, Memory, FORMAT, fix)


def remember(folder: Path, memory: Memory, roster: Iterable["Student"]) -> None:
    memory["roster"] = [{name: text for name, text in vars(one).items() if text} for one in roster]
    keep_private(folder)
    write_whole(folder / FILE_NAME, json.dumps(memory, ensure_ascii=False).encode())


def remembered_roster(folder: Path) -> list["Student"]:
    from qbank.grade.roster import Student

    names = Student.__annotations__
    rows = recall(folder)["roster"]
    return [Student(**{name: row.get(name, "") for name in names}) for row in rows]


def remember_roster(folder: Path, roster: Iterable["Student"]) -> None:
    remember(folder, recall(folder), roster)


def keep_private(folder: Path, patterns: Iterable[str] = _PRIVATE) -> None:
    """Call it before student data is written there. The manifest can still be committed."""
    path = folder / ".gitignore"
    earlier = path.read_bytes() if path.is_file() else b""
    lines = (line.encode() for line in (_IGNORE_HEADING, *(f"/{name}" for name in patterns)))
    if new := [line for line in lines if line not in earlier.splitlines()]:
        write_whole(path, b"\n".join([*filter(None, [earlier.rstrip(b"\r\n")]), *new, b""]))


def keep_file_private(path: Path, home: Path) -> None:
    """For a file that may lie outside `home`, the exam's folder."""
    keep_private(home)
    if path.parent.resolve() != home.resolve():
        keep_private(path.parent, [re.sub(r"[\\*?\[]", r"\\\g<0>", path.name)])


def other_papers(memory: Memory, papers: Sequence[Paper]) -> list[str]:
    """The variants that are no longer those for which responses were entered."""
    today = {paper.name: paper.full_name for paper in papers}
    return [name for name, was in memory["papers"].items() if today.get(name) != was]


def marking_losses(folder: Path, papers: Sequence[Paper]) -> list[str]:
    """What it would cost the marking in `folder` to have these papers written there."""
    memory = recall(folder)
    if changed := other_papers(memory, papers):
        return [
            f"{folder} holds a marksheet or marks for variant {some(changed)} as it is now. "
            "Responses to those papers could no longer be marked."
        ]
    marked = [paper for paper in papers if paper.name in memory["papers"]]
    if memory["key"] and memory["key"] != key_digest(marked):
        return [f"the marks in {folder} follow an earlier key; `qbank mark {folder}` renews them."]
    return []


def key_digest(papers: Sequence[Paper]) -> str:
    every = ([field for item in paper.items for field in fields(item)] for paper in papers)
    keys = [([key_text(field.key) for field in own], scoring_rules(own)) for own in every]
    return sha256(json.dumps(keys).encode()).hexdigest()[:16]
