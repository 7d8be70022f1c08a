"""Importing other programs' questions."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from qbank.importers import run
from qbank.importers.destination import Destination
from qbank.importers.entry import ImportJob
from qbank.importers.formats import READERS
from qbank.importers.summary import Imported
from qbank.model.findings import QbankError
from qbank.model.languages import language_code

_Path = str | PathLike[str]


def import_files(
    files: _Path | Iterable[_Path],
    output: _Path = Path("exports", "imported"),
    *,
    source_format: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    first_is_right: bool = False,
    solutions: _Path | None = None,
    root: _Path | None = None,
    force: bool = False,
    bank: _Path | None = None,
) -> Imported:
    """Writes the questions of `files` as YAML into `output`, a folder of a bank or a new bank.

    `columns` gives a spreadsheet's headers by their role, as in `{"wrong": ["B", "C"]}`.
    Raises QbankError, and writes nothing, if a file can't be read.
    """
    paths = [Path(files)] if isinstance(files, str | PathLike) else list(map(Path, files))
    if not paths:
        raise QbankError("name a file to import")
    if source_format is not None and source_format not in READERS:
        raise QbankError(f"{source_format} is not a format; choose one of {', '.join(READERS)}")
    if language is not None and not language_code(language):
        raise QbankError(f"{language} is not a language's code; write one like en, pt or de-CH")
    if encoding and not is_encoding(encoding):
        raise QbankError(f"{encoding} is not a known encoding")
    job = ImportJob(
        encoding=encoding,
        source_language=(language or "").lower().replace("_", "-"),
        columns={
            role: [headers] if isinstance(headers, str) else list(headers)
            for role, headers in (columns or {}).items()
        },
        first_is_right=first_is_right,
        solutions=Path(solutions) if solutions else None,
        root=Path(root) if root else None,
    )
    try:
        place = Destination(Path(output), Path(bank) if bank else None)
        return run.import_files(paths, place, job, source_format, force)
    except FileNotFoundError as error:
        raise QbankError(f"{error.filename}: {error.strerror}") from error


def is_encoding(name: str) -> bool:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        return False
    return True
