"""Prints the manual's examples again: `python docs/images/make.py`.

A page that shows `images/question-ID.png` or `images/solution-ID.png` gets a picture of its example
with that id, as the exam or the solutions print it. The TikZ example needs pdflatex.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import ImageOps

import qbank

IMAGES = Path(__file__).parent
PAPERS = {"question": "exam-01.pdf", "solution": "solutions-01.pdf"}


def print_example(example: str, folder: Path) -> Path:
    files = {
        "bank/qbank.yaml": "id: manual",
        "bank/examples.yaml": example,
        "templates/sheet.typ": "<< sections >>",  # No cover and no footer.
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    qbank.compile_figures(qbank.load_bank(folder / "bank"))
    bank = qbank.load_bank(folder / "bank")
    (folder / "exam.yaml").write_text(f"include: [{bank.questions[0].id}]", "utf-8")
    exam = qbank.build_exam(
        bank, folder / "exam.yaml", seed=1, template=folder / "templates", output=folder / "out"
    )
    return exam.folder


def save_picture(pdf: Path, picture: Path) -> None:
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0].render(scale=1.6).to_pil().convert("RGB")
    ink = page.crop(ImageOps.invert(page).getbbox())
    ImageOps.expand(ink, 14, "white").quantize(32).save(picture, optimize=True)


for page in sorted(IMAGES.parent.glob("*.md")):
    text = page.read_text("utf-8")
    for kind, id in re.findall(r"\(images/(question|solution)-([\w-]+)\.png\)", text):
        [example] = re.findall(rf"^(```+)yaml\n(- id: {id}\n.*?)^\1$", text, re.S | re.M)
        with TemporaryDirectory() as folder:
            exam = print_example(example[1], Path(folder))
            save_picture(exam / PAPERS[kind], IMAGES / f"{kind}-{id}.png")
