"""The paragraphs, tables and pictures of a .docx file."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from qbank.importers.archive import Archive, without_namespaces
from qbank.importers.files import MAX_LINES, MAX_TEXT_BYTES, check_count, check_size, cleaned
from qbank.importers.markup.elements import Element, whole_number
from qbank.importers.markup.tex import NoFormulaError
from qbank.importers.numbered.labels import KEY_HEADING, letter_of, number_of
from qbank.importers.numbered.lines import OBJECT, PLAIN, Line, Look, as_typed, line_of
from qbank.importers.word.equations import from_omml
from qbank.importers.word.formatting import Formatting, font, is_on, tags, value
from qbank.model.findings import QbankError

_Piece = tuple[str, Look]
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GONE = ("del", "moveFrom", "pPr", "rPr", "sdtPr")
_EMU_PER_POINT = 12_700
_SYMBOL_FONT = str.maketrans(
    "abcdefghijklmnpqrstuvwxyzDFGLPQSWXY\xa3\xb3\xb9\xb4\xb8\xae\xac\xab\xde\xdb\xa5\xbb\xd6\xd7\xb7",
    "αβχδεφγηιϕκλμνπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ≤≥≠×÷→←↔⇒⇔∞≈√⋅•",
)
_SAME_IN_SYMBOL = re.compile(r"[\s0-9!#%&()+,./:;<=>?\[\]_{|}°±-]")


def read_document(path: Path, notes: list[str]) -> tuple[list[Line], dict[str, bytes]]:
    """Its lines, numbered by paragraph, and its images."""
    document = _Document(Archive(path))
    lines = list(document.blocks(document.body))
    check_size(path, sum(len(line.text) for line in lines), MAX_TEXT_BYTES)
    notes += (f"{path}: {note}" for note in document.notes)
    return lines, document.images


class _Document:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        found = (name for name in archive.members if re.fullmatch(r"word/document\d*\.xml", name))
        name = next(found, "")
        root = self._part(name)
        if root is None or (body := root.find("body")) is None:
            raise QbankError(f"{archive.path} is not a Word document; save it as .docx")
        self.body = body
        links = self._part(f"word/_rels/{posixpath.basename(name)}.rels")
        self.links = {} if links is None else {link.get("Id"): link for link in links}
        self.formatting = Formatting(
            self._part("word/styles.xml"), self._part("word/numbering.xml")
        )
        self.images: dict[str, bytes] = {}
        self.notes: dict[str, None] = {}
        self.count = 0
        self.flaws: list[str] = []
        """Of the paragraph at hand."""
        self.in_keys = False

    def _part(self, name: str) -> Element | None:
        root = self.archive.xml(name)
        if root is not None and root.find(f"{'*/' * 120}*") is not None:
            raise QbankError(f"{self.archive.path} nests more than 120 deep; save it again in Word")
        return None if root is None else without_namespaces(root)

    def blocks(self, parent: Element) -> Iterator[Line]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "tbl":
                yield from self._table(child)
            elif child.tag == "altChunk":
                self.notes["an embedded document is left out; save the file again in Word"] = None
            elif child.tag not in _GONE:
                yield from self.blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        self.count += 1
        check_count(self.archive.path, self.count, MAX_LINES, "paragraphs")
        self.flaws = []
        pieces = list(self._inline(paragraph, paragraph))
        mark = paragraph.find("pPr/rPr")
        if not pieces and mark is not None and {"del", "moveFrom"} & {e.tag for e in mark}:
            return
        if label := self.formatting.label(paragraph):
            pieces.insert(0, (f"{label} ", Look(tags(self.formatting.of_run(mark, paragraph)))))
        whole = line_of(self.count, pieces)
        whole = replace(whole, is_heading=self.formatting.is_heading(paragraph))
        if whole.text.strip():
            self.in_keys |= bool(KEY_HEADING.fullmatch(whole.text))
        for row in re.finditer("^.*$", whole.text, re.MULTILINE):
            yield replace(
                whole.cut(row.start(), row.start() + len(row[0].rstrip())), flaws=tuple(self.flaws)
            )

    def _inline(self, parent: Element, paragraph: Element) -> Iterator[_Piece]:
        for child in parent:
            if child.tag == "r":
                yield from self._run(child, paragraph)
            elif child.tag == "oMath":
                yield self._equation(child, display=parent.tag == "oMathPara", paragraph=paragraph)
            elif child.tag == "hyperlink" and (address := self._target(child.get("id"))):
                inner = as_typed([line_of(0, list(self._inline(child, paragraph)))])
                yield OBJECT, Look(html=f'<a href="{escape(address)}">{inner}</a>')
            elif child.tag not in _GONE:
                yield from self._inline(child, paragraph)
            if child.tag in ("ins", "del"):
                self.notes["tracked changes are read as accepted"] = None

    def _target(self, link: str | None) -> str:
        return self.links[link].get("Target", "") if link in self.links else ""

    def _run(self, run: Element, paragraph: Element) -> Iterator[_Piece]:
        settings = self.formatting.of_run(run.find("rPr"), paragraph)
        if is_on(settings, "vanish"):
            self.notes["hidden text is left out"] = None
            return
        look = Look(tags(settings))
        for child in run:
            match tag := str(child.tag):
                case "t":
                    text = self._in_font(cleaned(child.text or ""), font(settings))
                    yield text.replace("\n", " ").replace(OBJECT, ""), look
                case "sym" if re.fullmatch("[0-9A-Fa-f]{4}", code := child.get("char", "")):
                    yield self._in_font(cleaned(chr(int(code, 16))), child.get("font", "")), look
                case "tab" if "u" in look.tags:
                    yield "_____", PLAIN
                case _ if tag in _SIGNS:
                    yield _SIGNS[tag], look
                case "drawing" | "pict" | "object" | "AlternateContent":
                    yield from self._picture(child)
                case "footnoteReference" | "endnoteReference":
                    self.flaws.append("its footnote is left out; add it to the text")
                case "commentReference":
                    self.notes["comments in the margin are left out"] = None
                case "instrText" if re.match(r"\s*(?:EQ|SYMBOL)\b", child.text or ""):
                    self.flaws.append("it has a formula in a field; type it again")
                case "fldChar" if (box := child.find("ffData/checkBox")) is not None:
                    state = value(box, "checked") or value(box, "default")
                    yield "☒" if state in ("on", "1", "true") else "☐", PLAIN
                case "ruby":
                    self.flaws.append("it has a reading above a word; type both again")

    def _in_font(self, text: str, name: str) -> str:
        """In the fonts of symbols, a letter's code stands for another sign."""
        if not re.match("(?i)symbol$|wingdings|webdings|mt extra", name):
            return text
        codes = "".join(
            chr(ord(sign) & 0xFF) if "\uf000" <= sign <= "\uf0ff" else sign for sign in text
        )
        known = _SYMBOL_FONT if name.lower() == "symbol" else {0xE0: "→", 0xFC: "✓"}
        for sign in codes:
            is_same = _SAME_IN_SYMBOL.match(sign) if known is _SYMBOL_FONT else sign.isspace()
            if ord(sign) not in known and not is_same:
                self.flaws.append("some letters were in a font of symbols; type their signs")
        return codes.translate(known)

    def _equation(self, math: Element, display: bool, paragraph: Element) -> _Piece:
        try:
            tex = cleaned(from_omml(math))
        except NoFormulaError as error:
            self.flaws.append(f"an equation has no counterpart ({error}); type it again")
            tex = "?"
        looks = [
            set(tags({str(e.tag): e for e in run.iterfind("rPr/*")})) for run in math.iter("r")
        ]
        marks = sorted(set.intersection(*looks) - {"i", "code"}) if looks else []
        # Word sets any equation that is alone in its paragraph as a display, also an option.
        is_display = display and paragraph.find("pPr/numPr") is None
        html = escape(f"\\[{tex}\\]" if is_display else f"\\({tex}\\)", quote=False)
        return (OBJECT, Look(tuple(marks), html)) if tex.strip() else ("", PLAIN)

    def _picture(self, holder: Element) -> Iterator[_Piece]:
        if holder.tag == "AlternateContent" and len(holder):
            holder = holder[0]
        if holder.tag == "object":
            self.flaws.append(
                "it has an embedded object, such as a MathType formula; convert that to an "
                "Office equation or a picture, and import again"
            )
            return
        images = list(holder.iter("blip", "imagedata"))
        shapes = holder.iter("wsp", "txbxContent", "chart", "relIds", "line", "oval")
        if next(shapes, None) is not None or not images:
            self.flaws.append("its shape, chart or text box is left out; add it as a figure")
        if any(whole_number(side, 0) > 2000 for e in holder.iter("srcRect") for side in e.values()):
            self.flaws.append("a picture was cropped, and now shows whole; check what it reveals")
        if any(turn.get("rot", "0") != "0" for turn in holder.iter("xfrm")):
            self.flaws.append("a picture was turned; turn its file too")
        size, about = holder.find(".//extent"), holder.find(".//docPr")
        across = "" if size is None else size.get("cx", "")
        is_sized = re.fullmatch("[0-9]{1,9}", across)
        width = f' width="{int(across) // _EMU_PER_POINT}pt"' if is_sized else ""
        alt = escape(cleaned("" if about is None else about.get("descr", "")))
        for image in images:
            target = self._target(image.get("embed") or image.get("id") or image.get("link"))
            name = f"/{posixpath.normpath(posixpath.join('word', target)).lstrip('/')}"
            self.images[name] = self.archive.read(name) or b""
            yield OBJECT, Look(html=f'<img src="{quote(name)}" alt="{alt}"{width}>')

    def _table(self, table: Element) -> Iterator[Line]:
        rows = [row for row in table.xpath("tr|sdt/sdtContent/tr") if row.find("trPr/del") is None]
        cells = [row.xpath("tc|sdt/sdtContent/tc") for row in rows]
        content = [[list(self.blocks(cell)) for cell in row] for row in cells]
        lines = [line for row in content for cell in row for line in cell]
        if self.in_keys or _holds_questions(lines):
            for row in content:
                yield from _side_by_side(row, self.in_keys)
        elif lines:
            flaws = tuple(flaw for line in lines for flaw in line.flaws)
            look = Look(html=_table_html(cells, content))
            yield Line(number=lines[0].number, text=OBJECT, looks=(look,), flaws=flaws)


