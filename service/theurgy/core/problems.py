"""Every error that a request can get. A request that raises one has changed nothing."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Annotated

from theurgy.core.limits import setting_for
from theurgy.core.records import Record, Text, about, within


class FieldProblem(Record):
    """What is wrong with one field."""

    field: str
    detail: str
    message: Annotated[str, about("For a player: the input's label, and what is wrong.")]


class FacesWanted(Record):
    """One roll to make with real dice."""

    label: Annotated[Text, about("Whose roll it is, and what for. Plain text.")]
    count: Annotated[int, within(1, 1_000_000)]
    sides: Annotated[int, within(1, 1_000)]


class Problem(Exception):
    """`code` is stable, and listed in an `error_codes` module. `detail` says what to do.

    `message` says it to a player. With none, `player_messages` has one for the code.
    """

    retry_after: int | None = None
    batch_index: int | None = None
    faces_wanted: tuple[FacesWanted, ...] = ()

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        rule: str | None = None,
        errors: Sequence[FieldProblem] = (),
        message: str | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.message = message
        self.rule = rule
        self.errors = tuple(errors)


class Malformed(Problem):
    """The request cannot be read at all."""


class UnsupportedEncoding(Malformed):
    """The body is compressed in a way that the service does not read."""


class Unauthenticated(Problem):
    """The request has no valid token."""


class SeatGone(Unauthenticated):
    """The token names a seat that is not at the table."""


class Forbidden(Problem):
    """The caller may not do this."""


class NotYours(Forbidden):
    """This is another seat's to do."""

    def __init__(self, rule: str | None, detail: str, *, message: str | None = None) -> None:
        super().__init__("not_your_move", detail, rule=rule, message=message or detail)


class NotFound(Problem):
    """The URL names nothing."""


class Refusal(Problem):
    """The rules do not allow this now."""

    def __init__(
        self, rule: str | None, code: str, detail: str, *, message: str | None = None
    ) -> None:
        super().__init__(code, detail, rule=rule, message=message or detail)


class Stale(Problem):
    """The table is not at the version that the caller expected."""


class TooLarge(Problem):
    """A body or a table is past its size limit."""


class Invalid(Problem):
    """The body was read, and what it says is wrong."""


class BadField(Invalid):
    """One field is wrong, whatever the state of play."""

    def __init__(
        self,
        field: str,
        detail: str,
        *,
        code: str = "invalid_field",
        rule: str | None = None,
        message: str | None = None,
    ) -> None:
        message = message or detail
        errors = [FieldProblem(field=field, detail=detail, message=message)]
        super().__init__(code, f"{field}: {detail}", rule=rule, errors=errors, message=message)


class WrongFaces(BadField):
    """The faces that were entered do not fit the action's rolls."""

    def __init__(self, code: str, detail: str, wanted: Iterable[FacesWanted]) -> None:
        super().__init__("faces", detail, code=code)
        self.faces_wanted = tuple(wanted)


class UnknownId(BadField):
    """A field names something that is not at this table."""

    def __init__(self, field: str, what: str, wanted: str, known: Iterable[str] = ()) -> None:
        detail = f"There is no {what} '{wanted}' at this table.{did_you_mean(wanted, known)}"
        message = "That is no longer at the table, or no longer open to this move."
        super().__init__(field, detail, code="unknown_id", message=message)


class RepeatedId(BadField):
    """A chosen id is taken, or a list names the same thing twice."""

    def __init__(self, field: str, repeated: str) -> None:
        detail = f"The id '{repeated}' is already in use here. Choose another."
        message = "That is already at the table, or is listed twice."
        super().__init__(field, detail, code="repeated_id", message=message)


class OverLimit(Invalid):
    """One of the service's `Limits` would be passed."""

    def __init__(self, limit: str, most: int, what: str, *, field: str | None = None) -> None:
        detail = over_limit(limit, most, what)
        message = f"The limit is {most:,} {what}."
        errors = [FieldProblem(field=field, detail=detail, message=message)] if field else []
        super().__init__("over_limit", detail, errors=errors, message=message)


class Throttled(Problem):
    """The caller must slow down."""

    def __init__(self, code: str, detail: str, retry_after: int) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after


class Unavailable(Problem):
    """The store cannot answer now. A write may or may not have landed: retry with the same key."""

    retry_after = 1


def over_limit(limit: str, most: int, what: str) -> str:
    return f"The limit is {most:,} {what} ({setting_for(limit)})."


def did_you_mean(wanted: str, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(wanted[:100].lower(), list(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
