"""The view of a paper in `WordRenderer`'s markup: what the templates do for the other engines."""

from collections.abc import Iterator

from qbank.write.paper.view import PaperView, QuestionView, SectionView
from qbank.write.word.renderer import WordRenderer

_SMALL = 0.3
"""A question within this share of a page is not split. No answer space grows to fill a gap."""
_NAME_RULES = (17, 9)


class Sheet:
    def __init__(self, renderer: WordRenderer, view: PaperView) -> None:
        self.call, self.view = renderer.call, view

    def body(self) -> str:
        view, pieces = self.view, list(self._cover())
        for section in view.sections:
            pieces += self._section(section)
        if view.total or view.end:
            pieces += (
                self.call("held"),
                self._styled("Total", view.total),
                self._styled("End", view.end),
            )
        return self.call("body", "".join(pieces))

    def footer(self) -> str:
        view = self.view
        right = self.call("gap").join(filter(None, (view.variant, view.page)))
        return self.call(
            "body", self._styled("Footer", view.running_title + self.call("tab") + right)
        )

    def _styled(self, style: str, markup: str) -> str:
        return self.call("styled", markup, values=[style]) if markup else ""

    def _cover(self) -> Iterator[str]:
        view, call = self.view, self.call
        yield self._styled("BodyText", view.logo)
        yield self._styled("Course", view.institution)
        yield self._styled("Course", view.course + (view.variant and call("tab") + view.variant))
        yield self._styled("Title", call("gap").join(filter(None, (view.title, view.subtitle))))
        facts = filter(None, (view.date, view.duration, view.points))
        yield self._styled("Subtitle", "\xa0 ·  ".join(facts))
        for name, length in zip(view.blanks, _NAME_RULES, strict=False):
            yield call("write", f"{name} {call('rule', values=[length])}")
        yield self._styled("Instructions", view.instructions)
        yield view.score_table
        yield self._styled("Instructions", view.grades)
        if view.has_cover_page:
            yield call("newpage")

    def _section(self, section: SectionView) -> Iterator[str]:
        call = self.call
        if heading := call("gap").join(filter(None, (section.label, section.title))):
            points = section.points and call("tab") + call("points", section.points)
            yield self._styled("Heading1", heading + points)
        yield call("stem" if section.questions else "par", section.text)
        yield from map(self._question, section.questions)

    def _question(self, question: QuestionView) -> str:
        call = self.call
        points = question.points and call("points", question.points) + " "
        title = question.title and call("stem", f"{call('strong', question.title)} {points}")
        lead = (title or points) + question.text
        if question.hint:
            lead += " " + call("hint", question.hint)
        is_followed = question.fields or question.parts or question.key
        kept = "stem" if is_followed and question.lead == "holds" else "choices"
        body = call(kept, lead, values=[int(question.lead != "loose")]) + question.fields
        body += "".join(map(self._question, question.parts))
        if question.notes:
            body += call("key", call("par").join(question.notes))
        style = "QuestionPart" if question.is_part else "Question"
        if question.references:
            style = "BodyText"  # They stand above it, and bring the space.
        whole = call("hang", call("letter", question.label), body, values=[question.indent, style])
        is_small = question.height <= _SMALL and not question.key
        return call("choices", call("stem", question.references) + whole, values=[int(is_small)])
