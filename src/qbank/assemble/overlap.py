"""How much variants share, with each other and with earlier exams."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb

from qbank.model.numbers import counted, exact, rounded, some
from qbank.model.paper import Paper


def overlap_lines(papers: Sequence[Paper], earlier: Mapping[str, int]) -> Iterator[str]:
    questions = [item.question for paper in papers for item in paper.items]
    points = {question.id: question.points for question in questions}
    uses = Counter(question.id for question in questions)
    count = len(papers)
    total = sum((item.question.points for item in papers[0].items), Fraction(0))
    noun = "point" if total == papers[0].points else "printed point"

    def of_total(shared: Fraction) -> str:
        return f"{exact(rounded(shared, 2))} of {counted(total, noun)}"

    if count > 1:
        shared = sum((points[name] * comb(n, 2) for name, n in uses.items()), Fraction(0))
        everywhere = sum(n == count for n in uses.values())
        if not shared:
            yield "Overlap: none; no two variants share a question."
        elif everywhere == len(uses):
            yield "Overlap: complete; all variants have the same questions."
        else:
            yield (
                f"Overlap: two variants share {of_total(shared / comb(count, 2))} on average; "
                f"{len(uses)} questions are used, {everywhere or 'none'} of them in every variant."
            )
    if earlier:
        again = [question for question in questions if question.id.casefold() in earlier]
        if not again:
            yield "Overlap with the avoided exams: none."
        else:
            mean = sum((question.points for question in again), Fraction(0)) / count
            yield f"Overlap with the avoided exams: {of_total(mean)}, as no exam has less:"
            for name in sorted({question.id for question in again}):
                own = [p.name for p in papers if any(i.question.id == name for i in p.items)]
                yield f"  {name}" if len(own) == count else f"  {name}, in variant {some(own)}"
