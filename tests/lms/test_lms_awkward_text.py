"""Awkward strings go into every field of both targets and must come back as typed."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from anki.collection import Collection
from lms_support import COURSE, Page, import_deck, in_both_moodles
from moodle_responses import check_marks

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.bank import Settings
from qbank.model.source import NOWHERE
from qbank.model.words import Words
from qbank.read.bank import load_bank
from qbank.write.anki.export import export as export_anki
from qbank.write.anki.markup import AnkiMarkup
from qbank.write.job import ExportJob
from qbank.write.moodle.markup import MoodleMarkup

PIECES = r"""
    < > & " ' , ; # ~ = % * \ / { } [ ] $ $$ @ | _ ^ : :: \( \) \[ \] \\ \} \# \* \$ ]]> <![CDATA[
    &amp; &lt; &#126; &nbsp; <b> </span> <!-- <script> [[1]] [[2]] {#1} {1:SA:=x} %50% $1 \1 ${1}
    f(n) g(y) :-) (h) @@PLUGINFILE@@/a.png {{c1::x}} {{Front}} [sound:a.mp3] [latex]x[/latex]
    [$]x[/$] [[type:Back]] \begin{align}x\end{align} {mlang} ø ß 𝐱 😀 ≤ 0 =SUM(A1) www.example.org
""".split()  # noqa: SIM905
FORMULAS = [
    r"a<b \land c>d",
    r"\frac{1}{x^{2}}",
    r"\left\{ x \right.",
    r"\{1:n\} \# \% \$ \& x~y",
    r"\begin{matrix}a&b\\[2pt](c)&d\\(e)&f\end{matrix}",
    r"x[[1]]",
    r"\text{sound: a}]",
]
ONE = Fraction(1)
SETTINGS = Settings("odd", "Odd", "", Words(), "a4", (), {}, frozenset(), NOWHERE)


class Author:
    """Writes a question of every kind, and remembers what its readers must get to see."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.seed = seed
        self.count = 0
        self.seen, self.markers_only, self.formulas = [], [], []

    def string(self):
        self.count += 1
        pieces = [*self.random.choices(PIECES, k=3), f"n{self.count}n"]
        self.random.shuffle(pieces)
        return self.random.choice(["", " "]).join(pieces)

    def text(self, *more, plain=False, for_markers=False):
        content = [self.string()]
        (self.markers_only if for_markers else self.seen).append(content[0])
        if not plain and not for_markers:
            code, formula = self.string(), self.random.choice(FORMULAS)
            formula += f"+{self.count}"
            self.seen.append(code)
            self.formulas.append(formula)
            content += [
                " ",
                tree.Code((code,)),
                " ",
                tree.Math(formula, self.random.random() < 0.3),
            ]
        return tree.Text((tree.Paragraph((*content, *more)),), "", NOWHERE)

    def options(self, plain=False):
        return tuple(
            q.Option(
                str(right),
                self.text(plain=plain),
                right,
                Fraction(right),
                self.text(plain=plain),
                False,
            )
            for right in (True, False)
        )

    def short(self):
        rows = ((ONE, tree.NO_TEXT), (ONE / 2, self.text(plain=True)))
        return q.Short(tuple(q.ShortAnswer(self.string(), *row, NOWHERE) for row in rows), True)

    def numeric(self):
        return q.Numeric(
            (q.NumericAnswer("1", ONE, ONE, ONE, ONE, self.text(), NOWHERE),), self.text(), None
        )

    def question(self, body, points=ONE, **fields):
        blanks = [tree.Blank(index) for index in range(len(getattr(body, "blanks", ())))]
        source = self.string()
        fields = {"title": self.text(plain=True), "solution": self.text(), **fields}
        name = f"q{self.seed}-{self.count}"
        fields |= {"text": self.text(*blanks), "source": source, "topic": "T"}
        return q.Question(id=name, body=body, points=points, span=NOWHERE, **fields)

    def cloze(self, *bodies, points=ONE):
        blanks = (
            q.Question(id=str(at), body=body, points=points, span=NOWHERE)
            for at, body in enumerate(bodies)
        )
        return self.question(q.Cloze(tuple(blanks)), points * len(bodies))

    def statements(self, *points):
        rows = (
            q.Statement(str(n), self.text(), n == 1, p, self.text()) for n, p in enumerate(points)
        )
        return self.question(q.TrueFalse(tuple(rows)), sum(points))

    def matching(self, plain):
        pairs = tuple(q.Pair(str(at), self.text(), at, self.text()) for at in range(2))
        return self.question(
            q.Matching(pairs, tuple(self.text(plain=plain) for _ in range(3)), ("1", "2", "3"))
        )

    def questions(self):
        rubric = (q.RubricRow(ONE, self.text(for_markers=True)),)
        written = [
            self.question(q.Choice(self.options())),
            self.question(q.Multi(self.options())),
            self.statements(ONE),
            self.statements(ONE, ONE),
            self.statements(ONE, 2 * ONE),
            self.question(self.short()),
            self.question(self.numeric()),
            self.cloze(q.Choice(self.options(plain=True))),
            self.cloze(q.Choice(self.options(plain=True)), q.Choice(self.options()), self.short()),
            self.cloze(self.numeric()),
            self.cloze(self.numeric(), q.Choice(self.options()), points=ONE / 2),
            self.cloze(self.short(), points=ONE / 2),
            self.statements(ONE, ONE / 2),
            self.matching(plain=True),
            self.matching(plain=False),
            self.question(q.Ordering((self.text(), self.text(), self.text()), (0, 1, 2))),
            self.question(q.Open(), rubric=rubric, grading=self.text(for_markers=True)),
            self.question(q.Parts((self.question(q.Open()),))),
        ]
        self.seen += [question.source for question in written]
        return written


