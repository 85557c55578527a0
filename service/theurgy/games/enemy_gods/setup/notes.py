"""Notes on the table, a God, a Hero, an NPC or a place, and the counters on a sheet (EG-2)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from theurgy.core.problems import BadField
from theurgy.core.records import Id, about, replace
from theurgy.games.contract import ActionContext, Actor
from theurgy.games.contract.changes import changes
from theurgy.games.contract.notes import GmNotes, Noted, NotesAction, NotesEvent, OpenNotes
from theurgy.games.contract.offers import OMIT, Constraint, Offer, among, required
from theurgy.games.enemy_gods.constraints import alike, any_of
from theurgy.games.enemy_gods.inputs import GodId, HeroId, PlaceId, listed
from theurgy.games.enemy_gods.setup.new_sheets import NewCounters, counters_from
from theurgy.games.enemy_gods.setup.ownership import editable
from theurgy.games.enemy_gods.sheets import Counter, God, Hero
from theurgy.games.enemy_gods.state import Events, Place, World, given, notes_key

Thing = God | Hero | Place


def _named(world: World, ids: "NotesWritten | WriteNotes") -> Thing | None:
    if ids.hero_id:
        return world.hero(ids.hero_id)
    if ids.god_id:
        return world.god(ids.god_id)
    return world.place(ids.place_id) if ids.place_id else None


def _noted(world: World, thing: Thing | None) -> Noted:
    gm_notes = world.gm_notes.get(notes_key(thing), "")
    if thing is None:
        return Noted(notes=world.notes, gm_notes=gm_notes)
    owner = None if isinstance(thing, Place) else thing.seat_id
    return Noted(name=thing.name, owner_seat_id=owner, notes=thing.notes or "", gm_notes=gm_notes)


class NotesWritten(NotesEvent[World]):
    """Notes or counters are rewritten. With no id, they are the table's."""

    hero_id: Id | None = None
    god_id: Id | None = None
    place_id: Id | None = None
    text: Annotated[str | None, about("What a player wrote.")] = None
    counters: tuple[Counter, ...] | None = None

    def apply(self, state: World) -> World:
        thing = _named(state, self)
        if self.audience is not None:
            secret = self.written.get("gm_notes")
            return state if secret is None else state.with_gm_notes(notes_key(thing), secret)
        if isinstance(thing, Hero):
            return state.with_hero(thing.id, **given(notes=self.text, counters=self.counters))
        if self.text is None:
            return state
        if thing is None:
            return replace(state, notes=self.text)
        rewrite = state.with_god if isinstance(thing, God) else state.with_place
        return rewrite(thing.id, notes=self.text or None)

    def prose(self) -> str | None:
        return super().prose() if self.audience is not None else self.text or None


def _writable(world: World, actor: Actor) -> Iterator[tuple[str, Sequence[Thing]]]:
    yield "hero_id", editable(actor, world.heroes.values())
    yield "god_id", editable(actor, world.gods.values())
    if actor.acts_as_gm:
        yield "place_id", list(world.places.values())


class WriteNotes(NotesAction[World]):
    """Replace the notes on a Hero, an NPC, a God or a place, or with no id those on the table.

    A seat writes on what it holds, and the GM on anything. What is left out stays.
    """

    rule = "EG-2"
    example = {"hero_id": "isa", "counters": [{"name": "Fate Points", "value": 2}]}

    hero_id: HeroId | None = None
    god_id: GodId | None = None
    place_id: PlaceId | None = None
    notes: OpenNotes | None = None
    gm_notes: GmNotes | None = None
    counters: Annotated[NewCounters | None, about("Only with `hero_id`.")] = None

    @classmethod
    def outline(cls, state: World, actor: Actor) -> Iterable[Offer]:
        for field, things in _writable(state, actor):
            yield Offer(awaited=False, **{field: required(among(things))})
        if actor.acts_as_gm:
            yield Offer()

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        def as_seen(thing: Thing) -> tuple[Noted, tuple[Counter, ...] | None]:
            # Grouping by the GM's notes would tell a player which sheets have some.
            noted = _noted(state, thing)
            hidden = noted.gm_notes if actor.sees_as_gm else ""
            seen = Noted(owner_seat_id=actor.seat_id, notes=noted.notes, gm_notes=hidden)
            return seen, thing.counters if isinstance(thing, Hero) else None

        for field, things in _writable(state, actor):
            for (noted, counters), sharing in alike(things, as_seen):
                name = sharing[0].name if len(sharing) == 1 else f"a {type(sharing[0]).__name__}"
                naming = {
                    field: any_of(sharing),
                    "counters": OMIT if counters is None else Constraint(initial=counters),
                }
                for offer in replace(noted, name=name).offer(actor, **naming):
                    yield offer.named(way=f"On {listed(sharing)}")
        for offer in _noted(state, None).offer(actor, counters=OMIT):
            yield offer.named(way="On the table")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        ids = given(hero_id=self.hero_id, god_id=self.god_id, place_id=self.place_id)
        if len(ids) > 1:
            detail = "Name at most one of hero_id, god_id and place_id."
            raise BadField(list(ids)[1], detail, message="Write on one sheet or place at a time.")
        thing = _named(state, self)
        if self.counters is not None and not isinstance(thing, Hero):
            message = "Only a Hero or an NPC has counters."
            raise BadField("counters", f"{message} Name a hero_id.", message=message)
        noted = _noted(state, thing)
        writing = self
        if self.counters is not None and self.notes is None:
            # Counters are open to all, so they need the open event even beside `gm_notes`.
            writing = replace(self, notes=noted.notes)
        counters = None if self.counters is None else counters_from(self.counters)
        counted = changes(thing, counters=counters)
        return [
            replace(each, text=self.notes, counters=counters, changed=(*each.changed, *counted))
            if each.audience is None
            else each
            for each in writing.events(NotesWritten, ctx.actor, noted, **ids)
        ]