def _holds_questions(lines: list[Line]) -> bool:
    """Whether the table is only a way to lay out options, or whole questions."""
    places = {label.place for label in map(letter_of, lines) if label}
    asks = any(line.text.endswith("?") for line in lines) and any(map(number_of, lines))
    return places >= {1, 2} or asks


def _side_by_side(row: list[list[Line]], in_keys: bool) -> Iterator[Line]:
    """A label in a cell of its own joins the text beside it."""
    waiting: list[_Piece] = []
    for at, cell in enumerate(row):
        for line in cell:
            label = letter_of(line) or number_of(line)
            is_bare = line.is_blank or (label and not line.text[label.end :])
            if (in_keys or is_bare) and at < len(row) - 1 and not line.flaws:
                waiting += [*line.spans(), ("\t", PLAIN)] if in_keys or label else []
            elif waiting or not line.is_blank:
                yield replace(line_of(line.number, [*waiting, *line.spans()]), flaws=line.flaws)
                waiting = []


def _table_html(cells: list[list[Element]], content: list[list[list[Line]]]) -> str:
    rows: list[str] = []
    for row, texts in zip(cells, content, strict=True):
        is_head = not rows and bool(row) and row[0].xpath("boolean(../trPr/tblHeader)")
        tag = "th" if is_head else "td"
        spans = (whole_number(value(cell, "tcPr/gridSpan"), 1) for cell in row)
        html = (
            f'<{tag} colspan="{span}">{as_typed(lines)}</{tag}>'
            for span, lines in zip(spans, texts, strict=True)
        )
        rows.append(f"<tr>{''.join(html)}</tr>")
    return f"<table>{''.join(rows)}</table>"
