"""A paper as an exam, as its solutions, or as a catalogue.

No engine is asked where its pages end. Instead, what is kept on one page is small, unless it
follows an answer space that can grow into the gap that it would leave.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import inf

from qbank.model.bank import Settings
from qbank.model.paper import Item, Paper, PaperSection
from qbank.model.questions import Question
from qbank.model.text import Text
from qbank.write.paper.answer_space import AnswerSpace, answer_lines
from qbank.write.paper.cover import Cover, is_answered_on_paper
from qbank.write.paper.instructions import Instructions, said_by
from qbank.write.paper.measure import KEEP, label_width, prose_width, tied
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.solutions import Solutions
from qbank.write.paper.view import Kind, PaperView, QuestionView, SectionView

# Shares of a page.
_SMALL, _MEDIUM, _LONGEST_INTRODUCTION = 0.3, 0.42, 0.55
_NEAR = 0.3
_LONGEST_HOLD = 0.75
# Numbers of lines.
_AROUND_QUESTION = 1
_SHORT_LEAD = 6
_FEW_LINES = 8
_EXACT_LINES = 5
"""An author who asks for no more than this wants a short answer."""

_MARGIN = 4.4
_SHARED_BY_PARTS, _SHARED_BY_SECTION, _SHARED_BY_PAPER = 2, 3, 4
"""How many must need an instruction before it moves up."""


class Layout:
    """Lays out any number of papers as one kind of document."""

    def __init__(
        self, kind: Kind, renderer: Renderer, settings: Settings, replaced: Collection[str]
    ) -> None:
        """`replaced` names the templates that are the user's own."""
        self.kind, self.renderer, self.settings = kind, renderer, settings
        self.cover = Cover(kind, renderer, settings)
        self.solutions = (
            None
            if kind == "exam"
            else Solutions(renderer, settings, for_author=kind == "catalogue")
        )
        self.points = cache(settings.words.points)
        self.may_grow = all(name == "cover" for name in replaced)
        self.prints_instructions = "cover" not in replaced

    def view(self, paper: Paper) -> PaperView:
        return _PaperLayout(self, paper).view()


