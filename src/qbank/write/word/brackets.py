"""MathML's brackets in pairs, as Word wants them: one `fenced` element for each pair."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from qbank.formula.mathml_nodes import NO_FENCE, is_fenced

SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_OPENING, _CLOSING, _BARS = frozenset("([{⟨⌈⌊"), frozenset(")]}⟩⌉⌋"), frozenset("|‖")
_DEEPEST = 12
"""Brackets within more than this stay single characters."""


def sign(node: Element) -> str:
    """Its character, if it is an operator with or without scripts."""
    base = node[0] if node.tag in SCRIPTS and "accent" not in node.attrib else node
    return base.text or "" if base.tag == "mo" else ""


def paired(nodes: Iterable[Element]) -> list[Element]:
    """A script on a closing bracket goes to the whole pair."""
    row: list[Element] = []
    opened: list[int] = []
    for node in _flat(nodes):
        char = sign(node)
        if char in _CLOSING:
            # The bar in P(A|B) opens nothing.
            while opened and sign(row[opened[-1]]) in _BARS:
                opened.pop()
        if opened and (char in _CLOSING or char == sign(row[opened[-1]]) in _BARS):
            start = opened.pop()
            pair = _fenced(sign(row[start]), row[start + 1 :], char)
            if node.tag in SCRIPTS:
                node[0], pair = pair, node
            row[start:] = [pair]
            continue
        if node.tag == "mo" and char in _OPENING | _BARS and len(opened) < _DEEPEST:
            opened.append(len(row))
        row.append(node)
    return row


def _flat(nodes: Iterable[Element]) -> Iterator[Element]:
    for node in nodes:
        if node.tag == "mrow" and is_fenced(node):
            yield _fenced(sign(node[0]), paired(node[1:-1]), sign(node[-1]))
        elif node.tag == "mrow" and "style" not in node.attrib:
            yield from _flat(node)
        elif node.tag != "mspace" or node.attrib:
            yield node


def _fenced(opening: str, inside: list[Element], closing: str) -> Element:
    pair = Element("fenced", open=opening.strip(NO_FENCE), close=closing.strip(NO_FENCE))
    pair.extend(inside)
    return pair
