"""Unicode typed in a formula, as TeX. Loaded only for formulas that are not ASCII."""

import re
import unicodedata

from qbank.formula.symbols import SYMBOLS

SUPERSCRIPTS = dict(
    zip(
        "0123456789+-=()abcdefghijklmnoprstuvwxyzT",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_PRIMES = {"′": "'", "’": "'", "″": "''", "‴": "'''"}

_TEX = {char: command + " " for command, char in reversed(SYMBOLS.items())} | {
    "−": "-",
    "–": "-",
    "‐": "-",
    "∕": "/",
    "∶": ":",
    "≔": ":=",
    "·": r"\cdot ",
    "•": r"\bullet ",
    "→": r"\to ",
    "⊥": r"\perp ",
    "△": r"\triangle ",
    "∅": r"\emptyset ",
    "∆": r"\Delta ",
    "‖": r"\|",
    "µ": r"\mu ",
    "\u2126": r"\Omega ",
    "ℎ": "h",
    "ο": "o",
    "⫫": r"\mathrel{\perp\!\!\!\perp}",
    "⟦": r"[\![",
    "⟧": r"]\!]",
    "℃": r"{}^{\circ}\mathrm{C}",
    "\u212b": r"\text{Å}",
    "\xa0": "~",
    "\u2009": r"\,",
    "\u202f": r"\,",
    **{
        greek: rf"\mathrm{{{latin}}}"
        for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)
    },
}
# By the words of a character's Unicode name; the first that fits counts.
_ALPHABETS = (
    ("DOUBLE-STRUCK", r"\mathbb"),
    ("FRAKTUR", r"\mathfrak"),
    ("BLACK-LETTER", r"\mathfrak"),
    ("SCRIPT", r"\mathcal"),
    ("SANS-SERIF", r"\mathsf"),
    ("MONOSPACE", r"\mathtt"),
    ("BOLD ITALIC", r"\boldsymbol"),
    ("BOLD", r"\mathbf"),
    ("ITALIC", ""),
)


def to_tex(char: str) -> str | None:
    """Canonical TeX for a character outside \\text, if it has a safe meaning there."""
    if char in _TEX:
        return _TEX[char]
    kind, *codes = unicodedata.decomposition(char).split() or [""]
    parts = "".join(chr(int(code, 16)) for code in codes)
    if kind == "<font>":
        return _styled(char, parts)
    if kind == "<fraction>" and not parts.endswith("⁄"):
        return r"\tfrac{{{}}}{{{}}}".format(*parts.split("⁄"))
    if unicodedata.category(char) in ("Lu", "Ll", "Lo", "Sc") or char in "§¶‰©":
        return rf"\text{{{char}}}"
    return None


def _styled(char: str, base: str) -> str | None:
    name = unicodedata.name(char)
    font = next((font for words, font in _ALPHABETS if words in name), None)
    if not base.isascii():
        if base not in _TEX or font not in ("", r"\mathbf", r"\boldsymbol"):
            return None
        return rf"\boldsymbol{{{_TEX[base]}}}" if font else _TEX[base]
    if font is None or not base.isalnum():
        return None
    if font in (r"\mathbb", r"\mathcal") and not base.isupper() and char != "𝟙":
        return None
    return f"{font}{{{base}}}" if font else base


def as_script(text: str, mark: str) -> str:
    """Raised for the mark `^` and lowered for `_`; after that mark, where Unicode can't."""
    table = SUPERSCRIPTS if mark == "^" else SUBSCRIPTS
    small = [table.get(char, "") for char in text.replace("−", "-")]
    return "".join(small) if all(small) else mark + (text if len(text) == 1 else f"({text})")


def script_at(source: str, start: int) -> tuple[int, str] | None:
    """If raised or lowered characters begin at `start`: where they end, and their TeX."""
    char = source[start]
    if char in _PRIMES:
        return start + 1, _PRIMES[char]
    if char == "°":
        return start + 1, "^∘"
    for mark, table in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS)):
        if match := re.compile(f"[{''.join(table.values())}]+").match(source, start):
            plain = {small: normal for normal, small in table.items()}
            return match.end(), mark + "{" + "".join(plain[small] for small in match[0]) + "}"
    return None
