"""A paper as an exam, as its solutions, or as a catalogue."""

import re
from collections.abc import Iterator, Sequence

from qbank.model.bank import Settings
from qbank.model.numbers import percent
from qbank.model.paper import Item, Paper, PaperSection
from qbank.model.plain import plain
from qbank.model.questions import Question, TrueFalse
from qbank.write.paper.answer_space import AnswerSpace, label_width, tied
from qbank.write.paper.measure import KEEP, LINE
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.solutions import Solutions
from qbank.write.paper.view import Kind, PaperView, QuestionView, SectionView

_SCORE_COLUMNS = 13
_KEEP_WITH_SOLUTION = 0.3
_AROUND_QUESTION = 2
_LONGEST_HOLD = 0.75
_FOOTER_TITLE = 60


class Layout:
    """Lays out any number of papers as one kind of document."""

    def __init__(self, kind: Kind, renderer: Renderer, settings: Settings) -> None:
        self.kind, self.renderer = kind, renderer
        self.settings, self.words = settings, settings.words
        self.answer_space = AnswerSpace(renderer, self.words, filled=kind != "exam")
        self.solutions = (
            None
            if kind == "exam"
            else Solutions(renderer, settings, for_author=kind == "catalogue")
        )

    def name(self, paper: Paper) -> str:
        """As plain text."""
        names = [self.settings.course, plain(paper.blueprint.title)]
        if self.kind != "exam":
            names.append(self.words[self.kind])
        return " · ".join(filter(None, names))

    def view(self, paper: Paper) -> PaperView:
        renderer, words, plan = self.renderer, self.words, paper.blueprint
        is_exam = self.kind == "exam"
        # A catalogue of the bank has no title of its own, and its name is that of its volume.
        is_bank = self.kind == "catalogue" and not plan.name
        title = renderer.text(plan.title, LINE / 2) or renderer.words(
            words["catalogue" if is_bank else "exam"]
        )
        name = self.name(paper)
        if len(name) > _FOOTER_TITLE:
            name = name[: _FOOTER_TITLE - 1].rstrip(" ·") + "…"
        return PaperView(
            kind=self.kind,
            institution=renderer.words(self.settings.institution),
            course=renderer.words(self.settings.course),
            title=title,
            subtitle="" if is_exam or is_bank else renderer.words(words["solutions"]),
            date=renderer.words(plan.date),
            duration=renderer.words(plan.duration),
            points=renderer.words(words.points(paper.points)),
            variant=renderer.words(
                paper.name if is_bank else words.say("variant", name=paper.name)
            ),
            blanks=tuple(renderer.words(words[word]) for word in ("name", "candidate") if is_exam),
            instructions=renderer.text(plan.instructions, LINE) if is_exam else "",
            score_table="".join(self._score_tables(paper)) if is_exam else "",
            grades=self._grades(paper),
            running_title=renderer.words(name),
            page=self._page(),
            sections=tuple(self._section(paper, section, is_bank) for section in paper.sections),
            total="" if is_exam or is_bank else self._total(paper),
        )

    def _page(self) -> str:
        pieces = re.split(r"\{(pages?)\}", self.words["sheet_page"])
        return "".join(
            self.renderer.call(piece) if index % 2 else self.renderer.words(piece)
            for index, piece in enumerate(pieces)
        )

    def _shares(self, paper: Paper) -> list[tuple[str, str]]:
        """The number and points of each section, or of each question if there are none."""
        number = self.words.number
        if paper.blueprint.sectioned:
            return [(str(section.number), number(section.points)) for section in paper.sections]
        return [(item.full_label, number(item.question.points)) for item in paper.items]

    def _score_tables(self, paper: Paper) -> Iterator[str]:
        renderer, words = self.renderer, self.words
        unit = words["problem" if paper.blueprint.sectioned else "question"]
        heads = (unit, words["points"][:1].upper() + words["points"][1:], words["score"])
        columns = [*self._shares(paper), (words["total"], words.number(paper.points))]
        count = -(-len(columns) // _SCORE_COLUMNS)
        size = -(-len(columns) // count)
        for start in range(0, len(columns), size):
            labels, points = zip(*columns[start : start + size], strict=True)
            cells = (
                map(renderer.words, labels),
                map(renderer.words, points),
                [renderer.call("score")] * len(labels),
            )
            rows = [[renderer.words(head), *row] for head, row in zip(heads, cells, strict=True)]
            alignments = ["left", *["center"] * len(labels)]
            yield renderer.call("display", renderer.table(alignments, rows, "ruled"))

    def _grades(self, paper: Paper) -> str:
        words = self.words
        sign = words.language.percent_sign
        bounds = [
            words.say(
                "grade_from",
                grade=grade,
                percent=words.digits(percent(lowest / 100)).replace("%", sign),
            ).replace(" ", "\xa0")
            for grade, lowest in paper.blueprint.grades
        ]
        separator = words.number_separator
        line = f"{words['grades']}{words.colon} {separator.join(bounds)}"
        return self.renderer.words(line) if bounds else ""

    def _total(self, paper: Paper) -> str:
        words = self.words
        terms = [points for _, points in self._shares(paper)]
        addition = " + ".join(terms) + " = " if len(terms) > 1 else ""
        total = tied(words.points(paper.points))
        return self.renderer.words(f"{words['total']}{words.colon} {addition}{total}")

    def _section(self, paper: Paper, section: PaperSection, is_bank: bool) -> SectionView:
        renderer, words = self.renderer, self.words
        numbered = paper.blueprint.sectioned and not is_bank
        return SectionView(
            label=renderer.words(f"{words['problem']} {section.number}") if numbered else "",
            title=renderer.text(section.plan.title, LINE / 2) if paper.blueprint.sectioned else "",
            points=renderer.words(words.points(section.points)),
            text=renderer.text(section.plan.text, LINE) if paper.blueprint.sectioned else "",
            questions=self._questions(section.items, LINE, None),
        )

    def _questions(
        self, items: Sequence[Item], width: float, top: Question | None
    ) -> tuple[QuestionView, ...]:
        indent = label_width([item.label for item in items]) if items else 0
        return tuple(self._question(item, indent, width - indent, top) for item in items)

    def _question(
        self, item: Item, indent: float, width: float, top: Question | None
    ) -> QuestionView:
        renderer, question = self.renderer, item.question
        top = top or question
        renderer.part_labels = item.part_labels
        top_line = renderer.lines
        renderer.lines += _AROUND_QUESTION
        title, text = renderer.text(question.title, width), self._text(question, width)
        if self.kind == "catalogue" and question is top:
            title = renderer.call("code", renderer.words(question.id)) + (
                title and renderer.call("gap") + title
            )
        lead = renderer.pages_since(top_line)
        space = self.answer_space.write(item, width)
        below = renderer.pages_since(top_line) - lead
        parts = self._questions(item.parts, width, top)
        notes = self.solutions.write(item, width, top) if self.solutions else ()
        keep = _KEEP_WITH_SOLUTION if self.solutions else KEEP
        if parts:
            below = parts[0].height if parts[0].height <= keep else keep / 2
        elif below > KEEP:
            below = 0  # It may be split itself.
        holds = bool(space or parts or notes) and lead + below <= _LONGEST_HOLD
        return QuestionView(
            label=renderer.words(item.label),
            is_part=question is not top,
            indent=f"{indent:g}",
            keep=keep,
            height=renderer.pages_since(top_line),
            lead="holds" if holds else "whole" if lead <= KEEP else "loose",
            title=title,
            # Without a label it is all of its section, whose heading has the points.
            points=renderer.words(self.words.points(question.points)) if item.label else "",
            text=text,
            hint=self.answer_space.hint(item),
            fields=space,
            parts=parts,
            key=notes,
        )

    def _text(self, question: Question, width: float) -> str:
        """A lone statement is part of the question's text."""
        texts = [question.text]
        if isinstance(question.body, TrueFalse) and len(question.body.statements) == 1:
            texts.append(question.body.statements[0].text)
        return self.renderer.call("par").join(
            self.renderer.text(text, width) for text in texts if text
        )
