"""Regular expressions that are compiled when first used. There are hundreds, and a short command needs few."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        member = getattr(re.compile(*self._source), name)
        setattr(self, name, member)
        return member


def on_use(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
