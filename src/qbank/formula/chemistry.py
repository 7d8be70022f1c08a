"""The everyday part of mhchem's `\\ce`, rewritten as plain math."""

import re

from qbank.formula.grammar import Parser

_SIGNS = {
    "+": "+",
    "-": "-",
    "=": "=",
    "*": r"\cdot ",
    "v": r"{\downarrow}",
    "^": r"{\uparrow}",
}
_ARROWS = {
    "->": r"\longrightarrow ",
    "<-": r"\longleftarrow ",
    "<->": r"\longleftrightarrow ",
    "<=>": r"\rightleftharpoons ",
    "⇌": r"\rightleftharpoons ",
    "→": r"\longrightarrow ",
}
_BONDS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}"}
_WORD = re.compile(
    r"(<=>|<->|->|<-|⇌|→)(?:\[([^\]]*)\])?(?:\[([^\]]*)\])?|(?:(?!->|<-|<=>)[^\s⇌→])+"
)
_AMOUNT = r"(?:([0-9]+)/([0-9]+)|([0-9]+(?:[.,][0-9]+)?))?"
_ISOTOPE = r"(?:\^(?:\{([0-9]+)\}|([0-9]+))(?:_(?:\{(-?[0-9]+)\}|([0-9]+)))?(?=[A-Za-z]))?"
_STATE = r"\((?:aq|s|l|g)\)"
_PART = re.compile(
    rf"(?P<state>{_STATE}|_\{{{_STATE}\}})|(?P<letters>[A-Za-z]+|[(\[\])])"
    r"(?:(?P<count>[0-9]+)|_(?P<index>[0-9]+|[a-z]|\{[0-9a-z+-]+\}))?"
    r"(?:\^(?P<charge>\{[0-9IV]*[+-]?\}|[0-9]*[+-]|[0-9]+)"
    rf"|(?P<sign>[+-])(?=$|{_STATE}|[)\]]))?"
    r"|(?P<bond>[-=#])(?=[A-Z(\[])"
)
_JOINT = re.compile(r"[*·]|(?<=[A-Za-z)])\.|(?<=[A-Za-z)][0-9])\.")
# Fe3+ and SO42-: the last digit may be a count or part of the charge.
_UNCLEAR_CHARGE = re.compile(rf"(?:^[0-9]*[A-Z][a-z]?|\]|[0-9])[0-9][+-](?:$|{_STATE})")


def read_chemistry(parser: Parser, command: str) -> str:
    parser.word(command, "H2O")
    words = _WORD.finditer(parser.source, parser.start + 1, parser.position - 1)
    tex = ""
    after_species = False
    for word in words:
        is_species = not word[1] and word[0] not in _SIGNS
        if word[1]:
            piece = _arrow(*word.groups())
        elif _UNCLEAR_CHARGE.search(word[0]):
            help = "put ^ before the charge, as in Fe^3+, SO4^2- or O2^-"
            raise parser.error(f"the charge of {word[0]} is unclear", help, *_place(word))
        else:
            piece = _SIGNS.get(word[0]) or _compound(word[0])
        if piece is None:
            help = (
                rf"{command} takes the likes of 2H2O, SO4^2-(aq), ^14C, +, -> and <=>;"
                r" write the rest as math, as in \mathrm{H_2O}"
            )
            raise parser.error(f"{command} can't read '{word[0]}'", help, *_place(word))
        tex += r"\," + piece if is_species and after_species else piece
        after_species = is_species
    return "{" + tex + "}"


def _place(word: re.Match[str]) -> tuple[int, int]:
    return word.start(), len(word[0])


def _arrow(arrow: str, above: str | None, below: str | None) -> str | None:
    if not above and not below:
        return _ARROWS[arrow]
    over, under = _label(above or ""), _label(below or "")
    if over is None or under is None:
        return None
    if arrow in ("->", "→", "<-"):
        command = r"\xleftarrow" if arrow == "<-" else r"\xrightarrow"
        return command + (f"[{{{under}}}]" if under else "") + f"{{{over}}}"
    tex = rf"\overset{{{over}}}{{{_ARROWS[arrow]}}}"
    return rf"\mathrel{{\underset{{{under}}}{{{tex}}}}}" if under else tex


def _label(label: str) -> str | None:
    words = [
        r"\Delta " if word.strip("$") == r"\Delta" else _compound(word) for word in label.split()
    ]
    return None if None in words else r"\ ".join(filter(None, words))


def _compound(word: str) -> str | None:
    """A species, or several joined as in the hydrate CuSO4*5H2O."""
    parts = [_species(part) for part in _JOINT.split(word)]
    return None if None in parts else r"\cdot ".join(filter(None, parts))


def _species(word: str) -> str | None:
    start = re.match(_AMOUNT + _ISOTOPE, word)
    assert start
    above, below, amount = start.group(1, 2, 3)
    mass, number = start[4] or start[5], start[6] or start[7]
    tex = rf"\tfrac{{{above}}}{{{below}}}" if above else (amount or "").replace(",", "{,}")
    body = f"{{}}^{{{mass}}}" + (f"_{{{number}}}" if number else "") if mass else ""
    position = start.end()
    while position < len(word):
        part = _PART.match(word, position)
        if not part:
            return None
        body += _part(part)
        position = part.end()
    if body:
        tex += (r"\," if tex else "") + rf"\mathrm{{{body}}}"
    return tex or None


def _part(part: re.Match[str]) -> str:
    if part["bond"]:
        return _BONDS[part["bond"]]
    tex = (part["state"] or part["letters"]).replace("_", "{}_")
    count, charge = part["count"] or part["index"], part["charge"] or part["sign"]
    if count:
        tex += "_{" + count.strip("{}") + "}"
    if charge:
        tex += ("{}" if count else "") + "^{" + charge.strip("{}") + "}"
    return tex
