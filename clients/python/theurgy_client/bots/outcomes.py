"""How a finished game went, in numbers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from theurgy_client.bots.group import Bots

Events = Sequence[Mapping[str, Any]]


def outcome(bots: Bots) -> dict[str, int]:
    """The first figure is the game's length, and the last is its headline result."""
    events = list(bots.host.events())
    rolls = sum("roll" in event and event["type"] != "roll_revealed" for event in events)
    return {"moves": bots.moves, "rolls": rolls, **_BY_GAME[bots.host.game](events)}


def _divine_right(events: Events) -> dict[str, int]:
    results = Counter(e["sacrifice"]["result"] for e in events if e["type"] == "sacrifice_rolled")
    losses = {f"{size}_losses": results[size] for size in ("small", "eventful", "mortal")}
    return {"sacrifices": results.total(), **losses}


def _enemy_gods(events: Events) -> dict[str, int]:
    types = Counter(event["type"] for event in events)
    paid = [event["transfers"][0]["earned"] for event in events if event["type"] == "moment_paid"]
    return {
        "contests": types["contest_started"],
        "interventions": types["intervention_rolled"],
        "deaths": types["hero_died"],
        "moments": len(paid),
        "dice_paid": sum(paid),
    }


_BY_GAME: dict[str, Callable[[Events], dict[str, int]]] = {
    "divine-right": _divine_right,
    "enemy-gods": _enemy_gods,
}
