"""What every format is read into."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Fields = dict[str, Any]
"""A question, part or blank under the bank format's own keys. Texts are still `Html`."""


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
    folders: tuple[str, ...] = ("",)
    """Where else to look for images, from the folder of `path`."""
    flaws: list[str] = field(default_factory=list)
    """What to fix. Any flaw makes it a draft."""
    notes: list[str] = field(default_factory=list)
    """Lesser losses."""
    remarks: list[str] = field(default_factory=list)
    """The author's comments, such as a licence."""
    left_out: str = ""
    """Why it has no counterpart in a bank."""
    count: int = 1
    """How many questions of the source it stands for."""
    id: str = ""

    def flaw(self, message: str) -> None:
        if message not in self.flaws:
            self.flaws.append(message)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)


@dataclass(slots=True)
class ImportJob:
    """The options of one import, and what its files share."""

    encoding: str | None = None
    first_is_right: bool = False
    macros: dict[str, str] = field(default_factory=dict)
    """The bank's."""
    may_add_macros: bool = False
    notes: list[str] = field(default_factory=list)
    """Losses that belong to no single question."""
