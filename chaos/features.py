"""All that a table's clients do beside the bots' moves. `feature_checks` checks the outcome."""

import time
from collections.abc import Callable, Sequence
from itertools import count, cycle
from random import Random
from typing import Any

from chaos.record import ClientRecord, Event, Request, Summary, TokenTrial, Webhook
from chaos.webhook_receiver import WebhookReceiver
from theurgy_client.client import Client
from theurgy_client.errors import Refused, Unauthenticated
from theurgy_client.seat import AnySeat

_METADATA_KEYS = 5
_DEVICES = 2
_DEADLINE_SECONDS = 3600


class Features:
    """For one thread at a time. Unlike the bots it expects no version, so only its idempotency
    keys keep its actions from being repeated."""

    def __init__(
        self, client: Client, seats: Sequence[AnySeat], record: ClientRecord, rng: Random
    ) -> None:
        self._client, self._record, self._rng = client, record, rng
        self._tables = client.tables(seats[0].game)
        own = [self._tables.seat(seat.table_id, seat.token) for seat in seats]
        self._host, self._watcher, self._player = own
        self._ids = dict(zip(own, record.seat_ids, strict=True))
        self._numbers = count()
        self._devices: dict[str, AnySeat] = {}
        self._clock_offset = 0
        self.all: list[Callable[[], None]] = [
            self.rename,
            self._talk,
            self._whisper,
            self._roll,
            self._correct,
            self._undo,
            self._set_metadata,
            self._add_token,
            self._revoke_token,
            self._read_summaries,
            self._fetch_view,
            self._fork,
            self._advance_clock,
        ]
        self._in_turn = cycle(rng.sample(self.all, len(self.all)))

    def use_next(self) -> None:
        next(self._in_turn)()

    def add_webhooks(self, receiver: WebhookReceiver) -> None:
        """While no one else acts, so that their first version is known."""
        for seat, seat_id in self._ids.items():
            webhook = Webhook(self._record.version)
            body = {"url": receiver.url_for(webhook), "only": "my_move"}
            seat.request("POST", "/webhooks", body=body)
            self._record.webhooks[seat_id] = webhook

    def read_final_state(self) -> None:
        self._read_summaries()
        for token_id in self._devices:
            self._try_token(token_id)
        listed = self._player.request("GET", "/tokens")["tokens"]
        self._record.final_token_ids = [each["id"] for each in listed if not each["current"]]
        self._record.final_view = self._watcher.brief_view()

    def rename(self) -> None:
        self._act("renames", self._player, "rename-seat", name=self._text())

    def _talk(self) -> None:
        said = self._act("talk", self._player, "say", text=self._text())["events"][0]
        speech = {"speech_id": said["speech_id"], "text": self._text()}
        self._act("corrections", self._player, "correct-speech", **speech)

    def _whisper(self) -> None:
        to_host = [self._ids[self._host]]
        self._act("whispers", self._player, "say", text=self._secret(), to_seat_ids=to_host)

    def _roll(self) -> None:
        secret = self._rng.random() < 0.5
        text = self._secret() if secret else self._text()
        self._act(
            "free rolls", self._player, "roll-dice", count=3, sides=20, text=text, secret=secret
        )

    def _correct(self, *, then_undo: bool = False) -> None:
        """Of a text that no rule reads and no bot changes."""
        view, text = self._host.brief_view(), self._text()
        if view.get("gods"):
            god = view["gods"][0]
            path, before = "gods/0/sphere", god.get("sphere")
            action, body = "correct-god", {"god_id": god["id"], "sphere": text}
        elif "theme" in view:
            path, before, action, body = "theme", view["theme"], "correct-dilemma", {"theme": text}
        else:
            return
        if events := self._act_if_allowed("corrections", action, **body, reason="A slip"):
            self._record.state.setdefault(path, before)
            if not (then_undo and self._undo_pinned(events[0])):
                self._record.state[path] = text

    def _undo(self) -> None:
        self._correct(then_undo=True)

    def _undo_pinned(self, pinned: Event) -> bool:
        """It is refused if a bot has moved since."""
        if events := self._act_if_allowed("undos", "undo", event_id=pinned["id"]):
            self._record.undos[events[0]["version"]] = pinned["version"]
        return bool(events)

    def _set_metadata(self) -> None:
        key, value = f"key{self._rng.randrange(_METADATA_KEYS)}", self._text()
        self._act("metadata writes", self._host, "set-metadata", metadata={key: value}, merge=True)
        self._record.state[f"metadata/{key}"] = value

    def _add_token(self) -> None:
        for _ in range(_DEVICES - len(self._record.token_ids)):
            answer = self._act("added tokens", self._player, "add-token")
            token_id = answer["events"][0]["token_id"]
            self._devices[token_id] = self._tables.seat(self._record.table_id, answer["token"])
            self._record.token_ids.append(token_id)
            self._try_token(token_id)

    def _revoke_token(self) -> None:
        if self._record.token_ids:
            token_id = self._record.token_ids.pop(0)
            self._try_token(token_id, is_about_to_be_revoked=True)
            self._player.request("DELETE", f"/tokens/{token_id}")
            self._try_token(token_id)

    def _try_token(self, token_id: str, *, is_about_to_be_revoked: bool = False) -> None:
        """On a summary too, since that has a cache of its own."""
        device, trials = self._devices[token_id], self._record.token_trials
        is_revoked = not (is_about_to_be_revoked or token_id in self._record.token_ids)
        trials.append(TokenTrial(token_id, is_revoked, "error" not in self._summary(device)))
        try:
            device.request("GET", "/tokens")
        except Unauthenticated:
            trials.append(TokenTrial(token_id, is_revoked, False))
        else:
            trials.append(TokenTrial(token_id, is_revoked, True))

    def _read_summaries(self) -> None:
        for seat, seat_id in self._ids.items():
            known = self._record.version
            self._record.summaries.append(Summary(seat_id, known, self._summary(seat)))

    def _summary(self, seat: AnySeat) -> Any:
        while True:
            row: Any = self._client.summaries([seat])[0]
            if "retry_after" not in row.get("error", {}):
                return row
            time.sleep(row["error"]["retry_after"])

    def _fetch_view(self) -> None:
        self._record.fetched_views.append(self._watcher.brief_view())

    def _fork(self) -> None:
        version = self._rng.randint(1, self._record.version)
        self._record.forks[self._host.fork(version).table_id] = version

    def _advance_clock(self) -> None:
        """In Divine Right, past the deadline of a vote that it opens."""
        if self._host.game == "divine-right":
            vote = {"question": self._text(), "options": ["Yes", "No"]}
            self._act_if_allowed("votes", "open-vote", **vote, deadline_seconds=_DEADLINE_SECONDS)
        self._act("clock advances", self._host, "advance-clock", seconds=_DEADLINE_SECONDS)
        self._clock_offset += _DEADLINE_SECONDS
        self._record.state["clock_offset_seconds"] = self._clock_offset

    def _act(self, feature: str, seat: AnySeat, action: str, **body: object) -> Any:
        reference = self._text()
        try:
            answer = seat.act(action, body, client_ref=reference)
        except Refused:
            self._record.requests[reference] = Request(feature, is_acknowledged=False)
            raise
        self._record.requests[reference] = Request(feature, is_acknowledged=True)
        self._record.answers.append((self._ids[seat], answer["events"]))
        return answer

    def _act_if_allowed(self, feature: str, action: str, **body: object) -> list[Event]:
        """The events of the host's action, or none if the rules refuse it now."""
        try:
            return list(self._act(feature, self._host, action, **body)["events"])
        except Refused:
            return []

    def _text(self) -> str:
        return f"Text {next(self._numbers)}"

    def _secret(self) -> str:
        self._record.secrets.append(text := f"Secret {next(self._numbers)}!")
        return text
