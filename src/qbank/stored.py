"""Opening the JSON files in which qbank keeps data from one run to the next."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, NoReturn, TypedDict, TypeVar, cast, get_args, get_origin, get_type_hints

from qbank.model.findings import QbankError

MAX_BYTES = 256 * 2**20
Shape = TypeVar("Shape")


def read_stored(path: Path, shape: type[Shape], newest: int, fix: str) -> Shape:
    """Raises QbankError unless the file fits the TypedDict `shape` and has a known `format`."""
    if path.stat().st_size > MAX_BYTES:
        refuse_damaged(path, f"it is over {MAX_BYTES >> 20} MB", fix)
    try:
        content = json.loads(path.read_bytes())
        # JSON can spell half a character, which no file can hold.
        json.dumps(content, ensure_ascii=False).encode()
        version = content.get("format") if isinstance(content, dict) else None
        if isinstance(version, int) and version > newest:
            raise QbankError(f"{path} has format {version}, from a newer qbank; upgrade qbank")
        if (fault := _misfit(content, shape)) is not None:
            cause = f"{fault.lstrip('.') or 'its content'} is missing or of the wrong kind"
            refuse_damaged(path, cause, fix)
    except json.JSONDecodeError as error:
        refuse_damaged(path, f"it is not JSON at line {error.lineno}, column {error.colno}", fix)
    except (ValueError, RecursionError):
        refuse_damaged(path, "it is not JSON that qbank wrote", fix)
    return cast(Shape, content)


def refuse_damaged(path: Path, cause: str, fix: str) -> NoReturn:
    raise QbankError(f"{path} is damaged, or not from qbank: {cause}. {fix}")


@cache
def _anatomy(kind: Any) -> tuple[Any, Any]:
    if hasattr(kind, "__required_keys__"):
        return TypedDict, get_type_hints(kind)
    return get_origin(kind), get_args(kind)


def _misfit(value: Any, kind: Any) -> str | None:
    """The path to the first value that is not of its declared kind."""
    if type(value) is kind:
        return None
    shape, inner = _anatomy(kind)
    members: Iterator[tuple[Any, Any, Any]]
    if shape is TypedDict and type(value) is dict:
        names = (name for name in inner if name in value or name in kind.__required_keys__)
        members = ((name, value.get(name), inner[name]) for name in names)
    elif shape is type(value):
        pairs = value.items() if shape is dict else enumerate(value)
        members = ((name, member, inner[-1]) for name, member in pairs)
    else:
        return None if shape is UnionType and type(value) in inner else ""
    for name, member, wanted in members:
        if type(member) is not wanted and (fault := _misfit(member, wanted)) is not None:
            return f".{name}{fault}"
    return None
