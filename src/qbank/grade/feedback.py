"""A PDF for each student: their own paper with its solutions, their responses and their marks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from pathlib import Path
from shutil import copyfile

from qbank.grade.marks import Result, shown_points
from qbank.grade.responses import NO_ANSWER
from qbank.grade.roster import same_id
from qbank.grade.scheme import Piece, Scheme, added
from qbank.model.bank import Settings
from qbank.model.fields import ByHand
from qbank.model.findings import QbankError
from qbank.model.numbers import fixed, some
from qbank.model.paper import Item, Paper
from qbank.model.questions import Open, Question, with_children
from qbank.model.scoring import PARTIAL
from qbank.model.text import NO_TEXT, Paragraph, Text
from qbank.pdf.processes import cores
from qbank.write.paper.source import PrintJob
from qbank.write.paper.view import Note, PaperView, QuestionView
from qbank.write.typst.compiler import TypstFailure, lacking, quoted, run_typst
from qbank.write.typst.writer import TypstWriter

_PLAIN_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w[\w@.+-]{0,100}", re.I)
_BATCH = 32


def file_name(id: str) -> str:
    """The id itself, if every system takes that for a file's name."""
    if not _PLAIN_NAME.fullmatch(id):
        id = re.sub(r"\W", "_", id)[:40] + "~" + sha256(same_id(id).encode()).hexdigest()[:8]
    return f"{id}.pdf"


def write_feedback(
    results: Sequence[Result],
    settings: Settings,
    work: Path,
    *,
    secret: bool,
    scans: Mapping[str, Sequence[Path]],
    notes: list[str],
) -> Iterator[Path]:
    """Writes into `work`, and gives each file when it is done."""
    writer = TypstWriter(settings, {})
    views: dict[Scheme, PaperView] = {}
    scanned = {same_id(id): pages for id, pages in scans.items()}
    seen: set[str] = set()
    rare: set[str] = set()

    def job(result: Result) -> tuple[Path, str, bool]:
        assert result.scheme
        printing = PrintJob("feedback", "solutions", result.scheme.paper)
        if result.scheme not in views:
            views[result.scheme] = writer.view(
                replace(printing, paper=_for_students(printing.paper, secret))
            )
            writer.save_figures(work)
        view = _Marking(result, writer, secret).on(views[result.scheme])
        document = writer.write(printing, view)
        source = document.preamble + document.body
        target = work / file_name(result.student.id)
        for number, page in enumerate(scanned.get(same_id(result.student.id), ())):
            name = copyfile(page, work / f"{target.stem}.{number}{page.suffix}").name
            size = 'width: 100%, height: 100%, fit: "contain"'
            source += f"\n#page(margin: 8mm, footer: none, image({quoted(name)}, {size}))"
        characters = set(source)
        rare.update(lacking(characters - seen, system_fonts=False))
        seen.update(characters)
        return target, source, not rare.isdisjoint(characters)

    def compiled(target: Path, source: str, system_fonts: bool) -> Path:
        try:
            target.write_bytes(run_typst(source, work, system_fonts=system_fonts, format="pdf"))
        except TypstFailure as failure:
            raise QbankError(f"Typst can't print {target.name}: {failure}") from failure
        return target

    jobs = map(job, sorted(results, key=lambda result: result.variant))
    with ThreadPoolExecutor(cores()) as pool:
        while batch := list(islice(jobs, _BATCH)):
            yield from pool.map(compiled, *zip(*batch, strict=True))
    if absent := lacking(rare, system_fonts=True):
        notes.append(f"No font here has {some(absent)}, which the feedback lacks; install one.")


def _for_students(paper: Paper, secret: bool) -> Paper:
    """Without notes for markers, and with nothing of a secret question but its points."""

    def bare(question: Question) -> Question:
        return with_children(replace(question, grading=NO_TEXT), map(bare, question.children))

    def shown(item: Item) -> Item:
        old = item.question
        if old.secret and not secret:
            text = Text((Paragraph((paper.words["withheld"],)),), "", old.span)
            blank = Question(id="", body=Open(), points=old.points, span=old.span, text=text)
            return replace(item, question=blank, row_labels=(), parts=())
        return replace(item, question=bare(old), parts=tuple(map(shown, item.parts)))

    sections = (replace(one, items=tuple(map(shown, one.items))) for one in paper.sections)
    return replace(paper, sections=tuple(sections))


