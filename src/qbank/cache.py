"""JSON kept from one run to the next. Whatever goes wrong with it, the work is only done again."""

import json
import os
import sys
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
MAX_BYTES = 100 * 2**20
_BLOCK = 4096
"""The least that a file takes on a disk."""


def digest(*parts: object) -> str:
    """A name for data that JSON can hold."""
    return sha256(json.dumps(parts).encode()).hexdigest()


class Cache:
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def folder(self) -> Path:
        """Raises OSError for a user without a home, as in some containers."""
        try:
            home = os.environ.get("QBANK_CACHE") or user_cache_path("qbank", appauthor=False)
        except RuntimeError as error:
            raise FileNotFoundError from error
        return Path(home, self.name)

    def get(self, key: str) -> Any:
        """None unless this very qbank has put something there, and it is whole."""
        with suppress(OSError):
            path = self._path(key)
            checksum, _, content = path.read_bytes().partition(b"\n")
            if checksum == _checksum(path, content):
                with suppress(OSError):
                    os.utime(path)
                return json.loads(content)
        return None

    def put(self, entries: dict[str, Any]) -> None:
        """Makes room by removing what has gone unused for longest."""
        if not entries:
            return
        with suppress(OSError):
            # Entries quote secret questions: only their owner may open the folder and its files.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for key, value in entries.items():
                path, content = self._path(key), json.dumps(value).encode()
                handle, partial = mkstemp(".qbank", dir=self.folder)
                with os.fdopen(handle, "wb") as file:
                    file.write(_checksum(path, content) + b"\n" + content)
                Path(partial).replace(path)
        with suppress(OSError):
            self._prune()

    def _path(self, key: str) -> Path:
        return self.folder / f"{digest(_program(), key)}.qbank"

    def _prune(self) -> None:
        files = {path: path.stat() for path in self.folder.glob("*.qbank")}
        total = 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
            total += max(files[path].st_size, _BLOCK)
            if total > MAX_BYTES:
                path.unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return sha256(path.name.encode() + content).hexdigest().encode()


@cache
def _program() -> str:
    """Its version, which __init__.py states. A checkout changes without one, so times count too."""
    changed = [path.stat().st_mtime_ns for path in _PACKAGE.rglob("*.py")]
    return digest((_PACKAGE / "__init__.py").read_text("utf-8"), sys.version, sorted(changed))
