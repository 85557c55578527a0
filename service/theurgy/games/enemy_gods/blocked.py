"""Why a move that the players would expect is missing from `legal_actions`."""

from collections.abc import Iterator
from functools import partial

from theurgy.core.problems import Refusal
from theurgy.core.records import replace
from theurgy.games.contract import Actor
from theurgy.games.contract.terms import BlockedActions, blocked, blocked_by
from theurgy.games.enemy_gods.gods.wrath import require_hubris
from theurgy.games.enemy_gods.heroes.flaw import SpringFlaw
from theurgy.games.enemy_gods.heroes.pools import require_awake
from theurgy.games.enemy_gods.setup.ownership import require_not_cut_off
from theurgy.games.enemy_gods.state import World
from theurgy.games.enemy_gods.story.sessions import EndSession, StartSession

_MIRACLES = ("intervene", "kill")
_SPENDING = (
    *_MIRACLES,
    *("inspire", "answer-intervention", "smite", "lift-curse", "build-shrine", "call-flaw"),
)
_SHRINE_BAN = blocked(Refusal("EG-15", "rival_shrine", ""), *_MIRACLES, place_id=())


def blocked_actions(world: World, actor: Actor) -> Iterator[BlockedActions]:
    flow = EndSession if world.in_session else StartSession
    yield from blocked_by(partial(flow.guard, world, actor), flow.action)
    for hero in world.living:
        if hero.flaw_active and hero.patron_id:
            check = partial(require_not_cut_off, world, world.gods[hero.patron_id])
            yield from blocked_by(check, *_SPENDING, god_id=[hero.patron_id])
        if hero.knocked_out:
            yield from blocked_by(partial(require_awake, hero), "roll", hero_id=[hero.id])
        for curse in hero.curses:
            check = partial(require_hubris, hero, curse)
            yield from blocked_by(check, "atone", curse_id=[curse.id])
    if world.flaw_calls:
        yield from blocked_by(partial(SpringFlaw.guard, world, actor), SpringFlaw.action)
    if world.shrines:
        yield from _shrine_bans(world)


def _shrine_bans(world: World) -> Iterator[BlockedActions]:
    """By place, and not for each God that is kept out, so that a large table's view stays small."""
    builders: dict[str, dict[str, str]] = {}
    for shrine in world.shrines.values():
        builders.setdefault(shrine.place_id, {})[shrine.god_id] = world.gods[shrine.god_id].name
    present: dict[str | None, list[str]] = {}
    for hero in world.living:
        present.setdefault(hero.place_id, []).append(hero.id)
    for place_id, names in builders.items():
        if len(names) == len(world.gods):
            continue
        detail = (
            f"Only a God with a Shrine at {world.places[place_id].name} can work a miracle "
            f"or kill there: {', '.join(names.values())}."
        )
        ban = replace(_SHRINE_BAN, ids=(place_id,), reason=detail)
        yield ban
        if place_id in present:
            yield replace(ban, input="hero_id", ids=tuple(present[place_id]))
