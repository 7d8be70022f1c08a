"""libyaml's syntax errors, said in an author's words and placed at their cause."""

import re

import yaml

from qbank.model.findings import Finding
from qbank.model.source import Source, Span
from qbank.read.nodes.tree import Scalar

_QUOTE_IT = "put the whole text in 'single quotes', or under a | on lines of its own"
_LINE = re.compile(r"(?P<indent>\s*)(?:- +)*(?P<key>[\w.-]+:(?: +|$))?(?P<value>.*)")
_CONFLICT = re.compile(r"^<{7} .*", re.M)
_SPECIAL_SPACE = re.compile(r"^ *(?:-|(?:- +)*\w+:)([\xa0\u2007\u202f])", re.M)
_SPECIAL_STARTS = "*&!|>%@`,]}?"

Explanation = tuple[str, Span, str]


def explain(error: yaml.YAMLError, source: Source, last: Scalar | None) -> Finding:
    """`last` is the value read just before the error."""
    if isinstance(error, yaml.reader.ReaderError):
        character = chr(int(error.character))
        span = Span(source, 0, len(source.text)).find(character)
        message = f"the file holds the invisible control character U+{ord(character):04X}"
        return Finding("yaml-syntax", message, span, "delete it and type the text again")
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    at = min(error.problem_mark.index, len(source.text))
    here = Span(source, at, at + 1)
    opened = error.context_mark.index if error.context_mark else at
    start = Span(source, opened, opened + 1)
    if pasted := _pasted(here):
        return Finding("yaml-syntax", *pasted)
    problem, context = error.problem or "", error.context or ""
    if "nesting" in problem:
        return Finding("limit", "brackets are nested too deeply", here, "flatten them")
    return Finding(
        "yaml-syntax",
        *(
            _inside_quotes(problem, context, start, here)
            or _after_quotes(last, here)
            or _brackets(context, start, here)
            or _on_the_line(problem, start if "simple key" in context else here)
        ),
    )


def _pasted(here: Span) -> Explanation | None:
    """Damage that libyaml notices only on a later line."""
    source, end = here.source, here.source.line_span(here.line).end
    if marker := _CONFLICT.search(source.text):
        span = Span(source, *marker.span())
        return "git left a merge conflict here", span, "keep one side, and delete the marker lines"
    if space := _SPECIAL_SPACE.search(source.text, source.line_span(here.line - 1).start, end):
        message = "this is a no-break space, as in text pasted from a web page"
        return message, Span(source, *space.span(1)), "type a plain space in its place"
    return None


def _inside_quotes(problem: str, context: str, start: Span, here: Span) -> Explanation | None:
    if "quoted scalar" not in context:
        return None
    if "unexpected" in problem or _holds_a_key(start.source.text[start.start : here.start]):
        return _unclosed(start)
    message = "in double quotes YAML takes a backslash for an escape"
    return message, here, "use 'single quotes', where a backslash is just a backslash"


def _holds_a_key(text: str) -> bool:
    return bool(re.search(r"\n *(?:- +)?\w+:\s", text))


def _unclosed(quote: Span) -> Explanation:
    mark = quote.text[0]
    return f"this {mark} is never closed", quote, f"add a {mark} at the end of the text"


def _after_quotes(last: Scalar | None, here: Span) -> Explanation | None:
    if not last or last.style not in ("'", '"'):
        return None
    closing = Span(last.source, last.end - 1, last.end)
    rest = closing.line_text[closing.column :].lstrip()
    if _holds_a_key(last.text):
        return _unclosed(Span(last.source, last.start, last.start + 1))
    if not rest or rest[0] in ",]}#" or closing.line != here.line:
        return None
    help = "type an apostrophe twice ('')" if last.style == "'" else "use 'single quotes' outside"
    message = f"this {last.style} ends the quoted text, but more text follows"
    return message, closing, f"{help}, or put the text under a | on lines of its own"


def _brackets(context: str, start: Span, here: Span) -> Explanation | None:
    if "flow" not in context:
        return None
    if start.line == here.line:
        message = "inside [ ] or { }, YAML takes brackets, braces, commas and colons as its own"
        return message, here, "put this value in 'single quotes'"
    return f"YAML finds no end to this {start.text}", start, f"close it, or {_QUOTE_IT}"


def _on_the_line(problem: str, here: Span) -> Explanation:
    whole = here.source.line_span(here.line)
    line = _LINE.match(whole.text)
    assert line
    if odd := line["indent"].strip(" "):
        name = "a tab" if odd[0] == "\t" else "a special space"
        return f"this line is indented with {name}", whole.find(odd[0]), "use plain spaces"
    value_start = whole.start + line.start("value")
    value = Span(here.source, value_start, whole.end)
    first = line["value"][:1]
    if here.start >= value_start:
        if first and (first in _SPECIAL_STARTS or (first in "[{'\"-" and line["key"])):
            return (
                f"YAML gives a special meaning to text that starts with {first}",
                value,
                _QUOTE_IT,
            )
        if "mapping values" in problem:
            help = _QUOTE_IT
            if first in ("‘", "’", "“", "„"):
                help = "curly quotes don't count; type straight ones, and switch off smart quotes"
            return "YAML takes a colon and a space inside text for a new key", here, help
        if glued := re.match(r"[\w-]+:(?=\S)", line["value"]) if not line["key"] else None:
            return f"{glued[0]} has no space after its colon", value, "add the space"
        if "expected ':'" in problem:
            help = "write key: value, or indent the line further if it continues the text above"
            return "this line has no key", value, help
    text = Span(here.source, whole.start + line.end("indent"), whole.end)
    help = "line it up with the keys or dashes that it belongs with"
    if "mapping values" in problem:
        help += ", or put the text above under a | if this continues it"
    return "this line's indentation fits nothing above it", text, help
