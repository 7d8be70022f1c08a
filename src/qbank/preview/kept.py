"""What the preview keeps from one save to the next, so that it reads only what has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from qbank.preview.watch import Stamp, stamp
from qbank.read.bank import QuestionFile, Reading, read_bank
from qbank.read.layout import SETTINGS_FILE


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    file: QuestionFile
    stamps: dict[Path, Stamp | None]
    """Of all that it was read from."""


class KeptFiles:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._entries: dict[Path, _Entry] = {}

    def read(self) -> Reading:
        """The questions of an unchanged file are the very objects of the last reading."""
        settings = {self.root / SETTINGS_FILE: stamp(self.root / SETTINGS_FILE)}
        entries = {}

        def reuse(path: Path, read: Callable[[], QuestionFile]) -> QuestionFile:
            entry = self._entries.get(path)
            if not (entry and _holds(entry)):
                own, file = stamp(path), read()
                stamps = {one: stamp(one) for one in file.pictures()} | settings | {path: own}
                entry = _Entry(file=file, stamps=stamps)
            entries[path] = entry
            return entry.file

        reading = read_bank(self.root, reuse=reuse)
        self._entries = entries
        return reading


def _holds(entry: _Entry) -> bool:
    # A finding's advice can name files that have come or gone since.
    is_sound = not (entry.file.findings or any(one.findings for one in entry.file.outcomes))
    return is_sound and all(stamp(path) == known for path, known in entry.stamps.items())
