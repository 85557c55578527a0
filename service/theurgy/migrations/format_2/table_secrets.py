"""Tokens, webhooks and the rest of a table's secrets.

Format 1 did not say when a seat's first token was made, who else was handed a token, or which
token set up a webhook. The log says the first two, and narrows down the third.
"""

from dataclasses import dataclass, field

from theurgy.migrations.documents import Json, Log


@dataclass
class _Grant:
    """How a token came to be."""

    version: int
    at: str
    handed_back_by: set[str] = field(default_factory=set)
    added_by: set[str] = field(default_factory=set)
    """The other seats that had added a token for this seat, which this one may be made with."""


class _History:
    def __init__(self, log: Log) -> None:
        self.first_tokens: dict[str, _Grant] = {}
        """By seat id, for those still seated."""
        self.added_tokens: dict[str, _Grant] = {}
        self.hosts: list[tuple[int, str]] = []
        self.removed: set[str] = set()
        self._adders: dict[str, set[str]] = {}
        for entry in log:
            for event in entry["events"]:
                self._note(entry, event)

    def _note(self, entry: Json, event: Json) -> None:
        version, at, kind = entry["version"], entry["at"], event["type"]
        seat_id = event.get("seat", {}).get("id") or entry.get("seat_id", "")
        others = {entry.get("by_seat_id") or entry.get("seat_id") or seat_id} - {seat_id}
        if kind == "host_changed" or (kind == "seat_joined" and not self.hosts):
            self.hosts.append((version, seat_id))
        if kind in ("seat_joined", "token_replaced"):
            self.first_tokens[seat_id], self._adders[seat_id] = _Grant(version, at, others), set()
        elif kind in ("table_imported", "table_forked"):
            self.first_tokens = {each: _Grant(version, at) for each in self.first_tokens}
            self._adders = {each: set() for each in self.first_tokens}
        elif kind == "token_added":
            adders = self._adders[seat_id] = self._adders[seat_id] | others
            handed_back_by = self.first_tokens[seat_id].handed_back_by
            self.added_tokens[event["token_id"]] = _Grant(version, at, handed_back_by, adders)
        elif kind == "seat_left":
            del self.first_tokens[seat_id]
            if entry["action"] == "remove-seat":
                self.removed.add(seat_id)

    def host_at(self, version: float) -> str:
        return [seat_id for since, seat_id in self.hosts if since <= version][-1]


_NOW = float("inf")


def upgrade_secrets(secrets: Json, log: Log) -> Json:
    history = _History(log)
    tokens = _tokens(secrets.pop("tokens", {}), secrets.pop("added_tokens", []), history)

    def token_ids(seat_id: str, version: float) -> list[str]:
        """Those that the seat had by then. If all have been replaced, those that it has now."""
        held = [(token["id"], grant) for token, grant in tokens if token["seat_id"] == seat_id]
        return [each for each, grant in held if grant.version <= version] or list(dict(held))

    webhooks = []
    for webhook in (*secrets.get("webhooks", ()), *secrets.pop("seat_webhooks", ())):
        version = webhook["after_version"]
        adder = webhook.get("added_by") or webhook.get("seat_id") or history.host_at(version)
        if adder in history.removed:
            continue
        if adder not in history.first_tokens:
            # A host who left by choice left the table's webhook to the next.
            adder = history.host_at(_NOW)
        webhooks.append(webhook | {"token_ids": token_ids(adder, version)})
    users = {
        seat_id: {"id": user_id, "token_ids": token_ids(seat_id, _NOW)}
        for seat_id, user_id in secrets.get("discord_users", {}).items()
    }
    seat_tokens = [token for token, _ in tokens]
    return secrets | {"seat_tokens": seat_tokens, "webhooks": webhooks, "discord_users": users}


def _tokens(
    seat_ids: dict[str, str], added: list[Json], history: _History
) -> list[tuple[Json, _Grant]]:
    """A token that a departed seat added for another ends, unless the host has no other.

    One that it handed back stays, since that is most likely a player's only way in.
    """
    seated = history.first_tokens
    added = [each for each in added if each["hashes"][0] in seat_ids]
    known = {digest for each in added for digest in each["hashes"]}
    tokens = []
    for seat_id, first in seated.items():
        copies = [d for d, holder in seat_ids.items() if holder == seat_id and d not in known]
        held = [
            (each, history.added_tokens[each["id"]])
            for each in added
            if seat_ids[each["hashes"][0]] == seat_id
        ]
        if copies:
            token = {"id": f"token-{copies[0][:12]}", "created_at": first.at, "hashes": copies}
            held.insert(0, (token, first))
        kept = [(token, grant) for token, grant in held if grant.added_by <= seated.keys()]
        for token, grant in kept or (held if seat_id == history.host_at(_NOW) else []):
            givers = sorted((grant.handed_back_by | grant.added_by) & seated.keys())
            tokens.append((token | {"seat_id": seat_id, "givers": givers}, grant))
    return tokens
