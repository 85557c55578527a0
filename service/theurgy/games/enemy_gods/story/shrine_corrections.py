"""The GM edits or removes a Shrine (EG-23)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.records import Id, Name, about, asked, replace, without
from theurgy.games.contract import ActionContext, Actor, Event
from theurgy.games.contract.changes import Changed, change, changes, described
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.offers import Constraint, Offer, among, one_of
from theurgy.games.enemy_gods.state import Events, Shrine, World, given
from theurgy.games.enemy_gods.story.corrections import _Correction


def _title(world: World, shrine: Shrine) -> str:
    kind = "Temple" if shrine.temple else "Shrine"
    god, place = world.gods[shrine.god_id], world.places[shrine.place_id]
    return shrine.name or f"{god.name}'s {kind} at {place.name}"


def _choices(world: World, shrines: Iterable[Shrine]) -> Constraint:
    return one_of((shrine.id, _title(world, shrine)) for shrine in shrines)


class ShrineCorrected(Event[World]):
    """The GM corrects a Shrine."""

    shrine: Shrine
    changed: Changed
    reason: str

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        shrine_id = state.shrines[self.shrine.id].id
        return replace(state, shrines={**state.shrines, shrine_id: self.shrine})


class CorrectShrine(_Correction):
    """Name a Shrine, move it, give it to another God, or make it a Temple or a Shrine again.

    No dice are paid or refunded. What is left out stays.
    """

    action = "correct-shrine"
    label = "Correct a Shrine"
    verb = "Correct"
    help = "Name a Shrine, move it or give it to another God. No dice are paid or refunded."
    warning = "Its unspent dice leave the pool if it changes God, or no Hero is at its new place."
    edits = True
    rolls = True
    example = {"shrine_id": "forge", "name": "The Cold Forge", "reason": "The town named it"}

    shrine_id: Annotated[Id, asked("Shrine")]
    name: Annotated[Name | None, asked("Name", blank="No change")] = None
    god_id: Annotated[Id | None, about("Its new God."), asked("God", blank="No change")] = None
    place_id: Annotated[Id | None, about("Its new place."), asked("Place", blank="No change")] = (
        None
    )
    temple: Annotated[bool | None, asked("It is a Temple")] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        gods, places = among(state.gods.values()), among(state.places.values())
        yield Offer(shrine_id=_choices(state, state.shrines.values()), god_id=gods, place_id=places)

    @classmethod
    def offers_on(cls, state: World, actor: Actor, subject_id: str) -> Iterable[Offer]:
        """Only one Shrine's form has its present values, or each would repeat every place."""
        if shrine := state.shrines.get(subject_id):
            yield Offer(
                f"Correct {_title(state, shrine)}",
                shrine_id=_choices(state, [shrine]),
                god_id=among(state.gods.values()),
                place_id=among(state.places.values()),
            ).showing(
                name=shrine.name,
                god_id=shrine.god_id,
                place_id=shrine.place_id,
                temple=shrine.temple,
            )

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(shrine_id=_choices(state, state.shrines.values()))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        shrine = look_up(state.shrines, self.shrine_id, "shrine_id", "Shrine")
        new = given(
            name=self.name,
            god_id=self.god_id and state.god(self.god_id).id,
            place_id=self.place_id and state.place(self.place_id).id,
            temple=self.temple,
        )
        changed = changes(shrine, **new)
        corrected = ShrineCorrected(
            summary=f"The GM corrects {_title(state, shrine)} ({described(changed)}): "
            f"{self.reason}",
            shrine=replace(shrine, **new),
            changed=changed,
            reason=self.reason,
        )
        return [corrected]


class ShrineRemoved(Event[World]):
    """A Shrine or a Temple is gone."""

    shrine_id: Id
    changed: Changed
    reason: str

    def apply(self, state: World) -> World:
        return replace(state, shrines=without(state.shrines, self.shrine_id))


class RemoveShrine(_Correction):
    """Remove a Shrine or a Temple. No dice are refunded, and its Moment allows another."""

    action = "remove-shrine"
    label = "Remove a Shrine"
    verb = "Remove"
    help = "Take a Shrine or a Temple off the map. No dice are refunded."
    warning = "Its unspent dice go with it, and its Moment allows another Shrine."
    rolls = True
    when_full = True
    example = {"shrine_id": "forge", "reason": "Sacked by raiders"}

    shrine_id: Annotated[Id, asked("Shrine")]

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(shrine_id=_choices(state, state.shrines.values()))

    def decide(self, state: World, ctx: ActionContext) -> Events:
        shrine = look_up(state.shrines, self.shrine_id, "shrine_id", "Shrine")
        summary = f"{_title(state, shrine)} is gone: {self.reason}"
        changed = change("shrine", shrine, None)
        return [
            ShrineRemoved(summary=summary, shrine_id=shrine.id, changed=changed, reason=self.reason)
        ]
