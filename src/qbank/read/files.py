"""One file of questions."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from qbank.formula.macros import Macros
from qbank.model.bank import Settings
from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.model.text import Text
from qbank.read import keys, limits
from qbank.read.nodes.tree import Node, Scalar, peek, peek_text
from qbank.read.order import keep_order
from qbank.read.outline import Outline, PartPath
from qbank.read.questions import Defaults, read_question
from qbank.read.reader import Evaluate, Fill, Reader
from qbank.read.scoring import read_scoring
from qbank.read.typed_answers import read_tolerance

if TYPE_CHECKING:
    from qbank.read.figures_declared import DeclaredFigures
    from qbank.read.vars.plan import Plan


@dataclass(frozen=True, slots=True)
class Outcome:
    """What reading one question gave."""

    question: Question
    """With findings, only its id and labels can be trusted."""
    findings: list[Finding]
    conflicts: Node | None


class FileReader:
    def __init__(self, macros: Macros, root: Path, settings: Settings, thorough: bool):
        self.figure_files: set[Path] = set()
        self.new_reader = partial(
            Reader, macros, settings.words.code, root, figure_files=self.figure_files
        )
        self.settings = settings
        self.concepts = {name.lower(): name for name in settings.concepts}
        self.thorough = thorough

    def read(self, document: Node, findings: list[Finding]) -> Iterator[Outcome]:
        """Faults outside any question are added to `findings`."""
        reader = self.new_reader()
        topic = " ".join(unicodedata.normalize("NFC", document.path.stem).split())
        defaults = Defaults(known_concepts=self.concepts, topic=topic)
        listed: Node | None = document
        if isinstance(document, Scalar) or document.is_mapping:
            header = None if _is_misplaced(reader, document) else document
            keyed = reader.keyed(header, keys.FILE, "a question file") or {}
            defaults = replace(
                defaults.overridden(reader, keyed),
                points=reader.amount(keyed.get("points"), "points"),
                tolerance=read_tolerance(reader, keyed.get("tolerance")),
                scoring=read_scoring(reader, keyed.get("scoring")) or defaults.scoring,
            )
            listed = keyed.get("questions")
        is_empty = isinstance(listed, Scalar) and not listed.value
        nodes = () if is_empty else reader.items(listed, "questions", limits.YAML_NODES)
        findings += reader.findings
        return (self._outcome(node, defaults) for node in nodes)

    def _outcome(self, node: Node, defaults: Defaults) -> Outcome:
        outline = Outline(node)
        fixed_texts: dict[tuple[Node, PartPath], Text] = {}
        planner, plan = self.new_reader(), None
        if outline.has_vars:
            from qbank.read.vars.plan import Plan

            plan = Plan(planner, outline)
        figures = self._figures(outline, plan) if outline.has_figures else None

        def read(
            filler: Fill | None, evaluate: Evaluate | None = None
        ) -> tuple[Question, list[Finding]]:
            reader = self.new_reader(outline)
            reader.filler, reader.evaluate, reader.fixed_texts = filler, evaluate, fixed_texts
            doubts = figures.read(reader) if figures else []
            question = read_question(reader, node, defaults)
            if reader.findings:
                return question, reader.findings
            if figures:
                figures.finish(reader, question, doubts)
            return keep_order(question, outline), []

        if plan is None:
            fixed, findings = read(None)
            return Outcome(question=fixed, findings=findings, conflicts=peek(node, "conflicts"))

        from qbank.read.vars.randomizer import PlannedRandomizer

        question, findings = None, planner.findings
        if not findings:
            question, findings = PlannedRandomizer(plan, read, peek_text(node, "id")).sample(
                self.thorough
            )
        if question is None:
            # With no numbers to fill in, report what is wrong whatever they are.
            question, others = read(lambda *_: "1")
            findings += [finding for finding in others if "<<" not in finding.span.line_text]
        return Outcome(question=question, findings=findings, conflicts=peek(node, "conflicts"))

    def _figures(self, outline: Outline, plan: "Plan | None") -> "DeclaredFigures":
        from qbank.read.figures_declared import DeclaredFigures

        return DeclaredFigures(outline, plan, self.settings.tikz_preamble)


def _is_misplaced(reader: Reader, document: Node) -> bool:
    """One message for a file that holds something other than a list of questions."""
    if peek(document, "questions"):
        return False
    if peek(document, "sections") or peek(document, "from"):
        message, help = "this looks like a blueprint", "move it into the bank's exams/ folder"
    elif peek(document, "type"):
        message, help = "questions must stand in a list", "start each with a dash: - id: …"
    elif any(peek(document, key) for key in keys.FILE):
        return False
    else:
        message = "this file has no questions: key, but every YAML file in a bank is read as one"
        help = "list the questions under questions:, or move the file out of the bank"
    reader.error("missing-key", message, document, help)
    return True
