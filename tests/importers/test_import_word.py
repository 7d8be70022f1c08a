"""Word documents."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import yaml
from PIL import Image

from qbank.model.plain import plain

SPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("w", "m", "r", "a"))
NUMBERING = f"""<w:numbering {SPACES}><w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/>
</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>"""
STYLES = f'<w:styles {SPACES}><w:style w:styleId="Fett"><w:rPr><w:b/></w:rPr></w:style></w:styles>'


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, level=None):
    counted = f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    inner = content if content.startswith("<") else run(content)
    return f"<w:p>{'' if level is None else counted}{inner}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def document(*blocks, target="media/a.png"):
    content, picture = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    body = f"<w:document {SPACES}><w:body>{''.join(blocks)}</w:body></w:document>"
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", body)
        archive.writestr("word/numbering.xml", NUMBERING)
        archive.writestr("word/styles.xml", STYLES)
        archive.writestr("word/_rels/document.xml.rels", f'<a><b Id="p" Target="{target}"/></a>')
        archive.writestr("word/media/a.png", picture.getvalue())
    return content.getvalue()


def question(text, look="<w:b/>"):
    return paragraph(text, 0) + paragraph("Neon", 1) + paragraph(run("Iron", look), 1)


def written(result):
    return yaml.safe_load(result.yaml)["questions"]


OPTIONS = [{"wrong": "Neon"}, {"right": "Iron"}]
PICTURE = '<w:r><w:drawing><a:blip r:embed="p"/></w:drawing></w:r>'


@pytest.mark.parametrize(
    "look",
    [
        "<w:b/>",
        '<w:rStyle w:val="Fett"/>',
        '<w:highlight w:val="yellow"/>',
        '<w:shd w:fill="FFFF00"/>',
        '<w:color w:val="FF0000"/>',
    ],
)
def test_automatic_numbers_and_a_key_by_its_look(imported, look):
    result = imported("a.docx", document(question("Metal?", look), question("Heavy?", look)))
    assert [own["options"] for own in written(result)] == [OPTIONS, OPTIONS]
    assert "2 ready" in result.out


@pytest.mark.parametrize("look", ['<w:b w:val="0"/>', '<w:color w:val="FF0000"/>'])
def test_a_look_that_may_mean_nothing_is_no_key(imported, look):
    assert imported("a.docx", document(question("Metal?", look))).is_draft("`wrong` to `right`")


def test_tables_hold_data_options_and_keys(imported):
    source = document(
        paragraph("Which is heavier?", 0),
        table(["20", "56"], ["Ne", "Fe"]),
        table(["A.", "Neon", "B.", "Iron"]),
        paragraph("Answer key"),
        table(["No.", "Answer"], ["1", "B"]),
    )
    [own] = written(imported("a.docx", source))
    assert own["options"] == OPTIONS and "| 20 | 56 |" in own["text"] and "draft" not in own


def test_pictures_styles_and_tracked_changes(imported):
    text = run("Is br") + run("ea", '<w:u w:val="single"/>') + run("d ")
    text += f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>{run('key', '<w:vanish/>')}"
    text += '<w:r><w:sym w:font="Symbol" w:char="F057"/></w:r>' + PICTURE
    result = imported("a.docx", document(question(text)))
    assert result.only.text.source.startswith("Is br[ea]{.underline}d newΩ![](figures/a-")


@pytest.mark.parametrize("look", ['<w:vertAlign w:val="superscript"/>', '<w:position w:val="8"/>'])
def test_raised_text(imported, look):
    source = document(question(run("Is it 10") + run("2", look)))
    assert imported("a.docx", source).only.text.source == "Is it 10²"


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("omml", "tex"),
    [
        (f"<m:f><m:num>{math('α')}</m:num><m:den>{math('2−x')}</m:den></m:f>", r"\frac{α}{2-x}"),
        (f"<m:rad><m:deg/><m:e>{math('5%')}</m:e></m:rad>", r"\sqrt{5\%}"),
        (
            f"<m:sSup><m:e><m:d><m:e>{math('a+b')}</m:e></m:d></m:e><m:sup>{math(2)}</m:sup></m:sSup>",
            "{(a+b)}^{2}",
        ),
        (f"<m:nary><m:sub>{math(0)}</m:sub><m:e>{math('x')}</m:e></m:nary>", r"\int _{0} x"),
        (f"<m:acc><m:e>{math('y')}</m:e></m:acc>", r"\hat{y}"),
    ],
)
def test_equations(imported, omml, tex):
    source = document(question(f"{run('Find ')}<m:oMath>{omml}</m:oMath>"))
    assert imported("a.docx", source).only.text.source == f"Find ${tex}$"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<w:r><w:object/></w:r>", "MathType"),
        ("<w:r><w:drawing><a:wsp/></w:drawing></w:r>", "shape"),
        ("<w:r><w:footnoteReference/></w:r>", "footnote"),
        (PICTURE.replace("<a:blip", '<a:srcRect b="30000"/><a:blip'), "cropped"),
    ],
)
def test_what_is_lost_makes_a_draft(imported, content, cause):
    assert imported("a.docx", document(question(run("Which?") + content))).is_draft(cause)


def test_nothing_outside_the_document_is_read(imported, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "private.png")
    result = imported("a.docx", document(question(PICTURE), target="../private.png"))
    assert result.is_draft("the image") and not list(tmp_path.glob("new-*/figures"))


def test_damaged_and_huge_documents_are_refused(refused, monkeypatch):
    whole = document(question("Metal?"))
    assert "can't be unpacked" in refused("a.docx", whole[:200])
    assert "nests more than" in refused("a.docx", document("<w:sdt>" * 200 + "</w:sdt>" * 200))
    monkeypatch.setattr("qbank.importers.archive.MAX_FILE_BYTES", 1_000_000)
    assert "more than 1 MB" in refused("a.docx", document(" " * 1_000_001))


def test_questions_without_numbers(imported):
    lines = ["Metal?", "A. Neon", "B. Iron", "ANSWER: B", "Gas?", "A. Neon", "B. Iron", "ANSWER: A"]
    bank = imported("a.docx", document(*map(paragraph, lines))).bank
    assert [(plain(q.text), q.body.options[0].credit) for q in bank.questions] == [
        ("Metal?", 0),
        ("Gas?", 1),
    ]
