"""`qbank export docx`."""

import json
from collections import defaultdict
from io import BytesIO
from pathlib import Path

import docx
import pytest
from lxml import etree
from PIL import Image
from word_support import body, files, find, lines, needs_schemas, schema, written

import qbank as api

# isort: split
from printed import whole_bank
from test_every_target import accepted_bank
from test_print_answers import layouts, picture, secretive_bank

PHYSICS = Path(__file__).parents[2] / "docs" / "examples" / "physics"
QUESTIONS = """
- id: pick
  type: choice
  text: Which?
  secret: true
  options: [wrong: Tin, right: Lead]
  shuffle: false
  solution: It is heavy.
- {id: draw, type: open, text: Draw it., points: 1, space: box, solution: A circle.}
- {id: plot, type: open, text: Plot it., points: 1, space: grid, solution: A line.}
- {id: far, type: numeric, text: How far?, answer: 731, unit: km}
- id: fill
  type: cloze
  text: An [[a]].
  words: [ox, elk]
  blanks: {a: {type: choice, answer: elk}}
"""
BLUEPRINT = """
title: Final
secret: true
cover: page
appendix: Some **tables**.
sections:
  - {title: Basics, include: [pick, far, fill], points: 3}
  - {title: Drawing, include: [draw, plot], count: 2, choose: 1, bonus: true, points: 1}
"""


@pytest.fixture
def exam(qbank, write_bank):
    own = {"exams/final.yaml": BLUEPRINT, "logo.png": picture("red", "")}
    write_bank(QUESTIONS, "{id: test, course: Metals, paper: letter, logo: logo.png}", own)
    outcome = qbank("build-exam", "final", "--no-pdf", "--seed", "1", "-o", "out")
    assert outcome.code == 0, outcome.err
    return lambda *options: qbank("export", "docx", "--exam", "out", *options)


@pytest.fixture
def catalogue(make_bank):
    def export(text):
        question = {"id": "a", "type": "open", "points": 1, "text": text, "solution": "So."}
        own = json.dumps([question], ensure_ascii=False).encode()
        return api.export(make_bank(own, files={"a.png": picture("red", "")}), "docx")

    return export


def test_an_exam_and_its_solutions_are_two_files(exam, tmp_path):
    assert (exam().code, exam("--solutions").code) == (0, 0)
    key, paper = (path.read_bytes() for path in sorted(tmp_path.glob("exports/*.docx")))
    asked, answered = "\n".join(lines(paper)), "\n".join(lines(key))
    for phrase in ("Metals Variant 01", "Problem 2 Drawing (Bonus, 1 of 2)", "(1 point) Which?"):
        assert phrase in asked
        assert phrase in answered
    for phrase in (
        "Answer 1 of 2 questions.",
        "○ B Lead",
        "___ km",
        "elk",
        "Some tables.",
        "End of",
    ):
        assert phrase in asked
    for phrase in ("● B Lead", "Answer: 731 km", "An (1) elk.", "Solution: It is heavy."):
        assert phrase in answered
        assert phrase not in asked
    tables = set(find(body(paper), "//w:tblStyle/@w:val"))
    assert tables == {"ScoreTable", "Options", "AnswerBox", "AnswerGrid"}
    document = docx.Document(BytesIO(paper))
    assert (document.sections[0].page_width.inches, len(document.inline_shapes)) == (8.5, 1)
    (first,) = (one for one in document.paragraphs if one.paragraph_format.page_break_before)
    assert (first.style.name, first.text.split()[2]) == ("Heading 1", "Basics")
    assert document.core_properties.title == "Metals · Final"


def test_solutions_go_only_with_an_exam_in_word(exam, qbank):
    assert "--solutions goes with --exam" in qbank("export", "docx", "--solutions").err
    assert "goes with docx" in qbank("export", "html", "--exam", "out", "--solutions").err


def test_a_file_that_was_edited_is_not_replaced(exam, tmp_path):
    assert (exam("-o", "a.docx").code, exam("-o", "a.docx").code) == (0, 0)
    document = docx.Document("a.docx")
    document.add_paragraph("An hour of work.")
    document.save("a.docx")
    assert "--force" in exam("-o", "a.docx").err
    assert "An hour of work." in lines((tmp_path / "a.docx").read_bytes())


def test_the_key_changes_no_byte_of_an_exam_in_any_layout(make_bank):
    versions = defaultdict(set)
    for seed in range(4):
        bank = secretive_bank(make_bank, seed)
        for at, (paper, _) in enumerate(layouts(bank)):
            versions[at].add(written(bank, paper))
        assert "SECRET" in "".join(lines(written(bank, paper, solutions=True)))
    for (content,) in versions.values():
        assert not any(b"SECRET" in name.encode() + part for name, part in files(content).items())
        assert sum("media" in name for name in files(content)) == 1


