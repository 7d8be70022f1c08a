"""Writing responses.csv, but never over a file that someone has typed in."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from qbank.grade.responses import NO_ANSWER
from qbank.grade.scheme import points_column
from qbank.grade.table import as_csv
from qbank.output import write_whole
from qbank.scan.pile import FOLDER, natural
from qbank.scan.scripts import Scripts

FILE_NAME = "responses.csv"
_CHECKSUMS = "written.json"


def table(scripts: Scripts) -> bytes:
    rows = [scripts.cells(script) for script in scripts.all]
    layouts = {sheet.layout.name: sheet.layout for sheet in scripts.sheets.values()}
    labels = list(dict.fromkeys(label for layout in layouts.values() for label in layout.labels))
    if len(layouts) > 1:
        labels.sort(key=natural)
    used = {column for row in rows for column in row}
    judged = tuple(label for label in labels if points_column(label) in used)
    columns = ["student", "variant"]
    for label in labels:
        columns += [label, points_column(label)] if label in judged else [label]
    # `mark` takes an empty row for an absent student, and waits for points where others have some.
    for row in rows:
        empty = [name for name, text in row.items() if not text and points_column(name) not in row]
        row |= {label: NO_ANSWER for label in empty if label.startswith(judged)}
        if not any(list(row.values())[2:]):
            row[empty[0]] = NO_ANSWER
    return as_csv([columns, *([row.get(column, "") for column in columns] for row in rows)])


def is_replaceable(folder: Path, path: Path) -> bool:
    """Whether `path` is free, or just as this exam's scans left it."""
    if not path.exists():
        return True
    if not path.is_file():
        return False
    content = path.read_bytes()
    return not content or _checksum(content) in _written(folder).get(path.name, ())


def was_written(folder: Path, path: Path, content: bytes) -> bool:
    """Whether `path` started out with this content, whatever has been typed in it since."""
    return _written(folder).get(path.name, [])[-1:] == [_checksum(content)]


def write_table(folder: Path, path: Path, content: bytes) -> None:
    old = path.read_bytes() if path.exists() else b""
    if old != content:
        # Both count, for the writing may fail.
        written = _written(folder) | {path.name: [_checksum(old), _checksum(content)]}
        write_whole(folder / FOLDER / _CHECKSUMS, json.dumps(written).encode())
        write_whole(path, content)


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _written(folder: Path) -> dict[str, list[str]]:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return dict(json.loads((folder / FOLDER / _CHECKSUMS).read_bytes()))
    return {}
