"""What a figure shows: a file, a plot or a TikZ picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from qbank.model.findings import Finding
from qbank.model.source import Span

if TYPE_CHECKING:
    from qbank.model.plot import Plot

TIKZ_FOLDER = Path("figures", "tikz")


@dataclass(frozen=True, slots=True)
class ImageFile:
    path: Path
    """Absolute, inside the bank, and of the kind named by `format`."""
    format: Literal["png", "jpeg", "svg", "pdf"]


@dataclass(frozen=True, slots=True, kw_only=True)
class FilledSvg:
    """An SVG file with drawn numbers in its text."""

    path: Path
    pieces: tuple[str, ...]
    """Its XML, parted at each value."""
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Tikz:
    """A TikZ picture with one set of values."""

    path: Path
    """Where `qbank figures` keeps its SVG, which may not be there yet."""
    definitions: str
    """What it uses of the bank's macros and conventions, in TeX."""
    source: str


@dataclass(frozen=True, slots=True)
class Figure:
    picture: "ImageFile | FilledSvg | Tikz | Plot"
    alt: str
    width: int | None
    """Percent of the line; None for the figure's own size."""
    span: Span
    drawn: str = ""
    """The drawn numbers that it shows, as words that tell one copy of a question from another."""
    typed: str = ""
    """Where it has its `<<…>>`."""


class TikzFigure(Protocol):
    """A `tikz` under `figures`."""

    @property
    def name(self) -> str: ...

    @property
    def span(self) -> Span: ...

    def line(self, number: int) -> Span:
        """Where a line of its source, counted from 1, is typed."""

    def versions(self) -> list[Tikz]:
        """One for each set of values that it can take. Raises QbankError."""

    def fault(self) -> Finding | None:
        """Why it can't be shown with all of those as yet."""


def not_compiled(span: Span) -> Finding:
    message = "this TikZ picture has not been compiled as it now stands"
    return Finding("figure-uncompiled", message, span, "run `qbank figures`, and commit its files")