def test_a_booklet_paper_has_nowhere_to_write(make_bank):
    bank = make_bank(QUESTIONS.replace("secret: true", ""))
    content = written(bank, whole_bank(bank, answers="booklet")[0])
    text = "\n".join(lines(content))
    assert "answer booklet" in text
    assert "Unit: km" in text
    assert "○" not in text
    assert not find(body(content), "//w:tblStyle[starts-with(@w:val, 'Answer')]")


@pytest.mark.parametrize(
    ("text", "path", "wanted"),
    [
        ("a <w:p/> & ]]> {PAGE}", "//w:t[contains(., 'PAGE')]", ["a <w:p/> & ]]> {PAGE}"]),
        ("**a *b***", "//w:r[*/w:b and */w:rStyle/@w:val = 'Emphasis']", ["b"]),
        ("H[2]{.sub}O", "//w:r[*/w:vertAlign/@w:val = 'subscript']", ["2"]),
        ("a[$n$]{.sup}", "//m:sup", ["n"]),
        ("[a $x$]{color=red} b", "//*[w:rPr/w:color]", ["a ", "x"]),
        ("3. a\n4. b", "//w:p[*/w:numPr]", ["a", "b"]),
        ("|a|b|\n|-|-:|\n|c||\n|e|f|", "//w:tr[*/w:tblHeader]", ["ab"]),
        ("|a|b|\n|-|-:|\n|c||\n|e|f|", "//w:p[*/w:jc/@w:val = 'right']", ["b", "f"]),
        ("```\nif a:\n\n  b\n```", "//w:p[*/w:pStyle/@w:val = 'Code']", ["if a:", "", "  b"]),
        ("a $$x$$ b", "//w:p[m:oMathPara]", ["x"]),
        ("מה זה DNA כאן?", "//w:p[*/w:bidi]/w:r[*/w:rtl]", ["מה זה ", " כאן?"]),
        ("The word שלום is it.", "//w:p[not(*/w:bidi)]/w:r[*/w:rtl]", ["שלום"]),
    ],
)
def test_text(catalogue, text, path, wanted):
    found = find(body(catalogue(text).content), path)
    assert ["".join(node.itertext()) for node in found] == wanted


def test_a_figure_has_its_size_and_description(catalogue):
    content = catalogue("![A <red> box](a.png)").content
    (shape,) = docx.Document(BytesIO(content)).inline_shapes
    assert (round(shape.width.pt), round(2 * shape.height.pt)) == (30, 45)
    assert find(body(content), "//wp:docPr/@descr") == ["A <red> box"]
    assert Image.open(BytesIO(files(content)["word/media/image1.png"])).size == (40, 30)


@pytest.mark.parametrize(
    ("tex", "named"),
    [
        (r"\begin{array}{c}a\\\hline b\end{array}", ["no lines"]),
        (r"\begin{array}{|c}a\end{array}", ["no lines"]),
        (r"\begin{array}{c|}a\end{array}", ["no lines"]),
        (r"\begin{array}{c|c}a&b\end{array}", []),
        (r"\cancel{a}", ["LibreOffice"]),
    ],
)
def test_what_can_not_be_shown_is_named(catalogue, tex, named):
    losses = catalogue(f"$${tex}$$").losses
    assert len(losses) == len(named)
    assert all(word in loss.message for word, loss in zip(named, losses, strict=True))


@pytest.fixture(scope="module")
def documents(every_type_root):
    banks = [api.load_bank(root) for root in (every_type_root, PHYSICS)]
    exams = [written(bank, whole_bank(bank)[0]) for bank in banks]
    return [*exams, *(api.export(bank, "docx").content for bank in banks)]


def test_every_style_and_picture_is_in_the_file(documents):
    for content in documents:
        document, root = docx.Document(BytesIO(content)), body(content)
        used = find(root, "(//w:pStyle | //w:rStyle | //w:tblStyle)/@w:val")
        assert set(used) <= {style.style_id for style in document.styles}
        assert set(find(root, "//@r:embed | //@r:id")) <= set(document.part.rels)
        assert not find(root, "//w:tc[not(*[last()]/self::w:p)]")


@needs_schemas
def test_every_part_is_valid(documents, catalogue):
    awkward = catalogue("[**`a`** *b*]{color=red} [c]{.strike}\\\nd\n\n> - 1. e\n\nמה $x$ זה?")
    for content in (*documents, awkward.content):
        for name, part in files(content).items():
            if name.startswith("word/") and name.endswith(".xml"):
                schema().assertValid(etree.fromstring(part))


def test_random_questions_that_pass_lint_are_written(write_bank):
    bank = accepted_bank(write_bank, seed="word", size=80)
    (paper,) = whole_bank(bank)
    assert lines(written(bank, paper))[-1] == bank.settings.words["paper_end"]
    content = api.export(bank, "docx").content
    assert set(bank.by_id) <= {word for line in lines(content) for word in line.split()}
