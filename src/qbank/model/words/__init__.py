"""The words that qbank itself prints, in each language."""

from collections.abc import Mapping
from fractions import Fraction

from qbank.model.numbers import exact
from qbank.model.words import common, lms, page, paper

LANGUAGES = ("en", "de", "fr", "es", "nb")
TRANSLATIONS = common.WORDS | paper.WORDS | lms.WORDS | page.WORDS


class Words:
    """`words["true"]`, or `words.say("range", low=…, high=…)`. All results are plain text."""

    def __init__(self, language: str = "en", labels: Mapping[str, str] | None = None) -> None:
        column = LANGUAGES.index(language)
        self.language = language
        self._words = {key: row[column] for key, row in TRANSLATIONS.items()} | dict(labels or {})

    def __getitem__(self, key: str) -> str:
        return self._words[key]

    def say(self, key: str, **values: object) -> str:
        # Not str.format: an author's label must not reach into Python objects.
        phrase = self._words[key]
        for name, value in values.items():
            phrase = phrase.replace(f"{{{name}}}", str(value))
        return phrase

    def digits(self, number: str) -> str:
        """With this language's decimal mark and a true minus sign."""
        number = number.replace("-", "−")
        return number if self.language == "en" else number.replace(".", ",")

    def number(self, value: Fraction) -> str:
        return self.digits(exact(value))

    def points(self, value: Fraction) -> str:
        """`1 point`, `0.75 points`."""
        singular = abs(value) < 2 if self.language == "fr" else abs(value) == 1
        return f"{self.number(value)} {self['point' if singular else 'points']}"
