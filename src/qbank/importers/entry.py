"""What every format is read into."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from qbank.importers.markup.texts import EMPTY, Html

Fields = dict[str, Any]
"""A question, part or blank under the bank format's own keys. Texts are still `Html`."""


def mapped(value: Any, change: Callable[[str], str]) -> Any:
    """With each text changed."""
    if isinstance(value, Html):
        return Html(change(value))
    if isinstance(value, list):
        return [mapped(inner, change) for inner in value]
    if isinstance(value, dict):
        return {key: mapped(inner, change) for key, inner in value.items()}
    return value


@dataclass(slots=True, eq=False)
class Entry:
    """One question of a source file."""

    path: Path
    line: int
    name: str = ""
    code: str = ""
    """An id that the source gave it."""
    topic: tuple[str, ...] = ()
    fields: Fields = field(default_factory=dict)
    images: dict[str, bytes] = field(default_factory=dict)
    """Embedded files, by the address that its texts use."""
    included: Path | None = None
    """The file that `line` is in, if the source only names it."""
    flaws: list[str] = field(default_factory=list)
    """What to fix. Any flaw makes it a draft."""
    notes: list[str] = field(default_factory=list)
    """Lesser losses."""
    remarks: list[str] = field(default_factory=list)
    """The author's comments, such as a licence."""
    left_out: str = ""
    """Why it has no counterpart in a bank."""
    group: str = ""
    """Shared by questions of which a student gets only one."""
    count: int = 1
    """How many questions of the source it stands for."""
    id: str = ""
    points: Fraction = Fraction(0)
    """What the bank's reader found it to be worth."""

    def flaw(self, message: str) -> None:
        if message not in self.flaws:
            self.flaws.append(message)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)


class Lines(str):
    """A value that is written as it stands, with its line ends."""


@dataclass(slots=True, kw_only=True)
class Section:
    title: Html = EMPTY
    text: Html = EMPTY
    entries: list[Entry] = field(default_factory=list)
    bonus: bool = False
    drawn: int | None = None
    """How many of the entries each copy takes at random. None: all, in their order."""


@dataclass(slots=True, kw_only=True)
class Paper:
    """What stands around the questions of a source, for a blueprint."""

    path: Path
    title: Html = EMPTY
    date: str = ""
    instructions: Html = EMPTY
    sections: list[Section] = field(default_factory=list)
    appendix: Html = EMPTY
    images: dict[str, bytes] = field(default_factory=dict)


@dataclass(slots=True)
class ImportJob:
    """The options of one import, and what its files share."""

    encoding: str | None = None
    source_language: str = ""
    """As the user named it, such as `pt` or `de-ch`."""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """A spreadsheet's headers, by the role that the user gave them."""
    first_is_right: bool = False
    solutions: Path | None = None
    root: Path | None = None
    """The folder tree in which a source may name files. None: its own folder."""
    macros: dict[str, str] = field(default_factory=dict)
    """The bank's."""
    tikz_preamble: str = ""
    """The bank's."""
    may_add_macros: bool = False
    """The bank is new, so its settings can still grow."""
    language: str = ""
    """That of a source which names it, for a new bank."""
    papers: list[Paper] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Losses that belong to no single question."""
