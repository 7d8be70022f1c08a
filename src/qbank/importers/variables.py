"""Stored sets of random numbers, as `vars`."""

import keyword
import re
from collections.abc import Mapping, Sequence

from qbank.importers import bodies
from qbank.importers.entry import Entry
from qbank.model.numbers import decimal
from qbank.read.vars.functions import CONSTANTS, DRAWS, FUNCTIONS

_ROW = "row"
_MOST_ROWS = 100
_AS_TYPED = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


def name_for(name: str) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    name = name if name[:1].isalpha() else f"v{name}"
    taken = name in FUNCTIONS or name in DRAWS or name in CONSTANTS or name == _ROW
    return f"{name}_value" if taken or keyword.iskeyword(name) else name


def from_columns(columns: Mapping[str, Sequence[str]], entry: Entry) -> dict[str, str]:
    """One row is drawn, since the author may have picked the sets with care."""
    rows = min([*map(len, columns.values()), _MOST_ROWS])
    if not columns or not rows:
        entry.flaw("it has no values for its variables; define them under `vars`")
    variables = {_ROW: f"randint(0, {max(0, rows - 1)})"}
    for name, column in columns.items():
        values = (_literal(text, entry) for text in column[:rows])
        variables[name_for(name)] = f"[{', '.join(values)}][{_ROW}]"
    return variables


def _literal(text: str, entry: Entry) -> str:
    """It keeps its digits, so that 2.50 prints as 2.50."""
    if (value := bodies.number(text)) is None:
        entry.flaw(f"the stored value '{text[:20]}' is no number; correct it under `vars`")
        return "0"
    return text if _AS_TYPED.fullmatch(text) else decimal(value)
