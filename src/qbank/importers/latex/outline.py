"""Cutting a document into questions, headings and the text between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qbank.importers.latex.conditions import ANSWER_WORDS
from qbank.importers.latex.item import ASIDES, PARTS, RIGHT
from qbank.importers.latex.tokens import (
    STARTS_QUESTION,
    Located,
    Stream,
    located,
    nesting,
    source_of,
)

HEADINGS = {"\\section", "\\subsection", "\\subsubsection"}
ANSWER_HEADING = re.compile(rf"\W*(?:answer key|{ANSWER_WORDS})\W*", re.IGNORECASE)
_LIST = {"\\begin{questions}", "\\end{questions}"}
_CUTS = {*STARTS_QUESTION, *_LIST, *HEADINGS, *ASIDES, *RIGHT, "\\choice"}.union(*PARTS.values())
_KEEP_GROUP = {"\\qb@answersonly", *ASIDES}
_AS_ENVIRONMENT = re.compile(r"\\(begin|end)\{((?:bonus)?(?:titled)?question|(?:sub)*part)\}")


@dataclass(slots=True, kw_only=True)
class Piece:
    start: str
    """What starts a question, or a heading's command, or nothing."""
    tokens: list[str]
    is_inside: bool
    """Of the `questions` environment."""


def flattened(tokens: list[str], cuts: set[str]) -> list[str]:
    """Without the braces that columns and boxes put around `cuts`, such as questions or parts."""
    around: set[int] = set()
    dropped: set[int] = set()
    opened: list[int] = []
    for at, token in enumerate(tokens):
        for start in reversed(opened) if token in cuts else ():
            if tokens[start] != "{" or start in around or tokens[start - 1] in _KEEP_GROUP:
                break
            around.add(start)
        if nesting(token) > 0:
            opened.append(at)
        elif nesting(token) < 0 and opened and (start := opened.pop()) in around and token == "}":
            dropped |= {start, at}
    return [token for at, token in enumerate(tokens) if at not in dropped]


def is_balanced(tokens: list[str]) -> bool:
    return not sum(map(nesting, tokens))


def _as_commands(tokens: list[str]) -> Iterator[str]:
    """LaTeX lets any command be written as an environment."""
    for token in tokens:
        if not (token.startswith(("\\begin{", "\\end{")) and _AS_ENVIRONMENT.fullmatch(token)):
            yield token
        elif token[1] == "b":
            name = Located(f"\\{token[7:-1]}")
            yield located(name, token.path, token.line) if isinstance(token, Located) else name


def pieces_of(body: list[str]) -> list[Piece]:
    stream = Stream(flattened(list(_as_commands(body)), _CUTS))
    # A file made for \input has no environment around its questions.
    is_inside = "\\begin{questions}" not in body and "\\questions" not in body
    pieces, depth = [Piece(start="", tokens=[], is_inside=False)], 0
    while token := stream.next():
        last = pieces[-1]
        if token in _LIST or token in ("\\questions", "\\endquestions"):
            is_inside, depth = "end" not in token, 0
            pieces.append(Piece(start="", tokens=[], is_inside=is_inside))
        elif token in STARTS_QUESTION or (token == "\\item" and is_inside and not depth):
            pieces.append(Piece(start=token, tokens=[], is_inside=True))
            depth = 0
        elif token in HEADINGS and not depth:
            stream.take("*"), stream.optional()
            title = stream.argument()
            if last.start and re.fullmatch(r"\W*(?:solution|answer)\W*", source_of(title).lower()):
                last.tokens.append("\\qb@restissolution")
                continue
            pieces.append(Piece(start=token, tokens=title, is_inside=is_inside))
            pieces.append(Piece(start="", tokens=[], is_inside=is_inside))
        else:
            depth += nesting(token)
            last.tokens.append(token)
    return pieces


def is_question(piece: Piece) -> bool:
    return bool(piece.start) and piece.start not in HEADINGS
