"""One seat at one table: all that is the same in every game."""

import copy
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, Self, TypedDict, TypeVar, Unpack

import requests

from theurgy_client import streams
from theurgy_client.connection import Connection, quote_segment
from theurgy_client.errors import Unauthenticated
from theurgy_client.generated.shapes import LegalActionList, Seated
from theurgy_client.live import LiveTable
from theurgy_client.reader import Reader

Table = TypeVar("Table")
Event = TypeVar("Event")
Answer = TypeVar("Answer")
BatchItem = TypeVar("BatchItem")
Export = TypeVar("Export")

COPY_SECONDS = 120
"""How much longer than other requests an import or a fork may take."""


class Sending(TypedDict, total=False):
    """What any action or batch may be sent with."""

    expected_version: int | None
    """Raise `Stale` unless the table is at this version."""
    idempotency_key: str | None
    """One is made up unless given. Give your own to retry across a restart of your program."""
    include_table: bool | Literal["brief"]
    """Answer with the new view too, as `table`. `True` gives the full view."""


class Extras(Sending, total=False):
    client_ref: str | None
    """Your own reference, echoed on the events."""


class EventPage(TypedDict, Generic[Event]):
    events: list[Event]
    next_cursor: str
    has_more: bool


class LastEvents(EventPage[Event]):
    has_earlier: bool


@dataclass
class Credentials:
    """Shared with the seat's `for_seat` copies, so that a new token reaches them all."""

    table_id: str
    token: str = field(repr=False)
    seat_id: str | None = None
    join_code: str | None = field(default=None, repr=False)
    seat_tokens: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, seated: Seated) -> Self:
        others = {each["seat_id"]: each["token"] for each in seated.get("seat_tokens", ())}
        return cls(
            seated["table_id"], seated["token"], seated["seat_id"], seated.get("join_code"), others
        )


