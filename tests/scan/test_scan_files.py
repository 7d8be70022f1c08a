"""The kinds of file that scanners and phones write, and those that are no scan."""

import io
import struct
import zlib

import pypdfium2
import pytest
from PIL import Image, ImageOps
from pypdf import PdfWriter
from pypdf.generic import BooleanObject, DecodedStreamObject, NameObject


def bilevel(image):
    return image.point(lambda shade: 255 * (shade > 150)).convert("1")


def layered(image):
    """A coarse JPEG behind a sharp stencil that holds all the ink, as copiers write them."""
    pdf = io.BytesIO()
    Image.new("L", (400, 565), 240).save(pdf, "PDF", resolution=400 / 8.27)
    writer, stencil = PdfWriter(clone_from=pdf), io.BytesIO()
    bilevel(image).save(stencil, "PDF", resolution=300)
    page = PdfWriter(clone_from=stencil).pages[0]
    mask = page["/Resources"]["/XObject"]["/image"]
    mask[NameObject("/ImageMask")] = BooleanObject(True)
    del mask["/ColorSpace"]
    writer.pages[0].merge_page(page)
    return writer


def test_every_kind_of_file_gives_the_same_responses(build, qbank, tmp_path):
    exam = build(id_digits=2)
    blue = lambda image: ImageOps.colorize(image, "navy", "ivory")  # noqa: E731
    clear = lambda image: Image.merge("LA", [image.point(lambda _: 0), ImageOps.invert(image)])  # noqa: E731
    deep = lambda image: image.convert("I").point(lambda shade: shade * 257).convert("I;16")  # noqa: E731
    kinds = {
        "grey.pdf": Image.Image.copy,
        "colour.PDF": blue,
        "bilevel.pdf": bilevel,
        "bilevel.tif": bilevel,
        "deep.tiff": deep,
        "palette.png": lambda image: blue(image.reduce(2)).quantize(16),
        "transparent.png": clear,
        "cmyk.jpg": lambda image: blue(image).convert("CMYK"),
        "sideways.jpeg": lambda image: image.rotate(90, expand=True),
        "layered.pdf": None,
    }
    truths = {}
    (tmp_path / "pile").mkdir()
    for number, (name, convert) in enumerate(kinds.items(), 10):
        image, truths[str(number)] = exam.filled(number, str(number))
        if convert:
            convert(image).save(tmp_path / "pile" / name, resolution=300, compress_level=1)
        else:
            layered(image).write(tmp_path / "pile" / name)
    outcome = qbank("scan", "exam", "pile")
    assert (outcome.code, outcome.err) == (0, "")
    for student, row in exam.responses().items():
        sure = {label: text for label, text in row.items() if text != "?"}
        assert sure.items() <= {"variant": "01", **truths[student]}.items()
        assert all(label in sure for label, text in truths.pop(student).items() if len(text) == 1)
    assert not truths


@pytest.mark.parametrize("name", ["pile.pdf", "pile.tif"])
def test_a_file_of_many_pages_with_their_blank_backs(build, qbank, name):
    exam = build(id_digits=1)
    pages = [exam.filled(number, str(number))[0].reduce(2) for number in (1, 2)]
    back = Image.new("L", pages[0].size, 245)
    exam.save(name, pages[0], save_all=True, append_images=[back, pages[1].rotate(180), back])
    outcome = qbank("scan", "exam", name)
    assert (outcome.code, list(exam.responses())) == (0, ["1", "2"])
    assert f"Skipped 2 blank pages: {name}, page 2, {name}, page 4" in outcome.err


def test_a_sheet_that_was_filled_in_on_screen_is_read(build, qbank, roster, tmp_path):
    exam = build(roster=roster)
    box = exam.boxes()[1]
    writer = PdfWriter(clone_from=exam.folder / exam.content["sheets"][0]["file"])
    page, ink = writer.pages[0], DecodedStreamObject()
    x, y = (length * 72 / 25.4 for length in (box["x"], 297 - box["y"]))
    ink.set_data(b"q %s Q 0 G 1 w " % page.get_contents().get_data())
    ink.set_data(ink.get_data() + f"{x} {y} m {x + 12} {y - 12} l S".encode())
    page.replace_contents(ink)
    writer.write(tmp_path / "drawn.pdf")
    assert qbank("scan", "exam", "drawn.pdf").code == 0
    assert exam.responses()["007"][box["row"]] == box["value"]


def test_bad_files_are_refused_by_name_and_the_rest_is_read(build, qbank, tmp_path):
    exam = build(id_digits=1)
    image = exam.filled(1, "1")[0].reduce(2)
    whole = {name: exam.save(name, image).read_bytes() for name in ("a.jpg", "b.pdf", "c.tif")}
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 0, 0, 0, 0)
    huge = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
    locked, poster = io.BytesIO(), io.BytesIO()
    writer = PdfWriter(clone_from=tmp_path / "b.pdf")
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(locked)
    with pypdfium2.PdfDocument.new() as document:
        document.new_page(1e6, 1e6)
        document.save(poster)
    bad = {
        **{f"cut-{name}": (content[:9000], "damaged") for name, content in whole.items()},
        "empty.pdf": (b"", "empty"),
        "dot.png": (exam.save("dot.png", Image.new("L", (1, 1))).read_bytes(), "not an answer"),
        "thin.png": (
            exam.save("thin.png", Image.new("L", (9000, 1))).read_bytes(),
            "not an answer",
        ),
        "notes.png": (b"Room 12", "not a PDF"),
        "photo.heic": (b"\0\0\0\x18ftypheic", "export it as JPEG"),
        "huge.png": (huge + b"\0\0\0\0IDAT", "million pixels"),
        "locked.pdf": (locked.getvalue(), "password"),
        "paper.pdf": ((exam.folder / "exam-01.pdf").read_bytes(), "not an answer sheet"),
    }
    for name, (content, _) in bad.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "poster.pdf").write_bytes(poster.getvalue())
    outcome = qbank("scan", "exam", *bad, "poster.pdf", "a.jpg")
    assert (outcome.code, list(exam.responses())) == (1, ["1"])
    for name, (_, reason) in bad.items():
        assert reason in next(line for line in outcome.err.splitlines() if name in line)


def test_nothing_is_written_if_nothing_is_read(build, qbank, tmp_path):
    exam = build()
    (tmp_path / "empty.pdf").touch()
    for arguments, message in (
        (["exam", "empty.pdf"], "no answer sheet of this exam was read"),
        (["exam", "lost.pdf"], "there is no file lost.pdf"),
        (["bank", "empty.pdf"], "built with --answer-sheet"),
    ):
        outcome = qbank("scan", *arguments)
        assert outcome.code == 1
        assert message in outcome.err
    assert not (exam.folder / "responses.csv").exists()