class _PaperLayout:
    def __init__(self, layout: Layout, paper: Paper) -> None:
        self.layout, self.paper, self.renderer = layout, paper, layout.renderer
        self.words = words = layout.settings.words
        is_exam, on_paper = layout.kind == "exam", is_answered_on_paper(paper)
        self.answer_space = AnswerSpace(
            self.renderer, words, is_written_on=is_exam and on_paper, filled=not is_exam
        )
        self.instructions = Instructions(paper.items, words, on_paper=on_paper)
        self.margin = self._margin()
        self.last = [part for item in paper.items for part in item.walk()][-1]
        self.grown_at = -inf
        """The line of the last answer space that grows."""

    def view(self) -> PaperView:
        layout, paper, renderer = self.layout, self.paper, self.renderer
        shared = []
        if layout.prints_instructions and layout.kind != "catalogue":
            said = paper.blueprint.instructions.source
            shared = self.instructions.shared(paper.items, _SHARED_BY_PAPER, said)
        sections = list(map(self._section, paper.sections))
        if layout.solutions and sections[-1].questions:
            *first, last = sections[-1].questions
            sections[-1] = replace(sections[-1], questions=(*first, _holding_next(last)))
        if layout.kind != "solutions" and (appendix := paper.blueprint.appendix):
            sections.append(self._appendix(appendix))
        return layout.cover.view(paper, tuple(sections), renderer.words(_said(shared)), self.margin)

    def _margin(self) -> float:
        """Large print has no room for one."""
        if self.renderer.page.font_size:
            return 0
        points = {part.question.points for item in self.paper.items for part in item.walk()}
        widest = max((prose_width(self.layout.points(value)) for value in points), default=0)
        return max(_MARGIN, round(0.83 * widest + 0.7, 1))

    def _section(self, section: PaperSection) -> SectionView:
        renderer, cover, plan = self.renderer, self.layout.cover, section.plan
        line, blueprint = renderer.page.line, self.paper.blueprint
        label = title = text = ""
        if blueprint.sectioned:
            title = renderer.text(plan.title, line / 2)
        # A catalogue of the bank has topics, which have no number and share no instructions.
        if blueprint.sectioned and (blueprint.name or self.layout.kind != "catalogue"):
            label = renderer.words(self.paper.section_name(section))
            if remark := cover.remark(section):
                title += renderer.words(f" ({remark})" if title else f"({remark})")
            said = f"{plan.title.source} {plan.text.source}"
            shared = self.instructions.shared(section.items, _SHARED_BY_SECTION, said)
            paragraphs = (
                self._styled("strong", self.paper.notices(section)),
                renderer.text(plan.text, line),
                self._styled("hint", shared),
            )
            text = renderer.call("par").join(filter(None, paragraphs))
        return SectionView(
            label=label,
            title=title,
            points=renderer.words(self.layout.points(section.points)),
            text=text,
            questions=self._questions(section.items, 0, None),
        )

    def _appendix(self, appendix: Text) -> SectionView:
        renderer, top_line = self.renderer, self.renderer.lines
        text = renderer.text(appendix, renderer.page.line)
        is_whole = renderer.pages_since(top_line) <= _LONGEST_HOLD
        return SectionView(
            label="",
            title=renderer.words(self.words["appendix"]),
            points="",
            text=renderer.call("choices", text, values=[int(is_whole)]),
            questions=(),
        )

    def _styled(self, style: str, notes: Sequence[str]) -> str:
        return self.renderer.call(style, self.renderer.words(_said(notes))) if notes else ""

    def _questions(
        self, items: Sequence[Item], offset: float, top: Question | None
    ) -> tuple[QuestionView, ...]:
        indent = label_width([item.label for item in items]) if items else 0
        return tuple(self._question(item, indent, offset + indent, top) for item in items)

    def _question(
        self, item: Item, indent: float, offset: float, top: Question | None
    ) -> QuestionView:
        renderer, question, solutions = self.renderer, item.question, self.layout.solutions
        top, width = top or question, renderer.page.line - self.margin - offset
        renderer.part_labels = item.part_labels
        keep = KEEP if renderer.pages_since(self.grown_at) <= _NEAR else _SMALL
        top_line = renderer.lines
        renderer.lines += _AROUND_QUESTION
        title, text = renderer.text(question.title, width), self.answer_space.text(question, width)
        if self.layout.kind == "catalogue" and question is top:
            title = renderer.call("code", renderer.words(question.id)) + (
                title and renderer.call("gap") + title
            )
        shared = self.instructions.shared(item.parts, _SHARED_BY_PARTS, said_by(question))
        hint = _said(shared + self.instructions.hint(item))
        renderer.lines += prose_width(hint) / width
        lead = renderer.pages_since(top_line)

        choices = self.answer_space.choices(item, width)
        count = answer_lines(question) if self.answer_space.is_written_on else 0
        space = self.answer_space.space(question.space, count)
        answer_line = self.answer_space.answer_line(question, width)
        asked = renderer.pages_since(top_line)
        if not solutions and not item.parts:
            # Only a long run of ruled lines can go on overleaf, and not to a page of its own.
            is_long = question.space == "lines" and count > _FEW_LINES
            keep = max(keep, _MEDIUM) if is_long and item is not self.last else KEEP
        grows = bool(space) and asked <= keep and self._may_grow(question)
        if grows:
            values = (question.space, count, offset, self.margin)
            space, self.grown_at = renderer.call("grow", values=values), renderer.lines

        parts = self._questions(item.parts, offset, top)
        notes = solutions.write(item, width, top) if solutions else ()
        height = renderer.pages_since(top_line)
        if parts and height <= keep:
            parts = tuple(_in_one_piece(parts))
        # How much must fit below the text, and how much of a page may be given up for the two.
        below = asked - lead if choices and asked - lead <= KEEP else min(asked - lead, _SMALL)
        if parts:
            below = min(parts[0].height, parts[0].keep)
        most = max(keep, _LONGEST_INTRODUCTION) if parts and height > keep else _LONGEST_HOLD
        if solutions and height > keep:
            most = _SMALL
        holds = lead + below <= most or lead * renderer.page.lines <= _SHORT_LEAD
        return QuestionView(
            label=renderer.words(item.label),
            is_part=question is not top,
            indent=f"{indent:g}",
            offset=f"{offset:g}",
            keep=keep,
            height=height,
            lead=(
                "holds"
                if holds and (asked > lead or parts or notes)
                else "whole"
                if lead <= min(max(most, _MEDIUM), KEEP)
                else "loose"
            ),
            title=title,
            # Without a label it is all of its section, whose heading has the points.
            points=renderer.words(self.layout.points(question.points)) if item.label else "",
            text=text,
            hint=renderer.words(hint),
            choices=choices,
            space=space,
            grows=grows,
            answer_line=answer_line,
            parts=parts,
            key=notes,
        )

    def _may_grow(self, question: Question) -> bool:
        is_exact = question.space == "lines" and (question.lines or inf) <= _EXACT_LINES
        return self.layout.may_grow and not is_exact


def _said(notes: Sequence[str]) -> str:
    return tied(" ".join(notes))


def _holding_next(question: QuestionView) -> QuestionView:
    """Its end stays on a page with what follows."""
    if not question.parts or question.notes:
        return replace(question, holds_next=True)
    return replace(question, parts=(*question.parts[:-1], _holding_next(question.parts[-1])))


def _in_one_piece(parts: Sequence[QuestionView]) -> Iterator[QuestionView]:
    """Each holds on to the next: a block around them would keep their spaces from growing."""
    for part in parts:
        whole = replace(part, parts=tuple(_in_one_piece(part.parts))) if part.parts else part
        yield whole if part is parts[-1] else _holding_next(whole)
