"""Places in the author's files."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path


class Source:
    """A file's text, with `\\n` line ends."""

    def __init__(self, path: Path, text: str = "") -> None:
        self.path = path
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def line_span(self, line: int) -> "Span":
        """The whole of a line, counted from 1."""
        index = max(1, min(line, len(self.lines))) - 1
        start = self.line_starts[index]
        return Span(self, start, start + len(self.lines[index]))


@dataclass(eq=False, slots=True)
class Span:
    """A stretch of a file. Lines and columns are worked out only when a finding needs them."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line_text(self) -> str:
        """All of the line on which the span starts."""
        return self.source.lines[self.line - 1]

    def find(self, needle: str) -> "Span":
        """The first `needle` in this span, or else the span itself."""
        at = self.source.text.find(needle, self.start, self.end)
        return self if at < 0 else Span(self.source, at, at + len(needle))


NOWHERE = Span(Source(Path()))
"""The place of what came from the command line and not from a file."""
