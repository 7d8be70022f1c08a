"""The solutions say everything about an answer, and the exam says nothing."""

import json
import random
from collections import defaultdict
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin
from printed import both_engines, print_bank, squeezed, text, whole_bank

from qbank.model.paper import letter
from qbank.model.words import Words
from qbank.write.latex.writer import LatexWriter
from qbank.write.paper.source import PrintJob
from qbank.write.typst.writer import TypstWriter


def picture(colour, note):
    info, output = PngImagePlugin.PngInfo(), BytesIO()
    info.add_text("Title", note)
    Image.new("RGB", (40, 30), colour).save(output, "png", pnginfo=info)
    return output.getvalue()


def secretive_bank(make_bank, seed):
    """The same paper for every seed, with other keys, reasons, names and notes."""
    rng = random.Random(seed)

    def secret():
        return "SECRET" + "".join(rng.choices("abcxyzøß≈", k=rng.randint(1, 12)))

    def long_secret():
        return " ".join(secret() for _ in range(rng.randint(1, 60))) + " $\\aleph$"

    def options(right):
        return [
            {"right" if n in right else "wrong": f"option {n}", "why": long_secret()}
            for n in range(4)
        ]

    def leaves():
        return {
            "choice": {"options": options([rng.randrange(4)])},
            "multi": {"options": options(rng.sample(range(4), rng.randint(1, 4)))},
            "truefalse": {
                "statements": [
                    {rng.choice(["true", "false"]): f"claim {n}", "why": secret()} for n in range(3)
                ]
            },
            "numeric": {
                "answer": str(rng.randint(1, 10 ** rng.randint(1, 9))),
                "tolerance": f"{rng.randint(1, 9)}%",
            },
            "short": {"answer": [secret() for _ in range(rng.randint(1, 3))]},
            "open": {"rubric": [{"points": 1, "for": secret()}]},
        }

    figure = f"SECRET{seed}.png"
    bodies = [
        {"type": kind, "text": f"![{secret()}]({figure})", **body}
        for kind, body in leaves().items()
    ]
    blanks = {
        f"SECRET{kind}{seed}": {"type": kind, **leaves()[kind]}
        for kind in ("choice", "short", "numeric")
    }
    marks = " ".join(f"[[{name}]]" for name in blanks)
    cells = marks.replace(" ", "|")
    for place in (marks, f"|a|b|c|\n|-|-|-|\n|{cells}|", f"```\n{marks}\n```", f"`{marks}`"):
        bodies.append({"type": "cloze", "text": place, "blanks": blanks})
    words = ["ox", "antelope", "hippopotamus"]
    picked = {name: {"type": "choice", "answer": rng.choice(words)} for name in "ab"}
    bodies.append({"type": "cloze", "text": "[[a]], [[b]]", "words": words, "blanks": picked})
    unit = rng.choice(["m", "furlong"])
    typed = {"type": "numeric", **leaves()["numeric"], "units": {unit: 1, "league": 3}}
    bodies.append({"text": "How far?", **typed})
    bodies.append({"type": "cloze", "text": "[[a]]", "blanks": {"a": typed}})
    for space in ("box", "grid", "none"):
        bodies.append({"type": "open", "text": "Draw.", "space": space, **leaves()["open"]})
    bodies.append(
        {
            "type": "parts",
            "parts": [{"type": kind, "text": "Ask.", **body} for kind, body in leaves().items()],
        }
    )
    questions = [
        {
            "id": f"SECRET{seed}-{at}",
            **{
                key: secret()
                for key in ("topic", "concepts", "lecture", "tags", "source", "grading")
            },
            "solution": long_secret() + "\n\n![why](reason.png)",
            **body,
        }
        for at, body in enumerate(bodies)
    ]
    files = {figure: picture("red", secret()), "reason.png": picture((0, seed, 0), "")}
    return make_bank(json.dumps(questions, ensure_ascii=False).encode(), files=files)


def layouts(bank):
    """The bank as a paper in each layout, with its size of type."""
    (paper,) = whole_bank(bank)
    yield paper, None
    yield paper, 24
    yield replace(paper, answer_sheet=True), None
    yield whole_bank(bank, answers="booklet", cover="page", numbering="continuous")[0], 14
    section = replace(paper.blueprint.sections[0], choose=2, bonus=True)
    yield whole_bank(bank, sections=(section,), sectioned=True)[0], None


