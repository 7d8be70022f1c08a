"""A question as its document lays it out."""

from dataclasses import dataclass, field

from qbank.importers.entry import Fields
from qbank.importers.numbered.labels import Label
from qbank.importers.numbered.lines import Line


@dataclass(slots=True, kw_only=True)
class Option:
    label: Label
    typed: Line
    """Its first line, with the label."""
    lines: list[Line]
    why: list[Line] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Item:
    line: int
    number: int = 0
    title: str = ""
    topic: str = ""
    points: str = ""
    lead: list[Line] = field(default_factory=list)
    """A passage or an instruction that stood before it."""
    stem: list[Line] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    answers: list[list[Line]] = field(default_factory=list)
    """From an answer line, and from a list of answers."""
    explanation: list[Line] = field(default_factory=list)
    if_right: list[Line] = field(default_factory=list)
    if_wrong: list[Line] = field(default_factory=list)
    body: Fields = field(default_factory=dict)
    """Where the source says its type outright."""
    flaws: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


Outline = tuple[list[Item], list[int]]
"""The questions, and the numbers of the lines that belong to none."""
