"""Every finding about one bank."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from qbank.linter.catalogue import RULES
from qbank.linter.rule import Rule, nodes_of
from qbank.model.bank import Bank
from qbank.model.findings import Finding
from qbank.read.bank import Reading, read_bank


def lint_bank(root: Path) -> Reading:
    """The reader's findings, the warnings and the blueprints' errors, in the files' order."""
    reading = read_bank(root, thorough=True)
    bank, findings = reading.bank, reading.findings
    # With a question missing because of an error, a blueprint could fail for that reason alone.
    if bank.blueprints and all(finding.severity != "error" for finding in findings):
        findings += _unmet_blueprints(bank)
    return Reading(bank=bank, findings=in_order([*findings, *warnings(bank)]))


def warnings(bank: Bank, rules: Iterable[Rule] = RULES) -> Iterator[Finding]:
    """Drafts are unfinished, and so are spared."""
    nodes = [node for question in bank.questions for node in nodes_of(question)]
    for rule in rules:
        yield from rule.findings(nodes, bank)


def _unmet_blueprints(bank: Bank) -> Iterator[Finding]:
    from qbank.assemble.diagnose import check_blueprint

    for blueprint in bank.blueprints.values():
        yield from check_blueprint(bank, blueprint)


def in_order(findings: list[Finding]) -> list[Finding]:
    """Each once: an alias or a file's default can lead to one place several times."""
    keyed = {(f.span.path.parts, f.span.start, f.rule, f.message): f for f in reversed(findings)}
    return [keyed[key] for key in sorted(keyed)]
