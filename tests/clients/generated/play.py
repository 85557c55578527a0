"""Plays through the packages `core` and `full`, as openapi-python-client wrote them: play.py URL"""

import json
import sys

import core
import full
from core import models as common
from core.api.events import list_events
from core.api.play import get_table, list_legal_actions, make_move
from core.api.tables import create_table, list_summaries
from full import models
from full.api.divine_right import (
    divine_right_create_table,
    divine_right_get_table,
    divine_right_list_events,
    divine_right_roll_dice,
)
from full.api.enemy_gods import (
    enemy_gods_add_npc,
    enemy_gods_create_table,
    enemy_gods_get_table,
    enemy_gods_list_events,
    enemy_gods_roll,
    enemy_gods_start_session,
)

URL = sys.argv[1]
TABLE = {"name": "Friday", "host_name": "Mara", "dice": {"mode": "scripted", "faces": [2, 5, 6]}}


def faces(page):
    return [die.value for die in page.events[-1].roll.dice]


def with_core(game):
    body = common.NewTableRequest.from_dict(TABLE)
    seat = create_table.sync(game, client=core.Client(URL), body=body)
    at, client = (game, seat.table_id), core.AuthenticatedClient(URL, seat.token)
    assert "roll-dice" in [each.action for each in get_table.sync(*at, client=client).legal_actions]
    (form,) = list_legal_actions.sync(*at, client=client, action="roll-dice").legal_actions
    wrong, right = (
        common.FormMoveInput.from_dict({"action": form.action, "values": values})
        for values in ({"count": "many", "sides": "6"}, {"count": "3", "sides": "6"})
    )
    assert make_move.sync(*at, client=client, body=wrong).errors[0].field == "count"
    answer = make_move.sync(*at, client=client, body=right, idempotency_key="once")
    assert make_move.sync(*at, client=client, body=right, idempotency_key="once") == answer
    held = common.HeldSeatsInput([common.HeldSeatInput(seat.table_id, seat.token)])
    (summary,) = list_summaries.sync(client=client, body=held).summaries
    assert summary.last_event.headline == answer.events[0].headline
    return faces(list_events.sync(*at, client=client))


def enemy_gods():
    body = models.EnemyGodsNewTableRequest.from_dict(TABLE)
    seat = enemy_gods_create_table.sync(client=full.Client(URL), body=body)
    at = {"table_id": seat.table_id, "client": full.AuthenticatedClient(URL, seat.token)}
    enemy_gods_add_npc.sync(**at, body=models.EnemyGodsAddNpcRequest(id="wolf", name="Wolf"))
    enemy_gods_start_session.sync(**at, body=models.EnemyGodsStartSessionRequest())
    enemy_gods_roll.sync(**at, body=models.EnemyGodsMakeRollRequest(hero_id="wolf", base_dice=3))
    assert enemy_gods_get_table.sync(**at).npcs[0].name == "Wolf"

    source = models.CastSourceInput(table_id=seat.table_id, token=seat.token)
    body = models.EnemyGodsNewTableRequest(name="Sequel", host_name="Mara", cast_from=source)
    sequel = enemy_gods_create_table.sync(client=full.Client(URL), body=body)
    client = full.AuthenticatedClient(URL, sequel.token)
    events = enemy_gods_list_events.sync(sequel.table_id, client=client).events
    assert [each.copied_cast.heroes[0].name for each in events if each.copied_cast] == ["Wolf"]
    return faces(enemy_gods_list_events.sync(**at))


def divine_right():
    body = models.DivineRightNewTableRequest.from_dict(TABLE)
    seat = divine_right_create_table.sync(client=full.Client(URL), body=body)
    at = {"table_id": seat.table_id, "client": full.AuthenticatedClient(URL, seat.token)}
    divine_right_roll_dice.sync(**at, body=models.RollDiceRequest(count=3, sides=6))
    assert divine_right_get_table.sync(**at).you.name == "Mara"
    return faces(divine_right_list_events.sync(**at))


print(json.dumps([*map(with_core, common.GameName), enemy_gods(), divine_right()]))
