"""What a text needs from the question around it."""

from collections.abc import Sequence
from typing import Literal

from qbank.formula.macros import Macros
from qbank.model.text import Blank, Figure, PartRef

Mode = Literal["prose", "math", "code", "number", "unrounded"]
"""Where a drawn value goes. The last is a number without its format."""


class TextError(Exception):
    """`offset` and `length` count characters of the text as typed."""

    def __init__(self, rule: str, message: str, help: str, offset: int = 0, length: int = 1):
        super().__init__(message)
        self.rule, self.message, self.help = rule, message, help
        self.offset, self.length = offset, length


class TextContext:
    """As it stands, a text outside any question. Methods raise TextError without an offset."""

    has_vars = False
    decimal_comma = False

    def __init__(self, macros: Macros) -> None:
        self.macros = macros

    def report(self, error: TextError) -> None:
        """A fault after which parsing can go on."""
        raise error

    def doubt(self, doubt: TextError) -> None:
        """What can be read, but may be meant otherwise."""

    def is_blank(self, name: str) -> bool:
        return False

    def blank(self, name: str) -> Blank | None:
        """None where `[[name]]` is only text."""
        return None

    def part(self, name: str) -> PartRef:
        raise TextError("unknown-part", f"there is no part {name} here", "remove the @")

    def figure(self, name: str, alt: str, width: int | None, offset: int, length: int) -> Figure:
        raise TextError("figure-missing", "a figure cannot stand here", "remove it")

    def number(self, labels: Sequence[str], tag: str) -> int:
        """That of the text's next labelled equation; 0 where equations have none."""
        return 0

    def equation(self, label: str) -> str | None:
        """What the one equation with this label is called."""
        return None

    def value(self, hole: str, mode: Mode, before: str, after: str) -> str:
        """What `<<hole>>` prints between the given neighbours."""
        raise NotImplementedError
