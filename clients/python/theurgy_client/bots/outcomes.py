"""How a finished game went, in numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from theurgy_client.bots.group import Bots

Events = Sequence[Mapping[str, Any]]
Outcome = dict[str, float]
"""A figure that a game gave no occasion for is left out."""

HEADLINES = {"divine-right": "mortal_losses", "enemy-gods": "dice_paid"}


def outcome(bots: Bots, strategy_names: Sequence[str] = (), events: Events = ()) -> Outcome:
    """With a name for each seat's strategy, it compares what those that differ have earned."""
    events = events or bots.host.reader().events(envelopes=False)
    rolls = sum(["roll" in event and event["type"] != "roll_revealed" for event in events])
    strategies = dict(zip((seat.seat_id for seat in bots.seats), strategy_names, strict=False))
    return {"moves": bots.moves, "rolls": rolls, **_BY_GAME[bots.host.game](events, strategies)}


def _of_type(events: Events, kind: str) -> Events:
    return [event for event in events if event["type"] == kind]


def _divine_right(events: Events, strategies: Mapping[str, str]) -> Outcome:
    results = Counter(e["sacrifice"]["result"] for e in _of_type(events, "sacrifice_rolled"))
    losses = {f"{size}_losses": results[size] for size in ("small", "eventful", "mortal")}
    dead = {event["character_id"] for event in _of_type(events, "character_left_play")}
    first_by_seat: dict[str, str] = {}
    for event in _of_type(events, "character_added"):
        if seat_id := event["character"].get("seat_id"):
            first_by_seat.setdefault(seat_id, event["character"]["id"])
    figures: Outcome = {"sacrifices": results.total(), **losses, "deaths": len(dead)}
    if first_by_seat:
        figures["death_chance"] = len(dead.intersection(first_by_seat.values())) / len(
            first_by_seat
        )
    return figures


def _enemy_gods(events: Events, strategies: Mapping[str, str]) -> Outcome:
    types = Counter([event["type"] for event in events])
    paid = [event["transfers"][0]["earned"] for event in _of_type(events, "moment_paid")]
    return {
        "contests": types["contest_started"],
        "interventions": types["intervention_rolled"],
        "deaths": types["hero_died"],
        "moments": len(paid),
        "dice_paid": sum(paid),
        **_shrines(events),
        **_gods(events, strategies),
    }


def _shrines(events: Events) -> Outcome:
    """Payback is of each God's first Shrine, as the later ones have too little time."""
    session, built, yielded = 0, 0, 0
    builders: set[str] = set()
    owing: dict[str, tuple[int, int]] = {}
    paybacks = []
    for event in events:
        if event["type"] == "session_started":
            session += 1
        elif event["type"] == "shrine_built":
            built, shrine = built + 1, event["shrine"]
            if shrine["god_id"] not in builders:
                builders.add(shrine["god_id"])
                if cost := -sum(map(_dice, event["transfers"])):
                    owing[shrine["id"]] = session, cost
                else:
                    paybacks.append(0)
        elif event["type"] == "shrine_yielded":
            yielded += (gain := _dice(event["transfers"][0]))
            if debt := owing.pop(event["shrine_id"], None):
                since, left = debt
                if gain < left:
                    owing[event["shrine_id"]] = since, left - gain
                else:
                    paybacks.append(session - since + 1)
    figures: Outcome = {"shrines": built, "shrine_yield": yielded}
    if builders:
        figures["shrine_paid_back"] = len(paybacks) / len(builders)
    if paybacks:
        figures["shrine_payback_sessions"] = fmean(paybacks)
    return figures


def _gods(events: Events, strategies: Mapping[str, str]) -> Outcome:
    """Dice that lapse are not spent, nor are those repaid. A Shrine's die is income only once."""
    income, earned, spending = Counter[str](), Counter[str](), Counter[str]()
    counted = (e for e in events if e["type"] not in ("shrine_dice_left", "shrine_dice_returned"))
    for transfer in (each for event in counted for each in event.get("transfers", ())):
        god_id, dice = transfer["god_id"], _dice(transfer)
        if transfer["purpose"] == "refund":
            spending[god_id] -= dice
        elif transfer["purpose"] != "reset":
            (income if dice > 0 else spending)[god_id] += abs(dice)
            earned[god_id] += max(transfer["earned"], 0)
    figures: Outcome = {}
    by_strategy = defaultdict[str, list[int]](list)
    for number, event in enumerate(_of_type(events, "god_added"), 1):
        god = event["god"]
        for name, totals in (("income", income), ("earned", earned), ("spending", spending)):
            figures[f"god_{number}_{name}"] = totals[god["id"]]
        by_strategy[strategies.get(god.get("seat_id"), "")].append(earned[god["id"]])
    if by_strategy:
        (first, ours), *others = sorted(by_strategy.items(), key=lambda each: each[0] == "random")
        for other, theirs in others:
            figures[f"earned_{first}_minus_{other}"] = fmean(ours) - fmean(theirs)
    return figures


def _dice(transfer: Mapping[str, Any]) -> int:
    return int(transfer["session"] + transfer["earned"])


_BY_GAME: dict[str, Callable[[Events, Mapping[str, str]], Outcome]] = {
    "divine-right": _divine_right,
    "enemy-gods": _enemy_gods,
}
