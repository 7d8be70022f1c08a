"""Which characters pdflatex can print, and how."""

import re
from functools import cache

from qbank.formula.latex import to_pdflatex

_NATIVE = (
    "\xa0¡-¬®-±´-¸º-ÿĂăĄąĆćČčĎďđĘęĚěĞğİıĹĺĽľŁłŃńŇňŊŋŐőŒœŔŕŘřŚśŞşŠšŢţŤťŮůŰűŸŹźŻżŽžƒ–—‘’‚“”„†‡•‰‹›€№"
)
_BEYOND = re.compile(f"[^\n -~{_NATIVE}]")
# LaTeX builds these from pieces, so a reader's search would not find them unaided.
_COMPOSED = "ĀāĈĉĊċĐĒēĔĕĖėĜĝĠġĢģĤĥĨĩĪīĬĭĮįĴĵĶķĻļŅņŌōŎŏŖŗŜŝŨũŪūŬŭŲųŴŵŶŷǍǎǏǐǑǒǓǔȘșȚțȲȳ…℃"
_TEXT = {
    **{char: char for char in _COMPOSED},
    **{char: rf"\textrm{{{char}}}" for char in "Ĳĳ™"},  # Not in the typewriter font.
    **dict.fromkeys("‐‑", "-"),
    "‒": "–",
    "―": "—",
    "′": r"\ensuremath{'}",
    "″": r"\ensuremath{''}",
    "✔": r"\ensuremath{\checkmark}",
    "✗": r"\ensuremath{\times}",
    "✘": r"\ensuremath{\times}",
    "√": r"\ensuremath{\surd}",
    "○": r"\ensuremath{\bigcirc}",
    "☐": r"\ensuremath{\square}",
    "ẞ": "SS",
}
_SPACES = {
    **dict.fromkeys("\u2009\u202f\u200a", r"\,"),
    **dict.fromkeys("\u2002\u2007", r"\enspace{}"),
    "\u2003": r"\quad{}",
    "\u200b": r"\allowbreak{}",
    "\xad": r"\-",
    **dict.fromkeys("\u200c\u200d\u2060\ufeff\ufe0e\ufe0f", "{}"),
}
_GREEK_WORD = re.compile("[α-ωΑ-Ω]{4}")


@cache
def _spelled(char: str) -> str | None:
    from qbank.formula.characters import script_at, to_tex

    if char in _SPACES:
        return _SPACES[char]
    tex = _TEXT.get(char)
    if tex is None:
        script = script_at(char, 0)
        math = script[1] if script else to_tex(char)
        if math is None or not math.isascii() or char == "⅒":  # Typst could not follow suit.
            return None
        tex = rf"\ensuremath{{{{{to_pdflatex(math).strip()}}}}}"
    return rf"\qbchar{{{char.encode('utf-16-be').hex().upper()}}}{{{tex}}}"


def beyond_pdflatex(text: str) -> str | None:
    """The first character that pdflatex can't print. Greek counts where it forms words."""
    if text.isascii() and text.isprintable():
        return None
    if word := _GREEK_WORD.search(text):
        return word[0][0]
    return next((char for char in _BEYOND.findall(text) if not _spelled(char)), None)


def with_symbols(tex: str) -> str:
    """With a command for each character that the text fonts lack and the math fonts have."""
    return _BEYOND.sub(lambda match: _spelled(match[0]) or match[0], tex)
