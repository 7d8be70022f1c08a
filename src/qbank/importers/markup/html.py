"""HTML as qbank's Markdown."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from lxml import etree

from qbank.importers.entry import Entry
from qbank.importers.figures import Figures
from qbank.importers.markup import markdown
from qbank.importers.markup.elements import (
    Element,
    alignment,
    counter,
    formula,
    grid,
    in_text_mode,
    is_grid,
    is_hidden,
    is_line_to_write_on,
    lost_meaning,
    scripted,
    styled_as,
    table_rows,
    text_of,
    whole_number,
    width,
)
from qbank.importers.markup.markdown import Paragraph, Run
from qbank.importers.markup.texts import BREAK, MATH, RAW_END, RAW_START

MAX_DEPTH = 60
LINE_SIGN = "¶"


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_STARS = dict.fromkeys(_tags("i em cite var dfn u ins mark"), 1)
_STARS |= dict.fromkeys(_tags("b strong h1 h2 h3 h4 h5 h6 dt summary"), 2)
_BLOCKS = _tags(
    "p div center h1 h2 h3 h4 h5 h6 hr dl dt dd figure figcaption section article header footer "
    "address details summary fieldset caption li tr td th"
)
_CODE = _tags("code tt kbd samp")
_UNSEEN = _tags("style head title meta link template annotation")
_CANNOT_CARRY = _tags(
    "audio video iframe object embed applet canvas script math input select textarea button form"
)
_BREAK_TAG = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_SVG = re.compile(r"<svg\b(?:[^<]++|<(?!/?svg\b))*+</svg>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--\s*(.*?)-->", re.DOTALL)
_MADE_BY_WORD = re.compile(r"\[|/\*|(?:Start|End)Fragment|$")
_RAW = re.compile(f"{RAW_START}([^{RAW_START}{RAW_END}]*){RAW_END}")
_LINK = re.compile(r"(?:https?://|mailto:)\S+", re.IGNORECASE)
_INDENTED = re.compile(r"\s*\xa0 ?\xa0\s*\S")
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
    html = _BREAK_TAG.sub(BREAK, _SVG.sub(_svg_as_image, html))
    if "<" in html or "&" in html:
        blocks = converter.blocks(parsed(html), 0)
    else:
        converter.text(html, 0)
        blocks = converter.finished()
    if len(blocks) == 1 and not isinstance(blocks[0], Paragraph) and "\n" not in blocks[0]:
        # On one line, a list or quote would print its sign.
        signs, text = markdown.split_signs(blocks[0])
        numbers = "".join(re.findall(r"[0-9]+\. ", signs))
        blocks, converter.prose = [Paragraph(numbers + text)], [numbers, *converter.prose]
    return Converted(markdown=markdown.value(blocks), prose="".join(converter.prose))


def parsed(html: str) -> Element:
    return etree.fromstring(f"<html><body><div>{html}</div></body></html>", _PARSER)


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
        self.done: list[str] = []
        self.runs: list[Run] = []
        self.depth = 0
        self.in_table = False

    def blocks(self, element: Element, stars: int) -> list[str]:
        """The content of `element`, apart from what surrounds it."""
        outer = self.done, self.runs
        self.done, self.runs = [], []
        self._children(element, stars)
        blocks = self.finished()
        self.done, self.runs = outer
        return blocks

    def finished(self) -> list[str]:
        self._end_paragraph()
        return self.done

    def _end_paragraph(self) -> None:
        if self.runs:
            if (
                self.done
                and self.runs[0].kind in ("prose", "code")
                and _INDENTED.match(self.runs[0].text)
            ):
                self.entry.note("the indentation of a line is left out; put code in a fenced block")
            paragraph, lost = markdown.line(self.runs, self.in_table)
            self.runs = []
            if lost:
                self.entry.note("emphasis inside a word is left out")
            if paragraph.strip():
                self.done.append(paragraph)

    def _add_block(self, block: str) -> None:
        self._end_paragraph()
        if block:
            self.done.append(block)

    def _say(self, run: Run) -> None:
        self.runs.append(run)
        self.prose.append(_RAW.sub("", run.text) if run.kind == "code" else run.text)

    def text(self, text: str, stars: int) -> None:
        done = 0
        for math in MATH.finditer(text) if "\\" in text or "$" in text else ():
            self._words(text[done : math.start()], stars)
            done = math.end()
            source = math["inline"] or math["display"] or math["dollars"] or math["bare"] or ""
            if tex := formula(source, display=not math["inline"]):
                self._math(tex, bool(math["inline"]), stars)
        self._words(text[done:], stars)

    def _math(self, tex: str, inline: bool, stars: int) -> None:
        space = Run(kind="prose", text=" ", stars=stars)
        self.runs += (
            [Run(kind="math", text=tex, stars=stars)]
            if inline
            else [space, Run(kind="display", text=tex, stars=stars), space]
        )

    def _words(self, text: str, stars: int) -> None:
        for number, line in enumerate(text.split(BREAK)):
            if number:
                self._end_paragraph()
            for index, piece in enumerate(_RAW.split(line)):
                if index % 2:
                    self.runs.append(Run(kind="markdown", text=piece, stars=stars))
                elif piece:
                    self._say(Run(kind="prose", text=piece, stars=stars))

    def _children(self, element: Element, stars: int) -> None:
        if self.depth >= MAX_DEPTH:
            self.entry.flaw(f"its HTML nests more than {MAX_DEPTH} deep; check the text")
            self.text(text_of(element), stars)
            return
        self.depth += 1
        if element.text:
            self.text(element.text, stars)
        for child in element:
            self._element(child, stars)
            if child.tail:
                self.text(child.tail, stars)
        self.depth -= 1

    def _element(self, element: Element, stars: int) -> None:
        tag = str(element.tag)
        style = element.get("style", "").replace(" ", "").lower()
        if tag in _UNSEEN:
            return
        if is_hidden(element, style):
            self.entry.note("hidden text is left out")
            return
        stars |= _STARS.get(tag, 0) | (self._stars_of(style) if style else 0)
        if is_line_to_write_on(element, style):
            self._say(Run(kind="prose", text=" _____ "))
            return
        if tag in ("u", "mark"):
            self.entry.note("underlined or highlighted text became emphasis")
        if element.attrib:
            if tag == "font" and element.get("color"):
                self.entry.note("colours are left out")
            if flaw := lost_meaning(element, style):
                self.entry.flaw(flaw)
            tag = styled_as(tag, style)
        if "display:flex" in style:
            self._row(element, stars)
        elif tag in _BLOCKS:
            self._end_paragraph()
            self._children(element, stars)
            self._end_paragraph()
        else:
            self._special(tag, element, stars)

    def _stars_of(self, style: str) -> int:
        if re.search(r"(?:^|;)(?:background-)?color:(?!black|inherit|#0+\b|transparent)", style):
            self.entry.note("colours are left out")
        slanted = "font-style:italic" in style or "underline" in style
        return slanted + 2 * bool(re.search("font-weight:(?:bold|[6-9]00)", style))

    def _row(self, element: Element, stars: int) -> None:
        """The children of a flex box stand side by side."""
        parent = element.getparent()
        # A row that opens a cell of another row goes on in its line.
        if parent is None or parent.text or parent[0] is not element or parent.tag != "div":
            self._end_paragraph()
        self.text(element.text or "", stars)
        for child in element:
            self._children(child, stars) if child.tag == "div" else self._element(child, stars)
            self.text(f" {child.tail or ''}", stars)
        self._end_paragraph()

    def _special(self, tag: str, element: Element, stars: int) -> None:
        match tag:
            case "img":
                self._image(element, stars)
            case "a":
                self._link(element, stars)
            case "sup" | "sub" | "s" | "strike" | "del":
                self._script(tag, element, stars)
            case "q":
                self._words("“", stars)
                self._children(element, stars)
                self._words("”", stars)
            case "pre":
                self._preformatted(element)
            case "ul" | "ol":
                self._list(element, stars)
            case "table":
                self._table(element, stars)
            case "blockquote":
                blocks = self.blocks(element, stars)
                self._add_block(markdown.quote(blocks) if blocks else "")
            case _ if tag in _CODE:
                for number, line in enumerate(text_of(element).split(BREAK)):
                    if number:
                        self._end_paragraph()
                    self._say(Run(kind="code", text=line.replace("\xa0", " "), stars=stars))
                self._images_in(element)
            case _ if tag in _CANNOT_CARRY:
                self.entry.flaw(f"its <{tag}> has no counterpart; replace it with text or a figure")
                if tag != "script":
                    self._children(element, stars)
            case _:
                self._children(element, stars)

    def _images_in(self, element: Element) -> None:
        for image in element.iter("img"):
            self._image(image, 0)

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

    def _image(self, element: Element, stars: int) -> None:
        path = self.figures.add(element.get("src", "").strip(), self.entry)
        alt = " ".join(element.get("alt", "").translate({91: "(", 93: ")", 0xFDD0: " "}).split())
        size = f"{{width={share}%}}" if (share := width(element)) else ""
        self.runs.append(Run(kind="markdown", text=f"![{alt}]({path}){size}", stars=stars))

    def _link(self, element: Element, stars: int) -> None:
        address = element.get("href", "").strip().replace(" ", "%20")
        words = text_of(element)
        simple = words.strip() and not re.search(f"[\\[\\]{BREAK}]", words)
        if not _LINK.fullmatch(address):
            if address.startswith("@@"):
                self.entry.flaw(f"the attached file {address.rpartition('/')[2]} is left out")
            elif address and address[0] != "#":
                self.entry.note(f"the link to {address[:80]} is left out")
            self._children(element, stars)
        elif simple:
            address = address.replace("(", "%28").replace(")", "%29")
            self._words(_space(words[0]), stars)
            text = " ".join(self.blocks(element, 0))
            self.runs.append(Run(kind="markdown", text=f"[{text}]({address})", stars=stars))
            self._words(_space(words[-1]), stars)
        else:
            self._children(element, stars)
            self._say(Run(kind="prose", text=f" ({address})", stars=stars))

    def _script(self, tag: str, element: Element, stars: int) -> None:
        words = text_of(element).replace(BREAK, " ")
        if any(inner.tag in ("sup", "sub") for inner in element.iterdescendants()) or (
            RAW_START in words or MATH.search(words)
        ):
            self.entry.flaw(f"rewrite the text in <{tag}>, '{words.strip()[:40]}', as a formula")
            self._children(element, stars)
            return
        # It belongs to the word before it, whose emphasis can't end here.
        stars = self.runs[-1].stars if self.runs else stars
        self._words(_space(words[:1]), stars)
        if small := scripted(tag, words.strip()):
            self._say(Run(kind="prose", text=small, stars=stars))
        elif words.strip():
            opening = {"sup": "{}^", "sub": "{}_"}.get(tag, "\\cancel")
            self.runs.append(
                Run(kind="math", text=f"{opening}{{{in_text_mode(words)}}}", stars=stars)
            )
        self._words(_space(words[-1:]), stars)
        self._images_in(element)

    def _list(self, element: Element, stars: int) -> None:
        self._end_paragraph()
        number = whole_number(element.get("start"), 1)
        items: list[str] = []
        self.text(element.text or "", stars)
        for child in element:
            if child.tag == "li":
                if (given := whole_number(child.get("value"), number)) != number:
                    self.entry.flaw("a list skips numbers; check them")
                    number = given
                self._item(child, counter(element, number), stars, items)
                number += 1
            else:
                self._element(child, stars)
            self.text(child.tail or "", stars)
        self._end_paragraph()

    def _item(self, element: Element, marker: str, stars: int, items: list[str]) -> None:
        """Markdown has no lists with letters, and none in a table: those become paragraphs."""
        self._end_paragraph()
        as_text = self.in_table or marker[0].isalpha()
        self.prose.append(marker * as_text)
        blocks = self.blocks(element, stars)
        if as_text:
            first = blocks.pop(0) if blocks and isinstance(blocks[0], Paragraph) else ""
            self.done += [Paragraph(f"{marker}{first}".strip()), *blocks]
        elif blocks:
            written = markdown.item(marker, blocks)
            if items and self.done and self.done[-1] is items[-1]:
                written = f"{self.done.pop()}\n{written}"
            items[:] = [written]
            self.done.append(written)

    def _table(self, element: Element, stars: int) -> None:
        rows = table_rows(element)
        if self.in_table or not is_grid(element, rows):
            if sum(map(len, rows)) > 1:
                self.entry.flaw("a table could not be kept as one; lay it out again")
            self._children(element, stars)
            return
        for caption in element.findall("caption"):
            self._element(caption, stars)
        self._end_paragraph()
        places = grid(rows)
        if any(None in row for row in places):
            self.entry.note("merged table cells are split")
        self.in_table = True
        texts = [
            ["" if cell is None else self._cell(cell, stars) for cell in row] for row in places
        ]
        self.in_table = False
        if element.find("thead/tr") is None and any(cell.tag != "th" for cell in rows[0]):
            texts.insert(0, [""] * len(texts[0]))
        self._add_block(markdown.table(texts, [alignment(cell) for cell in places[-1]]))

    def _cell(self, cell: Element, stars: int) -> str:
        lines = self.blocks(cell, stars)
        if len(lines) > 1:
            self.entry.note(f"the lines of a table cell are parted by {LINE_SIGN}")
        return f" {LINE_SIGN} ".join(lines).replace("\n", " ")
