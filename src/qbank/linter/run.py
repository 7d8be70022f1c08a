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
    findings = [*reading.findings, *unmet_blueprints(reading), *warnings(reading.bank)]
    return Reading(bank=reading.bank, findings=in_order(findings))


def warnings(bank: Bank, rules: Iterable[Rule] = RULES) -> Iterator[Finding]:
    """Drafts are unfinished, and so are spared."""
    nodes = [node for question in bank.questions for node in nodes_of(question)]
    for rule in rules:
        yield from rule.findings(nodes, bank)


def unmet_blueprints(reading: Reading) -> Iterator[Finding]:
    # With a question missing because of an error, a blueprint could fail for that reason alone.
    if reading.bank.blueprints and all(found.severity != "error" for found in reading.findings):
        from qbank.assemble.diagnose import check_blueprint

        for blueprint in reading.bank.blueprints.values():
            yield from check_blueprint(reading.bank, blueprint)


def in_order(findings: list[Finding]) -> list[Finding]:
    """Each once: an alias or a file's default can lead to one place several times."""
    keyed = {(f.span.path.parts, f.span.start, f.rule, f.message): f for f in reversed(findings)}
    return [keyed[key] for key in sorted(keyed)]
