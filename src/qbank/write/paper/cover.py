"""What a paper says about itself: its head, score table, footer and sum."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from qbank.model.bank import Settings
from qbank.model.numbers import percent
from qbank.model.paper import Paper, PaperSection
from qbank.model.plain import plain
from qbank.write.figures import for_paper
from qbank.write.paper.measure import prose_width, tied
from qbank.write.paper.renderer import Renderer
from qbank.write.paper.view import Kind, PaperView, SectionView

_SCORE_COLUMN = 3.0
_LOGO_WIDTH, _LOGO_HEIGHT = 13.0, 3.6
_FOOTER_TYPE = 0.83
_FOOTER_GAPS = 4.0
_SHORTEST_TITLE = 8


@dataclass(frozen=True, slots=True)
class _Column:
    label: str
    points: str
    remark: str = ""


class Cover:
    def __init__(self, kind: Kind, renderer: Renderer, settings: Settings) -> None:
        self.kind, self.renderer = kind, renderer
        self.settings, self.words = settings, settings.words

    def name(self, paper: Paper, width: float = float("inf")) -> str:
        """As plain text. Where it must be cut, it keeps the word for its kind."""
        kind = "" if self.kind == "exam" else self.words[self.kind]
        width -= prose_width(f" · {kind}")
        title = _cut(plain(paper.blueprint.title), width)
        course = _cut(self.settings.course, width - prose_width(f" · {title}"))
        return " · ".join(filter(None, (course, title, kind)))

    def view(
        self, paper: Paper, sections: tuple[SectionView, ...], shared: str, margin: float
    ) -> PaperView:
        """`shared` is what holds for all questions."""
        renderer, words, plan = self.renderer, self.words, paper.blueprint
        is_exam, line = self.kind == "exam", renderer.page.line
        is_handed_in = is_exam and is_answered_on_paper(paper)
        has_cover_page = is_exam and plan.cover == "page"
        # A catalogue of the bank has no title of its own, and its name is that of its volume.
        is_bank = self.kind == "catalogue" and not plan.name
        variant = paper.name if is_bank else words.say("variant", name=paper.name)
        own = renderer.text(plan.instructions, line) if is_exam else ""
        notices = (renderer.call("strong", renderer.words(n)) for n in self._notices(paper))
        page = words.say("sheet_page", page=99, pages=99)
        footer = line if renderer.page.font_size else line / _FOOTER_TYPE
        return PaperView(
            kind=self.kind,
            institution=renderer.words(self.settings.institution),
            course=renderer.words(self.settings.course),
            logo=self._logo(2 if has_cover_page else 1),
            title=renderer.text(plan.title, line / 2)
            or renderer.words(words["catalogue" if is_bank else "exam"]),
            subtitle="" if is_exam or is_bank else renderer.words(words["solutions"]),
            date=renderer.words(plan.date),
            duration=renderer.words(plan.duration),
            points=renderer.words(self._points(paper)),
            variant=renderer.words(variant),
            blanks=tuple(renderer.words(words[w]) for w in ("name", "candidate") if is_handed_in),
            instructions=renderer.call("par").join(filter(None, (own, *notices, shared))),
            score_table="".join(self._score_tables(paper)) if is_exam else "",
            grades=self._grades(paper),
            has_cover_page=has_cover_page,
            running_title=renderer.words(
                self.name(paper, footer - prose_width(variant + page) - _FOOTER_GAPS)
            ),
            page=renderer.shared(self._page()),
            line=f"{line:g}",
            margin=f"{margin:g}" if margin else "",
            sections=sections,
            total="" if is_exam or is_bank else self._total(paper),
            end=renderer.words(words["paper_end"]) if is_exam else "",
        )

    def remark(self, section: PaperSection) -> str:
        """`2 of 3`, `Bonus`, both or neither."""
        bonus = self.words["bonus"] if section.plan.bonus else ""
        choice = self._choice(section, "some_of").replace(" ", "\xa0")
        return ", ".join(filter(None, (bonus, choice)))

    def _choice(self, section: PaperSection, phrase: str) -> str:
        choose, count = section.plan.choose, len(section.items)
        return self.words.say(phrase, choose=choose, count=count) if choose else ""

    def _notices(self, paper: Paper) -> Iterator[str]:
        words = self.words
        if self.kind == "exam" and paper.answer_sheet:
            yield words["sheet_notice"]
        elif self.kind == "exam" and paper.blueprint.answers == "booklet":
            yield words.say("booklet_notice", variant=words.say("variant", name=paper.name))
        if not paper.blueprint.sectioned:
            yield from filter(None, [" ".join(paper.notices(paper.sections[0]))])
        elif self.kind == "exam":
            for section in paper.sections:
                if choice := self._choice(section, "answer_some"):
                    yield f"{paper.section_name(section)}{words.colon} {choice}"

    def _logo(self, size: float) -> str:
        if (logo := self.settings.logo) is None:
            return ""
        image = for_paper(logo)
        width = size * min(_LOGO_WIDTH, _LOGO_HEIGHT * image.width / image.height)
        return self.renderer.figure(replace(logo, width=100), width / self.renderer.page.scale)

    def _page(self) -> str:
        pieces = re.split(r"\{(pages?)\}", self.words["sheet_page"])
        return "".join(
            self.renderer.call(piece) if index % 2 else self.renderer.words(piece)
            for index, piece in enumerate(pieces)
        )

    def _points(self, paper: Paper) -> str:
        words, bonus = self.words, self.words.number(paper.bonus_points)
        points = tied(words.points(paper.points))
        return words.say("plus_bonus", points=points, bonus=bonus) if paper.bonus_points else points

    def _columns(self, paper: Paper) -> list[_Column]:
        """Each section, or each question if there are none. A bonus stands after the total."""
        number = self.words.number
        total = _Column(self.words["total"], number(paper.points))
        if not paper.blueprint.sectioned:
            shares = [_Column(i.full_label, number(i.question.points)) for i in paper.items]
            return [*shares, replace(total, remark=self.remark(paper.sections[0]))]
        counted: list[_Column] = []
        bonus: list[_Column] = []
        for section in paper.sections:
            column = _Column(section.label, number(section.points), self.remark(section))
            (bonus if section.plan.bonus else counted).append(column)
        return [*counted, total, *bonus]

    def _score_tables(self, paper: Paper) -> Iterator[str]:
        words, columns = self.words, self._columns(paper)
        unit = "section" if paper.sections[0].is_lettered else "problem"
        heads = [
            words[unit if paper.blueprint.sectioned else "question"],
            words["points"][:1].upper() + words["points"][1:],
        ]
        heads += [words["score"]] if is_answered_on_paper(paper) else []
        room = self.renderer.page.line - max(map(prose_width, heads))
        needed = sum(max(_SCORE_COLUMN, prose_width(column.remark) + 1.2) for column in columns)
        size = ceil(len(columns) / ceil(needed / max(room, _SCORE_COLUMN)))
        for start in range(0, len(columns), size):
            yield self._score_table(heads, columns[start : start + size])

    def _score_table(self, heads: Sequence[str], columns: Sequence[_Column]) -> str:
        renderer = self.renderer
        cells = (
            [renderer.words(column.label) for column in columns],
            [renderer.words(column.points) for column in columns],
            [renderer.call("score")] * len(columns),
        )
        rows = [[renderer.words(head), *row] for head, row in zip(heads, cells, strict=False)]
        if any(column.remark for column in columns):
            rows.insert(1, ["", *(renderer.words(column.remark) for column in columns)])
        alignments = ["left", *["center"] * len(columns)]
        return renderer.call("display", renderer.table(alignments, rows, "ruled"))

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
        heading = words["grades"]
        if any(map(self.remark, paper.sections)):
            heading += f" (100{sign} = {tied(words.points(paper.points))})"
        line = f"{heading}{words.colon} {words.number_separator.join(bounds)}"
        return self.renderer.words(line) if bounds else ""

    def _total(self, paper: Paper) -> str:
        words, first = self.words, paper.sections[0]
        terms = [section.points for section in paper.sections if not section.plan.bonus]
        if not paper.blueprint.sectioned:
            terms = [item.question.points for item in first.items][: first.plan.choose]
        addition = " + ".join(map(words.number, terms)) + " = " if len(terms) > 1 else ""
        total = f"{words['total']}{words.colon} {addition}{tied(words.points(paper.points))}"
        if paper.bonus_points:
            total += f". {words['bonus']}{words.colon} {tied(words.points(paper.bonus_points))}"
        return self.renderer.words(total)


def _cut(text: str, width: float) -> str:
    """Empty if too little of it would be left."""
    if prose_width(text) <= width:
        return text
    end = next(at for at in range(len(text) + 1) if prose_width(text[:at] + "…") > width)
    return text[: end - 1].rstrip() + "…" if end > _SHORTEST_TITLE else ""


def is_answered_on_paper(paper: Paper) -> bool:
    return paper.blueprint.answers == "paper" and not paper.answer_sheet
