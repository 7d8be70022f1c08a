"""Drawn numbers in the text of an SVG file."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from qbank.model.figures import Figure, FilledSvg
from qbank.read.text.scanner import HOLE

_MAY_HAVE_HOLES = re.compile(rb"<<|&lt;|&#0*60;|&#x0*3c;", re.I)
# Typed into a text editor, a hole is not XML.
_RAW_HOLE = re.compile(rb"<!\[CDATA\[.*?\]\]>|<!--.*?-->|(<<(?![<\s])[^<>]+>>)", re.S)
# With a space, it is code: cout << x >> y. One that is never closed has no group.
_HOLE = re.compile(rf"(?!<<\s){HOLE.pattern}|(?<![\w<])<<(?=[A-Za-z])")
_CUT = "\U0010fffd"


@dataclass(frozen=True, slots=True, kw_only=True)
class _Form:
    pieces: tuple[str, ...]
    holes: tuple[re.Match[str], ...]


def filled_svg(figure: Figure, path: Path, fill: Callable[[re.Match[str]], str]) -> Figure:
    """The same figure if its file has nothing to fill."""
    state = path.stat()
    form = _form(path, (state.st_mtime_ns, state.st_size))
    if form is None:
        return figure
    values = tuple(map(fill, form.holes))
    return replace(
        figure,
        picture=FilledSvg(path=path, pieces=form.pieces, values=values),
        drawn=" ".join(values),
        typed=" ".join(hole[0] for hole in form.holes),
    )


@lru_cache(maxsize=256)
def _form(path: Path, _state: object) -> _Form | None:
    content = path.read_bytes()
    if not _MAY_HAVE_HOLES.search(content) or _CUT.encode() in content:
        return None
    from lxml import etree

    content = _RAW_HOLE.sub(lambda m: m[1].replace(b"<", b"&lt;") if m[1] else m[0], content)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        return None  # It is reported when the figure is used.
    holes: list[re.Match[str]] = []
    for label in root.iter("{*}text", "{*}foreignObject"):
        # An editor may part a label anywhere, even inside a hole.
        runs = label.xpath(".//text()")
        whole = "".join(runs)
        found = list(_HOLE.finditer(whole))
        characters = list(whole)
        for hole in found:
            characters[hole.start() : hole.end()] = [_CUT, *[""] * (len(hole[0]) - 1)]
        for run, end in zip(runs, accumulate(map(len, runs)), strict=True):
            text = "".join(characters[end - len(run) : end])
            setattr(run.getparent(), "tail" if run.is_tail else "text", text)
        holes += found
    pieces = etree.tostring(root, encoding="unicode").split(_CUT)
    is_whole = holes and len(pieces) == len(holes) + 1
    return _Form(pieces=tuple(pieces), holes=tuple(holes)) if is_whole else None
