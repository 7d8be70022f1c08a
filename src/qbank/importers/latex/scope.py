"""What a document has defined so far."""

from dataclasses import dataclass, field

from qbank.formula.parser import known_commands
from qbank.importers.latex import built_in
from qbank.importers.latex.definitions import Definition


@dataclass(slots=True)
class Scope:
    definitions: dict[str, Definition] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)
    """With their options. The class is among them."""
    from_packages: built_in.Table = field(default_factory=dict)
    undecided: int = 0
    """How many of the conditionals around this place could go either way."""
    _groups: list[dict[str, Definition | None]] = field(default_factory=list)
    """For each open group, what its end brings back."""

    def enter(self) -> None:
        self._groups.append({})

    def leave(self) -> None:
        for name, earlier in self._groups.pop().items() if self._groups else ():
            self._set(name, earlier)

    def define(self, name: str, definition: Definition | None, is_global: bool = False) -> None:
        earlier = self.definitions.get(name)
        if self.undecided and earlier not in (None, definition):
            # Nothing tells which of the two holds, so a question that uses it becomes a draft.
            definition = Definition(body=("\\qb@undecided",), is_final=True)
        if self._groups and not is_global:
            self._groups[-1].setdefault(name, earlier)
        self._set(name, definition)

    def _set(self, name: str, definition: Definition | None) -> None:
        if definition is None:
            self.definitions.pop(name, None)
        else:
            self.definitions[name] = definition

    def built_in(self, command: str, in_math: bool) -> Definition | None:
        if command in self.from_packages:
            return built_in.compiled(*self.from_packages[command])
        if command not in built_in.GENERAL or (in_math and command in known_commands()):
            return None
        return built_in.compiled(*built_in.GENERAL[command])

    def knows(self, command: str) -> bool:
        return command in self.definitions or command in known_commands()
