"""What a `<<…>>` was filled with."""

from dataclasses import dataclass

from qbank.read.outline import PartPath
from qbank.read.text.context import Mode
from qbank.read.vars.arithmetic import Value
from qbank.read.vars.expression import Expression
from qbank.read.vars.formats import Format, as_printed


@dataclass(frozen=True, slots=True, kw_only=True)
class Hole:
    """One `<<…>>`, as it was filled."""

    path: PartPath
    typed: str
    expression: Expression
    form: Format
    mode: Mode
    before: str
    after: str
    value: Value

    @property
    def is_rounded(self) -> bool:
        return bool(self.form.kind) and (
            as_printed(self.value, self.form) != as_printed(self.value, Format())
        )
