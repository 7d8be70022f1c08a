"""What a bank covers, and how its questions have done."""

from typing import Unpack

from qbank.api.filters import Filters, filter_of, filtered
from qbank.model.bank import Bank
from qbank.stats.summary import Summary, summary


def bank_stats(bank: Bank, **filters: Unpack[Filters]) -> Summary:
    """Raises QbankError for an unknown filter value, or a damaged file of results."""
    wanted = filter_of(filters)
    drafts = sum(map(wanted.matches, bank.drafts))
    return summary(bank, filtered(bank.questions, wanted), drafts)
