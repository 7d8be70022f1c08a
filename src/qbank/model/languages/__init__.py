"""One file for each language: the words that qbank prints, and how it writes numbers and marks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

LANGUAGES = ("en", "de", "fr", "es", "nb", "pt", "it", "nl", "sv")
"""Those that qbank has words for."""
CODE_HELP = f"use {', '.join(LANGUAGES)}, or any other language's code, such as pl or pt-BR"
_CODE = re.compile("[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?")
_AS_TYPED = ('"', '"', "'", "'")


@dataclass(frozen=True, kw_only=True)
class Language:
    words: Mapping[str, str]
    decimal_mark: str
    quotes: tuple[str, str, str, str]
    """Opening and closing, then the same for a quotation within a quotation."""
    percent_sign: str = "\xa0%"
    point_parts_thousands: bool = False
    space_before_punctuation: bool = False
    singular_below_two: bool = False


def language_code(typed: str) -> str | None:
    """In its usual spelling, such as `pt-BR`; None if no language has this code."""
    code = typed.strip().lower().replace("_", "-")
    if code in LANGUAGES:
        return code
    if not _CODE.fullmatch(code):
        return None
    from babel.localedata import exists

    first, *rest = code.split("-")
    parts = ["nb" if first == "no" else first]
    parts += [part.title() if len(part) == 4 else part.upper() for part in rest]
    return "-".join(parts) if exists(parts[0]) else None


@cache
def language(code: str) -> Language:
    """For a region or another language, Unicode's locale data tell how numbers are written."""
    if code in LANGUAGES:
        found: Language = import_module(f"{__name__}.{code}").LANGUAGE
        return found
    from babel import Locale
    from babel.localedata import exists

    name, first = code.replace("-", "_"), code.partition("-")[0]
    locale = Locale.parse(name if exists(name) else first)
    symbols = locale.number_symbols["latn"]
    return replace(
        language(first) if first in LANGUAGES else replace(language("en"), quotes=_AS_TYPED),
        decimal_mark="," if symbols["decimal"] == "," else ".",
        point_parts_thousands=symbols["group"] == ".",
    )
