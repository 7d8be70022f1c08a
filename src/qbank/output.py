"""Writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qbank.model.findings import QbankError, UsageError

_SIGNED_WITHIN = 4096
_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32


def check_replaceable(path: Path, signature: bytes, force: bool = False) -> None:
    """Raises QbankError unless `path` is free, or qbank wrote it and so put `signature` there."""
    if path.is_dir():
        raise QbankError(f"{path} is a folder; name a file with -o")
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        raise UsageError(f"{path} would pass for a bank file or manifest")
    if not path.exists():
        return
    if not path.is_file():
        raise QbankError(f"{path} is a device or a pipe; name a file with -o")
    with path.open("rb") as file:
        start = file.read(_SIGNED_WITHIN)
        file.seek(max(0, path.stat().st_size - _SIGNED_WITHIN))
        if force or not start or signature in start or signature in file.read():
            return
    raise QbankError(
        f"{path} exists, and is not an earlier file of this kind from qbank; "
        "choose another name with -o, or replace it with --force"
    )


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """Windows moves or replaces no file that a viewer or spreadsheet has open."""
    try:
        yield
    except PermissionError as error:
        code = getattr(error, "winerror", None)
        if code not in (_ACCESS_DENIED, _SHARING_VIOLATION) or not path.is_file():
            raise
        cause = "open in another program" + (", or read-only" if code == _ACCESS_DENIED else "")
        raise QbankError(f"{path} is {cause}; close it there, and try again") from error


def write_whole(path: Path, content: bytes) -> None:
    """Whatever interrupts this, `path` holds either its old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        with replacing(path):
            partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
