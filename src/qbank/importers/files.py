"""Opening source files."""

import codecs
import re
from pathlib import Path

from qbank.model.findings import QbankError

MAX_FILE_BYTES = 200_000_000
MAX_TEXT_BYTES = 20_000_000
"""For all but Moodle XML and workbooks, whose images take room."""
MAX_TAGS = 3_000_000
MAX_QUESTIONS = 50_000
MAX_LINES = 500_000
MAX_MARKUP = 100_000
# No format can carry these, and the noncharacters serve as marks while a text is converted.
_UNWRITABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    if path.is_dir():
        raise QbankError(f"{path} is a folder; name the files in it")
    with path.open("rb") as file:
        content = file.read(limit + 1)
    check_size(path, len(content), limit)
    return content


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise QbankError(f"{path} holds more than {limit // 10**6} MB; split it")


def check_count(path: Path, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise QbankError(f"{path} holds more than {limit:,} {things}; split it")


def check_markup(path: Path, line: int, source: str) -> None:
    """Length alone says little about the work, since a text may embed an image."""
    if len(source) > MAX_MARKUP and sum(map(source.count, "<~={\\\n")) > MAX_MARKUP:
        raise QbankError(
            f"{path}:{line}: this question has more than {MAX_MARKUP:,} tags, commands, answers "
            "and lines; split it"
        )


def read_text(path: Path, encoding: str | None, limit: int = MAX_TEXT_BYTES) -> str:
    content = read_bytes(path, limit)
    marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = encoding or ("utf-16" if marked else "utf-8")
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise wrong_encoding(path, line, encoding) from error
    if "\0" in text.rstrip("\0"):
        raise wrong_encoding(path, 1, encoding)
    return cleaned(text)


def wrong_encoding(path: Path, line: int, encoding: str) -> QbankError:
    return QbankError(
        f"{path}:{line}: this is not {encoding.upper()} text; save it as UTF-8, or name its "
        "encoding, as in --encoding windows-1252"
    )


def cleaned(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return _UNWRITABLE.sub("", _LINE_END.sub("\n", text))


def beside(source: Path, name: str, root: Path | None = None) -> Path | None:
    """The file that `source` calls `name`, if it is below `root` or else the source's folder."""
    folder = source.resolve().parent
    tree = root.resolve() if root else folder
    try:
        path = (folder / name.replace("\\", "/")).resolve()
        return path if path.is_relative_to(tree) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None
