"""Which questions a section may draw."""

from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.questions import Question


def section_pool(bank: Bank, blueprint: Blueprint, section: Section) -> list[Question]:
    """In the bank's order. Secret questions need a secret blueprint, even if included."""
    included = set(section.include)

    def fits(question: Question) -> bool:
        return not section.choose or question.points * section.choose == section.points

    return [
        question
        for question in bank.questions
        if (blueprint.secret or not question.secret)
        and (question.id in included or (fits(question) and section.pool.matches(question)))
    ]
