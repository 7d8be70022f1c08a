"""Noticing that a file of the bank was saved."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from qbank.read.layout import is_searched

_PAUSE = 0.02
_PAUSE_IF_EMPTIED = 0.5
"""Many editors empty a file and then fill it. A page without its questions would lose the place."""
_IDLE_FACTOR = 10
"""In a folder that is slow to list, rest this many times as long as the listing took."""
_SUFFIXES = (".yaml", ".yml", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".json")


@dataclass(frozen=True, slots=True, kw_only=True)
class Stamp:
    modified: int
    size: int
    inode: int


Stamps = dict[str, Stamp]


def stamp(path: Path) -> Stamp | None:
    """None for a missing file, which an editor may just be replacing."""
    try:
        status = path.stat()
    except (OSError, ValueError):  # The latter for a name that no file can have.
        return None
    return Stamp(modified=status.st_mtime_ns, size=status.st_size, inode=status.st_ino)


def stamps(root: Path) -> Stamps:
    """What changes when a question, a blueprint, the settings, a figure or a result does."""
    found: Stamps = {}
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if is_searched(Path(folder, name))]
        for name in files:
            if name.lower().endswith(_SUFFIXES) and not name.startswith("."):
                path = Path(folder, name)
                if own := stamp(path):
                    found[str(path)] = own
    return found


def saves(root: Path, known: Stamps, stop: Event) -> Iterator[None]:
    """Yields once the files differ from `known` and have come to rest, and so on until `stop`."""
    previous, pause = known, _PAUSE
    while not stop.wait(pause):
        start = time.thread_time()
        current = stamps(root)
        pause = max(_PAUSE, (time.thread_time() - start) * _IDLE_FACTOR)
        if current == previous != known:
            known = current
            yield
        elif any(not now.size and now != known.get(path) for path, now in current.items()):
            pause = max(pause, _PAUSE_IF_EMPTIED)
        previous = current
