"""The CSV file that Anki imports."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# Anki names its plain note type in the language of the collection. It passes over a `#notetype`
# that it doesn't have, and without one it would take the type used last, perhaps Cloze.
_BASIC = (
    "Alap|Basies|Basilare|Basique|Basis|Baza|Bunúsach|Bàsica|Básica|Básico|Cơ bản|De bază|Einfach|"
    "Elementari|Grundläggande|Grundlæggende|Grunnleggende|Oddiy|Oinarrizkoa|Osnovna|Perusmalli|"
    "Podstawowy|Põhimudel|Temel|Základní|Základný|sampu|Βασικό|Базавая|Базовий|Основен|Основно|"
    "Простая|Қарапайым|Үндсэн|Հիմնական|בסיסי|עיקרדיק|أساسي|ئاساسى|ମୌଳିକ|พื้นฐาน|基本|基本型|问答题|Basic"
)
_HEADER = (
    "#separator:Comma",
    "#html:true",
    "#guid column:1",
    "#deck column:2",
    "#tags column:3",
    "#if matches:update current",
    *(f"#notetype:{name}" for name in _BASIC.split("|")),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    guid: str
    deck: tuple[str, ...]
    tags: Sequence[str]
    front: str
    back: str


class Decks:
    """Gives each deck one spelling, since Anki ignores case, and keeps their order."""

    def __init__(self) -> None:
        self._spelled: dict[tuple[str, ...], str] = {}
        self._ranks: dict[tuple[str, ...], int] = {}

    def name(self, levels: Iterable[str]) -> tuple[str, ...]:
        deck: tuple[str, ...] = ()
        for level in map(_level, levels):
            deck += (self._spelled.setdefault((*deck, level.casefold()), level),)
            self._ranks.setdefault(deck, len(self._ranks))
        return deck

    def rank(self, deck: tuple[str, ...]) -> list[int]:
        """Sorts a parent first: after its child's rows, Anki would make a second deck `Parent+`."""
        return [self._ranks[deck[:depth]] for depth in range(1, len(deck) + 1)]


def _level(name: str) -> str:
    """`::` would start another level, and Anki drops a colon at either end."""
    return " ".join(name.replace("::", "∷").strip(": ").split()) or "∷"


def tag(*levels: str) -> str:
    return "::".join("_".join(level.split()) for level in levels)


def csv_file(notes: Iterable[Note]) -> bytes:
    file = io.StringIO()
    file.writelines(f"{line}\n" for line in _HEADER)
    csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(
        (note.guid, "::".join(note.deck), " ".join(note.tags), note.front, note.back)
        for note in notes
    )
    return file.getvalue().encode()
