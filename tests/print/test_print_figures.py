"""Figures reach every target as the picture and nothing else."""

from base64 import b64decode, b64encode
from io import BytesIO

import pypdf
import pytest
from PIL import Image
from printed import both_engines, print_bank, text
from pypdf.generic import ContentStream, NameObject, RectangleObject, TextStringObject

from qbank.model.figures import Figure, ImageFile
from qbank.model.findings import QbankError
from qbank.model.source import NOWHERE
from qbank.pdf.printable import unprintable
from qbank.write.figures import for_paper, for_web
from qbank.write.typst.compiler import run_typst

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100" {}>{}</svg>'
LABEL = '<text x="10" y="50" font-family="Arial, sans-serif">Velocity</text>'


@pytest.fixture
def figure(tmp_path):
    def make(kind, content):
        path = tmp_path / f"picture.{kind}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Figure(ImageFile(path, kind), "", None, NOWHERE)

    return make


def raster(kind, mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, (96, 48)).save(output, kind, **options)
    return output.getvalue()


def pdf_with_notes(version="1.5"):
    output, pdf = BytesIO(), pypdf.PdfWriter()
    pdf.pdf_header = f"%PDF-{version}"
    page, drawing = pdf.add_blank_page(120, 60), ContentStream(None, pdf)
    drawing.set_data(b"10 10 50 30 re f")
    page.replace_contents(drawing)
    page[NameObject("/Note")] = TextStringObject("HINT")
    pdf.add_metadata({"/Title": "HINT"})
    pdf.write(output)
    return output.getvalue()


def test_notes_in_a_figure_go_no_further(figure):
    exif = Image.Exif()
    exif[0x010E] = "HINT"
    svg = SVG.format(
        'xmlns:e="urn:editor" e:name="HINT" onload="HINT" id="HINT" class="HINT"',
        "<!-- HINT --><title>HINT</title><metadata>HINT</metadata><script>HINT</script>"
        '<g id="HINT-layer" style="display:none"><text id="HINT2">HINT</text></g>',
    )
    for kind, content in [
        ("jpeg", raster("jpeg", exif=exif, comment="HINT")),
        ("png", raster("png", exif=exif)),
        ("svg", svg.encode()),
        ("pdf", pdf_with_notes()),
    ]:
        assert b"HINT" in content
        made = figure(kind, content)
        assert b"HINT" not in for_web(made).content + for_paper(made).content


def test_a_photo_inside_an_svg_loses_its_notes(figure):
    photo = b64encode(raster("jpeg", comment="HINT")).decode()
    made = figure("svg", SVG.format("", f'<image href="data:image/jpeg;base64,{photo}"/>'))
    inside = b64decode(for_web(made).content.split(b"base64,")[1].split(b'"')[0])
    assert Image.open(BytesIO(inside)).size == (96, 48)
    assert b"HINT" not in inside + for_paper(made).content


def test_what_is_cropped_from_a_pdf_goes_no_further(figure):
    page = "#set page(width: 200pt, height: 100pt, margin: 9pt)\nShown #v(1fr) HINT"
    pdf, output = pypdf.PdfWriter(BytesIO(run_typst(page, format="pdf"))), BytesIO()
    pdf.pages[0].cropbox = RectangleObject([0, 50, 200, 100])
    pdf.write(output)
    cropped = figure("pdf", output.getvalue())
    made = for_paper(cropped)
    assert (round(made.width), round(made.height)) == (200, 50)
    (printed,) = pypdf.PdfReader(BytesIO(made.content)).pages
    assert printed.extract_text() == ""
    assert printed.images[0].image.size == (2400, 600)
    assert b"<path" not in for_web(cropped).content


def test_an_svg_keeps_the_names_and_hidden_shapes_that_it_uses(figure):
    drawing = SVG.format(
        "",
        "<style>.a-1, #b { fill: red }</style>"
        '<g display="none"><rect id="é.1" width="30" height="30"/></g><use href="#é.1"/>'
        '<rect class="x a-1" x="40" width="9" height="9"/><circle id="b" cx="70" cy="9" r="9"/>',
    )
    cleaned = for_web(figure("svg", drawing)).content.decode()
    assert all(kept in cleaned for kept in ('id="é.1"', 'class="a-1"', 'id="b"'))


def test_each_kind_keeps_its_own_size(figure):
    def size(kind, content):
        made = for_paper(figure(kind, content))
        return round(made.width), round(made.height)

    upright = Image.Exif()
    upright[0x0112] = 6
    assert size("png", raster("png")) == (72, 36)
    assert size("png", raster("png", dpi=(288, 288))) == (24, 12)
    assert size("jpeg", raster("jpeg", exif=upright)) == (36, 72)
    assert size("svg", SVG.format("", "")) == (150, 75)
    assert size("pdf", pdf_with_notes()) == (120, 60)
    assert size("pdf", pdf_with_notes("2.0") + b"\n") == (120, 60)


def test_a_pdf_becomes_svg_for_the_web(figure):
    made = for_web(figure("pdf", pdf_with_notes()))
    assert made.name.endswith(".svg") and made.content.startswith(b"<svg")
    assert made.data_uri.startswith("data:image/svg+xml;base64,")


@pytest.mark.parametrize(
    "inside",
    [
        '<image href="../other.png"/>',
        '<use xmlns:x="http://www.w3.org/1999/xlink" x:href="other.svg#a"/>',
        "<style>@import 'other.css';</style>",
        '<rect fill="url(other.svg#a)"/>',
    ],
)
def test_an_svg_may_not_refer_to_other_files(figure, inside):
    for convert in (for_web, for_paper):
        with pytest.raises(QbankError) as caught:
            convert(figure("svg", SVG.format("", inside)))
        assert "refers to another file" in caught.value.findings[0].message


def test_an_svg_entity_reads_no_file(figure, tmp_path):
    (tmp_path / "private.txt").write_text("PRIVATE")
    entity = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(QbankError):
        for_web(figure("svg", entity + SVG.format("", "<text>&x;</text>")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", raster("png")[:50]),
        ("a.jpg", b"\xff\xd8 no"),
        ("a.svg", "<svg"),
        ("a.pdf", "%PDF"),
    ],
)
def test_a_damaged_figure_is_found_by_lint_and_by_the_build(make_bank, tmp_path, name, content):
    questions = f"- id: a\n  type: short\n  answer: x\n  text: See ![it]({name})"
    bank = make_bank(questions, files={name: content})
    with pytest.raises(QbankError) as caught:
        print_bank(bank, tmp_path / "out", pdf=False)
    findings = [*caught.value.findings, *unprintable(bank.questions[0], bank.settings)]
    assert [(f.span.line, name in f.message) for f in findings] == [(4, True)] * 2


@both_engines
def test_every_kind_of_figure_prints(make_bank, tmp_path, engine):
    files = {
        "a b%#.svg": SVG.format("", LABEL),
        "b.pdf": pdf_with_notes(),
        "c.jpg": raster("jpeg", "CMYK"),
        **{f"{at}.png": raster("png", mode) for at, mode in enumerate(["P", "LA", "I;16", "1"])},
    }
    shown = " ".join(f"![x]({name})" for name in files)
    bank = make_bank(f"- id: a\n  type: short\n  answer: x\n  text: '{shown}'", files=files)
    print_bank(bank, tmp_path / "out", engine)
    assert "Velocity" in text(tmp_path / "out/exam-01.pdf")
    assert len(list((tmp_path / "out").glob("figure-*"))) == len(files)
