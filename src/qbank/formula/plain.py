"""Canonical TeX as one line of Unicode, for places that can't show math."""

import re
import unicodedata

from qbank.formula import vocabulary as words
from qbank.formula.characters import SUBSCRIPTS, SUPERSCRIPTS
from qbank.formula.symbols import BINARY, LARGE, RELATIONS, SYMBOLS
from qbank.formula.text import TEXT_RUN, unescape

_TOKEN = re.compile(
    rf"(?:{TEXT_RUN})|\\(?:begin|end|hspace|color)\{{[^}}]*\}}|\\\\(?:\[[^\]]*\])?"
    r"|\\[A-Za-z]+|\\.|, |\S"
)
_CHARACTERS = SYMBOLS | {escape: escape[1] for escape in words.ESCAPES}
_CHARACTERS |= {"-": "−", "'": "′", r"\|": "‖", r"\colon": ": ", r"\perp": "⊥", r"\cdot": "·"}
_CHARACTERS |= {r"\bmod": " mod ", r"\mod": " mod ", r"\epsilon": "ϵ", ";": "; "}
_CHARACTERS |= dict.fromkeys(words.SPACES, " ") | dict.fromkeys([r"\!", *words.STYLES], "")
_CHARACTERS |= dict.fromkeys(words.commands("limits nolimits hline"), "")
_RELATIONS = {*RELATIONS, *"=<>:"}
_BINARY = {*BINARY, *"+-*"}
_SIZES = words.SIZES | words.commands("left right middle")
_RAISED = SUPERSCRIPTS | {"−": "⁻", "∘": "°", "′": "′", "∗": "*", "*": "*", "⊤": "ᵀ", "†": "†"}
_LOWERED = SUBSCRIPTS | {"−": "₋"}
# Letters beyond these take four bytes, which some Moodle databases refuse.
_ALPHABETS = {
    r"\mathbb": dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True)),
    r"\mathcal": dict(zip("BEFHILMR", "ℬℰℱℋℐℒℳℛ", strict=True)),
}
_SAME_LETTERS = words.CLASSES | words.commands("mathrm mathit mathsf mathtt mathop")
_MARKS = words.ACCENTS | {r"\overline": "\u0305", r"\overrightarrow": "\u20d7"}
_FENCES = {"pmatrix": "()", "vmatrix": "||", "Vmatrix": "‖‖", "cases": "{}", "Bmatrix": "{}"}
_FENCES |= dict.fromkeys(["matrix", "bmatrix", "smallmatrix", "array"], "[]")
_OPERAND_FOLLOWS = tuple("([{⟨⌊⌈ ,;")
# Stand-ins: the ends of a fraction, which needs brackets in some company, and a function's end.
_FRACTION_START, _FRACTION_END, _FUNCTION_END = "\x01", "\x02", "\x03"


def to_unicode(tex: str) -> str | None:
    """The formula as text such as "λ ≤ x²", or None if that would lose anything."""
    reader = _Reader(tex)
    line = reader.line()
    return line if line and reader.faithful and max(line) <= "\uffff" else None


def approximate(tex: str) -> str:
    """Readable text for any formula, such as "x^α" where Unicode has no raised α."""
    return _Reader(tex).line()


