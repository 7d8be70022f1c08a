"""The parts of a .docx file. It starts from no template, so it holds only what is put in."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import chain
from zipfile import ZipFile

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.shape import CT_Inline
from docx.shared import Pt
from lxml.etree import tostring

from qbank.model.bank import Settings
from qbank.pdfium_lock import PDFIUM
from qbank.write.archive import zipped
from qbank.write.figures import PaperFigure
from qbank.write.paper.measure import LINE
from qbank.write.targets import TARGETS
from qbank.write.word.blocks import POINTS, twips
from qbank.write.word.styles import styles

_PAPERS = {"a4": (11906, 16838), "letter": (12240, 15840)}
_DPI = 250
_MOST_PIXELS = 2400
# Without this, Word opens the file in the mode for old documents.
_SETTINGS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
    '<m:mathPr><m:mathFont m:val="Cambria Math"/><m:dispDef/></m:mathPr>'
)


class Package:
    def __init__(self, settings: Settings, images: Mapping[str, PaperFigure]) -> None:
        self._settings, self._images = settings, images
        self._pictures: dict[str, tuple[str, Part]] = {}
        self._placed = 0
        self._lists: list[str] = []

    def picture(self, name: str, width: float, description: str) -> str:
        """A run that shows one of the images."""
        image = self._images[name]
        if name not in self._pictures:
            self._pictures[name] = _picture(f"image{len(self._pictures) + 1}", image, width)
        self._placed += 1
        size = Pt(width * POINTS), Pt(width * POINTS * image.height / image.width)
        own = self._pictures[name][0]
        inline = CT_Inline.new_pic_inline(self._placed, own, own, *size)
        inline.docPr.set("descr", description)
        return f"<w:r><w:drawing>{tostring(inline, encoding='unicode')}</w:drawing></w:r>"

    def new_list(self, first: str) -> int:
        """The id of a list that Word numbers, whose first label is `•` or the like of `3.`."""
        number = first.rstrip(".")
        start, kind, label = (
            (number, "decimal", "%1.") if number.isdigit() else (1, "bullet", first)
        )
        self._lists.append(
            f'<w:lvl w:ilvl="0"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/>'
            f'<w:lvlText w:val="{label}"/></w:lvl>'
        )
        return len(self._lists)

    def saved(self, body: Iterable[str], footer: Iterable[str], title: str) -> bytes:
        # The long part goes into the zip once, at the end.
        main = _part("document", b"", CONTENT_TYPE.WML_DOCUMENT_MAIN)
        for name, root, content in (
            ("styles", "styles", [styles(self._settings.words.code)]),
            ("settings", "settings", [_SETTINGS]),
            ("numbering", "numbering", [self._numbering()]),
            ("footer", "ftr", footer),
        ):
            part = _part(name, _xml(root, content), getattr(CONTENT_TYPE, f"WML_{name.upper()}"))
            main.load_rel(getattr(RELATIONSHIP_TYPE, name.upper()), part, name)
        for name, part in self._pictures.values():
            main.load_rel(RELATIONSHIP_TYPE.IMAGE, part, name)
        package, buffer = OpcPackage(), BytesIO()
        package.relate_to(main, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        properties = package.core_properties
        properties._element.clear()  # It has the time of day, and python-docx as the author.
        properties.title = title
        package.save(buffer)
        with ZipFile(buffer) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        content = chain(["<w:body>"], body, [self._page(), "</w:body>"])
        files["word/document.xml"] = _xml("document", content)
        # A program that saves the document writes a new zip, which then lacks the signature.
        return zipped(files, TARGETS["docx"].signature)

    def _page(self) -> str:
        width, height = _PAPERS[self._settings.paper]
        side = (width - twips(LINE)) // 2
        return (
            '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>'
            f'<w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="1134" w:right="{side}" '
            f'w:bottom="1360" w:left="{side}" w:header="567" w:footer="680" w:gutter="0"/>'
            "</w:sectPr>"
        )

    def _numbering(self) -> str:
        lists = list(enumerate(self._lists, 1))
        kinds = (
            f'<w:abstractNum w:abstractNumId="{at}">{one}</w:abstractNum>' for at, one in lists
        )
        uses = (f'<w:num w:numId="{at}"><w:abstractNumId w:val="{at}"/></w:num>' for at, _ in lists)
        return "".join([*kinds, *uses])


def _part(name: str, xml: bytes, kind: str) -> Part:
    return Part(PackURI(f"/word/{name}.xml"), kind, xml)


def _xml(root: str, content: Iterable[str]) -> bytes:
    """Piece by piece: as one string, a long document would take many times its size."""
    buffer = BytesIO()
    buffer.write(b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n')
    pieces = chain([f"<w:{root} {nsdecls('w', 'm', 'r')}>"], content, [f"</w:{root}>"])
    buffer.writelines(piece.encode() for piece in pieces)
    return buffer.getvalue()


def _picture(name: str, image: PaperFigure, width: float) -> tuple[str, Part]:
    """Word takes no PDF, so a drawing becomes pixels."""
    content, kind = image.content, "jpeg" if image.name.endswith(".jpg") else "png"
    if image.name.endswith(".pdf"):
        from pypdfium2 import PdfDocument

        scale = max(1, width * POINTS / image.width) * _DPI / 72
        buffer = BytesIO()
        with PDFIUM, PdfDocument(content) as pdf:
            pixels = pdf[0].render(min(scale, _MOST_PIXELS / max(image.width, image.height)))
            pixels.to_pil().save(buffer, "png", compress_level=3)
        content = buffer.getvalue()
    return name, Part(PackURI(f"/word/media/{name}.{kind}"), f"image/{kind}", content)
