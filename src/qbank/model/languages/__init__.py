"""One file for each language: the words that qbank prints, and how it writes numbers and marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module

LANGUAGES = ("en", "de", "fr", "es", "nb")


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


def language(code: str) -> Language:
    found: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return found
