"""Narrating a sacrifice, and the loss that it leaves (DR-9, DR-10)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import NotYours, Refusal
from theurgy.core.records import Id, Name, Text, about, asked, replace, without
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, Seat
from theurgy.games.contract.ids import look_up
from theurgy.games.contract.offers import OMIT, Constraint, Offer, fixed, suggested
from theurgy.games.contract.terms import Terms, offered
from theurgy.games.divine_right.absence import once_back
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.player_text import excerpt, quoting
from theurgy.games.divine_right.records import Loss, Narration, Sacrifice, SacrificeId
from theurgy.games.divine_right.sacrifices.lending import LoanEnded
from theurgy.games.divine_right.scenes.final_scene import DilemmaResolved, require_resolvable
from theurgy.games.divine_right.state import Events, State

LOSSES_KEPT = 30
"""Of each size, for each character."""
NARRATIONS_KEPT = 10


class SacrificeNarrated(Event[State]):
    """A sacrifice is played out."""

    sacrifice: Sacrifice
    text: Text
    loss: Annotated[str | None, about("What was lost, in a few words.")] = None

    def apply(self, state: State) -> State:
        sacrifice = state.owed[self.sacrifice.id]
        character = state.characters[sacrifice.character_id]
        losses = [
            replace(each, description=self.loss) if each.sacrifice_id == sacrifice.id else each
            for each in character.losses
        ]
        state = state.with_character(replace(character, losses=_latest(losses)))
        narration = Narration(
            character_name=character.name,
            narrator_seat_id=self.sacrifice.narrator_seat_id,
            text=self.text,
        )
        latest = [*state.narrations.items(), (sacrifice.id, narration)][-NARRATIONS_KEPT:]
        state = replace(state.without_owed(sacrifice.id), narrations=dict(latest))
        return reveal(state, sacrifice.roll_id)

    def prose_key(self) -> str:
        return self.sacrifice.id


class NarrationDropped(Event[State]):
    """A sacrifice will never be narrated, and leaves no loss. A secret roll stays a secret."""

    sacrifice_id: Id

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        sacrifice = state.owed[self.sacrifice_id]
        if character := state.characters.get(sacrifice.character_id):
            losses = tuple(each for each in character.losses if each.sacrifice_id != sacrifice.id)
            state = state.with_character(replace(character, losses=losses))
        return reveal(state.without_owed(sacrifice.id), sacrifice.roll_id)


class CharacterLeftPlay(Event[State]):
    """A Mortal loss ends a character's part in the story."""

    character_id: Id

    def apply(self, state: State) -> State:
        character = state.characters[self.character_id]
        return state.with_character(
            replace(character, status="out_of_play" if character.seat_id else "gone")
        )


class Narrate(Action[State]):
    """Play out a sacrifice, as the seat that its die picked. This reveals a secret roll."""

    action = "narrate"
    when_full = True
    label = "Narrate a sacrifice"
    verb = "Narrate"
    help = "Tell the table what the sacrifice costs."
    rule = "DR-9"
    example = {"sacrifice_id": "sacrifice-6", "text": "The boat breaks up on the weir."}

    sacrifice_id: SacrificeId
    text: Annotated[
        Text,
        about("The narration. It may be empty, for groups that talk."),
        asked("Narration", "Leave it empty if you say it aloud."),
    ] = ""
    loss: Annotated[
        Name | None,
        about("What was lost, in a few words. Left out, it is how the text starts."),
        asked("What was lost", "A few words for the sheet.", blank="The start of the narration"),
    ] = None
    out_of_play: Annotated[
        bool | None,
        about("On a Mortal result: whether she leaves play (the default), or stays, changed."),
        asked("This takes them out of play"),
    ] = None
    resolves: Annotated[
        bool,
        about("In the Final Scene: let the last owed narration resolve the Dilemma."),
        asked("This resolves the Dilemma"),
    ] = False

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        if not state.owed:
            raise Refusal("DR-9", "nothing_to_narrate", "No narration is owed. Wait for a roll.")

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        may_resolve = state.phase == "final_scene" and len(state.owed) == 1
        for each in state.owed.values():
            narrator_id = narrator_now(state, each, once_back(actor))
            if narrator_id == actor.seat_id and _may_see(state, actor, each, narrator_id):
                name = state.characters[each.character_id].name
                loss = "no loss" if each.result == "none" else f"{each.result.title()} loss"
                yield Offer(
                    f"Narrate {name}'s sacrifice ({loss})",
                    awaited=True,
                    sacrifice_id=fixed(each.id, f"{name}'s sacrifice"),
                    loss=OMIT if each.result == "none" else Constraint(),
                    out_of_play=suggested(True) if each.result == "mortal" else OMIT,
                    resolves=suggested(False) if may_resolve else OMIT,
                )

    @classmethod
    def terms(cls, state: State, offer: Offer) -> Terms:
        (sacrifice_id,) = offered(offer, "sacrifice_id")
        is_secret = state.owed[sacrifice_id].roll_id in state.secrets
        may_resolve = offer.constraints["resolves"] is not OMIT
        warnings = {
            "reveals_roll": "Narrating shows the secret roll to everyone." if is_secret else None,
            "ends_session": "If this resolves the Dilemma, it ends the game session."
            if may_resolve
            else None,
        }
        return Terms(warnings=warnings, irreversible=is_secret or may_resolve)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        sacrifice = self._owed_by(state, actor)
        if self.out_of_play and sacrifice.result != "mortal":
            raise Refusal(
                "DR-10",
                "not_mortal",
                "Only a Mortal result takes a character out of play. Leave out_of_play out.",
                message="Only a Mortal result takes a character out of play.",
            )
        if self.resolves:
            require_resolvable(state, narrations_owed=len(state.owed) - 1)

        character = state.characters[sacrifice.character_id]
        narrated = SacrificeNarrated(
            summary=quoting(f"{actor.name} narrates {character.name}'s sacrifice", self.text),
            sacrifice=replace(sacrifice, narrator_seat_id=actor.seat_id),
            text=self.text,
            loss=None if sacrifice.result == "none" else self.loss or excerpt(self.text) or None,
        )
        events: Events = [*ctx.reveal(sacrifice.roll_id), narrated]
        loan = state.loans.get(character.id)
        if loan and loan.sacrifice_id == sacrifice.id:
            summary = f"The loan of {character.name} is over"
            events.append(LoanEnded(summary=summary, character_id=character.id))
        if sacrifice.result == "mortal" and self.out_of_play is not False:
            summary = f"{character.name} is out of play"
            events.append(CharacterLeftPlay(summary=summary, character_id=character.id))
        if self.resolves:
            summary = f"{actor.name}'s narration resolves the Dilemma"
            events.append(
                DilemmaResolved(summary=summary, text=self.text, sacrifice_id=sacrifice.id)
            )
        return with_lapses(state, actor.roster, events)

    def _owed_by(self, state: State, actor: Actor) -> Sacrifice:
        sacrifice = look_up(state.owed, self.sacrifice_id, "sacrifice_id", "unnarrated sacrifice")
        narrator = actor.roster.seat(narrator_now(state, sacrifice, actor.roster))
        is_seen = may_see(state, actor, sacrifice)
        if narrator.id != actor.seat_id or not is_seen:
            name = narrator.name if is_seen else "another seat"
            raise NotYours("DR-9", f"This narration falls to {name}. Wait for them to give it.")
        return sacrifice


