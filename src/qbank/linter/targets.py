"""What one target would refuse. Each target knows its own limits, and is loaded only by lint."""

from collections.abc import Callable, Iterator

from qbank.linter.rule import Hit, Node, rule
from qbank.model.bank import Bank, Settings
from qbank.model.findings import Finding
from qbank.model.questions import Question


def _hits(
    limits: Callable[[Question, Settings], Iterator[Finding]], nodes: list[Node], bank: Bank
) -> Iterator[Hit]:
    """A target looks at whole questions, so the place tells which part a finding is about."""
    heeding = {node.question for node in nodes}
    for node in nodes:
        for finding in limits(node.question, bank.settings) if node.is_top else ():
            ignoring = (part.span for part in node.question.walk() if part not in heeding)
            if not any(span.start <= finding.span.start < span.end for span in ignoring):
                yield node.hit(finding.span, finding.message, finding.help)


_CREDIT = """
    - id: unit-of-power
      type: choice
      text: What is the SI unit of power?
      options:
        - right: watt
        - wrong: horsepower
          credit: {}
    """


@rule("moodle-limit", example=_CREDIT.format("35%"), fixed=_CREDIT.format("30%"), in_builds=False)
def moodle_limit(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Moodle would mark or store the question differently, so `qbank export moodle` refuses it:
    a credit that is not on Moodle's list, say, or a range narrower than it can hold. Ignore this
    in a bank that never goes to Moodle.
    """
    from qbank.write.moodle.differences import lint_findings as moodle_limits

    return _hits(moodle_limits, nodes, bank)


_SYMBOL = """
    - id: density-symbol
      type: short
      text: "Which quantity does {} stand for?"
      answer: density
    """


@rule(
    "print-limit", example=_SYMBOL.format(r"\U0010F072"), fixed=_SYMBOL.format("ρ"), in_builds=False
)
def print_limit(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """No PDF could be made of the question: a figure is damaged, or no font on this machine has
    one of its characters. Symbols pasted from a word processor or a PDF are often private codes
    that only the original font can show.
    """
    from qbank.pdf.printable import unprintable

    return _hits(unprintable, nodes, bank)
