"""What all scanning needs: reporting a fault in its place, and filling in `<<…>>`."""

import re

from qbank.read.text.context import Mode, TextContext, TextError

HOLE = re.compile(r"""<<(?!<)((?:"[^"\n]*"|'[^'\n]*'|[^<>]|<(?!<)|>(?!>))++)>>""")
MARK = re.compile(r"\[\[ *(@?[\w.-]+) *\]\]")
_NEIGHBOURHOOD = 24


class HoleScanner:
    def __init__(self, source: str, context: TextContext) -> None:
        self.source = source
        self.context = context
        self._faults = 0

    def _report(self, error: TextError, at: int, length: int) -> str:
        error.offset, error.length = at, length
        self.context.report(error)
        self._faults += 1
        return ""

    def _line_before(self, at: int) -> str:
        return self.source[self.source.rfind("\n", 0, at) + 1 : at]

    def filled(self, start: int, text: str, mode: Mode) -> str:
        """`text`, which stands at `start`, with each `<<…>>` replaced by its value."""
        return HOLE.sub(lambda hole: self._value(hole, start, mode), text)

    def _value(self, hole: re.Match[str], start: int, mode: Mode) -> str:
        if mode == "code" and hole[1][0].isspace():
            return hole[0]  # cout << x >> y
        before = hole.string[max(0, hole.start() - _NEIGHBOURHOOD) : hole.start()]
        after = hole.string[hole.end() : hole.end() + _NEIGHBOURHOOD]
        is_inside_word = before[-1:].isalnum() and after[:1].isalnum()
        try:
            if mode == "code" and is_inside_word and ":" not in hole[1]:
                help = f"for a value, give it a format, as in <<{hole[1]}:.0f>>"
                raise TextError("vars-syntax", f"{hole[0]} could be a value or two shifts", help)
            return self.context.value(hole[1], mode, before, after)
        except TextError as error:
            if mode == "code":
                error.help += "; if this << is part of the code, put a space after it"
            self._report(error, start + hole.start(), len(hole[0]))
            return "{1}" if mode == "math" else "1"
