"""One question, as Canvas marks it: by its type, while its rules only say what is right."""

import re
from collections.abc import Iterator
from fractions import Fraction
from html import escape

from lxml import etree

from qbank.importers import bodies, gaps, typed, variables
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.files import check_markup, cleaned
from qbank.importers.markup.elements import Element
from qbank.importers.markup.texts import EMPTY, Html, from_moodle, from_plain, joined, raw, words_of
from qbank.importers.moodle import own_html
from qbank.model.numbers import decimal

_PROFILES = {
    "cc.multiple_choice.v0p1": "multiple_choice",
    "cc.multiple_response.v0p1": "multiple_answers",
    "cc.true_false.v0p1": "true_false",
    "cc.fib.v0p1": "short_answer",
    "cc.essay.v0p1": "essay",
}
_USUAL_TITLE = re.compile(r"(?i)(?:unnamed )?(?:question|frage|pregunta|spørsmål) ?[0-9]*")


def metadata(element: Element) -> dict[str, str]:
    fields = element.xpath("qtimetadata/*|itemmetadata/qtimetadata/*")
    return {_text(field.find("fieldlabel")): _text(field.find("fieldentry")) for field in fields}


def _text(element: Element | None) -> str:
    return "" if element is None else cleaned(element.text or "").strip()


def read_item(item: Element, entry: Entry) -> None:
    about = metadata(item)
    kind = about.get("question_type") or _PROFILES.get(about.get("cc_profile", ""), "(none)")
    title = cleaned(item.get("title", ""))
    entry.name = "" if _USUAL_TITLE.fullmatch(title) else title
    question = _Question(item, entry)
    body = question.body(kind.removesuffix("_question"))
    if body is None:
        entry.name, entry.left_out = title, f"the type {kind} has no counterpart"
        return
    remarks = (
        question.feedback.get(name, EMPTY) for name in ("correct_fb", "general_incorrect_fb")
    )
    body["solution"] = joined(
        question.feedback.get("general_fb", EMPTY),
        body.get("solution", EMPTY),
        bodies.if_right_or_wrong(*remarks),
    )
    # A group's points count instead of its questions' own.
    groups = item.xpath("parent::section/selection_ordering[1]//points_per_item")
    points = (
        _text(groups[-1]) if groups else about.get("points_possible") or about.get("cc_weighting")
    )
    if sections := item.xpath(
        "parent::section[selection_ordering[1]/selection/selection_number = 1]"
    ):
        entry.group = f"{entry.included}:{sections[0].get('ident')}"
    elif groups:
        entry.note("it was one of a group, from which the quiz drew some")
    if points and bodies.DESCRIPTION not in entry.flaws:
        body |= bodies.points(points)
    entry.fields = body


