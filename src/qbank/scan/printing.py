"""Sheets as PDFs. Typst draws them whichever engine prints the papers, so boxes never move."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import cast

import zxingcpp

from qbank.model.words import Words
from qbank.pdf.pages import split
from qbank.scan import layout as place
from qbank.scan.layout import Design
from qbank.scan.sheets import BOX, CODE, CODE_MARGIN, DOT, NAME, OUTLINE, Sheet, code_text
from qbank.write.typst.compiler import lacking, quoted, run_typst

_BATCH = 50
_PREAMBLE = f"""
#set text(font: ("Libertinus Serif", "New Computer Modern"), size: 9.5pt, hyphenate: false,
  ligatures: false, top-edge: "cap-height", bottom-edge: "baseline")
#set par(leading: 0.55em, spacing: 0.9em)
#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let shrunk(width, height, body) = context {{
  let size = measure(body)
  let factor = calc.min(width * 1mm / (size.width + 0.01pt), height * 1mm / (size.height + 0.01pt))
  if factor >= 1 {{ body }} else {{
    scale(factor * 100%, reflow: true, box(width: size.width + 0.01pt, body))
  }}
}}
#let say(x, y, width, side, body) = at(x, y - 3,
  box(width: width * 1mm, height: 6mm, align(side + horizon, shrunk(width, 6, body))))
#let label(x, y, width, body) = say(x, y, width, right, strong(body))
#let letter(x, y, width, body) = say(x, y, width, center, text(8.5pt, body))
#let unit(x, y, width, body) = say(x, y, width, left, body)
#let prose(x, y, width, height, body) = at(x, y,
  shrunk(width + 1, height, box(width: width * 1mm, body)))
#let frame(x, y, width, height) = at(x, y,
  rect(width: width * 1mm, height: height * 1mm, stroke: 0.2mm))
