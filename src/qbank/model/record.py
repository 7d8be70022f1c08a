"""Dataclasses that are quick to define and to create."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def entity(cls: type[T]) -> type[T]:
    """Like `dataclass(slots=True, eq=False)`: equal only to itself."""
    # Without a docstring, dataclass works one out from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made = dataclass(slots=True, eq=False, repr=False)(cls)
    made.__repr__ = __repr__  # type: ignore[method-assign]
    return made


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """Like `dataclass(frozen=True, slots=True)`, with freezing left to the type checker.

    That decorator compiles six methods for each class, a sixth of a small job's time in all.
    """
    made = entity(cls)
    for method in (__eq__, __hash__):
        setattr(made, method.__name__, method)
    return made


def _values(self: Any) -> tuple[object, ...]:
    return tuple([getattr(self, name) for name in self.__slots__])


def __eq__(self: Any, other: object) -> bool:
    return type(self) is type(other) and _values(self) == _values(other)


def __hash__(self: Any) -> int:
    return hash(_values(self))


def __repr__(self: Any) -> str:
    shown = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self))
    return f"{type(self).__name__}({', '.join(shown)})"
