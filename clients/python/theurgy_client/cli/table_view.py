"""Prints a table's view."""

from collections.abc import Iterator, Mapping
from typing import Any

from theurgy_client.generated.shapes import DivineRightTable, EnemyGodsTable
from theurgy_client.plurals import pluralize
from theurgy_client.terminal import print_line, styled


def show_table(table: Any) -> None:
    facts = f"{table['game']}, {table['phase']}, {table['dice']['mode']} dice"
    print_line(styled(table["name"], "bold"), f"  {facts}, version {table['version']}")
    print_line(styled(f"table_id: {table['table_id']}", "dim"))
    if "join_code" in table:
        print_line(styled(f"join_code: {table['join_code']}", "dim"))
    names = {seat["id"]: seat["name"] for seat in table["seats"]}
    names |= {n["id"]: n["label"] for n in table.get("namesakes", ()) if n["kind"] == "seat"}
    sections = {
        "Seats": [
            f"{_named(seat)}: {seat['role']}{', you' * (seat['id'] == table['you']['id'])}"
            for seat in table["seats"]
        ],
        **(_enemy_gods(table) if table["game"] == "enemy-gods" else _divine_right(table)),
        "Waiting on": [f"{names.get(w['seat_id'])}: {w['reason']}" for w in table["waiting_on"]],
        "Not now": [
            f"{', '.join(each['actions'])}: {each['reason']}"
            for each in table.get("blocked_actions", ())
        ],
        "You can (view ACTION shows its form)": list(_legal_actions(table)),
    }
    for title, lines in sections.items():
        if lines:
            print_line(styled(title, "bold"))
        for line in lines:
            print_line(f"  {line}")


def _enemy_gods(table: EnemyGodsTable) -> dict[str, list[str]]:
    return {
        "Gods": [
            f"{_named(god)}: {pluralize(god['divinity']['total'], 'Divinity Die', 'Divinity Dice')}"
            for god in table["gods"]
        ],
        "Heroes and NPCs": [
            f"{_named(hero)}: {hero['status']}, Hubris {hero['hubris']}, "
            f"{pluralize(len(hero['wounds']), 'Wound')}, "
            f"{pluralize(len(hero['moments']), 'Moment')}"
            for hero in (*table["heroes"], *table["npcs"])
        ],
        "Places": [_named(place) for place in table["places"]],
        "Pending payouts": [payout["id"] for payout in table["pending_payouts"]],
    }


def _divine_right(table: DivineRightTable) -> dict[str, list[str]]:
    parts = {"Theme": "theme", "Dilemma": "dilemma", "Total": "dilemma_total", "End": "resolution"}
    return {
        "The story": [f"{k}: {table.get(part)}" for k, part in parts.items() if part in table],
        "Characters": [
            f"{_named(each)}: {each['status']}, {pluralize(len(each['losses']), 'loss', 'losses')}"
            for each in table["characters"]
        ],
    }


def _legal_actions(table: Mapping[str, Any]) -> Iterator[str]:
    groups: dict[str, dict[str, None]] = {"awaited": {}}
    for offer in table["legal_actions"]:
        group = "awaited" if offer["awaited"] else offer["group"]
        groups.setdefault(group, {})[offer["action"]] = None
    return (f"{group}: {', '.join(actions)}" for group, actions in groups.items() if actions)


def _named(thing: Mapping[str, Any]) -> str:
    return f"{thing['name']} ({thing['id']})"
