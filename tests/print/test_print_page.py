"""Pages are used, and say what an examiner's would."""

import json
import re

import pytest
from printed import (
    both_engines,
    empty_shares,
    pages,
    print_bank,
    ruled_lines,
    squeezed,
    text,
    whole_bank,
    words,
)

from qbank.assemble.draw import draw
from qbank.pdf.build import print_papers
from qbank.read.bank import load_bank
from qbank.write.paper.source import PrintJob
from qbank.write.typst.writer import TypstWriter

BLANKS = """
- id: planets
  type: cloze
  shuffle: false
  text: |
    | Planet | Mass |
    |---|---|
    | Earth | [[mass]] |

    The largest is [[name]] indeed. Mars is [[colour]] and [[size]], like [[a]] or [[b]].
  words: [rust, brick, snow]
  blanks:
    mass: {type: numeric, answer: 597, unit: Yg}
    name: {type: short, answer: Jupiter}
    colour: {type: choice, options: [wrong: ultramarine blue all over, right: red, wrong: tan]}
    size: {type: choice, options: [right: small, wrong: big, wrong: vast]}
    a: {type: choice, answer: rust}
    b: {type: choice, answer: brick}
"""


@both_engines
def test_few_pages_of_the_mock_exam_are_over_a_third_empty(example_root, tmp_path, engine):
    bank = load_bank(example_root)
    papers = draw(bank, bank.blueprints["mock-exam"], 11, 4).papers
    print_papers(papers, bank.settings, tmp_path, engine=engine)
    shares = [s for pdf in tmp_path.glob("exam*.pdf") for s in list(empty_shares(pdf))[1:-1]]
    assert len(shares) > 35
    assert sum(share > 1 / 3 for share in shares) <= len(shares) / 20
    for pdf in tmp_path.glob("[es]*.pdf"):
        *others, last = pages(pdf)
        ending = "End of paper" if pdf.name.startswith("exam") else "Total:"
        assert re.search(rf"\d points?.*{ending}", last)
        assert not any("End of paper" in page for page in others)


@both_engines
@pytest.mark.parametrize("space", ["lines", "box", "grid"])
def test_spare_room_goes_to_the_answer_space(make_bank, tmp_path, engine, space):
    question = {"type": "open", "text": "Explain.", "space": space}
    questions = [{"id": f"q{at}", "lines": n, **question} for at, n in enumerate((10, 14, 14))]
    print_bank(make_bank(json.dumps(questions).encode()), tmp_path / "out", engine)
    *filled, last = empty_shares(tmp_path / "out/exam-01.pdf")
    assert len(filled) == 2 and max(filled) < 0.05
    assert 0.3 < last < 0.5


@both_engines
def test_each_kind_of_space_has_its_lines(make_bank, tmp_path, engine):
    def lines(keys):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        print_bank(make_bank(f"- {{id: a, type: open, text: Go., {keys}}}"), folder, engine)
        return ruled_lines(folder / "exam-01.pdf")

    none = lines("space: none")
    assert lines("lines: 7") == none + 7
    assert lines("space: box") == none + 2
    assert lines("space: grid, lines: 7") == none + 13


@both_engines
def test_blanks_stand_in_place_and_the_solutions_fill_them(make_bank, tmp_path, engine):
    print_bank(make_bank(BLANKS), tmp_path / "out", engine)
    exam, solutions = (text(tmp_path / f"out/{k}-01.pdf") for k in ("exam", "solutions"))
    assert exam.count("(1)") == exam.count("(2)") == exam.count("snow") == 1
    for phrase in ("(1) 597 Yg", "is (2) Jupiter indeed", "(3) red and (4) small", "(6) brick."):
        assert squeezed(phrase) in squeezed(solutions)
    left = {word.text: word.left for word in words(tmp_path / "out/exam-01.pdf")}
    assert left["indeed."] - left["(2)"] > 120
    for above, below in (("red", "big"), ("tan", "vast")):
        assert left[above] == pytest.approx(left[below], abs=0.5)


@both_engines
def test_points_stand_in_the_margin_and_the_footer_keeps_its_kind(make_bank, tmp_path, engine):
    questions = f"- {{id: a, type: short, text: Begin {'and go on ' * 40}, answer: x}}"
    print_bank(make_bank(questions, f"id: t\ncourse: {'Wide ' * 40}"), tmp_path / "out", engine)
    printed = words(tmp_path / "out/exam-01.pdf")
    (begin,) = (word for word in printed if word.text == "Begin")
    point = [word for word in printed if word.text == "point"][-1]
    assert point.bottom == pytest.approx(begin.bottom, abs=2)
    assert all(word.right > point.right + 30 for word in printed if word.text == "on")
    assert "… · Solutions Variant 01 Page 1 of 1" in text(tmp_path / "out/solutions-01.pdf")


def source(make_bank, questions):
    listed = [{"id": f"q{at}", "text": "Ask.", **one} for at, one in enumerate(questions)]
    bank = make_bank(json.dumps(listed).encode())
    document = TypstWriter(bank.settings, {}).write(PrintJob("exam", "exam", whole_bank(bank)[0]))
    return document.body.replace("\xa0", " ")


TWO = {"type": "numeric", "answer": "1.25", "tolerance": "0.01"}
ONE = {"type": "numeric", "answer": "1.5", "tolerance": "0.1"}
COUNT = {"type": "numeric", "answer": "1234"}
CLAIMS = {"type": "truefalse", "statements": [{"true": "a"}, {"false": "b"}]}
TICKS = {"type": "multi", "options": [{"right": "a"}, {"wrong": "b"}]}


@pytest.mark.parametrize(
    ("questions", "counts"),
    [
        ([TWO] * 14, {"Numerical answers: Give 2 decimals.": 1, "decimals": 1}),
        ([TWO] * 6 + [ONE], {"otherwise): Give 2": 1, "decimals": 1, "Give 1 decimal.": 1}),
        ([TWO] * 6 + [COUNT], {"except in 7: Give 2": 1, "decimals": 1}),
        ([TWO, COUNT, TWO], {"Numerical": 0, "decimals": 2}),
        ([{"type": "parts", "parts": [{"text": "A", **TWO}] * 2}, COUNT], {"decimals": 1}),
        ([{**CLAIMS, "text": "True or false?"}], {"True or false?": 1}),
        ([{**CLAIMS, "text": "Count true and false alarms."}], {"True or false?": 1}),
        ([{"type": "parts", "text": "True or false?", "parts": [CLAIMS]}], {"True or false?": 1}),
        ([{**TICKS, "text": "Select all that apply."}], {"all that apply": 1, "Wrong ticks": 1}),
        ([TICKS] * 5, {"Tick all that apply.": 1}),
        ([TICKS] * 5 + [COUNT], {"Tick all that apply.": 5}),
        ([{**CLAIMS, "scoring": {"wrong": "-50%"}}] * 3, {"costs 50%": 1, "same rule as 1.": 2}),
    ],
)
def test_an_instruction_is_not_repeated(make_bank, questions, counts):
    body = source(make_bank, questions)
    assert {phrase: body.count(phrase) for phrase in counts} == counts
