"""The width of a formula, and where to cut one that is too long for a line."""

import re
from collections.abc import Iterator
from functools import lru_cache

from qbank.formula import vocabulary
from qbank.formula.symbols import BINARY, CLOSING, LARGE, OPENING, RELATIONS, SYMBOLS
from qbank.formula.text import TEXT_RUN

_TOKEN = re.compile(rf"{TEXT_RUN}|\\(?:begin|end|color)\{{[^}}]*\}}|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_RELATIONS = {*RELATIONS, *"=<>"}
_OPERATORS = {*BINARY, *"+-"}
_OPENERS = {*OPENING, *"([", r"\{"}
_CLOSERS = {*CLOSING, *")]", r"\}"}
_STACKED = vocabulary.FRACTIONS | vocabulary.BINOMIALS | vocabulary.STACKS
_WIDTHS = {
    **dict.fromkeys([*SYMBOLS, *vocabulary.ESCAPES], 0.6),
    **dict.fromkeys([*_OPENERS, *_CLOSERS, *".,;|'", r"\|", *vocabulary.SPACES], 0.38),
    **dict.fromkeys(_OPERATORS, 1.15),
    **dict.fromkeys([*_RELATIONS, *LARGE, r"\ldots", r"\cdots", r"\dots"], 1.35),
    **{name: len(name) * 0.42 for name in vocabulary.FUNCTIONS | vocabulary.LIMIT_FUNCTIONS},
    r"\quad": 1,
    r"\qquad": 2,
    r"\sqrt": 0.85,
    "&": 0.4,
}
# These act on all that follows them, or on the very next symbol.
_SWITCH = re.compile(r"\\color|style$|^\\(?:over|choose|atop)$")
_PREFIXES = {*vocabulary.SIZES, r"\not", "^", "_", ":"}


@lru_cache(maxsize=65536)
def formula_width(tex: str) -> float:
    return _row([match[0] for match in _TOKEN.finditer(tex)][::-1])


def _row(tokens: list[str]) -> float:
    """Takes tokens up to the end of the group."""
    widest = width = 0.0
    while tokens and (token := tokens.pop()) != "}" and not token.startswith(r"\end{"):
        if token == r"\\":
            widest, width = max(widest, width), 0
        elif token in ("^", "_"):
            script = _argument(tokens)
            if tokens and tokens[-1] in ("^", "_"):
                tokens.pop()
                script = max(script, _argument(tokens))
            width += 0.65 * script
        else:
            width += _atom(token, tokens)
    return max(widest, width)


def _argument(tokens: list[str]) -> float:
    return _atom(tokens.pop(), tokens) if tokens else 0


def _atom(token: str, tokens: list[str]) -> float:
    if token in _WIDTHS:
        return _WIDTHS[token]
    if token == "{" or token.startswith(r"\begin{"):
        return _row(tokens) + (token != "{")
    if token in _STACKED:
        return max(_argument(tokens), _argument(tokens)) + 0.25
    if token.startswith(r"\text") and token.endswith("}"):
        return 0.5 * (len(token) - token.index("{") - 2)
    return 0 if token.startswith("\\") else 0.76 if token.isupper() else 0.52


def cut(tex: str, width: float) -> list[str]:
    """Pieces that fit in `width` if possible. Each but the first begins with an operator."""
    places = list(_places(tex))
    pieces, start = [], 0
    while places and formula_width(tex[start:]) > width:
        fitting = [places[0]]
        for place in places[1:]:
            if (taken := formula_width(tex[start : place[1]])) > width:
                break
            # Once the line is half full, a better place beats a later one.
            fitting = [*fitting, place] if taken > width / 2 else [place]
        _, end = max(fitting)
        pieces.append(tex[start:end])
        start, places = end, [place for place in places if place[1] > end]
    first, *rest = [*pieces, tex[start:]]
    return [first, *("{}" + piece for piece in rest)]


def _places(tex: str) -> Iterator[tuple[int, int]]:
    """How good each place to cut is, and where it is."""
    groups = brackets = 0
    previous = ""
    for match in _TOKEN.finditer(tex):
        token = match[0]
        groups += token in ("{", r"\left") or token.startswith(r"\begin{")
        groups -= token in ("}", r"\right") or token.startswith(r"\end{")
        if not groups and _SWITCH.search(token):
            return
        brackets += (token in _OPENERS) - (token in _CLOSERS)
        after_operand = previous and not any(
            previous in kind for kind in (_RELATIONS, _OPERATORS, _OPENERS, _PREFIXES, ",")
        )
        if not groups and after_operand:
            if token in _RELATIONS or token in (r"\quad", r"\qquad"):
                yield 1 - 2 * brackets, match.start()
            elif token in _OPERATORS:
                yield -2 * brackets, match.start()
        elif not groups and previous == "," and token not in ("^", "_", "'"):
            yield -1 - 2 * brackets, match.start()
        previous = token
