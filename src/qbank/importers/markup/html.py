"""HTML as qbank's Markdown."""

import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote

from lxml import etree

from qbank.importers.entry import Entry
from qbank.importers.figures import Figures
from qbank.importers.markup import lines, markdown
from qbank.importers.markup.elements import (
    Element,
    alignment,
    counter,
    formula,
    grid,
    is_grid,
    is_hidden,
    is_line_to_write_on,
    lost_meaning,
    pictured_formula,
    scripted,
    table_rows,
    text_of,
    whole_number,
    width,
)
from qbank.importers.markup.markdown import Paragraph, Run
from qbank.importers.markup.mathml import from_mathml
from qbank.importers.markup.styles import PLAIN, SCRIPTS, Styles, styles_of
from qbank.importers.markup.tex import NoFormulaError
from qbank.importers.markup.texts import BREAK, MATH, RAW_END, RAW_START

MAX_DEPTH = 60
LINE_SIGN = "¶"


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _tags(
    "p div center h1 h2 h3 h4 h5 h6 hr dl dt dd figure figcaption section article header footer "
    "address details summary fieldset caption li tr td th"
)
_CODE = _tags("code tt kbd samp")
_UNSEEN = _tags("style head title meta link template annotation")
_CANNOT_CARRY = _tags(
    "audio video iframe object embed applet canvas script input select textarea button form"
)
_BREAK_TAG = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_SVG = re.compile(r"<svg\b(?:[^<]++|<(?!/?svg\b))*+</svg>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--\s*(.*?)-->", re.DOTALL)
_MADE_BY_WORD = re.compile(r"\[|/\*|(?:Start|End)Fragment|$")
_RAW = re.compile(f"{RAW_START}([^{RAW_START}{RAW_END}]*){RAW_END}")
_LINK = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w++(?:;|(?!=))")
_WIRIS = re.compile("«math\\b(?:[^«]++|«(?!/?math\\b))*+«/math»")
_WIRIS_SIGNS = str.maketrans("«»¨§`", "<>\"&'")
_PARSER = etree.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True, no_network=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class Converted:
    markdown: str
    prose: str
    """What a reader should find in it, besides formulas and figures."""


def convert(html: str, entry: Entry, figures: Figures) -> Converted:
    converter = _Converter(entry, figures)
    if "<!--" in html:
        entry.remarks += (c for c in _COMMENT.findall(html) if not _MADE_BY_WORD.match(c))
    html = _WIRIS.sub(lambda math: unescape(math[0]).translate(_WIRIS_SIGNS), html)
    html = _BREAK_TAG.sub(BREAK, _SVG.sub(_svg_as_image, html))
    if "<" in html or "&" in html:
        blocks = converter.blocks(parsed(html), PLAIN)
    else:
        converter.text(html, PLAIN)
        blocks = converter.finished()
    if len(blocks) == 1 and not isinstance(blocks[0], Paragraph) and "\n" not in blocks[0]:
        # On one line, a list or quote would print its sign.
        signs, text = markdown.split_signs(blocks[0])
        numbers = "".join(re.findall(r"[0-9]+\. ", signs))
        blocks, converter.prose = [Paragraph(numbers + text)], [numbers, *converter.prose]
    return Converted(markdown=markdown.value(blocks), prose="".join(converter.prose))


def parsed(html: str) -> Element:
    # Older versions of libxml2, as on Windows, know fewer entities than a browser.
    html = _ENTITY.sub(lambda entity: _respelled(entity[0]), html)
    html = re.sub("[\v\f]", " ", html)  # They would drop these, and join two words.
    return etree.fromstring(f"<html><body><div>{html}</div></body></html>", _PARSER)


@lru_cache
def _respelled(entity: str) -> str:
    return escape(unescape(entity))


def _svg_as_image(svg: re.Match[str]) -> str:
    """An HTML parser would lower the case of its names."""
    namespace = "" if "xmlns=" in svg[0] else ' xmlns="http://www.w3.org/2000/svg"'
    return f'<img src="data:image/svg+xml,{quote(f"<svg{namespace}{svg[0][4:]}")}">'


def _space(character: str) -> str:
    return " " if character.isspace() else ""


