"""What marking has to say about its input."""

from dataclasses import dataclass
from typing import Literal, get_args

Kind = Literal["error", "check", "unmarked", "absent"]


@dataclass(frozen=True, kw_only=True)
class Notice:
    kind: Kind
    """An `error` must be corrected. A `check` changes no mark, but may show that one is wrong."""
    message: str
    place: str = ""
    """File and cell."""
    student: str = ""

    @property
    def urgency(self) -> int:
        return get_args(Kind).index(self.kind)

    def __str__(self) -> str:
        who = self.student and f"student {self.student}"
        return ": ".join(filter(None, (self.place, self.kind, who, self.message)))