class _Marking:
    """Puts one student's responses and marks on the solutions of their variant."""

    def __init__(self, result: Result, writer: TypstWriter, secret: bool) -> None:
        assert result.scheme and result.script and result.marked and result.total
        self._result, self._total, self._marked = result, result.total, result.marked
        self._scheme, self._entries = result.scheme, result.script.entries
        self._renderer, self._secret = writer.renderer, secret
        self._words = self._scheme.paper.words
        self._pieces = {piece.label: piece for piece in self._scheme.pieces}

    def on(self, view: PaperView) -> PaperView:
        words, total, student = self._words, self._total, self._result.student
        scheme, say = self._scheme, self._renderer.words
        percent = words.digits(fixed(total.percent, 2)) + words.language.percent_sign
        score = f"{self._score(total.points, total.out_of, 'page_score')} ({percent})"
        if grades := scheme.paper.blueprint.grades:
            phrase, grade = (
                ("page_grade", total.grade) if total.grade else ("page_below", grades[-1][0])
            )
            score += f" · {words.say(phrase, grade=grade)}"
        who = " · ".join(filter(None, (student.name, student.id)))
        sections = []
        for own, section, tops, earned in zip(
            view.sections,
            scheme.paper.sections,
            scheme.sections,
            self._result.sections,
            strict=True,
        ):
            kept = [piece for piece in tops if piece.question not in total.dropped]
            most = scheme.worth(at for piece in kept for at in scheme.counting(piece.places))
            points = say(self._score(earned or Fraction(0), most))
            questions = tuple(map(self._question, own.questions, section.items))
            sections.append(replace(own, points=points, questions=questions))
        return replace(
            view,
            subtitle=say(words["feedback"]),
            running_title=say(f"{words['feedback']} · {student.id}"),
            instructions=self._renderer.call("par").join(
                [*map(self._strong, (who, score)), say(words["key_is_shown"])]
            ),
            sections=tuple(sections),
            total=say(score),
        )

    def _strong(self, text: str) -> str:
        return self._renderer.call("strong", self._renderer.words(text))

    def _score(self, earned: Fraction, most: Fraction, phrase: str = "page_out_of") -> str:
        own, whole = (self._words.digits(shown_points(one)) for one in (earned, most))
        return self._words.say(phrase, earned=own, most=whole)

    def _verdict(self, piece: Piece) -> str:
        """Empty if points were given only for something larger."""
        places = self._scheme.counting(piece.places)
        if not places:
            return self._words["void"]
        if self._marked.is_within_given(piece.places):
            return ""
        earned = added([self._marked.earned[at] or Fraction(0) for at in places])
        return self._score(earned, self._scheme.worth(places), "page_score")

    def _question(self, view: QuestionView, item: Item) -> QuestionView:
        piece, words = self._pieces[item.full_label], self._words
        is_shown = self._secret or not item.question.secret
        own = [] if item.parts or not is_shown else piece.places
        lines = [self._response(at, item.full_label) for at in own]
        verdict = self._verdict(piece)
        if not piece.part and piece.question in self._total.dropped and verdict != words["void"]:
            verdict += f" · {words['not_counted']}"
        lines = [*filter(None, lines), *([self._strong(verdict)] if verdict else [])]
        notes = [Note("answer", "#linebreak()".join(lines))] if lines else []
        parts = tuple(map(self._question, view.parts, item.parts))
        return replace(view, parts=parts, key=(*notes, *(view.key if is_shown else ())))

    def _response(self, at: int, outer: str) -> str:
        field, words = self._scheme.fields[at], self._words
        typed = self._entries.get(field.label, "")
        is_given = any(at in span for span in self._marked.given)
        is_known = not isinstance(field.key, ByHand) and not (is_given and typed in ("", "?"))
        row = field.label.removeprefix(outer)
        facts = [words["no_answer"] if typed in ("", NO_ANSWER) else typed] if is_known else []
        # Under a scoring rule, the points belong to the question and not to its rows.
        if row and (field.scoring == PARTIAL or at in self._scheme.void):
            facts += filter(None, [self._verdict(self._pieces[field.label])])
        lead = f"{words['your_answer']} {row}".strip() if is_known else row
        said = self._renderer.words(" " + " · ".join(facts))
        return self._strong(lead + words.colon) + said if facts else ""