def written_by(seeds):
    authors = [Author(seed) for seed in seeds]
    questions = tuple(question for author in authors for question in author.questions())
    return authors, replace(load_bank(COURSE), settings=SETTINGS, questions=questions)


def check_shown(authors, pages):
    """The prose is there, the formulas are there, and MathJax finds nothing but the formulas."""
    text = "\n".join(page.text for page in pages)
    assert [string for author in authors for string in author.seen if string not in text] == []
    runs = [run for page in pages for run in page.runs]
    found = {tex.strip() for run in runs for tex in re.findall(r"\\[(\[](.*?\+\d+ ?)\\[)\]]", run)}
    assert found == {formula for author in authors for formula in author.formulas}
    return text


@in_both_moodles
@pytest.mark.parametrize("form", ["xml", "blueprint"])
def test_moodle_shows_and_marks_them_as_typed(form, sit, tmp_path):
    authors, bank = written_by(range(12))
    results = check_marks(bank, bank.questions, sit, tmp_path, form)
    text = check_shown(authors, [Page(result["html"]) for result in results.values()])
    assert all(string in text for author in authors for string in author.markers_only)


def test_anki_shows_them_as_typed(tmp_path):
    authors, bank = written_by(range(12))
    path = tmp_path / "deck.csv"
    path.write_bytes(
        export_anki(ExportJob(bank=bank, copies={one: [one] for one in bank.questions})).content
    )
    collection = Collection(str(tmp_path / "collection.anki2"))
    try:
        import_deck(collection, path)
        sides = [collection.get_card(card).render_output() for card in collection.find_cards("")]
    finally:
        collection.close()
    assert not any(side.question_av_tags or side.answer_av_tags for side in sides)
    text = check_shown(authors, [Page(side.answer_text) for side in sides])
    assert not any(string in text for author in authors for string in author.markers_only)
    bodies = [part.body for question in bank.questions for part in question.walk()]
    typed = [a.text for body in bodies if isinstance(body, q.Short) for a in body.answers]
    assert all(string in text for string in typed)


@pytest.mark.parametrize("piece", ["\\(x\\)", "\\[x\\]", "$$x$$", "\\begin{a}x\\end{a}", "\\$"])
def test_prose_holds_no_delimiter_that_mathjax_could_find(piece):
    text = tree.Text((tree.Paragraph((piece,)),), "", NOWHERE)
    for markup in (MoodleMarkup, AnkiMarkup):
        page = Page(markup({}, SETTINGS).block(text))
        assert page.text == piece
        assert all(len(run) == 1 for run in page.runs if "\\" in run or "$" in run)
