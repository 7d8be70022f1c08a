"""The grammar together with every command that it knows."""

from collections.abc import Mapping
from functools import cache

from qbank.formula import constructs, environments, quantities, text
from qbank.formula import vocabulary as words
from qbank.formula.grammar import OWN_COMMANDS, Numbering, Parser
from qbank.formula.scanner import Macro
from qbank.formula.units import Notation

_HANDLERS = {**constructs.HANDLERS, **environments.HANDLERS, **quantities.HANDLERS, **text.HANDLERS}


@cache
def known_commands() -> frozenset[str]:
    """Every command that may stand somewhere in a formula."""
    tables = (OWN_COMMANDS, _HANDLERS, words.SYNONYMS, words.IGNORED)
    names = {name for table in tables for name in table if name.startswith("\\")}
    return frozenset({*names, *words.SPELLED_OUT, *text.TEXT_COMMANDS, r"\hline"})


def parse(
    tex: str, macros: Mapping[str, Macro], notation: Notation, numbering: Numbering | None
) -> str:
    parser = Parser(tex, macros, _HANDLERS, known_commands(), notation)
    parser.numbering = numbering
    return parser.formula()
