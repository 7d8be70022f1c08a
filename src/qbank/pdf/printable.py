"""What no engine could print."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from qbank.model.bank import Settings
from qbank.model.findings import Finding, QbankError
from qbank.model.questions import Question
from qbank.model.text import Figure
from qbank.pdf.locate import no_font, passages


def unprintable(question: Question, settings: Settings) -> Iterator[Finding]:
    for finding in (*_characters(question, settings), *_figures(question)):
        yield replace(finding, rule="print-limit", id=question.id, severity="warning")


def _characters(question: Question, settings: Settings) -> Iterator[Finding]:
    macros_may_add_some = not settings.span.source.text.isascii()
    for typed, span in passages(question, expanded=macros_may_add_some):
        if typed.isascii():
            continue
        if absent := next((char for char in typed if char > "~" and _has_no_font(char)), None):
            yield no_font(absent, span.find(absent), question.id)
            return


@cache
def _has_no_font(char: str) -> bool:
    from qbank.write.latex.characters import beyond_pdflatex
    from qbank.write.typst.compiler import lacking

    # Typst's own fonts have all that pdflatex has.
    if not beyond_pdflatex(char):
        return False
    return bool(lacking(lacking(char, system_fonts=False), system_fonts=True))


def _figures(question: Question) -> Iterator[Finding]:
    texts = (text for part in question.walk() for text in part.texts())
    for figure in (node for text in texts for node in text.walk() if isinstance(node, Figure)):
        from qbank.write.figures import for_paper

        try:
            for_paper(figure)
        except QbankError as error:
            # A rule of its own reports that, for every set of values.
            yield from (
                finding for finding in error.findings if finding.rule != "figure-uncompiled"
            )
