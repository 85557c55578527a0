"""The client's exceptions. Each one's message is a plain sentence."""

from collections.abc import Mapping
from typing import Any

from theurgy_client.generated.shapes import FacesWanted


class TheurgyError(Exception):
    """The base class of every error that the client raises."""


class Unreachable(TheurgyError):
    """No answer came, even after retrying.

    An action may have been applied. Send it again with `idempotency_key` to find out.
    """

    idempotency_key: str | None = None


class StillPending(TheurgyError):
    """A payout was not paid in the time allowed."""


class TimedOut(TheurgyError, TimeoutError):
    """A live table did not reach a version, or meet a condition, in the time allowed."""


class Closed(TheurgyError):
    """A live table was closed before it reached a version, or met a condition."""


class BadSignature(TheurgyError):
    """A webhook delivery is not from the service, or is too old."""


class Problem(TheurgyError):
    """The service rejected the request (RFC 9457). A 4xx has changed nothing."""

    idempotency_key: str | None = None

    def __init__(
        self, status: int, details: Mapping[str, Any], retry_after: float | None = None
    ) -> None:
        super().__init__(status, details, retry_after)
        self.status = status
        self.details = details
        self.retry_after = retry_after
        self.code: str = details["code"]
        self.detail: str = details["detail"]
        self.message: str = details.get("message", self.detail)
        """What to show a player."""
        self.rule: str | None = details.get("rule")
        self.batch_index: int | None = details.get("batch_index")
        self.errors: dict[str, str] = {e["field"]: e["detail"] for e in details.get("errors", ())}
        """What is wrong with each bad field."""
        self.faces_wanted: list[FacesWanted] = list(details.get("faces_wanted", ()))
        """At an `entered` table: the rolls to make, in the order in which `faces` takes them."""

    def __str__(self) -> str:
        return f"{self.detail} ({self.rule})" if self.rule else self.detail


class Invalid(Problem):
    """400 or 422: a bad field, or an unknown id."""


class Unauthenticated(Problem):
    """401: no valid token, or no operator's key."""


class Forbidden(Problem):
    """403: not this seat's to do."""


class NotFound(Problem):
    """404."""


class Refused(Problem):
    """409: the rules do not allow it now."""


class Stale(Problem):
    """412: the table is not at the expected version."""


class TooLarge(Problem):
    """413."""


class Throttled(Problem):
    """429, even after waiting as asked."""


class Unavailable(Problem):
    """502, 503 or 504, even after retrying. The action may still have been applied."""


BY_STATUS: dict[int, type[Problem]] = {
    400: Invalid,
    401: Unauthenticated,
    403: Forbidden,
    404: NotFound,
    409: Refused,
    412: Stale,
    413: TooLarge,
    422: Invalid,
    429: Throttled,
    502: Unavailable,
    503: Unavailable,
    504: Unavailable,
}
