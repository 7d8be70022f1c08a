"""From what an engine says back to the author's file."""

from qbank.formula.latex import to_pdflatex
from qbank.model.findings import Finding, QbankError
from qbank.model.text import Math
from qbank.write.paper.source import Document, Writer


def failure(
    engine: str, message: str, writer: Writer, document: Document, line: int, help: str
) -> QbankError:
    """An engine stopped at `line` of the document's body."""
    message = f"{engine} stopped at {document.job.stem}: {message}"
    question = writer.question_at(document, line)
    if question is None:
        return QbankError(f"{message}; {help}")
    failing = "".join(document.body.split("\n")[line - 1 : line])
    suspects = {
        text.span
        for part in question.walk()
        for text in part.texts()
        for node in text.walk()
        if isinstance(node, Math) and len(node.tex) > 8 and to_pdflatex(node.tex) in failing
    }
    span = suspects.pop() if len(suspects) == 1 else question.span
    return QbankError(findings=[Finding("print-failed", message, span, help, question.id)])
