"""Nothing in the margin, nothing lost, nothing split needlessly."""

import json
import re

import pytest
from printed import both_engines, ink_margins, pages, print_bank, squeezed, text, words

from qbank.assemble.draw import draw
from qbank.model.text import CodeBlock
from qbank.pdf.build import print_papers
from qbank.read.bank import load_bank
from qbank.write.paper.formulas import cut
from qbank.write.paper.listings import listing

SENTENCE = "A river runs past the old mill and turns its wheel from morning until night. "
SUM = " + ".join(f"c_{{{n}}} x^{{{n}}}" for n in range(40))
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">
<rect width="100%" height="100%"/></svg>"""


def table(rows):
    lines = ["|" + "|".join(row) + "|" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


OVERSIZED = [
    "```\n" + "call(first, second) " * 15 + "\n" + "y" * 300 + "\n```",
    "```\n" + "line\n" * 90 + "```",
    "https://example.org/" + "folder/" * 30 + " and " + "W" * 120 + " and `" + "i" * 150 + "`",
    f"${SUM}$ and $${SUM}$$ and $\\frac{{{SUM}}}{{2}}$ and $$\\left({SUM}\\right)$$",
    "\\begin{align*}" + "x &= 1 \\\\" * 70 + "y &= 2\\end{align*}",
    table([[f"Heading{n}" for n in range(16)], ["1234.5"] * 16]),
    table([["A", "B", "C"], [SENTENCE * 4, "W" * 70, f"${SUM}$"]]),
    table([["n", "square"], *([str(n), str(n * n)] for n in range(70))]),
    "![wide](wide.svg)\n\n![tall](tall.svg)",
    "\n\n".join([SENTENCE * 9] * 9),
]


def nested(question, depth):
    return nested({"type": "parts", "parts": [question]}, depth - 1) if depth else question


@both_engines
def test_oversized_content_stays_inside_the_margins_and_whole(make_bank, tmp_path, engine):
    questions = []
    for at, typed in enumerate(f"{content}\n\nEND." for content in OVERSIZED):
        shapes = [
            {"type": "open", "text": typed, "solution": typed},
            {"type": "truefalse", "statements": [{"true": typed}, {"false": "No."}]},
            {"type": "choice", "text": "Pick.", "options": [{"right": typed}, {"wrong": "No."}]},
            {
                "type": "matching",
                "text": "Pair.",
                "pairs": [{"left": typed, "right": "a"}, {"left": "b", "right": "c"}],
            },
        ]
        questions += [{"id": f"q{at}-{n}", **nested(q, n)} for n, q in enumerate(shapes)]
    files = {"wide.svg": SVG.format(3000, 100), "tall.svg": SVG.format(100, 3000)}
    bank = make_bank(json.dumps(questions).encode(), "id: t\npaper: letter", files)
    print_bank(bank, tmp_path / "out", engine)
    pdf = tmp_path / "out/solutions-01.pdf"
    assert text(pdf).count("END.") == 5 * len(OVERSIZED)
    assert squeezed(text(pdf)).count("y") >= 5 * 300
    for number, (left, top, right, bottom) in enumerate(ink_margins(pdf), 1):
        assert min(left, right) >= 66 and top >= 50 and bottom >= 30, f"page {number}"
    footer = {"t", "·", "Solutions", "Variant", "Page", "of"}
    low = {word.text for word in words(pdf) if word.bottom < 60 and not word.text.isdigit()}
    assert low == footer


@both_engines
def test_no_short_question_is_split_and_each_page_is_numbered(make_bank, tmp_path, engine):
    questions = [
        {
            "id": f"q{n}",
            "type": "choice",
            "text": f"MARK{n}X {SENTENCE * (n % 4)}",
            "options": [{"wrong" if k else "right": f"MARK{n}X {k} {SENTENCE}"} for k in range(4)],
        }
        for n in range(30)
    ]
    print_bank(make_bank(json.dumps(questions).encode()), tmp_path / "out", engine, variants=2)
    printed = pages(tmp_path / "out/exam-02.pdf")
    for n in range(30):
        assert max(page.count(f"MARK{n}X") for page in printed) == 5
    for number, page in enumerate(printed, 1):
        assert f"Variant 02 Page {number} of {len(printed)}" in page


@both_engines
def test_no_heading_is_stranded(example_root, tmp_path, engine):
    bank = load_bank(example_root)
    papers = draw(bank, bank.blueprints["mock-exam"], 3, 4).papers
    print_papers(papers, bank.settings, tmp_path, engine=engine)
    for pdf in tmp_path.glob("[es]*.pdf"):
        for page in pages(pdf):
            for heading in re.finditer(r"Problem \d [A-Z]", page):
                assert len(page[heading.end() :]) > 220, f"{pdf.name}: {page[-300:]}"
    assert "Total: 10 + 28 + 16 + 18 + 28 = 100 points" in text(tmp_path / "solutions-01.pdf")


@both_engines
def test_short_options_sit_side_by_side(make_bank, tmp_path, engine):
    questions = f"""
    - {{id: a, type: choice, text: T, options: [right: ant, wrong: bee, wrong: cat, wrong: dog]}}
    - {{id: b, type: choice, text: T, options: [right: elk {SENTENCE}, wrong: fox]}}
    """
    print_bank(make_bank(questions), tmp_path / "out", engine)
    tops = {word.text: round(word.top) for word in words(tmp_path / "out/exam-01.pdf")}
    assert len({tops[name] for name in ("ant", "bee", "cat", "dog")}) == 1
    assert tops["elk"] != tops["fox"]


@pytest.mark.parametrize(
    "tex", [SUM, f"y=-1,{SUM}\\le z", "a\\not=b+" * 30 + "c", "x^{-}+" * 40 + "y"]
)
def test_cutting_a_formula_loses_nothing(tex):
    first, *rest = cut(tex, 12)
    assert rest
    assert first + "".join(piece.removeprefix("{}") for piece in rest) == tex
    assert not any(piece.endswith(("\\not", "^", "=")) for piece in [first, *rest])


def test_a_formula_is_not_cut_after_a_switch_or_inside_a_group():
    for tex in (f"\\color{{red}}{SUM}", f"\\sqrt{{{SUM}}}", f"\\left({SUM}\\right)"):
        assert cut(tex, 12) == [tex]


def test_wrapped_code_keeps_every_character():
    line = "    total = " + "alpha + beta * " * 20 + "gamma"
    _, lines = listing(CodeBlock((line + "\n\tx\n",), ""), 30)
    typed = ["".join(cell.text for cell in piece.content) for piece in lines]
    assert "".join(typed[:-1]) == line
    assert [piece.continues for piece in lines] == [None, *[4] * (len(lines) - 2), None]
    assert typed[-1] == "    x"


@both_engines
def test_a_question_of_over_a_hundred_pages_prints_whole(make_bank, tmp_path, engine):
    steps = "\\n\\n".join(["step"] * 990)
    part = f'  - {{type: open, lines: 100, text: "{steps}", solution: "{steps}"}}\n'
    print_bank(make_bank(f"- id: q\n  type: parts\n  parts:\n{part * 3}"), tmp_path / "o", engine)
    solutions = pages(tmp_path / "o/solutions-01.pdf")
    assert len(solutions) > 100
    assert "".join(solutions).count("step") == 6 * 990
    assert text(tmp_path / "o/exam-01.pdf").count("step") == 3 * 990