def test_the_key_changes_no_byte_of_an_exams_source_in_any_layout(make_bank):
    sources = defaultdict(set)
    for seed in range(8):
        bank = secretive_bank(make_bank, seed)
        for at, (paper, size) in enumerate(layouts(bank)):
            for engine in (LatexWriter, TypstWriter):
                writer = engine(bank.settings, {}, size)
                exam = writer.write(PrintJob("exam", "exam", paper))
                sources[at, engine].add(exam.preamble + exam.body)
                assert not any(b"SECRET" in image for image in writer.renderer.figures.values())
                assert "SECRET" in writer.write(PrintJob("key", "solutions", paper)).body
    assert [len(versions) for versions in sources.values()] == [1] * 10
    assert not any("SECRET" in source for (source,) in sources.values())


@both_engines
@pytest.mark.parametrize("variants", [1, 2])
def test_the_key_changes_no_byte_of_an_exams_pdf(make_bank, tmp_path, engine, variants):
    exams = set()
    for seed in range(2):
        print_bank(secretive_bank(make_bank, seed), tmp_path / "out", engine, variants)
        exams.add((tmp_path / "out/exam-01.pdf").read_bytes())
    assert len(exams) == 1
    assert "SECRET" not in text(tmp_path / "out/exam-01.pdf")


def test_pairing_and_order_change_no_byte_of_an_exam(make_bank, tmp_path):
    from qbank.model.paper import lay_out
    from qbank.pdf.build import print_papers

    bank = make_bank("""
    - {id: m, type: matching, text: T, pairs: [{left: a, right: x}, {left: b, right: y}]}
    - {id: o, type: ordering, text: T, items: [p, q, r]}
    """)
    (paper,) = whole_bank(bank)
    matching, ordering = (item.question for item in paper.items)
    pairs = tuple(replace(pair, right=1 - pair.right) for pair in matching.body.pairs)
    others = [
        replace(matching, body=replace(matching.body, pairs=pairs)),
        replace(ordering, body=replace(ordering.body, order=ordering.body.order[::-1])),
    ]
    written = []
    for version in (paper, lay_out("01", paper.blueprint, [others], Words())):
        print_papers([version], bank.settings, tmp_path, pdf=False)
        written.append([(tmp_path / f"{k}-01.tex").read_bytes() for k in ("exam", "solutions")])
    assert written[0][0] == written[1][0]
    assert written[0][1] != written[1][1]


@both_engines
def test_solutions_hold_all_that_a_marker_needs(make_bank, tmp_path, engine):
    bank = make_bank("""
    - id: gas
      type: choice
      points: 2
      source: Quiz 3
      concepts: [air]
      lecture: L2
      text: Most of air is
      options:
        - {right: nitrogen, why: Four fifths.}
        - {wrong: oxygen, why: One fifth., credit: 25%}
        - {wrong: argon, why: A trace., credit: -50%}
    - id: mass
      type: numeric
      text: Weigh it.
      answer: 2.50
      tolerance: 0.1
      unit: kg
      also: [{answer: 25, credit: 50%, why: Weight in newtons.}]
    - id: proof
      type: open
      points: 3
      text: Prove it.
      solution: By induction.
      rubric: [{points: 3, for: The step}, {points: -1, for: No base}]
      grading: Be kind.
    """)
    print_bank(bank, tmp_path / "out", engine, variants=3)
    for paper in whole_bank(bank, 3):
        options = paper.items[0].question.body.options
        at = {option.text.source: letter(index) for index, option in enumerate(options)}
        printed = squeezed(text(tmp_path / f"out/solutions-{paper.name}.pdf"))
        expected = [
            *(f"{label} {name}" for name, label in at.items()),
            f"Answer: {at['nitrogen']}",
            f"{at['nitrogen']} Four fifths.",
            f"{at['oxygen']} 0.5 points. One fifth.",
            f"{at['argon']} −1 point. A trace.",
            "Source: Quiz 3 · Concepts: air · Lecture: L2 · gas",
            "Answer: 2.50 kg (accepted: 2.4 to 2.6)",
            "25 kg (24.9 to 25.1): 0.5 points. Weight in newtons.",
            "Solution: By induction. Rubric: 3 The step −1 No base Marker’s note: Be kind.",
            "Total: 2 + 1 + 3 = 6 points",
        ]
        assert [phrase for phrase in expected if squeezed(phrase) not in printed] == []
    exam = text(tmp_path / "out/exam-01.pdf")
    assert "Tick one. A wrong answer can cost up to 1 point." in exam
