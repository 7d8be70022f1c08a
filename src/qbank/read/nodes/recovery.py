"""Hiding a syntax error from libyaml, which stops at the first, so that it finds the next."""

import re

from qbank.model.source import Span

_ITEM = re.compile(r"^ *- ", re.M)
# A value that cannot reach into the next line: plain, or in quotes that close on this one.
_VALUE = re.compile(r""" *(?:- +)?[\w.-]+: +([^\s"'\[{|>].*|(["']).*\2.*)""")


def without(fault: Span, text: str) -> str | None:
    """`text` with the faulty value, or else its question, blanked; all else keeps its place."""
    if fault.text.startswith("<<<<<<<"):
        return None  # The other lines of a merge conflict are no news.
    line = fault.source.line_span(fault.line)
    value = _VALUE.fullmatch(text, line.start, line.end)
    if value and value.start(1) <= fault.start and value[1].strip("x"):
        return text[: value.start(1)] + "x" * len(value[1]) + text[line.end :]
    first = _ITEM.search(text, max(0, text.find("questions:\n")))
    if not first or first.start() > fault.start:
        return None
    starts = [item.start() for item in re.finditer(f"^{first[0]}", text, re.M)]
    start = max(at for at in starts if at <= fault.start)
    end = next((at for at in starts if at > fault.start), len(text))
    return text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
