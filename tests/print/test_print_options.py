"""A blueprint's and a build's options for the paper."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from printed import (
    both_engines,
    empty_shares,
    ink_margins,
    pages,
    print_bank,
    ruled_lines,
    squeezed,
    text,
    words,
)
from pypdf import PdfReader

from qbank.assemble.draw import draw
from qbank.model.findings import QbankError
from qbank.pdf.build import print_papers
from qbank.pdf.merging import merge
from qbank.read.bank import load_bank

RELEASE = Path(__file__).parents[1] / "release/template"
QUESTIONS = """
- {id: a, type: choice, text: Pick., options: [right: ant, wrong: bee]}
- {id: b, type: open, points: 4, text: Prove., space: box}
- {id: c, type: open, points: 4, text: Derive., space: grid}
- {id: d, type: numeric, points: 4, text: Weigh., answer: 3, unit: kg}
- {id: e, type: cloze, points: 2, text: "Name [[x]].", blanks: {x: {type: short, answer: Nile}}}
"""
BLUEPRINT = """
title: Final
grades: {Pass: 50}
appendix: |
  Formulas follow.

  |n|one|two|three|four|five|six|seven|
  |-|-|-|-|-|-|-|-|
  |1|100001|100002|100003|100004|100005|100006|100007|
sections:
  - {title: Basics, include: [a]}
  - {title: Extra, include: [e], bonus: true}
  - {title: Long, include: [b, c, d], choose: 2, order: bank}
"""
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30">
<text y="20">CREST</text></svg>"""


@pytest.fixture
def printing(make_bank, tmp_path):
    def run(engine, keys="", answer_sheet=False, **options):
        files = {"exams/final.yaml": BLUEPRINT + keys, "logo.svg": LOGO}
        bank = make_bank(QUESTIONS, "id: t\nlogo: logo.svg", files)
        (paper,) = draw(bank, bank.blueprints["final"], 1, 1).papers
        folder = tmp_path / f"out{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        paper = replace(paper, answer_sheet=answer_sheet)
        print_papers([paper], bank.settings, folder, engine=engine, **options)
        return folder / "exam-01.pdf"

    return run


def missing(phrases, printed):
    return [phrase for phrase in phrases if squeezed(phrase) not in squeezed(printed)]


@both_engines
def test_a_university_paper_needs_no_template(printing, engine):
    exam = printing(engine, "cover: page\nnumbering: continuous")
    cover, *rest = pages(exam)
    said = ["CREST", "9 points + 2 bonus", "Section C: Answer 2 of 3", "100% = 9 points"]
    table = "Section A C Total B 2 of 3 Bonus Points 1 8 9 2"
    assert missing([*said, table], cover) == [] and "Pick." not in cover
    headings = ["Section B Extra (Bonus) 2 points", "Section C Long (2 of 3) 8 points"]
    assert missing([*headings, "5. 4 points Weigh."], " ".join(rest)) == []
    assert missing(["Appendix Formulas follow.", "100007 End of paper"], rest[-1]) == []
    assert "1 + 8 = 9 points. Bonus: 2 points" in text(exam.with_name("solutions-01.pdf"))


@both_engines
@pytest.mark.parametrize(
    ("keys", "sheet", "notice"),
    [("answers: booklet", False, "“Variant 01” on its cover"), ("", True, "the answer sheet")],
)
def test_a_paper_that_is_answered_elsewhere_has_no_space(printing, engine, keys, sheet, notice):
    exam = printing(engine, keys, sheet)
    printed = text(exam)
    assert missing([notice, "Choose one.", "Unit: kg"], printed) == []
    assert not any(word in printed for word in ("Tick", "Answer:", "Candidate", "Score"))
    assert ruled_lines(exam) < 12 < ruled_lines(printing(engine))


@both_engines
@pytest.mark.parametrize("size", [14, 24])
def test_large_print_is_the_same_paper_in_larger_type(printing, engine, size):
    usual, large = printing(engine), printing(engine, font_size=size)
    for name in ("Prove.", "100007"):
        widths = [
            next(595.276 - word.right - word.left for word in words(pdf) if word.text == name)
            for pdf in (usual, large)
        ]
        assert 10.909 * widths[1] / widths[0] == pytest.approx(size, rel=0.02)
    assert {word.text for word in words(usual) if word.text.isalpha()} <= {
        word.text.strip("()") for word in words(large)
    }
    for page in PdfReader(large).pages:
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx((595.3, 841.9), abs=0.3)


@both_engines
def test_the_mock_exam_fits_the_page_in_the_largest_print(example_root, tmp_path, engine):
    bank = load_bank(example_root)
    papers = draw(bank, bank.blueprints["mock-exam"], 2, 1).papers
    print_papers(papers, bank.settings, tmp_path, engine=engine, font_size=24)
    for kind in ("exam", "solutions"):
        for number, margins in enumerate(ink_margins(tmp_path / f"{kind}-01.pdf"), 1):
            assert min(margins) >= 26, f"{kind}, page {number}"
        for page in pages(tmp_path / f"{kind}-01.pdf"):
            is_only_heading = page.startswith("Problem") and len(page.split()) < 22
            assert not is_only_heading and not page.startswith("Total"), page
    assert list(empty_shares(tmp_path / "exam-01.pdf", foot=40))[-1] < 0.85


@both_engines
@pytest.mark.parametrize("names", ["preamble", "question", "cover section sheet", "*"])
def test_earlier_templates_print_all_that_is_new(printing, tmp_path, engine, names):
    own = tmp_path / "own"
    own.mkdir()
    for path in (path for name in names.split() for path in RELEASE.glob(f"{name}.*")):
        shutil.copy(path, own)
    printed = text(printing(engine, "cover: page", template_dir=own))
    assert missing(["Answer 2 of 3", "(Bonus)", "Name (1)", "kg", "100007"], printed) == []


@pytest.mark.parametrize(
    ("name", "cause"), [("crest.png", "no file"), ("../x.svg", "outside"), ("qbank.yaml", "not a")]
)
def test_a_bad_logo_is_an_error_on_its_line(make_bank, name, cause):
    with pytest.raises(QbankError) as caught:
        make_bank(QUESTIONS, f"id: t\nlogo: {name}")
    (finding,) = caught.value.findings
    assert finding.span.line == 2 and cause in finding.message


def test_a_preamble_of_one_size_refuses_large_print(printing):
    with pytest.raises(QbankError, match=r"preamble\.typ has no font_size"):
        printing("typst", template_dir=RELEASE, font_size=18)


@pytest.mark.needs("pdftotext")
def test_each_merged_paper_starts_on_a_new_sheet(printing, tmp_path):
    odd, even = printing("typst", font_size=14), printing("typst", "answers: booklet\ncover: page")
    assert (len(pages(odd)) % 2, len(pages(even)) % 2) == (1, 0)
    merge([odd, even, odd], tmp_path / "all.pdf")
    assert pages(tmp_path / "all.pdf") == [*pages(odd), "", *pages(even), *pages(odd), ""]


@both_engines
def test_a_long_list_of_statements_names_its_boxes_on_every_page(make_bank, tmp_path, engine):
    rows = ", ".join(f"{'true' if at % 3 else 'false'}: Claim {at}." for at in range(26))
    rows = rows.replace(".", " is long" + " and longer" * 12 + ".")
    bank = make_bank(f"- {{id: a, type: truefalse, text: Judge., statements: [{rows}]}}")
    print_bank(bank, tmp_path / "out", engine)
    printed = pages(tmp_path / "out/exam-01.pdf")
    assert len(printed) > 1
    assert all(page.count("False") >= page.count("Claim") for page in printed)
