"""The words that qbank itself prints, in a bank's language and with its labels."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from qbank.model.direction import has_right_to_left
from qbank.model.languages import language
from qbank.model.numbers import exact, percent


class Words:
    """`words["true"]`, or `words.say("range", low=…, high=…)`. All results are plain text."""

    def __init__(self, code: str = "en", labels: Mapping[str, str] | None = None) -> None:
        self.code = code
        self.bare_code = code.partition("-")[0]
        """Without the region, as Typst wants it."""
        self.language = language(code)
        self._words = {**self.language.words, **(labels or {})}

    def __getitem__(self, key: str) -> str:
        return self._words[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def isolated(self) -> "Words":
        """With Unicode's marks around Hebrew or Arabic, which else would turn a −2 beside it."""
        marked = {
            key: "\u2067" + phrase.replace("{", "\u2068{").replace("}", "}\u2069") + "\u2069"
            for key, phrase in self._words.items()
            if has_right_to_left(phrase)
        }
        return Words(self.code, self._words | marked)

    def say(self, key: str, **values: object) -> str:
        # Not str.format: an author's label must not reach into Python objects.
        phrase = self._words[key]
        for name, value in values.items():
            phrase = phrase.replace(f"{{{name}}}", str(value))
        return phrase

    def digits(self, number: str) -> str:
        """With this language's decimal mark and a true minus sign."""
        return number.replace("-", "−").replace(".", self.language.decimal_mark)

    def number(self, value: Fraction) -> str:
        return self.digits(exact(value))

    def percent(self, share: Fraction) -> str:
        return self.digits(percent(share)).replace("%", self.language.percent_sign)

    def points(self, value: Fraction) -> str:
        """`1 point`, `0.75 points`."""
        singular = abs(value) < 2 if self.language.singular_below_two else abs(value) == 1
        return f"{self.number(value)} {self['point' if singular else 'points']}"

    @property
    def colon(self) -> str:
        return "\xa0:" if self.language.space_before_punctuation else ":"

    @property
    def number_separator(self) -> str:
        """For a list of numbers, which a comma would join where it is the decimal mark."""
        return "; " if self.language.decimal_mark == "," else ", "
