"""The Enemy Gods tables that are played on.

A table starts with 2 Gods and 3 Heroes. Its view without `legal_actions` is about 3 KB of JSON
(`state bytes`), and that same JSON is the peer's state.
"""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from bench.http_calls import call, fetch

GAME = "/v1/enemy-gods"
END_STORY = "/actions/end-story"
BATCH = 100
DICE = 6
PLAYERS = 4
BRIEF = "?inputs=false"
_SEEDED = {"mode": "seeded", "seed": "bench"}
"""For tables that roll in batches. With fair dice, a batch must end at its first roll."""

BatchItem = dict[str, dict[str, Any]]


def roll_for(hero: int) -> dict[str, str]:
    return {"hero_id": f"h{hero}", "devotion_god_id": "g0"}


ROLL = roll_for(0)


@dataclass
class BenchTable:
    port: int
    id: str
    token: str
    version: int

    @property
    def path(self) -> str:
        return f"{GAME}/tables/{self.id}"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def get(self, path: str = "") -> Any:
        return call(self.port, self.path + path, headers=self.headers)

    def act_in_batches(self, items: Sequence[BatchItem]) -> list[Any]:
        """Take these actions in batches, and give their events."""
        events = []
        for at in range(0, len(items), BATCH):
            headers = {**self.headers, "Idempotency-Key": secrets.token_hex(16)}
            body = {"actions": items[at : at + BATCH]}
            response = call(self.port, f"{self.path}/batch", body, headers)
            self.version = response["version"]
            events += response["events"]
        return events

    def events(self, after: int = 0) -> Iterator[Any]:
        page = {"has_more": True, "next_cursor": after}
        while page["has_more"]:
            page = self.get(f"/events?limit=1000&after={page['next_cursor']}")
            yield from page["events"]

    def end_story(self) -> str:
        """Gives the payout's id."""
        return str(call(self.port, self.path + END_STORY, {}, self.headers)["payout_id"])

    def is_paid(self, payout_id: str) -> bool:
        return bool(self.get(f"/payouts/{payout_id}")["status"] == "paid")

    def export(self) -> bytes:
        return fetch(self.port, f"{self.path}/export", headers=self.headers)

    def fork(self) -> bytes:
        return fetch(self.port, f"{self.path}/forks", b"{}", self.headers)

    def state(self) -> dict[str, Any]:
        """The view, less the legal actions, which are worked out and not kept."""
        return {name: part for name, part in self.get(BRIEF).items() if name != "legal_actions"}


def json_bytes(state: object) -> int:
    return len(msgspec.json.encode(state))


def new_table(port: int, gods: int = 2, heroes: int = 3, *, fair: bool = False) -> BenchTable:
    """The host's, in session. Each Hero rolls six, and none ascends."""
    return seated_table(port, gods, heroes, players=0, fair=fair)[0]


def seated_table(
    port: int,
    gods: int = PLAYERS,
    heroes: int = PLAYERS,
    places: int = 0,
    players: int = PLAYERS,
    *,
    spectators: int = 0,
    fair: bool = False,
) -> list[BenchTable]:
    """A new table as each seat holds it: the GM, players with a God and a Hero, spectators."""
    # Without the floor, most Gods could reach no Hero, which would flatter every view.
    options = {"apotheosis_moments": 100, "least_devotion_multiplier": 1}
    body = {"name": "Bench", "host_name": "Host", "options": options}
    body |= {} if fair else {"dice": _SEEDED}
    made = call(port, f"{GAME}/tables", body, {"Idempotency-Key": secrets.token_hex(16)})
    table = BenchTable(port, made["table_id"], made["token"], made["version"])
    invited = {"join_code": made["join_code"]}
    joined = [
        call(port, f"{table.path}/seats", {**invited, "name": f"{role.title()} {n}", "role": role})
        for role, count in (("player", players), ("spectator", spectators))
        for n in range(count)
    ]
    owners = {n: {"seat_id": each["seat_id"]} for n, each in enumerate(joined[:players])}
    items: list[BatchItem] = [
        {"add-god": {"id": f"g{n}", "name": f"God {n}", "sphere": "craft", **owners.get(n, {})}}
        for n in range(gods)
    ]
    items += [{"add-place": {"id": f"p{n}", "name": f"Place {n}"}} for n in range(places)]
    for n in range(heroes):
        devotion = [{"god_id": "g0", "rank": DICE}]
        sheet = {"id": f"h{n}", "name": f"Hero {n}", "patron_id": f"g{n % gods}"}
        sheet |= owners.get(n, {})
        items.append({"add-hero": {**sheet, "flaw": "Never backs down", "devotion": devotion}})
    if players:  # A God without dice has few legal actions, which would flatter every view.
        grant = {"earned_dice": 20, "reason": "Carried over"}
        items += [{"correct-god": {"god_id": f"g{n}", **grant}} for n in range(gods)]
    table.act_in_batches([*items, {"start-session": {}}])
    return [table, *(replace(table, token=each["token"]) for each in joined)]


def wound(hero: int) -> BatchItem:
    return {"wound": {"hero_id": f"h{hero}", "id": "cut", "reason": "A cut"}}


def heal(hero: int) -> BatchItem:
    return {"heal": {"hero_id": f"h{hero}", "wound_ids": ["cut"], "reason": "Rest"}}


def table_with_events(port: int, events: int) -> BenchTable:
    """A table whose log has been filled with rolls, to this many events."""
    table = new_table(port)
    left = events - len(list(table.events()))
    for at in range(0, left, BATCH):
        table.act_in_batches([{"roll": ROLL}] * min(BATCH, left - at))
    return table


def mark_moments(table: BenchTable, heroes: int, each: int) -> None:
    rolled = table.act_in_batches([{"roll": roll_for(hero)} for hero in range(heroes)] * each)
    table.act_in_batches([{"mark-moment": {"roll_id": event["roll"]["id"]}} for event in rolled])