def narrator_now(state: State, sacrifice: Sacrifice, roster: Roster) -> str:
    """Who owes a narration. The GM's follows the role, and a departed seat's goes to the GM.

    No event records the handover, because on a secret roll its mere presence would tell everyone
    whom the die had picked.
    """
    seat = roster.find(state.narrators.get(sacrifice.id, sacrifice.narrator_seat_id))
    is_the_gms = sacrifice.narrator == "gm" and roster.gm and sacrifice.id not in state.narrators
    if seat is None or not seat.plays or is_the_gms:
        seat = _stand_in(sacrifice, roster)
    if not seat.away:
        return seat.id
    candidates = [_stand_in(sacrifice, roster), *_after_roller(roster, sacrifice.roller_seat_id)]
    if (insiders := state.secrets.get(sacrifice.roll_id)) is not None:
        # Those who have seen a secret roll go before those who have not.
        candidates.sort(key=lambda each: each.id not in (*insiders, roster.acting_gm_id))
    return next((each.id for each in candidates if not each.away), seat.id)


def _stand_in(sacrifice: Sacrifice, roster: Roster) -> Seat:
    """With no GM it is the host, unless she rolled and the die took the narration from her.

    An app passes it to the next player, and is left with it only when there is none.
    """
    acting_gm = roster.seat(roster.acting_gm_id)
    if not acting_gm.plays:
        players = _after_roller(roster, sacrifice.roller_seat_id)
        return min(players, key=lambda each: bool(each.away), default=acting_gm)
    if sacrifice.narrator == "gm" and acting_gm.id == sacrifice.roller_seat_id:
        return next_player(roster, acting_gm) if acting_gm.role == "player" else acting_gm
    return acting_gm


def next_player(roster: Roster, roller: Seat) -> Seat:
    """Who narrates for an absent GM (DR-1). A lone player comes round to herself."""
    return next((each for each in _after_roller(roster, roller.id) if not each.away), roller)


def _after_roller(roster: Roster, roller_seat_id: str) -> list[Seat]:
    """The players in seat order, ending with the roller."""
    players = roster.players
    first = next((nth for nth, each in enumerate(players, 1) if each.id == roller_seat_id), 0)
    return [*players[first:], *players[:first]]


def may_see(state: State, actor: Actor, sacrifice: Sacrifice) -> bool:
    """Whether this seat may know the face, the result and who narrates."""
    return _may_see(state, actor, sacrifice, narrator_now(state, sacrifice, actor.roster))


def _may_see(state: State, actor: Actor, sacrifice: Sacrifice, narrator_id: str) -> bool:
    insiders = state.secrets.get(sacrifice.roll_id)
    return insiders is None or actor.sees((*insiders, narrator_id))


def has_lost_secrets(then: State, was: Actor, now: State, actor: Actor) -> bool:
    """A seat that stands in for a narrator sees the roll only for as long as it does."""

    def is_still_seen(each: Sacrifice) -> bool:
        if each.id in now.owed:
            return may_see(now, actor, each)
        return each.id in now.narrations or actor.sees(then.secrets.get(each.roll_id))

    return any(may_see(then, was, each) and not is_still_seen(each) for each in then.owed.values())


def dropped(state: State, sacrifice: Sacrifice) -> NarrationDropped:
    summary = f"{state.characters[sacrifice.character_id].name}'s sacrifice goes unnarrated"
    return NarrationDropped(summary=summary, sacrifice_id=sacrifice.id)


def reveal(state: State, roll_id: str) -> State:
    if roll_id not in state.secrets:
        return state
    return replace(state, secrets=without(state.secrets, roll_id))


def _latest(losses: list[Loss]) -> tuple[Loss, ...]:
    newest = losses[-1].size if losses else None
    surplus = [each for each in losses if each.size == newest][:-LOSSES_KEPT]
    return tuple(each for each in losses if each not in surplus)
