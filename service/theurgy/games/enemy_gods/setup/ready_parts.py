"""Ready parts: a God with its Hero, which the GM holds until a player picks them (EG-2)."""

from collections.abc import Iterable, Iterator

from theurgy.core.problems import Refusal
from theurgy.core.records import Id
from theurgy.games.contract import ActionContext, Actor, Event, Roster, Seat
from theurgy.games.contract.offers import Offer, among
from theurgy.games.contract.parts import FreePart, PicksPart
from theurgy.games.enemy_gods.inputs import listed
from theurgy.games.enemy_gods.setup.ownership import Reassigned, holders_of
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Events, World


def _sheets(world: World) -> list[God | Hero]:
    return [*world.gods.values(), *world.living_heroes]


def _ids(sheets: Iterable[God | Hero], kind: type[God | Hero]) -> tuple[str, ...]:
    return tuple(each.id for each in sheets if isinstance(each, kind))


def _parts(world: World) -> dict[str, list[God | Hero]]:
    parts: dict[str, list[God | Hero]] = {}
    for sheet in _sheets(world):
        if sheet.part_id:
            parts.setdefault(sheet.part_id, []).append(sheet)
    return parts


def free_parts(world: World) -> tuple[FreePart, ...]:
    if not (parts := _parts(world)):
        return ()
    return tuple(
        FreePart(id=part_id, name=listed(sheets))
        for part_id, sheets in parts.items()
        if not any(each.seat_id for each in sheets)
    )


def unpicked_god_ids(world: World) -> tuple[str, ...]:
    """These let an Intervention pass, so that it never waits on a part that nobody plays."""
    free = {part.id for part in free_parts(world)}
    return tuple(god.id for god in world.gods.values() if god.part_id in free)


def yet_to_pick(world: World, roster: Roster) -> list[Seat]:
    """The players who hold nothing, while there is a part for them."""
    if not free_parts(world):
        return []
    holders = set(holders_of(world))
    return [seat for seat in roster.players if seat.id not in holders and not seat.away]


class PartReadied(Event[World]):
    """Gods and Heroes become one ready part."""

    part_id: Id
    god_ids: tuple[Id, ...]
    hero_ids: tuple[Id, ...]

    is_bookkeeping = True
    is_silent = True

    def apply(self, state: World) -> World:
        for god_id in self.god_ids:
            state = state.with_god(god_id, part_id=self.part_id)
        for hero_id in self.hero_ids:
            state = state.with_hero(hero_id, part_id=self.part_id)
        return state


class PartPicked(Reassigned):
    """A player takes a ready part."""

    part_id: Id


class PickPart(PicksPart[World]):
    """Take a ready God and its Hero as your own, before or during play. A player has one part."""

    rule = "EG-2"
    example = {"part_id": "orrow"}

    @classmethod
    def guard(cls, state: World, actor: Actor) -> None:
        for sheet in _sheets(state):
            if sheet.part_id and sheet.seat_id == actor.seat_id:
                detail = f"You play {sheet.name} already. Ask the GM to reassign another to you."
                raise Refusal("EG-2", "has_a_part", detail)

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        awaited = actor.seat in yet_to_pick(state, actor.roster)
        yield Offer(awaited=awaited, part_id=among(free_parts(state)))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        parts = _parts(state)
        part = self.chosen(free_parts(state), parts)
        picked = PartPicked(
            summary=f"{ctx.actor.name} plays {part.name}",
            part_id=part.id,
            god_ids=_ids(parts[part.id], God),
            hero_ids=_ids(parts[part.id], Hero),
            to_seat_id=ctx.actor.seat_id,
            changed=(),
        )
        return [picked]


def parts_left(world: World, roster: Roster) -> Iterator[PartReadied]:
    """A departed player's part takes in the Gods and Heroes that she had added to it."""
    seated = {seat.id for seat in roster.participants}
    held = [each for each in _sheets(world) if each.seat_id and each.seat_id not in seated]
    for seat_id, part_id in {each.seat_id: each.part_id for each in held if each.part_id}.items():
        sheets = [each for each in held if each.seat_id == seat_id]
        yield PartReadied(
            summary=f"Ready for another player: {listed(sheets)}",
            part_id=part_id,
            god_ids=_ids(sheets, God),
            hero_ids=_ids(sheets, Hero),
        )
