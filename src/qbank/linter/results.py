"""What recorded exams have shown."""

import json
from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, rule
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.results import FLAWS
from qbank.read.results import FOLDER, histories

_QUESTION = """
    - id: boiling
      type: numeric
      text: At how many degrees Celsius does water boil at sea level?
      answer: {}
    """
_FIGURES = {"n": 80, "facility": 0.05, "discrimination": -0.3, "flaw": "key", "parts": {}}
_USE = {"id": "boiling", "version": "2cc1ce09bb5ff3f3", "sample": {}, "numbers": [], **_FIGURES}
_EXAM = {"format": 1, "bank": "test", "date": "2026-06-01", "papers": [], "students": 80}


@rule(
    "did-badly",
    example=_QUESTION.format(212),
    fixed=_QUESTION.format(100),
    files={f"{FOLDER}/final-1.json": json.dumps({**_EXAM, "questions": [_USE]})},
    in_builds=False,
)
def did_badly(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """In an exam whose results were [recorded](marking.md#back-into-the-bank), the best students
    gave another answer than the key, weak students did better than strong ones, the question hardly
    told them apart, almost no one could answer it, or it was made void. Only the exam in which most
    students had it is heard.

    The warning ends when the question's text, options or key are edited.
    """
    tops = {node.question.id: node for node in nodes if node.is_top}
    try:
        found = histories(bank, [node.question for node in tops.values()])
    except QbankError as error:
        yield Hit(bank.settings.span, "recorded results can't be read", error.message)
        return
    for id, history in found.items():
        use = max(reversed(history.telling), key=lambda use: use.parts[""].n)
        flawed = [(part, one.n, one.flaw) for part, one in use.parts.items() if one.flaw]
        if flawed and not history.is_old:
            part, n, flaw = flawed[0]
            where = f"in {use.exam} ({n} students){part and f', part {part}'}"
            help = "check its key and wording; report.html in the exam's folder has the details"
            yield tops[id].hit(tops[id].question.span, f"{where}, {FLAWS[flaw]}", help)
