"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, for a module's constants: a small job needs few of them."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
