"""Reading PDFs back with poppler, which knows nothing of how they were made."""

import subprocess
from dataclasses import dataclass, replace
from itertools import pairwise

import pytest
from lxml import etree

from qbank.assemble.instances import instances
from qbank.assemble.shuffle import shuffled
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.paper import lay_out
from qbank.model.rng import Rng
from qbank.model.words import Words
from qbank.pdf.build import print_papers

LATEX = pytest.param("latex", marks=pytest.mark.needs("pdflatex", "pdftotext"))
TYPST = pytest.param("typst", marks=pytest.mark.needs("pdftotext"))
both_engines = pytest.mark.parametrize("engine", [LATEX, TYPST])


def whole_bank(bank, variants=1, **keys):
    """Papers with every question, in the order of the file."""
    plan = Blueprint("all", (Section(sum(q.points for q in bank.questions), Filter()),), False)
    plan = replace(plan, **keys)

    def paper(n):
        rolled = (instances(q, 1, str(n))[0] for q in bank.questions)
        dealt = [shuffled(q, Rng(n, at)) for at, q in enumerate(rolled)]
        return lay_out(f"{n:02}", plan, [dealt], Words())

    return [paper(n) for n in range(1, variants + 1)]


def print_bank(bank, folder, engine="auto", variants=1, **options):
    folder.mkdir(exist_ok=True)
    papers = whole_bank(bank, variants)
    return print_papers(papers, bank.settings, folder, engine=engine, **options)


def _poppler(*arguments):
    return subprocess.run(arguments, check=True, capture_output=True).stdout


def pages(pdf, mode="-raw"):
    text = _poppler("pdftotext", "-enc", "UTF-8", mode, pdf, "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def text(pdf):
    return " ".join(pages(pdf))


def squeezed(words):
    """Without spaces, which poppler only guesses at."""
    return "".join(words.split())


@dataclass
class Word:
    text: str
    page: int
    left: float
    top: float
    right: float
    """From the page's right edge."""
    bottom: float
    """From the page's lower edge."""


def words(pdf):
    boxes = _poppler("pdftotext", "-enc", "UTF-8", "-bbox", pdf, "-")
    root = etree.fromstring(boxes, etree.XMLParser(recover=True))
    return [
        Word(
            word.text or "",
            number,
            float(word.get("xMin")),
            float(word.get("yMin")),
            float(page.get("width")) - float(word.get("xMax")),
            float(page.get("height")) - float(word.get("yMax")),
        )
        for number, page in enumerate(root.iter("{*}page"), 1)
        for word in page
    ]


def page_images(pdf):
    """In grey, with a pixel for two points, and ink as the light colour."""
    from PIL import Image, ImageOps

    _poppler("pdftoppm", "-r", "36", "-gray", pdf, pdf.with_suffix(""))
    for path in sorted(pdf.parent.glob(f"{pdf.stem}-*.pgm")):
        with Image.open(path) as image:
            yield ImageOps.invert(image)


def empty_shares(pdf, foot=24):
    """For each A4 page, the share of its text area below its last ink. `foot` is in mm."""
    for image in page_images(pdf):
        top, bottom = image.height * 20 // 297, image.height * (297 - foot) // 297
        yield (bottom - image.crop((0, 0, image.width, bottom)).getbbox()[3]) / (bottom - top)


def ruled_lines(pdf):
    """How many lines run across over half of a page, on all pages."""
    count = 0
    for image in page_images(pdf):
        column = image.point(lambda ink: 255 if ink else 0).resize((1, image.height), 4)
        inked = [share > 150 for share in column.tobytes()]
        count += sum(now and not before for before, now in pairwise(inked))
    return count


def ink_margins(pdf):
    """For each page, the blank points at its left, top, right and bottom."""
    for image in page_images(pdf):
        left, top, right, bottom = image.getbbox()
        yield 2 * left, 2 * top, 2 * (image.width - right), 2 * (image.height - bottom)
