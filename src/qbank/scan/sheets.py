"""What is where on an answer sheet, and sheets.json, which says so. Lengths are in mm."""

import json
import re
from base64 import b32encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from qbank.model.findings import QbankError

FILE_NAME = "sheets.json"
FORMAT = 1
BOX, OUTLINE = 4.5, 0.3
"""The side of a box, and the width of its line, which is centred on that side."""
CLEAR = 1.9
"""Nothing is printed this near a box."""
DOT = 2.0
CODE, CODE_MARGIN = 14.7, 9.0
NAME = "name"
"""The row of the frame that holds the student's name and number."""
_CODE_TEXT = re.compile(r"Q([A-Z2-7]{10})([0-9]{3})([0-3])")

Kind = Literal["one", "many", "order", "digit", "short", "long"]
"""One box, any boxes, a box for each place or digit; a number or word, or a longer answer."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Box:
    page: int
    row: str
    value: str
    x: float
    y: float
    size: float = BOX
    place: int = 0
    """In an order, from 1."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    page: int
    row: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Dot:
    """Shows how the paper was bent. Boxes can't, since each looks like the next."""

    page: int
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The same for all sheets of a variant."""

    name: str
    width: float
    height: float
    pages: int
    rows: dict[str, Kind]
    boxes: Sequence[Box]
    frames: Sequence[Frame]
    dots: Sequence[Dot]

    @cached_property
    def digits(self) -> list[str]:
        return [row for row, kind in self.rows.items() if kind == "digit"]

    @cached_property
    def labels(self) -> list[str]:
        return [row for row, kind in self.rows.items() if kind != "digit"]

    @cached_property
    def elsewhere(self) -> set[str]:
        """The labels of long answers that have no frame, being written in a booklet."""
        framed = {frame.row for frame in self.frames}
        return {row for row, kind in self.rows.items() if kind == "long" and row not in framed}

    def corner(self, number: int) -> tuple[float, float]:
        """The top left of a code. They are numbered clockwise from the page's top left."""
        right, bottom = (side - CODE_MARGIN - CODE for side in (self.width, self.height))
        return right if number in (1, 2) else CODE_MARGIN, bottom if number > 1 else CODE_MARGIN


@dataclass(frozen=True, kw_only=True)
class Sheet:
    file: str
    """Empty for one that a later build has replaced. It may be in use, so it is still read."""
    variant: str
    paper: str
    """Stands for the questions of its variant."""
    student: str | None
    name: str
    code: str
    """Unlike that of a sheet for any other paper, layout or student."""
    layout: Layout


def code_text(code: str, page: int, corner: int) -> str:
    return f"Q{code}{page:03}{corner}"


def parse_code(text: str) -> tuple[str, int, int] | None:
    found = _CODE_TEXT.fullmatch(text)
    return (found[1], int(found[2]), int(found[3])) if found else None


def digest(*parts: object) -> str:
    return b32encode(sha256(json.dumps(parts).encode()).digest()).decode()[:10]


def encoded(sheets: Sequence[Sheet], files: Mapping[str, str]) -> bytes:
    """With each layout and each sheet on one line. `files` has the checksum of each PDF."""
    layouts, boxes = [], {}
    for name, layout in {sheet.layout.name: sheet.layout for sheet in sheets}.items():
        data = asdict(layout)
        shown = [{key: value for key, value in box.items() if value} for box in data.pop("boxes")]
        boxes[name] = json.dumps(shown)
        layouts.append(f'"{data.pop("name")}": {json.dumps(data)}')
    current: list[str] = []
    earlier: list[str] = []
    for sheet in sheets:
        head = json.dumps(vars(sheet) | {"layout": sheet.layout.name})
        line = f'{head[:-1]}, "boxes": {boxes[sheet.layout.name]}}}'
        (current if sheet.file else earlier).append(line)
    glue = ",\n  "
    return (
        f'{{"format": {FORMAT}, "files": {json.dumps(files)},\n'
        f' "layouts": {{{glue.join(layouts)}}},\n'
        f' "sheets": [{glue.join(current)}],\n "earlier": [{glue.join(earlier)}]}}\n'
    ).encode()


def printed_files(folder: Path) -> dict[str, str]:
    """The checksums alone, which spares reading the boxes of a whole class."""
    with (
        suppress(OSError, ValueError, LookupError, TypeError),
        (folder / FILE_NAME).open("rb") as file,
    ):
        return dict(json.loads(file.readline().rstrip(b", \r\n") + b"}")["files"])
    return {}


def read_sheets(folder: Path) -> list[Sheet]:
    path = folder / FILE_NAME
    if not path.is_file():
        raise QbankError(
            f"{folder} has no {FILE_NAME}: name an exam that was built with --answer-sheet"
        )
    shared_box = cache(Box)  # A class of 1,000 repeats each box 1,000 times.
    try:
        content = json.loads(
            path.read_bytes(),
            object_hook=lambda data: shared_box(**data) if "value" in data else data,
        )
        if content["format"] > FORMAT:
            raise QbankError(f"{path} is from a newer qbank; upgrade qbank")
        sheets = content["sheets"] + content["earlier"]
        boxes = {sheet["layout"]: sheet.pop("boxes") for sheet in sheets}
        layouts = {name: _layout(name, content["layouts"][name], boxes[name]) for name in boxes}
        return [Sheet(**sheet | {"layout": layouts[sheet["layout"]]}) for sheet in sheets]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise QbankError(
            f"{path} is damaged. Restore it from a copy; or delete it, and run qbank build-exam "
            f"{folder} with the --roster or --id-digits that the sheets were printed with"
        ) from error


def _layout(name: str, data: dict[str, Any], boxes: list[Box]) -> Layout:
    if not all(box.row in data["rows"] and box.x + box.y > 0 for box in boxes):
        raise ValueError("a box is out of place")
    data["frames"] = [Frame(**frame) for frame in data["frames"]]
    data["dots"] = [Dot(**dot) for dot in data["dots"]]
    return Layout(**data, name=name, boxes=boxes)
