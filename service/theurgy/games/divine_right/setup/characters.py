"""Making characters and NPCs, and coming back into play with one (DR-5, DR-13)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import NotYours, OverLimit, Refusal
from theurgy.core.records import Id, Name, about, asked, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.changes import Changed, change, changes, described
from theurgy.games.contract.ids import ChosenId
from theurgy.games.contract.offers import Offer, among, only
from theurgy.games.divine_right.absence import is_deserted
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.records import Character, CharacterId
from theurgy.games.divine_right.state import Events, State

GONE_KEPT = 20

Concept = Annotated[
    Name, about("Who she is, in one phrase."), asked("Concept", "Who this is, in one phrase.")
]
Risks = Annotated[
    tuple[Name, ...],
    Meta(max_length=20),
    about("Hazards that she is likely to meet."),
    asked("Risks", "What they stand to lose."),
]


class CharacterAdded(Event[State]):
    """A player's new character, or an NPC, enters play."""

    character: Character

    def apply(self, state: State) -> State:
        if self.character.id in state.characters:
            raise ValueError(f"There are two characters called '{self.character.id}'.")
        return entered(state, self.character)


class NpcTakenOver(Event[State]):
    """An NPC becomes a player's character."""

    character_id: Id
    player_seat_id: Id

    def apply(self, state: State) -> State:
        npc = state.characters[self.character_id]
        return entered(state, replace(npc, seat_id=self.player_seat_id))


class CharacterEdited(Event[State]):
    """A character's name, Concept or Risks are rewritten."""

    character_id: Id
    name: Name
    concept: Name
    risks: tuple[Name, ...]
    changed: Changed

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        old = state.characters[self.character_id]
        return state.with_character(
            replace(old, name=self.name, concept=self.concept, risks=self.risks)
        )


class NpcRemoved(Event[State]):
    """An NPC leaves the story."""

    character_id: Id
    changed: Changed

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(state, characters=without(state.characters, self.character_id))


class _NewCharacter(Action[State]):
    group = "setup"

    id: ChosenId = None
    name: Annotated[Name, asked("Name")]
    concept: Concept
    risks: Risks = ()

    def made(self, state: State, ctx: ActionContext, seat_id: str | None) -> Character:
        return Character(
            id=ctx.new_id("character", self.id, state.characters),
            name=self.name,
            concept=self.concept,
            risks=self.risks,
            status="in_play",
            losses=(),
            seat_id=seat_id,
        )


class AddCharacter(_NewCharacter):
    """Make your character, or a new one after yours has left play.

    Before the Dilemma is known, this brings one who already exists. New ones are made after it.
    A new character ends your right to act From Beyond.
    """

    action = "add-character"
    adds_to_state = True
    label = "Make a character"
    verb = "Make"
    help = "Say who you play, and what they stand to lose."
    rule = "DR-5"
    who = Who.PLAYER
    example = {
        "id": "ada",
        "name": "Ada",
        "concept": "The last ferrywoman",
        "risks": ["Her boat", "Her brother's trust"],
    }

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_free_for_a_character(state, actor, "DR-5")
        require_room(state, actor)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        label = "Bring a character who already exists" if state.dilemma is None else None
        awaited = needs_character(state, actor.seat_id) or is_deserted(state, actor.roster)
        yield Offer(label, awaited=awaited)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = self.made(state, ctx, ctx.actor.seat_id)
        verb = "brings" if state.dilemma is None else "plays"
        summary = f"{ctx.actor.name} {verb} {character.name}: {character.concept}"
        added = CharacterAdded(summary=summary, character=character)
        return with_lapses(state, ctx.actor.roster, [added])


class AddNpc(_NewCharacter):
    """Write down an NPC, so that a player can take her over. An NPC makes no sacrifices."""

    action = "add-npc"
    adds_to_state = True
    label = "Add an NPC"
    verb = "Add"
    help = "Write someone down, so that a player can take them over later."
    rule = "DR-13"
    who = Who.GM
    example = {"id": "tam", "name": "Tam", "concept": "Ada's brother", "risks": ["His good name"]}

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup", "play", "final_scene")
        require_room(state, actor)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        npc = self.made(state, ctx, None)
        return [CharacterAdded(summary=f"{npc.name}, an NPC: {npc.concept}", character=npc)]


