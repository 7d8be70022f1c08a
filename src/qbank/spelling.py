"""Telling a slip of the fingers from another word."""

import re
import unicodedata
from collections.abc import Iterable

_PIECE = re.compile(r"[^\W\d_]+|\d+|[^-_ \\]")
_ACCENT = re.compile("[\u0300-\u036f]")


def meant(typed: str, known: Iterable[str], *, is_keyword: bool = False) -> str | None:
    """The one name that `typed` is a slip for, if there is no doubt.

    Among an author's names, `week-3` is not `week-4`, nor is `alkene` `alkane`. qbank's own
    keywords lie further apart, so that a wrong letter counts as a slip too.
    """
    pieces = _pieces(typed)
    names = {name: _pieces(name) for name in known}
    found = [name for name, other in names.items() if _is_same(pieces, other)]
    found = found or [name for name, other in names.items() if _is_slip(pieces, other, is_keyword)]
    return found[0] if len(found) == 1 else None


def _pieces(name: str) -> list[str]:
    return _PIECE.findall(_ACCENT.sub("", unicodedata.normalize("NFD", name.casefold())))


def _is_same(typed: list[str], name: list[str]) -> bool:
    """But for case, accents and hyphens, which matter in short names such as `M` and `m`."""
    if [*filter(str.isdigit, typed)] != [*filter(str.isdigit, name)]:
        return False
    return "".join(typed) == "".join(name) and len("".join(name)) > 2


def _is_slip(typed: list[str], name: list[str], is_keyword: bool) -> bool:
    from rapidfuzz.distance import OSA

    if len(typed) != len(name):
        return False
    unlike = [pair for pair in zip(typed, name, strict=True) if pair[0] != pair[1]]
    if len(unlike) != 1:
        return False
    [(wrong, right)] = unlike
    length = max(len(wrong), len(right))
    is_short = (len("".join(name)) if is_keyword else length) < 4
    # A first letter turns a word round, as in `atypical`, and a last one makes `sin` into `sinh`.
    if not (wrong + right).isalpha() or is_short or wrong[0] != right[0]:
        return False
    distance = OSA.distance(wrong, right)
    if is_keyword:
        return distance <= (2 if length > 7 else 1)
    if len(wrong) == len(right):
        return distance == 1 and sorted(wrong) == sorted(right)
    return distance == 1 and (wrong[:-1] != right or wrong[-1] == "s")
