"""From a file to its YAML nodes."""

import codecs
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import yaml

from qbank.model.findings import Finding, QbankError
from qbank.model.source import Source, Span
from qbank.read import limits
from qbank.read.layout import is_inside
from qbank.read.nodes.recovery import without
from qbank.read.nodes.traps import QUOTE_IT
from qbank.read.nodes.tree import Collection, Node, Scalar

_MOST_ERRORS = 50
_REREAD_CHARACTERS = 5_000_000
_SAVE_AS_UTF8 = "save it again with the encoding UTF-8"


def load_file(path: Path, root: Path | None, findings: list[Finding]) -> Node | None:
    """None for an empty file. Raises QbankError if nothing can be read from it."""
    source = read_source(path, root)
    try:
        return _Composer(source, findings).compose()
    except QbankError as error:
        first = error.findings[0]
        raise QbankError(findings=[first, *_later_errors(first, source)]) from None


def _later_errors(error: Finding, source: Source) -> Iterator[Finding]:
    text = source.text
    for _ in range(min(_MOST_ERRORS - 1, _REREAD_CHARACTERS // len(text))):
        if error.rule != "yaml-syntax" or not (rest := without(error.span, text)):
            return
        text, above = rest, error.span.line
        try:
            _Composer(Source(source.path, text), []).compose()
            return
        except QbankError as raised:
            error = raised.findings[0]
        error = replace(error, span=Span(source, error.span.start, error.span.end))
        # An alias may have lost its anchor to the blanking.
        is_alias = error.span.text[:1] == "*" and f"&{error.span.text[1:]} " in source.text
        is_knock_on = error.span.line == above + 1 and "indentation" in error.message
        if error.span.line > above and not (is_alias or is_knock_on):
            yield error


def _refuse(rule: str, message: str, span: Span, help: str) -> NoReturn:
    raise QbankError(findings=[Finding(rule, message, span, help)])


def read_source(path: Path, root: Path | None) -> Source:
    whole = Span(Source(path))
    if root and not is_inside(path, root):
        _refuse("outside-bank", "this is a link out of the bank", whole, "copy it into the bank")
    if not path.is_file():
        _refuse("file-unreadable", "there is no such file", whole, "check the name, or the link")
    if path.stat().st_size > limits.FILE_BYTES:
        _refuse("limit", f"the file is over {limits.FILE_BYTES >> 20} MB", whole, "split it")
    data = path.read_bytes()
    encoding = "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        shown = Source(path, _tidy(data.decode(encoding, "replace")))
        at = Span(shown, 0, len(shown.text)).find("\ufffd")
        _refuse("encoding", "the file is not in UTF-8", at, _SAVE_AS_UTF8)
    if "\0" in text:
        _refuse("encoding", "the file is not in UTF-8: it holds zero bytes", whole, _SAVE_AS_UTF8)
    return Source(path, _tidy(text))


def _tidy(text: str) -> str:
    """Without the differences that editors make and nobody sees."""
    lines = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return unicodedata.normalize("NFC", "\n".join([line.rstrip(" \t") for line in lines]))


class _Composer:
    """Builds nodes from libyaml's events: its own composer recurses without a limit."""

    def __init__(self, source: Source, findings: list[Finding]) -> None:
        self.source = source
        self.findings = findings
        self.anchors: dict[str, tuple[Node, int]] = {}
        """Each finished node that has an anchor, with its size once aliases are expanded."""
        self.unused: dict[Node, str] = {}
        self.growth = 0

    def compose(self) -> Node | None:
        source = self.source
        children: list[Node] = []
        open_nodes: list[tuple[Any, list[Node], int]] = []
        next_event: Any = yaml.CBaseLoader(source.text).get_event
        node: Node | None = None
        scalar = None
        try:
            for _ in range(limits.YAML_NODES):
                event = next_event()
                kind = type(event)
                if kind is yaml.ScalarEvent:
                    start, end = event.start_mark.index, event.end_mark.index
                    node = scalar = Scalar(source, start, end, event.value, event.style)
                    growth = self.growth
                elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                    open_nodes.append((event, children, self.growth))
                    children = []
                    if len(open_nodes) > limits.YAML_DEPTH:
                        message = f"nested more than {limits.YAML_DEPTH} levels deep"
                        _refuse("limit", message, self._span(event), "flatten it")
                    continue
                elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                    end, inner = event.end_mark.index, tuple(children)
                    event, children, growth = open_nodes.pop()
                    start, is_mapping = event.start_mark.index, kind is yaml.MappingEndEvent
                    node = Collection(source, start, end, inner, is_mapping, bool(event.flow_style))
                elif kind is yaml.AliasEvent:
                    children.append(self._alias(event))
                    continue
                elif kind is yaml.StreamEndEvent:
                    return self._document(children)
                else:
                    continue
                if event.anchor or event.tag:
                    self._properties(event, node, self.growth - growth)
                children.append(node)
        except yaml.YAMLError as error:
            from qbank.read.nodes.syntax import explain

            raise QbankError(findings=[explain(error, source, scalar)]) from None
        _refuse("limit", "the file holds too many values", source.line_span(1), "split it")

    def _span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def _properties(self, event: Any, node: Node, growth: int) -> None:
        if event.tag:
            message = "YAML takes text that starts with ! for a tag, and drops it"
            self.findings.append(Finding("yaml-tag", message, self._span(event), QUOTE_IT))
        if event.anchor:
            self.anchors[event.anchor] = (node, node.end - node.start + growth)
            self.unused[node] = event.anchor
        if isinstance(node, Scalar) and not node.value:
            node.value = node.text  # Or it would be reported again, as empty.

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self.anchors:
            message = f"YAML takes *{event.anchor} for an alias, but no &{event.anchor} is above it"
            _refuse("yaml-syntax", message, self._span(event), QUOTE_IT)
        node, size = self.anchors[event.anchor]
        self.unused.pop(node, None)
        self.growth += size
        if self.growth > limits.ALIAS_GROWTH:
            message = f"aliases add more than {limits.ALIAS_GROWTH >> 20} MB to this file"
            _refuse("limit", message, self._span(event), "use fewer aliases, or split the file")
        return node

    def _document(self, documents: list[Node]) -> Node | None:
        for node, name in self.unused.items():
            message = f"YAML takes &{name} for an anchor and drops it; no *{name} uses it"
            span = node.find(f"&{name}")
            self.findings.append(Finding("yaml-anchor", message, span, f"remove it or {QUOTE_IT}"))
        filled = [node for node in documents if not isinstance(node, Scalar) or node.value]
        if len(filled) > 1:
            message = "a second YAML document starts here"
            _refuse("yaml-syntax", message, filled[1], "remove the --- above, or use a new file")
        return filled[0] if filled else None
