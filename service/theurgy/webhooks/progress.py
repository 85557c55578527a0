"""How far a webhook has got, and how each attempt changes that."""

import random
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

import msgspec

from theurgy.core.records import Record, about, replace
from theurgy.tables.model.table_secrets import Webhook
from theurgy.tables.read.event_feed import Cursor

RECENT = 20
LONGEST_PAUSE_SECONDS = 3600
DISABLE_AFTER_DAYS = 3

DeliveryOutcome = Literal["delivered", "failed", "skipped", "disabled"]


class Delivery(Record):
    """One attempt to send one message."""

    id: Annotated[str, about("The `webhook-id` header, which all attempts at an event share.")]
    event_id: str
    attempt: Annotated[int, about("From 1, for each event.")]
    at: datetime
    outcome: Annotated[DeliveryOutcome, about("Only `failed` is tried again.")]
    http_status: Annotated[int | None, about("The receiver's, if it answered.")] = None
    error: Annotated[str | None, about("Why it was not delivered.")] = None


class AttemptResult(NamedTuple):
    outcome: DeliveryOutcome
    http_status: int | None = None
    error: str | None = None
    retry_after: float = 0
    """The seconds for which the receiver asked us to wait."""
    said: str = ""
    """The receiver's own words. They may repeat the URL, so they are never logged."""
    is_over_quota: bool = False
    """Others may have used the quota up, so this does not count toward disabling the webhook."""


class Progress(Record):
    sent: Cursor | None = None
    failures: int = 0
    """Failed attempts at the event that follows `sent`."""
    failing_since: datetime | None = None
    disabled: str | None = None
    """The reason, if it is disabled."""
    recent: tuple[Delivery, ...] = ()
    """Newest first."""

    def cursor(self, webhook: Webhook) -> Cursor:
        return self.sent or Cursor(webhook.after_version)

    def resumed_at(self, cursor: Cursor | None) -> "Progress":
        """Gives up the message that was being retried, if it is no longer the next to send."""
        if not self.failures or self.recent[0].event_id == str(cursor):
            return self
        last, *earlier = self.recent
        error = f"{last.error} It was out of date before the next attempt."
        given_up = replace(last, outcome="skipped", error=error)
        return Progress(sent=self.sent, recent=(given_up, *earlier))

    def after(
        self, message_id: str, cursor: Cursor, result: AttemptResult, at: datetime
    ) -> "Progress":
        outcome, error = result.outcome, result.error
        since = at if result.is_over_quota else self.failing_since or at
        if result.said:
            error = f'{error} It said: "{result.said}"'
        if outcome == "failed" and (at - since).days >= DISABLE_AFTER_DAYS:
            outcome, error = (
                "disabled",
                f"Every attempt for {DISABLE_AFTER_DAYS} days failed. {error}",
            )
        delivery = Delivery(
            id=message_id,
            event_id=str(cursor),
            attempt=self.failures + 1,
            at=at,
            outcome=outcome,
            http_status=result.http_status,
            error=error,
        )
        recent = (delivery, *self.recent)[:RECENT]
        if outcome == "failed":
            return replace(self, failures=self.failures + 1, failing_since=since, recent=recent)
        if outcome == "disabled":
            return replace(self, disabled=error, recent=recent)
        return Progress(sent=cursor, recent=recent)

    def pause(self, result: AttemptResult) -> float:
        """The seconds until the next attempt. Jitter keeps retries from arriving all at once."""
        back_off = 0.0
        if self.failures:
            back_off = min(2 ** min(self.failures - 1, 20), LONGEST_PAUSE_SECONDS)
        asked = min(result.retry_after, LONGEST_PAUSE_SECONDS)
        return max(back_off * random.uniform(0.75, 1), asked)


def decode_progress(stored: bytes) -> Progress:
    return msgspec.json.decode(stored, type=Progress) if stored else Progress()