class _Question:
    def __init__(self, item: Element, entry: Entry) -> None:
        self.item = item
        self.entry = entry
        self.lists = list(item.iter("response_lid"))
        self.feedback = {
            element.get("ident", ""): self._html(element, ".//material/*")
            for element in item.iter("itemfeedback")
        }
        self.rules = [
            rule
            for rule in item.iter("respcondition")
            if any((bodies.number(_text(score)) or 0) > 0 for score in rule.iter("setvar"))
        ]
        """Those that give points."""

    def _html(self, parent: Element, path: str = "material/*|flow_mat/material/*") -> Html:
        pieces = []
        for piece in parent.xpath(path):
            inner = "".join(etree.tostring(child, encoding="unicode") for child in piece)
            source = cleaned((piece.text or "") + inner)
            check_markup(self.entry.path, self.entry.line, source)
            if piece.tag == "matimage":
                pieces.append(f'<img src="{escape(piece.get("uri", ""))}">')
            elif inner or "html" in piece.get("texttype", ""):
                html = from_moodle(source, "html")
                # The small print of qbank's own export is made anew for every target.
                pieces.append(own_html.asides(html)[1] if own_html.ASIDE in html else html)
            else:
                pieces.append(from_plain(source))
        return Html("".join(pieces))

    def _right(self, response: Element | None = None) -> list[str]:
        return [
            _text(test)
            for rule in self.rules
            for test in rule.xpath("conditionvar//varequal[not(ancestor::not)]")
            if response is None or test.get("respident") == response.get("ident")
        ]

    def _options(self, response: Element) -> list[Answer]:
        right = set(self._right(response if self.lists[1:] else None))
        return [
            Answer(
                text=self._html(label),
                credit=Fraction(label.get("ident", "") in right),
                why=self.feedback.get(f"{label.get('ident')}_fb", EMPTY),
            )
            for label in response.iter("response_label")
        ]

    def body(self, kind: str) -> Fields | None:
        entry = self.entry
        text = self._html(self.item, "presentation/material/*|presentation/flow/material/*")
        options = self._options(self.lists[0]) if self.lists else []
        match kind:
            case "true_false" if _is_verdict(options):
                right, wrong = sorted(options, key=lambda option: -option.credit)
                why = bodies.verdict_reasons(right.why, wrong.why)
                return bodies.true_false(text, bool(typed.verdict(words_of(right.text))), why)
            case "multiple_choice" | "true_false":
                body = bodies.choice(options, entry)
            case "multiple_answers":
                rows = [{"right" if o.credit else "wrong": o.text, "why": o.why} for o in options]
                body = {"type": "multi", "options": rows, **bodies.by_mistakes(rows)}
            case "short_answer":
                body = typed.short(self._right(), entry)
                body["solution"] = self._other_feedback()
            case "numerical":
                body = self._numeric()
            case "calculated":
                return self._calculated(text)
            case "matching":
                body = self._matching()
            case "multiple_dropdowns" | "fill_in_multiple_blanks":
                return self._cloze(text, is_typed=kind != "multiple_dropdowns")
            case "essay":
                body = {"type": "open"}
            case "file_upload":
                body = {"type": "open", "space": "box"}
            case "text_only":
                body = bodies.description(entry)
            case _:
                return None
        return {**body, "text": text}

    def _other_feedback(self) -> Html:
        general = ("general_fb", "correct_fb", "general_incorrect_fb")
        own = joined(*(html for name, html in self.feedback.items() if name not in general))
        return bodies.if_right_or_wrong(own, EMPTY)

    def _numeric(self) -> Fields:
        answers = list(filter(None, map(self._range, self.rules)))
        if not answers:
            self.entry.flaw("no answer earns full marks; add the right one as `answer`")
            return {"type": "numeric"}
        also = [{**answer, "credit": "100%"} for answer in answers[1:]]
        return {"type": "numeric", **answers[0], "also": also}

    def _range(self, rule: Element) -> Fields:
        exact, low, high = (
            next((bodies.number(_text(test)) for test in rule.iter(*tags)), None)
            for tags in (("varequal",), ("vargte", "vargt"), ("varlte", "varlt"))
        )
        links = (link.get("linkrefid", "") for link in rule.iter("displayfeedback"))
        why = joined(*(self.feedback.get(name, EMPTY) for name in links if name != "correct_fb"))
        if low is not None and high is not None:
            return {**bodies.between(low, high, exact), "why": why}
        return {} if exact is None else {"answer": decimal(exact), "tolerance": "0", "why": why}

    def _calculated(self, text: Html) -> Fields:
        """Canvas draws one of its stored sets of values, each with its answer."""
        columns: dict[str, list[str]] = {}
        answers = []
        for row in self.item.iter("var_set"):
            answers.append(_text(row.find("answer")))
            for cell in row.iter("var"):
                columns.setdefault(cell.get("name", ""), []).append(_text(cell))
        for name in columns:
            text = Html(text.replace(f"[{name}]", raw(f"<<{variables.name_for(name)}>>")))
        key = "key" + "_" * max(map(len, columns), default=0) if "key" in columns else "key"
        self.entry.note("its answers are those that Canvas stored, not a formula")
        return {
            "type": "numeric",
            "text": text,
            "vars": variables.from_columns({**columns, key: answers}, self.entry),
            "answer": f"<<{key}>>",
            "tolerance": _text(self.item.find(".//answer_tolerance")) or "0",
        }

    def _matching(self) -> Fields:
        pairs: list[tuple[Html, Html]] = []
        for response in self.lists:
            right = [Html(option.text) for option in self._options(response) if option.credit]
            if len(right) != 1:
                self.entry.flaw("a left side has no single match; give it one")
            pairs.append((self._html(response), right[0] if right else EMPTY))
        offered = self._options(self.lists[0]) if self.lists else []
        fields = bodies.matching([*pairs, *((EMPTY, Html(option.text)) for option in offered)])
        for pair, name in zip(fields["pairs"], self._names(), strict=False):
            pair["why"] = self.feedback.get(f"{name}_fb", EMPTY)
        return fields

    def _names(self) -> Iterator[str]:
        return (response.get("ident", "").removeprefix("response_") for response in self.lists)

    def _cloze(self, text: Html, is_typed: bool) -> Fields:
        blanks: dict[str, Fields] = {}
        for response, own in zip(self.lists, self._names(), strict=True):
            options, name = self._options(response), f"gap{len(blanks) + 1}"
            if f"[{own}]" not in text:
                self.entry.flaw(f"its text lacks the blank [{own}]; put [[{name}]] in its place")
            text = Html(text.replace(f"[{own}]", gaps.mark(name).replace("[", "&#91;"), 1))
            # Every answer that a typed blank lists is right, though the rules name only the first.
            blanks[name] = (
                typed.short([words_of(option.text) for option in options], self.entry)
                if is_typed
                else bodies.choice(options, self.entry)
            )
        text = Html(text.replace("&#91;&#91;gap", "[[gap"))
        solution = self._other_feedback() if is_typed else EMPTY
        return {"type": "cloze", "text": text, "blanks": blanks, "solution": solution}


def _is_verdict(options: list[Answer]) -> bool:
    verdicts = [typed.verdict(words_of(option.text)) for option in options]
    return verdicts in ([True, False], [False, True]) and sum(o.credit for o in options) == 1