class TakeOverNpc(Action[State]):
    """Make an NPC your character, if you have none in play. It ends your right From Beyond."""

    action = "take-over-npc"
    label = "Take over an NPC"
    verb = "Take over"
    help = "Make an NPC your character."
    warning = "You play this character from now on, and give up any say From Beyond."
    rule = "DR-13"
    who = Who.PLAYER
    group = "setup"
    example = {"character_id": "tam"}

    character_id: CharacterId

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_free_for_a_character(state, actor, "DR-13")

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        if npcs := state.npcs():
            yield Offer(character_id=among(npcs))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        npc = _npc(state, self.character_id, "Choose an NPC, or make a character.")
        taken = NpcTakenOver(
            summary=f"{ctx.actor.name} takes over {npc.name}",
            character_id=npc.id,
            player_seat_id=ctx.actor.seat_id,
        )
        return with_lapses(state, ctx.actor.roster, [taken])


class EditCharacter(Action[State]):
    """Rewrite a character, as her player or the GM: after a Mortal loss has changed her, say.

    What is left out stays as it is.
    """

    action = "edit-character"
    label = "Edit a character"
    verb = "Edit"
    help = "Rewrite a name, a Concept or Risks, such as after a Mortal loss."
    edits = True
    rule = "DR-5"
    group = "correction"
    example = {"character_id": "ada", "concept": "A ferrywoman with no ferry"}

    character_id: CharacterId
    name: Annotated[Name | None, asked("Name")] = None
    concept: Concept | None = None
    risks: Risks | None = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for each in state.characters.values():
            if actor.acts_as_gm or each.seat_id == actor.seat_id:
                yield Offer(f"Edit {each.name}", character_id=only(each)).showing(
                    name=each.name, concept=each.concept, risks=each.risks
                )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        old = state.character(self.character_id)
        if not ctx.actor.may_edit(old.seat_id):
            raise NotYours("DR-5", f"{old.name} is not yours. Ask their player or the GM.")
        changed = changes(old, name=self.name, concept=self.concept, risks=self.risks)
        edited = CharacterEdited(
            summary=f"{ctx.actor.name} rewrites {old.name}: {described(changed)}",
            changed=changed,
            character_id=old.id,
            name=self.name or old.name,
            concept=self.concept or old.concept,
            risks=old.risks if self.risks is None else self.risks,
        )
        return [edited]


class RemoveNpc(Action[State]):
    """Strike an NPC from the table."""

    action = "remove-npc"
    label = "Remove an NPC"
    verb = "Remove"
    help = "Strike an NPC from the table."
    warning = "The NPC leaves the table."
    rule = "DR-13"
    who = Who.GM
    group = "correction"
    example = {"character_id": "tam"}

    character_id: CharacterId

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        if npcs := [each for each in state.npcs() if not state.awaits_narration(each.id)]:
            yield Offer(character_id=among(npcs))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        npc = _npc(state, self.character_id, "Only an NPC can be removed.")
        state.require_narrated(npc)
        summary = f"{npc.name} leaves the story"
        return [NpcRemoved(summary=summary, character_id=npc.id, changed=struck_off(state, npc))]


def struck_off(state: State, character: Character) -> Changed:
    """A removed character's sheet for the log, less what is secret."""
    public = replace(character, losses=state.narrated_losses(character), gm_notes=None)
    return change("character", public, None)


def needs_character(state: State, seat_id: str) -> bool:
    """Whether a player has no part in the game yet, not even From Beyond."""
    if state.dilemma is None or state.phase not in ("setup", "play"):
        return False
    if state.character_of(seat_id):
        return False
    nobody_plays = state.phase == "setup" and not any(each.seat_id for each in state.in_play())
    return nobody_plays or state.beyond(seat_id) is None


def entered(state: State, character: Character) -> State:
    if character.seat_id and (former := state.beyond(character.seat_id)):
        state = state.with_character(replace(former, status="gone"))
    gone = [each.id for each in state.characters.values() if each.status == "gone"]
    forgotten = set(gone[:-GONE_KEPT])
    kept = {key: each for key, each in state.characters.items() if key not in forgotten}
    return replace(state, characters={**kept, character.id: character})


def _npc(state: State, character_id: str, advice: str) -> Character:
    character = state.character(character_id)
    if character.seat_id or character.status != "in_play":
        raise Refusal("DR-13", "not_an_npc", f"{character.name} is not an NPC in play. {advice}")
    return character


def _require_free_for_a_character(state: State, actor: Actor, rule: str) -> None:
    state.require_phase("setup", "play", "final_scene")
    if own := state.character_of(actor.seat_id):
        raise Refusal(
            rule,
            "character_in_play",
            f"You have {own.name} in play. Play them until they are out of play, or retire them.",
        )


def require_room(state: State, actor: Actor) -> None:
    if len(state.in_play()) >= actor.limits.heroes:
        raise OverLimit("heroes", actor.limits.heroes, "characters and NPCs in play")
