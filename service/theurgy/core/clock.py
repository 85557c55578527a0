"""The service's time. The rules are given it, and never read it themselves."""

from datetime import UTC, datetime
from time import time


def now() -> datetime:
    """In UTC and whole seconds, as the API gives every time."""
    return datetime.fromtimestamp(int(time()), UTC)
