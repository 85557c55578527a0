"""Gods, Heroes and places take other names, and keep their ids (EG-2)."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from theurgy.core.records import Id, Name, asked
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, changes
from theurgy.games.contract.offers import Offer, among, only
from theurgy.games.enemy_gods.inputs import GodId, HeroId, PlaceId
from theurgy.games.enemy_gods.setup.ownership import editable, require_editable
from theurgy.games.enemy_gods.sheets import God, Hero
from theurgy.games.enemy_gods.state import Events, Place, World


class Renamed(Event[World]):
    """A God, a Hero, an NPC or a place has a new name."""

    god_id: Id | None = None
    hero_id: Id | None = None
    place_id: Id | None = None
    name: str
    changed: Changed

    is_bookkeeping = True

    def apply(self, state: World) -> World:
        if self.god_id:
            return state.with_god(self.god_id, name=self.name)
        if self.hero_id:
            return state.with_hero(self.hero_id, name=self.name)
        return state.with_place(self.place_id or "", name=self.name)


class _Rename(Action[World]):
    rule = "EG-2"
    group = "setup"
    verb = "Rename"
    help = "Only the name changes. What the story has said so far keeps the old one."
    edits = True
    id_input: ClassVar[str]

    name: Annotated[Name, asked("Name")]

    @classmethod
    def choices(cls, state: World, actor: Actor) -> Sequence[God | Hero | Place]:
        raise NotImplementedError

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=False, **{cls.id_input: among(cls.choices(state, actor))})

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for each in cls.choices(state, actor):
            offer = Offer(f"Rename {each.name}", awaited=False, **{cls.id_input: only(each)})
            yield offer.showing(name=each.name)

    def renamed(self, actor: Actor, thing: God | Hero | Place) -> Events:
        if not isinstance(thing, Place):
            require_editable(actor, thing)
        return [
            Renamed(
                summary=f"{actor.name} renames {thing.name} to {self.name}",
                god_id=thing.id if isinstance(thing, God) else None,
                hero_id=thing.id if isinstance(thing, Hero) else None,
                place_id=thing.id if isinstance(thing, Place) else None,
                name=self.name,
                changed=changes(thing, name=self.name),
            )
        ]


class RenameGod(_Rename):
    """Change a God's name. Its seat can, and so can the GM."""

    action = "rename-god"
    label = "Rename a God"
    id_input = "god_id"
    example = {"god_id": "ember", "name": "Ember the Elder"}

    god_id: GodId

    @classmethod
    def choices(cls, state: World, actor: Actor) -> Sequence[God]:
        return editable(actor, state.gods.values())

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return self.renamed(ctx.actor, state.god(self.god_id))


class RenameHero(_Rename):
    """Change the name of a Hero or an NPC. Its seat can, and so can the GM."""

    action = "rename-hero"
    label = "Rename a Hero"
    id_input = "hero_id"
    example = {"hero_id": "isa", "name": "Isa of the Gate"}

    hero_id: HeroId

    @classmethod
    def choices(cls, state: World, actor: Actor) -> Sequence[Hero]:
        return editable(actor, state.heroes.values())

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return self.renamed(ctx.actor, state.hero(self.hero_id))


class RenamePlace(_Rename):
    """Change a place's name."""

    action = "rename-place"
    label = "Rename a place"
    who = Who.GM
    id_input = "place_id"
    example = {"place_id": "gate", "name": "The Broken Gate"}

    place_id: PlaceId

    @classmethod
    def choices(cls, state: World, actor: Actor) -> Sequence[Place]:
        return list(state.places.values())

    def decide(self, state: World, ctx: ActionContext) -> Events:
        return self.renamed(ctx.actor, state.place(self.place_id))
