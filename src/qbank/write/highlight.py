"""Code in three styles, which every target can print and which stay apart in grey."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, Literal

from qbank.model.text import Blank, CodeBlock, Color, Style

if TYPE_CHECKING:
    from pygments.lexer import Lexer

Kind = Literal["keyword", "comment", "string"]
STYLES: dict[Kind, Style] = {"keyword": "strong", "comment": "emphasis", "string": Color("green")}
_KINDS: dict[tuple[str, ...], Kind] = {
    ("Keyword",): "keyword",
    ("Operator", "Word"): "keyword",
    ("Comment",): "comment",
    ("Comment", "Preproc"): "keyword",
    ("Comment", "PreprocFile"): "string",
    ("Literal", "String"): "string",
}
_LONGEST = 20_000
"""Some lexers take more than linear time."""


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    kind: Kind | None


@lru_cache(maxsize=1024)
def highlighted(block: CodeBlock) -> tuple[Run | Blank, ...]:
    """What a lexer takes for an error is plain, as it may be the bug that students must find."""
    code = "".join(piece if isinstance(piece, str) else "x" for piece in block.content)
    kinds = iter(_kinds(code, block.language))
    runs: list[Run | Blank] = []
    for piece in block.content:
        if isinstance(piece, Blank):
            runs.append(piece)
            next(kinds)
            continue
        start = 0
        for kind, same in groupby(islice(kinds, len(piece))):
            end = start + len(list(same))
            runs.append(Run(text=piece[start:end], kind=kind))
            start = end
    return tuple(runs)


def _kinds(code: str, language: str) -> list[Kind | None]:
    """One for each character. The text itself is never taken from the lexer."""
    lexer = _lexer(language) if language and len(code) <= _LONGEST else None
    tokens = list(_tokens(lexer, code + "\n")) if lexer else []
    if "".join(text for _, text in tokens) != code + "\n":
        return [None] * len(code)
    return [kind for kind, text in tokens for _ in text]


def _tokens(lexer: "Lexer", code: str) -> Iterator[tuple[Kind | None, str]]:
    for _, token, text in lexer.get_tokens_unprocessed(code):
        yield _KINDS.get(token[:2]) or _KINDS.get(token[:1]), text


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None
