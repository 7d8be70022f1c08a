"""Putting today's text of one question in the order in which it was printed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NoReturn

from qbank.assemble.manifest import Form
from qbank.assemble.pairing import has_moved, pair_up
from qbank.assemble.record import form_of
from qbank.assemble.shuffle import arranged
from qbank.model.findings import Finding, QbankError
from qbank.model.questions import Choice, Question, with_children

_ROW_NAMES = {
    "choice": ["options"],
    "multi": ["options"],
    "truefalse": ["statements"],
    "matching": ["right sides", "pairs"],
    "ordering": ["items"],
}
_UNDO = "change it back to print this exam again, or draw a new exam"


class Restorer:
    """Raises QbankError if the question is no longer the one that `form` describes."""

    def __init__(self, question: Question, form: Form) -> None:
        self.question = question
        self.texts: list[tuple[str, str]] = []
        """Each text as it was and as it is."""
        self.is_reordered = False
        """Whether it prints rows out of the file's order, though it would not be shuffled today."""
        self._lists = list(self._compare(question, form, form_of(question)))

    def restored(self, orders: Sequence[Sequence[int]]) -> Question:
        return self._arranged(self.question, zip(orders, self._lists, strict=True))

    def _refuse(self, part: Question, message: str, help: str = _UNDO) -> NoReturn:
        finding = Finding("replay-changed", message, part.span, help, self.question.id)
        raise QbankError(findings=[finding])

    def _compare(self, part: Question, old: Form, new: Form) -> Iterator[dict[int, int]]:
        """For each list of rows, where its entries stand today."""
        inner = "blanks" if part.type == "cloze" else "parts"
        facts: list[tuple[str, object, object]] = [
            ("type", old["type"], new["type"]),
            ("points", old["points"], new["points"]),
            (f"number of {inner}", len(old["parts"]), len(new["parts"])),
        ]
        lists = list(zip(_ROW_NAMES.get(part.type, ()), old["rows"], new["rows"], strict=False))
        facts += [(f"number of {name}", len(was), len(now)) for name, was, now in lists]
        facts += [("layout", len(old[key]), len(new[key])) for key in ("rows", "row_points")]
        for what, was, now in facts:
            if was != now:
                self._refuse(part, f"its {what} changed from {was} to {now} after the draw")
        if "unit" in old or part is not self.question:
            self.texts.append((old["text"], new["text"]))
        if "unit" in old:
            self.texts.append((old["unit"], new["unit"]))
        for _, before, after in lists:
            pairs = pair_up(before, after)
            self.texts += [(before[a], after[b]) for a, b in pairs.items()]
            if old["row_points"] and any(
                old["row_points"][a] != new["row_points"][b] for a, b in pairs.items()
            ):
                self._refuse(part, "the points of its statements changed after the draw")
            yield pairs
        if _changed_places(old["parts"], new["parts"], part.type):
            self._refuse(part, f"its {inner} changed places after the draw")
        for child, *forms in zip(part.children, old["parts"], new["parts"], strict=True):
            yield from self._compare(child, *forms)

    def _arranged(
        self, part: Question, lists: Iterator[tuple[Sequence[int], dict[int, int]]]
    ) -> Question:
        if inner := part.children:
            return with_children(part, [self._arranged(child, lists) for child in inner])
        orders = []
        for name in _ROW_NAMES.get(part.type, ()):
            printed, today = next(lists)
            if not all(was in today for was in printed):
                message = f"several of its {name} changed so much that which is which is unclear"
                help = "change one at a time, and run build-exam on the manifest after each"
                self._refuse(part, message, help)
            orders.append([today[was] for was in printed])
        if orders and not part.shuffle and part.type != "ordering":
            is_reordered = orders[-1] != sorted(orders[-1])
            if is_reordered and part.names_rows and list(printed) == sorted(printed):
                message = f"its {name} moved after the draw, so the letters in its text are wrong"
                self._refuse(part, message, "move them back, or refer to them with [[@id]]")
            self.is_reordered |= is_reordered
        body = arranged(part.body, orders)
        if isinstance(body, Choice) and not any(option.right for option in body.options):
            self._refuse(part, "the option that is now right was not among those printed")
        if isinstance(part.body, Choice) and any(
            option.cited_as and at not in orders[0] for at, option in enumerate(part.body.options)
        ):
            self._refuse(part, "it now refers to an option that was not among those printed")
        return replace(part, body=body)


def _changed_places(old: Sequence[Form], new: Sequence[Form], kind: str) -> bool:
    places = {form["id"]: at for at, form in enumerate(new)}
    if any(places.get(form["id"], at) != at for at, form in enumerate(old)):
        return True
    return kind == "parts" and has_moved(list(map(_wording, old)), list(map(_wording, new)))


def _wording(form: Form) -> str:
    texts = sorted(text for texts in form["rows"] for text in texts)
    return "\n".join([form["text"], *texts, *map(_wording, form["parts"])])
