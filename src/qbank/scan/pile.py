"""The pages that have been scanned for an exam.

Each page has files of its own, which are never rewritten, so scanning more can lose nothing.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from qbank.model.findings import QbankError
from qbank.output import write_whole

FOLDER = "scanned"
FORMAT = 1
DROPPED = "the scan is black and white, and may have lost faint marks"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    response: str
    """As a marker would type it. With a doubt, it is only the likeliest."""
    doubt: str = ""


@dataclass(frozen=True, kw_only=True)
class Page:
    id: str
    """From its pixels, so the same file gives the same id again."""
    source: str
    """The file and page that it came from."""
    code: str
    """Of its sheet."""
    number: int
    rows: Mapping[str, Reading]
    writing: Mapping[str, str]
    """A sketch of each frame, which tells two sheets with the same crosses apart."""


def image_path(folder: Path, id: str) -> Path:
    return folder / FOLDER / f"{id}.jpg"


def save_page(folder: Path, page: Page, jpeg: bytes) -> None:
    rows = {row: [reading.response, reading.doubt] for row, reading in page.rows.items()}
    path = image_path(folder, page.id)
    write_whole(path, jpeg)
    record = {"format": FORMAT, **vars(page), "rows": rows}
    write_whole(path.with_suffix(".json"), json.dumps(record).encode())


def load_pages(folder: Path, known: Mapping[str, Page]) -> dict[str, Page]:
    """By id, in the order of their files. Those that are `known` are not read again."""
    paths = (folder / FOLDER).glob("?" * 12 + ".json")
    pages = [known.get(path.stem) or _load_page(path) for path in paths]
    pages.sort(key=lambda page: (natural(page.source), page.id))
    return {page.id: page for page in pages}


def natural(text: str) -> list[str]:
    """A key that sorts 9 before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", text)]


def _load_page(path: Path) -> Page:
    try:
        record = json.loads(path.read_bytes())
        if record.pop("format") > FORMAT:
            raise QbankError(f"{path} is from a newer qbank; upgrade qbank")
        rows = {row: Reading(response=a, doubt=b) for row, (a, b) in record.pop("rows").items()}
        return Page(**record, rows=rows)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise QbankError(f"{path} is damaged; delete it, and scan that page again") from error
