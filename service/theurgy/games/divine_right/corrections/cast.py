"""Who is in play and who plays her; retiring a character, and removing one (DR-5, DR-10)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.core.records import Id, about, asked, labelled, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event
from theurgy.games.contract.changes import Changed, change
from theurgy.games.contract.offers import Offer, among, fixed, one_of, only
from theurgy.games.divine_right.corrections.base import Corrected, Correction
from theurgy.games.divine_right.lapses import LoanLapsed, OfferLapsed, with_lapses
from theurgy.games.divine_right.records import Character, CharacterId, Status
from theurgy.games.divine_right.sacrifices.narration import dropped
from theurgy.games.divine_right.scenes.under_pressure import require_not_drawn
from theurgy.games.divine_right.setup.characters import entered, require_room, struck_off
from theurgy.games.divine_right.state import Events, State


class CharacterCorrected(Corrected):
    """The GM puts a character in or out of play, or changes who plays her."""

    character_id: Id
    character_status: Status
    player_seat_id: Annotated[Id | None, about("Her player. An NPC has none.")] = None

    def apply(self, state: State) -> State:
        old = state.characters[self.character_id]
        new = replace(old, status=self.character_status, seat_id=self.player_seat_id)
        return entered(state, new) if new.status == "in_play" else state.with_character(new)


class CharacterRetired(Event[State]):
    """A player is done with her character, who is gone."""

    character_id: Id
    changed: Changed

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.character_id], status="gone"))


class CharacterRemoved(Corrected):
    """A character is struck from the table, and her id is free again."""

    character_id: Id

    def apply(self, state: State) -> State:
        return replace(state, characters=without(state.characters, self.character_id))


class CorrectCharacter(Correction):
    """Put a character in or out of play, give her to another player, or make her an NPC.

    Her losses and the Total stay as they are.
    """

    action = "correct-character"
    label = "Correct who is in play"
    verb = "Correct"
    help = "Put a character in or out of play, or give them to another player."
    rule = "DR-10"
    example = {"character_id": "ada", "status": "out_of_play", "reason": "She did drown after all"}

    character_id: CharacterId
    status: Annotated[
        Literal["in_play", "out_of_play", "npc"],
        about("`in_play` gives her back to her player, or makes her an NPC if that seat is taken."),
        asked("Now"),
        labelled(npc="In play, as an NPC"),
    ]
    seat_id: Annotated[
        Id | None,
        about("With `in_play`: her new player, who has no other character in play."),
        asked("Played by", blank="Their own player, if free"),
    ] = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        in_play = state.in_play()
        has_room = len(in_play) < actor.limits.heroes
        free = [seat for seat in actor.roster.players if not state.character_of(seat.id)]
        yield Offer(
            "Put a character in play",
            character_id=among(state.characters.values() if has_room else in_play),
            status=one_of([("in_play", "In play"), ("npc", "In play, as an NPC")]),
            seat_id=among(free),
        ).named("in-play", way="In play")
        yield Offer(
            "Put a character out of play",
            character_id=among(each for each in in_play if not state.awaits_narration(each.id)),
            status=fixed("out_of_play", "Out of play"),
        ).named(way="Out of play")

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        old = state.character(self.character_id)
        if self.seat_id and self.status != "in_play":
            raise BadField(
                "seat_id",
                "It goes only with the status in_play.",
                rule="DR-10",
                message="Only a character who is in play, and no NPC, has a player.",
            )
        status: Status
        if self.status == "out_of_play":
            state.require_narrated(old)
            seat_id, now = old.seat_id, "out of play"
            status = "out_of_play" if seat_id and old.status != "gone" else "gone"
        else:
            if old.status != "in_play":
                require_room(state, actor)
            status, seat_id = "in_play", self._player(state, actor, old)
            part = f"for {actor.roster.seat(seat_id).name}" if seat_id else "as an NPC"
            now = f"in play {part}"
        corrected = CharacterCorrected(
            summary=f"{actor.name} puts {old.name} {now}: {self.reason}",
            changed=change("status", old.status, status) + change("seat_id", old.seat_id, seat_id),
            reason=self.reason,
            character_id=old.id,
            character_status=status,
            player_seat_id=seat_id,
        )
        return with_lapses(state, actor.roster, [corrected])

    def _player(self, state: State, actor: Actor, character: Character) -> str | None:
        players = actor.roster.players
        free = {each.id for each in players if state.character_of(each.id) in (None, character)}
        if self.seat_id is None:
            stays = self.status == "in_play" and character.seat_id in free
            return character.seat_id if stays else None
        seat = actor.roster.seat(self.seat_id)
        if seat.role != "player":
            raise BadField("seat_id", f"{seat.name} is not a player. Name one.", rule="DR-5")
        if seat.id not in free:
            detail = f"{seat.name} has a character in play. Put that one out of play first."
            raise Refusal("DR-5", "character_in_play", detail)
        return seat.id


class RetireCharacter(Action[State]):
    """Be done with your character. You may make another, but cannot act From Beyond for her."""

    action = "retire-character"
    label = "Retire your character"
    verb = "Retire"
    help = "Be done with this character."
    warning = "They leave the story, with no say From Beyond. You can then make another."
    rule = "DR-5"
    group = "correction"
    example = {"character_id": "ada"}

    character_id: CharacterId

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        require_not_drawn(state, actor)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        own = state.character_of(actor.seat_id) or state.beyond(actor.seat_id)
        if own and not state.awaits_narration(own.id):
            yield Offer(f"Retire {own.name}", character_id=only(own))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        if character.seat_id != ctx.actor.seat_id:
            raise NotYours("DR-5", f"{character.name} is not yours to retire. Ask their player.")
        if character.status == "gone":
            raise Refusal("DR-5", "already_gone", f"{character.name} is gone. Make a character.")
        state.require_narrated(character)
        retired = CharacterRetired(
            summary=f"{ctx.actor.name} retires {character.name}",
            character_id=character.id,
            changed=change("status", character.status, "gone"),
        )
        return with_lapses(state, ctx.actor.roster, [retired])


class RemoveCharacter(Correction):
    """Strike any character or NPC from the table, with her offer, loan and owed narration.

    The points that she took off the Total stay off, and her player may make another.
    """

    action = "remove-character"
    label = "Remove a character"
    verb = "Remove"
    help = "Strike a character from the table, as if they had not been made."
    warning = "Any offer, loan or owed narration goes too. Points taken off the Total stay off."
    rule = "DR-5"
    example = {"character_id": "ada", "reason": "Made by mistake"}

    character_id: CharacterId

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(character_id=among(state.characters.values()))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        key, name = character.id, character.name
        removed = CharacterRemoved(
            summary=f"{ctx.actor.name} removes {name}: {self.reason}",
            changed=struck_off(state, character),
            reason=self.reason,
            character_id=key,
        )
        events: Events = [removed]
        events += [dropped(state, each) for each in state.owed.values() if each.character_id == key]
        # `with_lapses` looks each character up, and she is no longer there.
        if key in state.loans:
            events.append(LoanLapsed(summary=f"The loan of {name} lapses", character_id=key))
        if key in state.offers:
            events.append(OfferLapsed(summary=f"{name}'s offer lapses", character_id=key))
        return with_lapses(state, ctx.actor.roster, events)