class Seat(Generic[Table, Event, Answer, BatchItem, Export]):
    game: ClassVar[str]

    def __init__(self, connection: Connection, credentials: Credentials) -> None:
        self._connection = connection
        self._credentials = credentials
        self._for_seat_id: str | None = None
        self._path = f"/v1/{self.game}/tables/{quote_segment(credentials.table_id)}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at table {self.table_id}>"

    @property
    def table_id(self) -> str:
        return self._credentials.table_id

    @property
    def token(self) -> str:
        return self._credentials.token

    @property
    def seat_id(self) -> str:
        return self._for_seat_id or self._own_seat_id()

    @property
    def join_code(self) -> str | None:
        """The last join code that the host received. The view always has the current one."""
        return self._credentials.join_code

    @property
    def seat_tokens(self) -> Mapping[str, str]:
        """The other seats' tokens by seat id, if this seat's fork or import asked for them."""
        return self._credentials.seat_tokens

    def for_seat(self, seat_id: str) -> Self:
        """The host, seeing and acting as another seat. The log shows both."""
        other = copy.copy(self)
        other._for_seat_id = seat_id
        return other

    def sign_in(
        self,
        external_id: str,
        *,
        name: str,
        role: Literal["player", "spectator"] | None = None,
        idempotency_key: str | None = None,
    ) -> Self:
        """For an app: the seat of one of its users, with a new token. It is made the first time."""
        body = {"external_id": external_id, "name": name, "role": role}
        seated = self.request("POST", "/seats", body=body, idempotency_key=idempotency_key)
        return type(self)(self._connection, Credentials.of(seated))

    def live(
        self,
        *,
        on_change: Callable[[Table], object] | None = None,
        on_event: Callable[[Event], object] | None = None,
        on_break: streams.OnBreak | None = None,
        after: str | None = None,
        silence: float = 60,
    ) -> LiveTable[Table]:
        """The brief view, kept current until it is closed. Use it in a `with` block.

        `on_change` gets the first view and each new one. `on_event` gets each event from now, or
        from `after`, with no gap or repeat. Both run on the live table's own thread, as does
        `on_break`. It reconnects as `stream` does.
        """
        view: Any = self.brief_view()
        cancellation = streams.Cancellation()
        messages = self._follow(after or view["cursor"], silence, on_break, cancellation, "table")
        return LiveTable(view, messages, cancellation, on_change, on_event)

    def brief_view(
        self, *, since: int | None = None, wait: int = 0, at: int | None = None
    ) -> Table:
        """The table as this seat may see it. Its `legal_actions` have no inputs.

        With `since`, it waits up to `wait` seconds for a later version. `at` gives a past one.
        """
        query = {"inputs": False, "since": since, "wait": wait or None, "at": at}
        table: Table = self.request("GET", "", query=query, extra_seconds=wait)
        return table

    def reader(self) -> Reader:
        """The view, part by part. For a table in this process, that draws only what is read."""
        return self._connection.reader(self, self._for_seat_id)

    def list_legal_actions(
        self, action: str, subject_id: str | None = None, subject_kind: str | None = None
    ) -> LegalActionList:
        """One action's entries, with their inputs. There are none if it would be refused.

        `subject_id`, one of its `subject_ids` or `other_ids`, keeps only the ways that name it.
        `subject_kind`, such as `god`, says which is meant where two things have that id.
        """
        query = {"action": action, "subject_id": subject_id, "subject_kind": subject_kind}
        entries: LegalActionList = self.request("GET", "/legal-actions", query=query)
        return entries

    def view(self, *, since: int | None = None, wait: int = 0, at: int | None = None) -> Table:
        """As `brief_view`, with every action's inputs. A crowded table raises `TooLarge`."""
        query = {"since": since, "wait": wait or None, "at": at}
        table: Table = self.request("GET", "", query=query, extra_seconds=wait)
        return table

    def act(
        self, action: str, body: Mapping[str, object] | None = None, **extras: Unpack[Extras]
    ) -> Answer:
        """Take any action by its name, as `legal_actions` gives it."""
        body = dict(body or {})
        if (client_ref := extras.get("client_ref")) is not None:
            body["client_ref"] = client_ref
        return self._post_action(f"/actions/{quote_segment(action)}", body, extras)

    def submit(
        self, action: str, values: Mapping[str, object] | None = None, **extras: Unpack[Extras]
    ) -> Answer:
        """Take an action from its form: `values` are strings, which the service gives their types.

        A list or a group is JSON text. A value that already has its type is taken as it is.
        """
        body = {"action": action, "values": dict(values or {})}
        return self._post_action("/moves", {**body, "client_ref": extras.get("client_ref")}, extras)

    def batch(self, actions: Sequence[BatchItem], **sending: Unpack[Sending]) -> Answer:
        """All or none of, say, `[{"add-god": {...}}, {"start-session": {}}]`."""
        return self._post_action("/batch", {"actions": list(actions)}, sending)

    def page(
        self, after: str | None = None, *, limit: int = 100, wait: int = 0
    ) -> EventPage[Event]:
        """One page of events. With `wait`, a long poll of up to that many seconds."""
        query = {"after": after, "limit": limit, "wait": wait}
        page: EventPage[Event] = self.request("GET", "/events", query=query, extra_seconds=wait)
        return page

    def last_events(self, count: int = 50, *, before: str | None = None) -> LastEvents[Event]:
        """The log's last events, or the last before an event's id, oldest first."""
        query = {"last": count, "before": before}
        page: LastEvents[Event] = self.request("GET", "/events", query=query)
        return page

    def events(self, after: str | None = None, *, page_size: int = 500) -> Iterator[Event]:
        """The log so far, from the start or from after an event's id."""
        while True:
            page = self.page(after, limit=page_size)
            yield from page["events"]
            if not page["has_more"]:
                return
            after = page["next_cursor"]

    def poll(self, after: str | None = None, *, wait: int = 25) -> Iterator[Event]:
        """As `stream`, by long polling: for a network whose proxy buffers streams."""
        while True:
            page = self.page(after, wait=wait)
            yield from page["events"]
            after = page["next_cursor"]

    def stream(
        self,
        after: str | None = None,
        *,
        silence: float = 60,
        on_break: streams.OnBreak | None = None,
    ) -> Generator[Event, None, None]:
        """The log, and then each event as it happens, with no gap or repeat.

        It reconnects for as long as it takes, after a break or `silence` seconds with no
        heartbeat, and calls `on_break` first. Give a view's `cursor` to skip the past.
        Any thread may `close` it.
        """
        cancellation = streams.Cancellation()
        messages = self._follow(after, silence, on_break, cancellation)
        return streams.Stream((event for _, event in messages), cancellation)

    def export(self) -> Export:
        """The whole log as one document. Only the GM's has every secret, and can be imported."""
        document: Export = self.request("GET", "/export")
        return document

    def fork(
        self,
        at: int | None = None,
        *,
        seat_tokens: bool = False,
        idempotency_key: str | None = None,
    ) -> Self:
        """The host's seat at a new table with this one's log, up to a version or all of it."""
        body = {"at": at, "seat_tokens": seat_tokens, "api_key": self._connection.api_key}
        seated = self.request(
            "POST", "/forks", body=body, idempotency_key=idempotency_key, extra_seconds=COPY_SECONDS
        )
        return type(self)(self._connection, Credentials.of(seated))

    def transcript(self) -> str:
        """The story as Markdown."""
        return self.download("/transcript").decode()

    def download(self, path: str) -> bytes:
        """`/export` or `/transcript`, byte for byte."""
        path = self._path + path
        response = self._connection.send("GET", path, token=self.token, headers=self._headers())
        assert response is not None
        return response.content

    def delete(self) -> None:
        """The host removes the table and its log, for good."""
        self.request("DELETE", "")

    def request(self, method: str, path: str, **request: Any) -> Any:
        """Any request below this table's URL, with the seat's credentials, a key and retries."""
        return self._connection.call(
            method, self._path + path, token=self.token, headers=self._headers(), **request
        )

    def _headers(self) -> dict[str, str]:
        return {"Theurgy-Seat": self._for_seat_id} if self._for_seat_id else {}

    def _follow(
        self,
        after: str | None,
        silence: float,
        on_break: streams.OnBreak | None,
        cancellation: streams.Cancellation,
        include: str | None = None,
    ) -> Generator[tuple[str, Any], None, None]:
        def connect(cursor: str | None) -> requests.Response:
            path, query = f"{self._path}/stream", {"after": cursor, "include": include}
            return self._connection.attempt(
                "GET", path, self.token, self._headers(), query, None, silence, stream=True
            )

        return streams.follow(connect, after, self._connection.retries, on_break, cancellation)

    def _own_seat_id(self) -> str:
        if self._credentials.seat_id is None:
            view = self._connection.call(
                "GET", self._path, token=self.token, query={"inputs": False}
            )
            self._credentials.seat_id = str(view["you"]["id"])
        return self._credentials.seat_id

    def _post_action(self, path: str, body: dict[str, object], sending: Sending) -> Answer:
        if unknown := sending.keys() - Extras.__annotations__.keys():
            raise TypeError(f"This action takes no argument called '{min(unknown)}'.")
        if (version := sending.get("expected_version")) is not None:
            body["expected_version"] = version
        include = sending.get("include_table")
        is_brief = include == "brief"
        answer = self.request(
            "POST",
            path,
            query={"include": "table" if include else None, "inputs": False if is_brief else None},
            body=body,
            idempotency_key=sending.get("idempotency_key"),
        )
        self._update_credentials(answer)
        inputs = body.get("values", body)
        replaces = isinstance(inputs, dict) and inputs.get("replaces_id")
        if replaces and "token" in answer and self._is_revoked():
            self._credentials.token = answer["token"]
        typed: Answer = answer
        return typed

    def _is_revoked(self) -> bool:
        """A token does not know its own id, so only the service can say that it was replaced."""
        try:
            self.request("GET", "/tokens")
        except Unauthenticated:
            return True
        return False

    def _update_credentials(self, answer: Mapping[str, Any]) -> None:
        """A seat that replaces its own token goes on with the new one."""
        self._credentials.join_code = answer.get("join_code", self.join_code)
        for event in answer["events"]:
            sender = event.get("by_seat_id", event.get("seat_id"))
            if event["type"] == "token_replaced" and event["seat"]["id"] == sender:
                self._credentials.token = answer.get("token", self.token)


AnySeat = Seat[Any, Any, Any, Any, Any]
