"""What a robots.txt allows, as RFC 9309 says."""

from protego import Protego

AGENT = "kb-builder"
MAX_BYTES = 512 * 1024


class Robots:
    def __init__(self, body: bytes = b"") -> None:
        text = body[:MAX_BYTES].decode("utf-8-sig", "replace")
        self._rules = Protego.parse(text) if text else None

    def allows(self, url: str) -> bool:
        return self._rules is None or self._rules.can_fetch(url, AGENT)

    @property
    def delay(self) -> float:
        return (self._rules and self._rules.crawl_delay(AGENT)) or 0