class _Converter:
    def __init__(self, entry: Entry, figures: Figures) -> None:
        self.entry = entry
        self.figures = figures
        self.prose: list[str] = []
        self.done: list[lines.Line | str] = []
        self.runs: list[Run] = []
        self.after_break = False
        self.depth = 0
        self.in_table = False

    def blocks(self, element: Element, styles: Styles) -> list[str]:
        """The content of `element`, apart from what surrounds it."""
        outer = self.done, self.runs, self.after_break
        self.done, self.runs, self.after_break = [], [], False
        self._children(element, styles)
        blocks = self.finished()
        self.done, self.runs, self.after_break = outer
        return blocks

    def finished(self) -> list[str]:
        self._end_paragraph()
        return lines.blocks(self.done)

    def _end_paragraph(self, by_break: bool = False) -> None:
        """A second break in a row starts a paragraph."""
        line = lines.line(self.runs, self.after_break, self.in_table) if self.runs else None
        self.runs, self.after_break = [], False
        if line and line.markdown.strip():
            self.done.append(line)
            self.after_break = by_break

    def _add_block(self, block: str) -> None:
        self._end_paragraph()
        if block:
            self.done.append(block)

    def _say(self, run: Run) -> None:
        self.runs.append(run)
        self.prose.append(_RAW.sub("", run.text) if run.kind == "code" else run.text)

    def text(self, text: str, styles: Styles) -> None:
        done = 0
        for math in MATH.finditer(text) if "\\" in text or "$" in text else ():
            self._words(text[done : math.start()], styles)
            done = math.end()
            source = math["inline"] or math["display"] or math["dollars"] or math["bare"] or ""
            if tex := formula(source, display=not math["inline"]):
                self._math(tex, bool(math["inline"]), styles)
        self._words(text[done:], styles)

    def _math(self, tex: str, inline: bool, styles: Styles) -> None:
        space = Run(kind="prose", text=" ")
        self.runs += (
            [Run(kind="math", text=tex, styles=styles)]
            if inline
            else [space, Run(kind="display", text=tex), space]
        )

    def _words(self, text: str, styles: Styles) -> None:
        for number, line in enumerate(text.split(BREAK)):
            if number:
                self._end_paragraph(by_break=True)
            for index, piece in enumerate(_RAW.split(line)):
                if index % 2:
                    self.runs.append(Run(kind="markdown", text=piece, styles=styles))
                elif piece:
                    self._say(Run(kind="prose", text=piece, styles=styles))

    def _children(self, element: Element, styles: Styles) -> None:
        if self.depth >= MAX_DEPTH:
            self.entry.flaw(f"its HTML nests more than {MAX_DEPTH} deep; check the text")
            self.text(text_of(element), styles)
            return
        self.depth += 1
        if element.text:
            self.text(element.text, styles)
        for child in element:
            self._element(child, styles)
            if child.tail:
                self.text(child.tail, styles)
        self.depth -= 1

    def _element(self, element: Element, styles: Styles) -> None:
        tag = str(element.tag)
        style = element.get("style", "").replace(" ", "").lower()
        if tag in _UNSEEN:
            return
        if is_hidden(element, style):
            self.entry.note("hidden text is left out")
            return
        if is_line_to_write_on(element, style):
            self._say(Run(kind="prose", text=" _____ "))
            return
        if element.attrib and (flaw := lost_meaning(element, style)):
            self.entry.flaw(flaw)
        outer, styles = styles, styles_of(element, style, styles, self.entry)
        if outer & SCRIPTS and tag in ("sup", "sub"):
            self.entry.flaw(f"rewrite the text in <{tag}>, '{text_of(element)[:40]}', as a formula")
        if "display:flex" in style:
            self._row(element, styles)
        elif script := (styles - outer) & SCRIPTS:
            self._script(min(script), element, styles)
        elif tag in _BLOCKS:
            self._end_paragraph()
            self._children(element, styles)
            self._end_paragraph()
        else:
            self._special(tag, element, styles)

    def _row(self, element: Element, styles: Styles) -> None:
        """The children of a flex box stand side by side."""
        parent = element.getparent()
        # A row that opens a cell of another row goes on in its line.
        if parent is None or parent.text or parent[0] is not element or parent.tag != "div":
            self._end_paragraph()
        self.text(element.text or "", styles)
        for child in element:
            self._children(child, styles) if child.tag == "div" else self._element(child, styles)
            self.text(f" {child.tail or ''}", styles)
        self._end_paragraph()

    def _special(self, tag: str, element: Element, styles: Styles) -> None:
        match tag:
            case "img":
                self._image(element)
            case "a":
                self._link(element, styles)
            case "math":
                self._mathml(element, styles)
            case "q":
                self._words("“", styles)
                self._children(element, styles)
                self._words("”", styles)
            case "pre":
                self._preformatted(element)
            case "ul" | "ol":
                self._list(element, styles)
            case "table":
                self._table(element, styles)
            case "blockquote":
                blocks = self.blocks(element, styles)
                self._add_block(markdown.quote(blocks) if blocks else "")
            case _ if tag in _CODE:
                for number, line in enumerate(text_of(element).split(BREAK)):
                    if number:
                        self._end_paragraph(by_break=True)
                    self._say(Run(kind="code", text=line.replace("\xa0", " "), styles=styles))
                self._images_in(element)
            case _ if tag in _CANNOT_CARRY:
                self.entry.flaw(f"its <{tag}> has no counterpart; replace it with text or a figure")
                if tag != "script":
                    self._children(element, styles)
            case _:
                self._children(element, styles)

    def _images_in(self, element: Element) -> None:
        for image in element.iter("img"):
            self._image(image)

    def _preformatted(self, element: Element) -> None:
        code = text_of(element).replace(f"{BREAK}\n", "\n").replace(BREAK, "\n")
        code = code.replace("\xa0", " ").strip("\n").rstrip()
        if code and self.in_table:
            self._say(Run(kind="code", text=code))
        elif code:
            classes = " ".join(inner.get("class", "") for inner in element.iter())
            language = re.search(r"language-([\w+#-]+)", classes)
            self.prose.append(_RAW.sub("", code))
            self._add_block(markdown.code_block(code, language[1] if language else ""))
        self._images_in(element)

    def _mathml(self, element: Element, styles: Styles) -> None:
        try:
            if tex := formula(from_mathml(element), display=False):
                self._math(tex, element.get("display") != "block", styles)
        except (NoFormulaError, RecursionError) as error:
            self.entry.flaw(f"its MathML has no counterpart ({error}); type the formula again")
            self._words(text_of(element), styles)

    def _image(self, element: Element) -> None:
        if tex := formula(pictured_formula(element), display=False):
            self._math(tex, True, PLAIN)
            return
        path = self.figures.add(element.get("src", "").strip(), self.entry)
        alt = " ".join(element.get("alt", "").translate({91: "(", 93: ")", 0xFDD0: " "}).split())
        size = f"{{width={share}%}}" if (share := width(element)) else ""
        self.runs.append(Run(kind="markdown", text=f"![{alt}]({path}){size}"))

    def _link(self, element: Element, styles: Styles) -> None:
        address = element.get("href", "").strip().replace(" ", "%20")
        words = text_of(element)
        simple = words.strip() and not re.search(f"[\\[\\]{BREAK}]", words)
        if not _LINK.fullmatch(address):
            if address.startswith("@@"):
                self.entry.flaw(f"the attached file {address.rpartition('/')[2]} is left out")
            elif address and address[0] != "#":
                self.entry.note(f"the link to {address[:80]} is left out")
            self._children(element, styles)
        elif simple:
            address = address.replace("(", "%28").replace(")", "%29")
            self._words(_space(words[0]), styles)
            text = " ".join(self.blocks(element, PLAIN))
            self.runs.append(Run(kind="markdown", text=f"[{text}]({address})", styles=styles))
            self._words(_space(words[-1]), styles)
        else:
            self._children(element, styles)
            self._say(Run(kind="prose", text=f" ({address})", styles=styles))

    def _script(self, script: str, element: Element, styles: Styles) -> None:
        words = text_of(element)
        if len(element) or not (small := scripted(script[1:], words.strip())):
            self._children(element, styles)
            return
        # It belongs to the word before it, whose emphasis can't end here.
        styles = self.runs[-1].styles - SCRIPTS if self.runs else styles - SCRIPTS
        self._words(f"{_space(words[0])}{small}{_space(words[-1])}", styles)

    def _list(self, element: Element, styles: Styles) -> None:
        self._end_paragraph()
        number = whole_number(element.get("start"), 1)
        items: list[str] = []
        self.text(element.text or "", styles)
        for child in element:
            if child.tag == "li":
                if (given := whole_number(child.get("value"), number)) != number:
                    self.entry.flaw("a list skips numbers; check them")
                    number = given
                self._item(child, counter(element, number), styles, items)
                number += 1
            else:
                self._element(child, styles)
            self.text(child.tail or "", styles)
        self._end_paragraph()

    def _item(self, element: Element, marker: str, styles: Styles, items: list[str]) -> None:
        """Markdown has no lists with letters, and none in a table: those become paragraphs."""
        self._end_paragraph()
        as_text = self.in_table or marker[0].isalpha()
        self.prose.append(marker * as_text)
        blocks = self.blocks(element, styles)
        if as_text:
            first = blocks.pop(0) if blocks and isinstance(blocks[0], Paragraph) else ""
            self.done += [Paragraph(f"{marker}{first}".strip()), *blocks]
        elif blocks:
            written = markdown.item(marker, blocks)
            if items and self.done and self.done[-1] is items[-1]:
                written = f"{self.done.pop()}\n{written}"
            items[:] = [written]
            self.done.append(written)

    def _table(self, element: Element, styles: Styles) -> None:
        rows = table_rows(element)
        if self.in_table or not is_grid(element, rows):
            if sum(map(len, rows)) > 1:
                self.entry.flaw("a table could not be kept as one; lay it out again")
            self._children(element, styles)
            return
        for caption in element.findall("caption"):
            self._element(caption, styles)
        self._end_paragraph()
        places = grid(rows)
        if any(None in row for row in places):
            self.entry.note("merged table cells are split")
        self.in_table = True
        texts = [
            ["" if cell is None else self._cell(cell, styles) for cell in row] for row in places
        ]
        self.in_table = False
        if element.find("thead/tr") is None and any(cell.tag != "th" for cell in rows[0]):
            texts.insert(0, [""] * len(texts[0]))
        self._add_block(markdown.table(texts, [alignment(cell) for cell in places[-1]]))

    def _cell(self, cell: Element, styles: Styles) -> str:
        rows = "\n".join(self.blocks(cell, styles)).split("\n")
        if len(rows) > 1:
            self.entry.note(f"the lines of a table cell are parted by {LINE_SIGN}")
        return f" {LINE_SIGN} ".join(rows)
