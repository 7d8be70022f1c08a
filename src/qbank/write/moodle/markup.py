"""The text tree as HTML that survives Moodle's filters and question parsers."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.paper import PartLabels, letter
from qbank.write.drop_down import bare_lines
from qbank.write.mathjax_markup import MathJaxMarkup

if TYPE_CHECKING:
    from qbank.write.figures import WebFigure

FILE_PREFIX = "@@PLUGINFILE@@/"
FILE_NAME = re.compile(f'(?<=<img src="){FILE_PREFIX}([^"]+)')
_FOUR_BYTES = re.compile("[\U00010000-\U0010ffff]")
_MARKUP_IN_NAME = re.compile(r"[<>]|&(?=#?\w+;)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_NEEDS_HTML = re.compile(r"&|://|www\.")
_INSIDE_EMOTICON = re.compile("(?<=[(:])(?=.)|(?<=-)(?![a-z]{2})")
_WIDEST_DROP_DOWN = 120
"""In characters of HTML; Moodle stores at most 255 for the right side of a match."""


def stored(html: str) -> str:
    """Out of reach of the filter that turns `f(n)` into a picture."""
    return html and f'<span class="nolink">{three_byte(html)}</span>'


def plain_name(name: str) -> str:
    """Moodle drops from a name whatever looks like a tag."""
    return three_byte(_MARKUP_IN_NAME.sub(lambda sign: _ENTITIES[sign[0]], name))


def three_byte(html: str) -> str:
    """Some MySQL sites fail on a character that takes four bytes."""
    return html if html.isascii() else _FOUR_BYTES.sub(lambda c: f"&#{ord(c[0])};", html)


class MoodleMarkup(MathJaxMarkup):
    """The classes that start with `qbank-` let the importer tell our additions from the text."""

    table_class = "table table-bordered w-auto"
    has_dark_theme = False

    def __init__(self, part_labels: PartLabels, settings: Settings) -> None:
        super().__init__(part_labels, settings)
        self.figures: dict[str, WebFigure] = {}
        """Those written so far, by file name."""

    def protect(self, html: str) -> str:
        # `{` starts a cloze gap and upsets the MathJax filter, `[[` starts a drop-down,
        # and `@@` the address of a file.
        return html.replace("{", "&#123;").replace("[[", "&#91;&#91;").replace("@@", "&#64;&#64;")

    def verbatim(self, code: str) -> str:
        # After an unclosed delimiter, even in code, the filter overlooks the formulas that follow.
        return super().verbatim(code).replace("\\", "&#92;").replace("$", "&#36;")

    def image_source(self, figure: tree.Figure) -> str:
        from qbank.write.figures import for_web

        converted = for_web(figure)
        self.figures[converted.name] = converted
        return FILE_PREFIX + converted.name

    def self_contained(self, html: str) -> str:
        """For a place where Moodle keeps no files."""
        return FILE_NAME.sub(lambda name: self.figures[name[1]].data_uri, html)

    def aside(self, html: str) -> str:
        return _with_class(super().aside(html), "qbank-aside")

    def rows(self, rows: Iterable[tuple[str, str]]) -> str:
        write = super().rows
        return "".join(_with_class(write([row]), "qbank-row") for row in rows)

    def labelled_blank(self, label: str, gap: str = "") -> str:
        return f'<small class="qbank-label">{label}</small>&nbsp;{gap or "________"}'

    def lettered(self, texts: Sequence[tree.Text]) -> tuple[list[str], str]:
        """Letters to pick from, and the list that says what they stand for."""
        letters = [letter(index) for index in range(len(texts))]
        rows = zip(letters, texts, strict=True)
        return letters, self.rows((f"<b>{name}</b>", self.inline(text)) for name, text in rows)

    def drop_down(self, texts: Sequence[tree.Text]) -> list[str] | None:
        """The entries of a drop-down, or None if bare text would not say the same."""
        entries = self._bare_lines(texts)
        return entries if entries and max(map(len, entries)) <= _WIDEST_DROP_DOWN else None

    def movable(self, texts: Sequence[tree.Text]) -> tuple[list[str], str]:
        """The items of an ordering, and the list to show above them if they are letters.

        The review in Moodle 4.5 shows an item's HTML as source. `<nolink>` is gone by then.
        """
        entries, listed = self._bare_lines(texts), ""
        if not entries or any(map(_NEEDS_HTML.search, entries)):
            entries, listed = self.lettered(texts)
        # The emoticon filter heeds no `<nolink>`, but finds no `(n)` or `:-)` that a tag cuts.
        cut = (_INSIDE_EMOTICON.sub("</nolink><nolink>", entry) for entry in entries)
        return [f"<nolink>{entry}</nolink>" for entry in cut], listed

    def _bare_lines(self, texts: Sequence[tree.Text]) -> list[str] | None:
        lines = bare_lines(texts, self.part_labels)
        return lines and [three_byte(self.verbatim(line)) for line in lines]


def _with_class(div: str, name: str) -> str:
    return div.replace("<div", f'<div class="{name}"', 1)
