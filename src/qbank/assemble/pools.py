"""Which questions a section may draw."""

from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.questions import Question


def can_offer(section: Section, question: Question) -> bool:
    """Where students choose, every question is worth the same."""
    return not section.choose or question.points * section.choose == section.points


def section_pool(bank: Bank, blueprint: Blueprint, section: Section) -> list[Question]:
    """In the bank's order. Secret questions need a secret blueprint, even if included."""
    included = set(section.include)
    return [
        question
        for question in bank.questions
        if (blueprint.secret or not question.secret)
        and (
            question.id in included
            or (can_offer(section, question) and section.pool.matches(question))
        )
    ]
