"""What a figure shows: a file, a plot or a TikZ picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from qbank.model.source import Span

TIKZ_FOLDER = Path("figures", "tikz")


@dataclass(frozen=True, slots=True)
class Figure:
    path: Path
    """Absolute, inside the bank, and of the kind named by `format`."""
    format: Literal["png", "jpeg", "svg", "pdf"]
    alt: str
    width: int | None
    """Percent of the line; None for the figure's own size."""
    span: Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Tikz:
    """A TikZ picture with one set of values."""

    path: Path
    """Where `qbank figures` keeps its SVG, which may not be there yet."""
    head: str
    """The packages that it needs. The bank's own preamble follows them."""
    macros: str
    source: str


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
