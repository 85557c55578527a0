"""Why a move that the players would expect is missing from `legal_actions`."""

from collections.abc import Iterator
from functools import partial

from theurgy.games.contract import Actor
from theurgy.games.contract.terms import BlockedActions, blocked, blocked_by
from theurgy.games.divine_right.sacrifices.offer_and_roll import out_of_hand
from theurgy.games.divine_right.scenes.final_scene import ResolveDilemma
from theurgy.games.divine_right.scenes.threats import CarryOutThreat
from theurgy.games.divine_right.scenes.under_pressure import require_scene_opened
from theurgy.games.divine_right.state import State


def blocked_actions(state: State, actor: Actor) -> Iterator[BlockedActions]:
    if state.phase == "final_scene" or state.needs_mortal_result:
        yield from blocked_by(partial(ResolveDilemma.guard, state, actor), ResolveDilemma.action)
    if state.phase != "play":
        return
    opened = partial(require_scene_opened, state)
    yield from blocked_by(opened, "announce-threat", "start-scene", "propose-from-beyond")
    if state.threat:
        yield from blocked_by(partial(CarryOutThreat.guard, state, actor), CarryOutThreat.action)
    for character_id in dict.fromkeys(each.character_id for each in state.owed.values()):
        narrated = partial(state.require_narrated, state.characters[character_id])
        yield from blocked_by(narrated, "roll-sacrifice", character_id=[character_id])
    for each in state.characters.values():
        if each.status != "gone" and state.handler(each) != each.seat_id:
            yield blocked(out_of_hand(state, each), "roll-sacrifice", character_id=[each.id])
