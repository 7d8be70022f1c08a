"""How much variants share, with each other and with earlier exams."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb

from qbank.assemble.manifest import Manifest, drawn_questions
from qbank.model.numbers import exact, rounded
from qbank.model.paper import Paper


def earlier_uses(manifests: Iterable[Manifest]) -> Counter[str]:
    """In how many variants each question stood, by its id in lower case."""
    return Counter(
        question["id"].casefold()
        for manifest in manifests
        for variant in manifest["variants"]
        for question in drawn_questions(variant)
    )


def overlap_lines(papers: Sequence[Paper], earlier: Mapping[str, int]) -> Iterator[str]:
    questions = [item.question for paper in papers for item in paper.items]
    points = {question.id: question.points for question in questions}
    uses = Counter(question.id for question in questions)
    count, total = len(papers), papers[0].points

    def of_total(shared: Fraction) -> str:
        return f"{exact(rounded(shared, 2))} of {exact(total)} points"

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
            yield f"Overlap with the avoided exams: {of_total(mean)} in a variant, on average."
