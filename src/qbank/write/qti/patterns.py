"""Typed text as XML Schema patterns: the only comparison on which the engines agree."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from qbank.model.responses import LOOK_ALIKES, comparable

_SPACES = r"[\s\p{Zs}]*"
_SPECIAL = re.compile(r"[\\|.?*+(){}\[\]^-]")
_TWINS = ("ς", "ẞ", "\u2126", "\u212a", "\u212b", *"".join(LOOK_ALIKES.values()))
"""Characters that compare as another does, though no change of case leads to them."""


def short_pattern(answer: str, match_case: bool) -> str:
    """Takes what `comparable` makes the same as the answer."""
    signs = comparable(answer, match_case=True)
    return _aligned(_SPACES + "".join(_any_form(sign, match_case) for sign in signs) + _SPACES)


def unit_patterns(spellings: Iterable[str]) -> list[str]:
    """Together they take each spelling, with spaces anywhere."""
    forms = ["".join(_literal(sign) + _SPACES for sign in spelling) for spelling in spellings]
    plain = [form for form in forms if form.isascii()]
    others = [_aligned(_SPACES + form) for form in forms if not form.isascii()]
    return [f"{_SPACES}({'|'.join(plain)})", *others] if plain else others


def _aligned(pattern: str) -> str:
    """TAO escapes `^`, `$` and `/` unless a backslash comes first, but looks for that by bytes.

    Outside ASCII it so looks at another sign. Optional spaces move its eye to a harmless one.
    """
    if pattern.isascii():
        return pattern
    # OpenOlat takes a bare caret for an anchor, so it joins the characters that no keyboard has.
    pattern = pattern.replace(r"\^", r"[\p{Co}^]")
    while _misleads(pattern, "^$") or _misleads("^" + re.sub("[$^]", r"\\\g<0>", pattern), "/"):
        pattern = "\xa0?" + pattern
    return pattern


def _misleads(pattern: str, signs: str) -> bool:
    encoded = pattern.encode()
    return any(sign in signs and encoded[at - 1] in b"\\[" for at, sign in enumerate(pattern))


@cache
def _any_form(sign: str, match_case: bool) -> str:
    def folded(form: str) -> str:
        return comparable(f"0{form}0", match_case)

    cases = (sign, sign.lower(), sign.upper(), sign.upper().lower())
    forms = (*cases, *(unicodedata.normalize("NFD", case) for case in cases), *_TWINS)
    same = [_literal(form) for form in dict.fromkeys(forms) if folded(form) == folded(sign)]
    return same[0] if len(same) == 1 else f"({'|'.join(same)})"


def _literal(text: str) -> str:
    # A dollar has no escape in these patterns, and is an anchor in the engines' own.
    return _SPECIAL.sub(r"\\\g<0>", text).replace("$", "[$]").replace("\t", r"\t")
