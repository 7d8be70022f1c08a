"""The one error that this package raises."""


class FormulaError(Exception):
    """A fault in a formula. `offset` and `length` point into the TeX as its author typed it."""

    def __init__(
        self, rule: str, message: str, help: str = "", offset: int = 0, length: int = 1
    ) -> None:
        super().__init__(rule, message, help, offset, length)
        self.rule = rule
        self.message = message
        self.help = help
        self.offset = offset
        self.length = length

    def __str__(self) -> str:
        return self.message