class _Reader:
    def __init__(self, tex: str) -> None:
        self.tokens = [match[0] for match in _TOKEN.finditer(tex)][::-1]
        self.faithful = True
        self.separator = " "

    def line(self) -> str:
        return unicodedata.normalize("NFC", _finish(self.row("")))

    def row(self, end: str) -> str:
        text = ""
        while self.tokens and (token := self.tokens.pop()) != end:
            piece = self.atom(token)
            if token in _RELATIONS or token == r"\not":
                joined = text[-2:-1] in (*"=<>:",) and text.endswith(" ")
                text = (text[:-1] if joined else text + " ") + piece + " "
            elif token in _BINARY and text and not text.endswith(_OPERAND_FOLLOWS):
                text += f" {piece} "
            elif token in ("^", "_") and _runs_together(text, piece):
                text += self.lossy(token + piece)
            elif token in ("^", "_") and text.endswith(_FUNCTION_END):
                text = text[:-1] + piece + _FUNCTION_END
            else:
                if piece[:1].isalpha() and piece.endswith(_FUNCTION_END) and text[-1:].isalnum():
                    text += " "
                text += piece
        return text

    def argument(self) -> str:
        return _finish(self.atom(self.tokens.pop())) if self.tokens else ""

    def optional(self) -> str:
        if self.tokens[-1:] != ["["]:
            return ""
        self.tokens.pop()
        return _finish(self.row("]"))

    def lossy(self, text: str) -> str:
        self.faithful = False
        return text

    def atom(self, token: str) -> str:
        if token in LARGE:
            return LARGE[token] + _FUNCTION_END
        if token == "&":
            return self.separator
        if token in _CHARACTERS:
            return _CHARACTERS[token]
        if token == "{":
            return self.row("}")
        if token in ("^", "_"):
            return self.script(token)
        if token[0] != "\\":
            return token
        if run := re.fullmatch(TEXT_RUN, token):
            return unescape(run[2])
        if token in words.FUNCTIONS or token in words.LIMIT_FUNCTIONS:
            return token[1:] + _FUNCTION_END
        if token in _SIZES:
            return "" if (fence := self.argument()) == "." else fence
        if token.startswith(r"\begin{"):
            return self.lossy(self.environment(token[7:-1]))
        if token.startswith("\\\\"):
            return "; "
        if token.startswith(r"\hspace"):
            return "" if "-" in token else " "
        return self.command(token)

    def script(self, mark: str) -> str:
        text = self.argument()
        table = _RAISED if mark == "^" else _LOWERED
        tight = text.replace(" ", "")
        if all(char in table for char in tight):
            return "".join(table[char] for char in tight)
        return self.lossy(mark + (tight if len(tight) == 1 else f"({text})"))

    def environment(self, name: str) -> str:
        if name in ("aligned", "alignedat", "gathered", "array"):
            self.optional()
        if name in ("array", "subarray", "alignedat"):
            self.argument()
        outer, self.separator = self.separator, " " if "align" in name or name == "cases" else ", "
        body = _finish(self.row(rf"\end{{{name}}}"))
        self.separator = outer
        return body.join(_FENCES[name]) if name in _FENCES else body

    def command(self, name: str) -> str:
        if name in words.FRACTIONS:
            above, below = self.argument(), self.argument()
            return f"{_FRACTION_START}{_operand(above)}/{_operand(below)}{_FRACTION_END}"
        if name == r"\sqrt":
            return self.root()
        if name == r"\operatorname":
            if self.tokens[-1:] == ["*"]:
                self.tokens.pop()
            return self.argument() + _FUNCTION_END
        if name == r"\not":
            return self.argument() + "\u0338"
        if name in words.BINOMIALS:
            return self.lossy(f"C({self.argument()}, {self.argument()})")
        if name in words.STACKS:
            label, base = self.argument(), self.argument()
            return self.lossy(f" {base}[{label}] ")
        if name in (r"\xrightarrow", r"\xleftarrow"):
            labels = ", ".join(filter(None, [self.optional(), self.argument()][::-1]))
            return self.lossy(f" {'→' if 'right' in name else '←'}[{labels}] ")
        return self.decorated(name, self.argument())

    def root(self) -> str:
        degree, text = self.optional(), self.argument()
        sign = {"": "√", "3": "∛", "4": "∜"}.get(degree) or self.lossy(f"√[{degree}]")
        runs_on = bool(self.tokens) and self.tokens[-1] not in {*_RELATIONS, *_BINARY, *"}),"}
        return sign + (f"({text})" if runs_on else _operand(text))

    def decorated(self, name: str, text: str) -> str:
        if name in (r"\mathrel", r"\mathbin"):
            return f" {text} "
        if name in _SAME_LETTERS:
            return text
        if name in words.PHANTOMS:
            return ""
        if name == r"\pmod":
            return f" (mod {text})"
        if name in _MARKS and len(text) == 1:
            return text + _MARKS[name]
        if letter := _ALPHABETS.get(name, {}).get(text):
            return letter
        if name in words.BRACES:
            return self.lossy(f"({text})")
        if name in _MARKS or name in words.CANCELS:
            return self.lossy(f"{name[1:]}({text})")
        return self.lossy(text)


def _runs_together(text: str, script: str) -> bool:
    """Whether a script would read as more of the one before it, as in {x^2}^3."""
    tables = (_RAISED, _LOWERED)
    return text[-1:] != "′" and any({text[-1:], script[:1]} <= {*t.values()} for t in tables)


def _operand(text: str) -> str:
    """`text` as one side of a slash, or under a root."""
    simple = re.fullmatch(r"[0-9.]+|\([^()]*\)|√?[^\W_][\u0300-\u036f]?[⁰¹²³⁴-⁹₀-₉]*", text)
    return text if simple else f"({text})"


def _finish(text: str) -> str:
    if _FRACTION_START in text:
        before = r"((?:^|[(\[{,;+−=<>≤≥≈≠±]) *)"
        after = r"(?= *(?:$|[)\]},;+−=<>≤≥≈≠±]))"
        fraction = f"{_FRACTION_START}([^{_FRACTION_END}]*){_FRACTION_END}"
        text = re.sub(before + fraction + after, r"\1\2", text)
        text = text.replace(_FRACTION_START, "(").replace(_FRACTION_END, ")")
    if _FUNCTION_END in text:
        text = re.sub(rf"{_FUNCTION_END}(?=[(\[])", "", text).replace(_FUNCTION_END, " ")
    return " ".join(text.split())
