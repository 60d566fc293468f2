"""Regular expressions, within limits of time and memory."""

import math
import time
from functools import lru_cache
from typing import TYPE_CHECKING

from kb_builder.errors import WrapperError
from kb_builder.regexes import on_use

if TYPE_CHECKING:
    import regex

MAX_PATTERN = 2000
MAX_REPEATS = 1000
SPARE_SECONDS = 1.0
SECONDS_A_CHARACTER = 5e-6

_COUNT = on_use(r"([)}?+*]?)\{(\d+)")
_UNBOUNDED = on_use(r"\(\?(?:[R&#]|[-+]?\d|P[>&]|[a-zA-Z01]*x)")


@lru_cache(maxsize=4096)
def compiled_pattern(pattern: str) -> "regex.Pattern[str]":
    import regex

    if len(pattern) > MAX_PATTERN:
        raise WrapperError(f"A pattern is longer than the limit of {MAX_PATTERN} characters.")
    if _UNBOUNDED.search(pattern):
        raise WrapperError(f'The pattern "{pattern}" may not call itself, hold comments or be verbose.')
    # Compiling writes out every repeat, so repeats of groups multiply.
    counts = [(bool(group), max(1, int(count))) for group, count in _COUNT.findall(pattern)]
    plain = max((count for group, count in counts if not group), default=1)
    if plain * math.prod(count for group, count in counts if group) > MAX_REPEATS:
        raise WrapperError(f'The pattern "{pattern}" repeats a part more often than the limit of {MAX_REPEATS} times.')
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, ValueError, KeyError, OverflowError) as error:
        raise WrapperError(f'The pattern "{pattern}" is not a regular expression: {error}.') from error


class _Allowance:
    """A pattern earns time by the character, so it cannot be slow on one long line or on many short ones."""

    def __init__(self) -> None:
        self.spare = SPARE_SECONDS


@lru_cache(maxsize=4096)
def _allowance(pattern: str) -> _Allowance:
    return _Allowance()


def matches(pattern: str, text: str) -> list[str]:
    """Return the first group of each match, or all of the match if there is no group."""
    compiled, allowance = compiled_pattern(pattern), _allowance(pattern)
    seconds = allowance.spare + SECONDS_A_CHARACTER * (len(text) + 20)
    # The processor's clock is slow to read, so it is used only once the quick one has raised a doubt.
    doubted = allowance.spare < SPARE_SECONDS
    clock = time.thread_time if doubted else time.perf_counter
    began = clock()
    try:
        if seconds <= 0:
            raise TimeoutError
        # The timeout counts other threads' work too, so it has room to spare.
        found = compiled.finditer(text, timeout=seconds + SPARE_SECONDS)
        values = [match[1] or "" if compiled.groups else match[0] for match in found]
    except (TimeoutError, MemoryError) as error:
        allowance.spare = SPARE_SECONDS
        raise WrapperError(f'The pattern "{pattern}" takes too long on this page. Make it simpler.') from error
    left = seconds - (clock() - began)
    allowance.spare = min(SPARE_SECONDS, left if doubted else max(left, SPARE_SECONDS / 2))
    return values
