"""Questions in the form of Canvas's own exports, which is all that its importer knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import assert_never

from qbank.model.numbers import decimal
from qbank.write.canvas.markup import wrapped
from qbank.write.canvas.model import Answer, Question
from qbank.write.ims.package import Element, element, points_text

_RESPONSE = "response1"
_FIRST_ANSWER = 1001


@dataclass(slots=True)
class _Content:
    responses: list[Element] = field(default_factory=list)
    conditions: list[Element] = field(default_factory=list)
    feedback: list[Element] = field(default_factory=list)

    def explain(self, name: str, html: str, test: Element) -> None:
        """Before any condition that scores: the last one on an option decides its weight."""
        shown = element("displayfeedback", feedbacktype="Response", linkrefid=f"{name}_fb")
        self.conditions.append(_condition([test], shown, "Yes"))
        text = element("flow_mat", _html(html))
        self.feedback.append(element("itemfeedback", text, ident=f"{name}_fb"))

    def score(self, *tests: Element) -> None:
        points = element("setvar", text="100", action="Set", varname="SCORE")
        self.conditions.append(_condition(tests, points, "No"))


def metadata(**fields: str) -> Element:
    rows = (
        element("qtimetadatafield", element("fieldlabel", text=k), element("fieldentry", text=v))
        for k, v in fields.items()
    )
    return element("qtimetadata", *rows)


def item(question: Question, ident: str, title: str) -> Element:
    content = _Content()
    if question.feedback:
        content.explain("general", question.feedback, element("other"))
    match kind := question.kind:
        case "multiple_choice" | "multiple_answers":
            _options(question, content)
        case "multiple_dropdowns" | "fill_in_multiple_blanks" | "matching":
            _rows(question, content)
        case "short_answer":
            content.responses.append(_box())
            content.score(*(_equal(answer.text) for answer in question.answers))
        case "numerical":
            content.responses.append(_box(fibtype="Decimal"))
            for low, high in question.ranges:
                content.score(_test("vargte", decimal(low)), _test("varlte", decimal(high)))
        case "essay":
            content.responses.append(_box())
        case "text_only":
            pass
        case _:
            assert_never(kind)
    about = metadata(question_type=f"{kind}_question", points_possible=points_text(question.points))
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return element(
        "item",
        element("itemmetadata", about),
        element("presentation", _html(question.text), *content.responses),
        element("resprocessing", element("outcomes", score), *content.conditions),
        *content.feedback,
        ident=ident,
        title=title,
    )


def _options(question: Question, content: _Content) -> None:
    named = {str(at): answer for at, answer in enumerate(question.answers, _FIRST_ANSWER)}
    is_single = question.kind == "multiple_choice"
    labels = (element("response_label", _html(a.text), ident=name) for name, a in named.items())
    content.responses.append(
        element(
            "response_lid",
            element("render_choice", *labels),
            ident=_RESPONSE,
            rcardinality="Single" if is_single else "Multiple",
        )
    )
    for name, answer in named.items():
        if answer.feedback:
            content.explain(name, answer.feedback, _equal(name))
    if is_single:
        for name in (name for name, answer in named.items() if answer.right):
            content.score(_equal(name))
    else:
        ticks = (_equal(n) if a.right else element("not", _equal(n)) for n, a in named.items())
        content.score(element("and", *ticks))


def _rows(question: Question, content: _Content) -> None:
    is_matching, first = question.kind == "matching", _FIRST_ANSWER
    share = f"{100 / len(question.rows):.2f}"
    for number, row in enumerate(question.rows, 1):
        response = f"response_{number if is_matching else row.prompt}"
        prompt = _html(row.prompt) if is_matching else _plain(row.prompt)
        choices = element("render_choice", *_labels(row.answers, first))
        content.responses.append(element("response_lid", prompt, choices, ident=response))
        right = [str(at) for at, answer in enumerate(row.answers, first) if answer.right]
        # Whatever a typed blank lists is right, and Canvas's own files name only the first.
        for name in right[:1] if question.kind == "fill_in_multiple_blanks" else right:
            points = element("setvar", text=share, action="Add", varname="SCORE")
            content.conditions.append(_condition([_equal(name, response)], points, "Yes"))
        if not is_matching:
            first += len(row.answers)


def _labels(answers: Sequence[Answer], first: int) -> Iterable[Element]:
    for at, answer in enumerate(answers, first):
        yield element("response_label", _plain(answer.text), ident=str(at))


def _box(**attributes: str) -> Element:
    box = element("render_fib", element("response_label", ident="answer1"), **attributes)
    return element("response_str", box, ident=_RESPONSE, rcardinality="Single")


def _html(html: str) -> Element:
    return element("material", element("mattext", text=wrapped(html), texttype="text/html"))


def _plain(text: str) -> Element:
    return element("material", element("mattext", text=text, texttype="text/plain"))


def _test(tag: str, value: str, response: str = _RESPONSE) -> Element:
    return element(tag, text=value, respident=response)


def _equal(value: str, response: str = _RESPONSE) -> Element:
    return _test("varequal", value, response)


def _condition(tests: Iterable[Element], action: Element, goes_on: str) -> Element:
    made = element("respcondition", element("conditionvar", *tests), action)
    made.set("continue", goes_on)
    return made
