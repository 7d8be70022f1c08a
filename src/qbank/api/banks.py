"""Opening and checking a bank."""

from os import PathLike
from pathlib import Path

from qbank.model.bank import Bank
from qbank.model.findings import Finding
from qbank.read import bank as reading
from qbank.read.layout import choose_root

AnyPath = str | PathLike[str]


def load_bank(folder: AnyPath | None = None, *, near: AnyPath | None = None) -> Bank:
    """The bank in `folder`; else the one around `near` or the working folder, or ./bank.

    Raises QbankError, whose text is the findings, if the bank has errors.
    """
    return reading.load_bank(choose_root(_path(folder), _path(near)))


def lint(folder: AnyPath | None = None) -> list[Finding]:
    """Every error and warning, in the order of the files."""
    from qbank.linter.cached import lint_changes

    return lint_changes(choose_root(_path(folder))).findings


def _path(given: AnyPath | None) -> Path | None:
    return None if given is None else Path(given)
