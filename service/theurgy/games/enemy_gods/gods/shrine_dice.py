"""A Shrine counts as a die of its God's, once a game session, while a Hero is there (EG-15)."""

from theurgy.core.records import Id
from theurgy.games.contract import Event
from theurgy.games.enemy_gods.gods.divinity import Transfers, divinity_dice, transferred
from theurgy.games.enemy_gods.sheets import God, ShrineDice, Transfer
from theurgy.games.enemy_gods.state import Events, Shrine, World


class ShrineYielded(Event[World]):
    """A Hero is at a Shrine or a Temple, and this game session's dice join its God's pool."""

    shrine_id: Id
    god_id: Id
    transfers: Transfers

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        state = state.with_shrine(self.shrine_id, yielded=True, unspent_dice=None)
        return transferred(state, self.transfers)


class ShrineDiceReturned(ShrineYielded):
    """A Hero comes to a Shrine, and the dice that left with the last one are back."""


class ShrineDiceLeft(Event[World]):
    """A Shrine's unspent dice leave the pool: no Hero is there, or it is no longer that God's."""

    shrine_id: Id
    god_id: Id
    transfers: Transfers

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        if shrine := state.shrines.get(self.shrine_id):
            unspent = (shrine.unspent_dice or 0) - sum(each.session for each in self.transfers)
            state = state.with_shrine(shrine.id, unspent_dice=unspent)
        return transferred(state, self.transfers)


def dice_leaving(world: World) -> Events:
    held = [(god, each) for god in world.gods.values() for each in god.divinity.shrines or ()]
    visited = _visited(world) if held else ()
    events: Events = []
    for god, each in held:
        shrine = world.shrines.get(each.shrine_id)
        if shrine is None or shrine.god_id != god.id:
            why = "the Shrine is no longer its own"
        elif shrine.place_id not in visited:
            why = f"no Hero is at {world.places[shrine.place_id].name}"
        else:
            continue
        events.append(
            ShrineDiceLeft(
                summary=f"{god.name} loses {divinity_dice(each.dice)} of a Shrine's: {why}",
                shrine_id=each.shrine_id,
                god_id=god.id,
                transfers=_income(god, each.shrine_id, -each.dice),
            )
        )
    return events


def dice_arriving(world: World) -> Events:
    due = [
        shrine
        for shrine in world.shrines.values()
        if shrine.unspent_dice or (world.in_session and not shrine.yielded)
    ]
    visited = _visited(world) if due else ()
    return [_arrival(world, shrine) for shrine in due if shrine.place_id in visited]


def _arrival(world: World, shrine: Shrine) -> ShrineYielded:
    god, place, options = world.gods[shrine.god_id], world.places[shrine.place_id], world.options
    gain = shrine.unspent_dice or (options.temple_yield if shrine.temple else options.shrine_yield)
    event, does = (
        (ShrineDiceReturned, "gives back") if shrine.unspent_dice else (ShrineYielded, "yields")
    )
    kind = "Temple" if shrine.temple else "Shrine"
    return event(
        summary=f"{god.name}'s {kind} at {place.name} {does} {divinity_dice(gain)}",
        shrine_id=shrine.id,
        god_id=god.id,
        transfers=_income(god, shrine.id, gain),
    )


def _visited(world: World) -> set[str | None]:
    return {hero.place_id for hero in world.living_heroes}


def _income(god: God, shrine_id: str, dice: int) -> tuple[Transfer]:
    held = (ShrineDice(shrine_id=shrine_id, dice=dice),)
    return (Transfer(god_id=god.id, purpose="shrine_income", session=dice, earned=0, shrines=held),)
