"""Results by text, worked out once: the same names, times and prices recur on page after page."""

from collections.abc import Callable
from typing import TypeVar

MOST = 2**14
LONGEST = 100

Result = TypeVar("Result")


class Remembered(dict[str, Result]):
    """A look-up waits for memory rather than for the processor, and this touches half as much as `lru_cache`."""

    def __init__(self, work_out: Callable[[str], Result]) -> None:
        self._work_out = work_out

    def __missing__(self, text: str) -> Result:
        result = self._work_out(text)
        if len(self) >= MOST:
            self.clear()
        if len(text) <= LONGEST:
            self[text] = result
        return result
