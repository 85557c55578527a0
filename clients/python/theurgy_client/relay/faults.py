"""One fault that has been ordered."""

import threading
from dataclasses import dataclass, field
from typing import Literal

from theurgy_client.errors import TheurgyError

Effect = Literal["cut", "hold request", "hold answer", "answer"]


@dataclass(eq=False)
class Fault:
    effect: Effect
    match: str | bytes = ""
    """It strikes only requests that hold this text."""
    count: int = 1
    """How many more requests it will strike."""
    after_bytes: int = 0
    """For `cut`: how much of the service's answer gets through."""
    after_headers: bool = False
    """Whether that is counted from the end of its HTTP headers."""
    answer: bytes = b""
    """For `answer`: what the relay sends, without asking the service."""
    triggered: threading.Event = field(default_factory=threading.Event)
    """Set once it has struck."""
    released: threading.Event = field(default_factory=threading.Event)
    """Set it to let go of what is held."""

    def __post_init__(self) -> None:
        require_whole_number("count", self.count, 1)
        require_whole_number("after_bytes", self.after_bytes, 0)
        if not isinstance(self.match, str | bytes):
            raise TheurgyError("match must be text, such as '/actions/roll'.")

    def matches(self, text: bytes) -> bool:
        match = self.match
        return (match if isinstance(match, bytes) else match.encode(errors="replace")) in text


def require_whole_number(name: str, value: object, least: int) -> None:
    if type(value) is not int or value < least:
        raise TheurgyError(f"{name} must be a whole number, of at least {least}.")