#let square(x, y) = at(x, y, rect(width: {BOX}mm, height: {BOX}mm, stroke: {OUTLINE}mm))
#let dot(x, y) = at(x - {DOT / 2}, y - {DOT / 2}, circle(radius: {DOT / 2}mm, fill: black))
#let code(x, y, svg) = at(x, y, image(bytes(svg), format: "svg", width: {CODE}mm))
#let example(body) = box(width: 3mm, height: 3mm, baseline: 0.4mm, stroke: 0.2mm, body)
#let crossed = example({{
  place(line(end: (100%, 100%), stroke: 0.3mm))
  place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.3mm))
}})
#let filled = example(rect(width: 100%, height: 100%, fill: black, stroke: none))
"""


def sheet_pdfs(
    sheets: Sequence[Sheet], designs: Mapping[str, Design], title: str, words: Words
) -> Iterator[bytes]:
    """One for each sheet. `designs` is by variant."""
    for start in range(0, len(sheets), _BATCH):
        batch = sheets[start : start + _BATCH]
        size = batch[0].layout
        source = [
            f"#set document(title: {quoted(words['sheet_title'])}, date: none)",
            f"#set page(width: {size.width}mm, height: {size.height}mm, margin: 0mm)",
            f"#set text(lang: {quoted(words.bare_code)}, dir: ltr)",
            _PREAMBLE,
        ]
        for variant in dict.fromkeys(sheet.variant for sheet in batch):
            for page in range(1, designs[variant].layout.pages + 1):
                calls = "\n".join(_form(designs[variant], page, title, words))
                source.append(f"#let form-{variant}-{page} = {{\n{calls}\n}}")
        for sheet in batch:
            for page in range(1, sheet.layout.pages + 1):
                calls = "\n".join(_own(sheet, page, words))
                source.append(f"#page({{\nform-{sheet.variant}-{page}\n{calls}\n}})")
        text = "\n".join(source)
        rare = lacking(text, system_fonts=False)
        pdf = run_typst(text, system_fonts=bool(rare), format="pdf")
        yield from split(pdf, [sheet.layout.pages for sheet in batch])


def _form(design: Design, page: int, title: str, words: Words) -> Iterator[str]:
    """What all sheets of a variant have on this page."""
    layout, left = design.layout, CODE_MARGIN + CODE + 5
    heading = f"text(15pt, strong({quoted(words['sheet_title'])}))"
    yield f"say({left}, {CODE_MARGIN + 3}, {layout.width - 2 * left - 42}, left, {heading})"
    yield f"say({left}, {CODE_MARGIN + 10}, {layout.width - 2 * left - 42}, left, {quoted(title)})"
    yield from (f"square({box.x}, {box.y})" for box in layout.boxes if box.page == page)
    yield from (f"dot({dot.x}, {dot.y})" for dot in layout.dots if dot.page == page)
    for caption in (caption for caption in design.captions if caption.page == page):
        yield f"{caption.style}({caption.x}, {caption.y}, {caption.width}, {quoted(caption.text)})"
    for frame in (frame for frame in layout.frames if frame.page == page):
        yield f"frame({frame.x}, {frame.y}, {frame.width}, {frame.height})"

    name = next(frame for frame in layout.frames if frame.row == NAME)
    grid = layout.width - place.MARGIN - place.INSET - place.DIGITS_WIDTH
    help = (
        f"[#crossed #{quoted(words['sheet_mark'])}\n\n#filled #{quoted(words['sheet_correct'])}"
        f"\n\n#{quoted(words['sheet_write'])}]"
    )
    if not layout.digits:
        yield f"prose({grid}, {name.y}, {place.DIGITS_WIDTH}, {place.NAME_HEIGHT + 7}, {help})"
        return
    yield f"letter({name.x + 1}, {name.y + 2.2}, 12, {quoted(words['name'])})"
    below = name.y + name.height + 5
    yield f"prose({name.x}, {below}, {name.width - 3}, {place.HELP_HEIGHT - 6}, {help})"
    number = (
        f"[#strong({quoted(words['candidate'] + words.colon)}) #{quoted(words['sheet_number'])}]"
    )
    yield f"prose({grid}, {place.TOP}, {place.DIGITS_WIDTH}, 6.5, {number})"
    for box in layout.boxes:
        if box.page == page and box.value == "0":
            yield f"frame({grid}, {box.y - 1.25}, 7, 7)"


def _own(sheet: Sheet, page: int, words: Words) -> Iterator[str]:
    layout = sheet.layout
    for corner in range(4):
        x, y = layout.corner(corner)
        yield f"code({x}, {y}, {quoted(_qr_svg(code_text(sheet.code, page, corner)))})"
    left = layout.width - CODE_MARGIN - CODE - 45
    variant = quoted(words.say("variant", name=sheet.variant))
    count = quoted(words.say("sheet_page", page=page, pages=layout.pages))
    yield f"say({left}, {CODE_MARGIN + 3}, 40, right, text(15pt, strong({variant})))"
    yield f"say({left}, {CODE_MARGIN + 10}, 40, right, {count})"
    if sheet.student is not None:
        name = next(frame for frame in layout.frames if frame.row == NAME)
        number = quoted(f"{words['candidate']}{words.colon} {sheet.student}")
        x, width = name.x + 2.5, name.width - 5
        yield f"say({x}, {name.y + 4.5}, {width}, left, text(13pt, strong({quoted(sheet.name)})))"
        yield f"say({x}, {name.y + 10.5}, {width}, left, {number})"


def _qr_svg(text: str) -> str:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    modules = code.to_image(scale=1, add_quiet_zones=False)
    side, pixels = modules.shape[0], bytes(cast(bytes, modules))
    path = []
    for y in range(side):
        x = 0
        for shade, run in groupby(pixels[y * side : (y + 1) * side]):
            length = len(list(run))
            if not shade:
                path.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}'>"
        f"<path d='{''.join(path)}'/></svg>"
    )
