"""Offering a sacrifice, and rolling for it (DR-6, DR-7, DR-8)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.core.records import Id, about, asked, replace, without
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.offers import OMIT, Constraint, Offer, only, required, suggested
from theurgy.games.contract.pins import PinnedId, pin, require_pinned
from theurgy.games.divine_right import records
from theurgy.games.divine_right.lapses import OfferLapsed, ThreatLapsed, with_lapses
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Character, CharacterId, Points, Sacrifice, Total
from theurgy.games.divine_right.sacrifices import chart
from theurgy.games.divine_right.sacrifices.chart import D20, POINTS, Declared, Size, a_sacrifice
from theurgy.games.divine_right.sacrifices.narration import narrator_now, next_player
from theurgy.games.divine_right.scenes.final_scene import final_scene_after, hangs_on_the_die
from theurgy.games.divine_right.scenes.under_pressure import drawn_player, require_not_drawn
from theurgy.games.divine_right.state import Events, PlayAction, State


class SacrificeOffered(Event[State]):
    """A sacrifice is offered. Nothing comes off the Total until it is rolled."""

    offer: records.StandingOffer

    def apply(self, state: State) -> State:
        character = state.characters[self.offer.character_id]
        return replace(state, offers={**state.offers, character.id: self.offer})


class OfferWithdrawn(OfferLapsed):
    """An offer is taken back."""


class SacrificeRolled(Event[State]):
    """The declared points come off the Total, the d20 is read, and a narration is owed."""

    roll: Roll
    sacrifice: Sacrifice
    dilemma_total: Total

    def apply(self, state: State) -> State:
        sacrifice = self.sacrifice
        if (sacrifice.roll_id, (sacrifice.face,)) != (self.roll.id, self.roll.faces):
            raise ValueError(f"The sacrifice '{sacrifice.id}' does not match its roll.")
        character = state.characters[sacrifice.character_id]
        if sacrifice.result != "none":
            loss = records.Loss(sacrifice_id=sacrifice.id, size=sacrifice.result)
            state = state.with_character(replace(character, losses=(*character.losses, loss)))
        if loan := state.loans.get(character.id):
            used = replace(loan, sacrifice_id=sacrifice.id)
            state = replace(state, loans={**state.loans, character.id: used})
        if character.id in state.offers:
            state = replace(state, offers=without(state.offers, character.id))
        if self.audience is not None:
            state = replace(state, secrets={**state.secrets, self.roll.id: self.audience})
        state = replace(state, owed={**state.owed, sacrifice.id: sacrifice}, opening=None)
        return state.moved("sacrifice", -sacrifice.points, self.dilemma_total, character.id)


class SecretSacrificeDeclared(Event[State]):
    """All that everyone may know of a secret roll: what was declared, and the new Total."""

    sacrifice_id: Id
    character_id: Id
    size: Size
    points: Points
    dilemma_total: Total


class OfferSacrifice(PlayAction):
    """Offer a sacrifice without rolling yet. While it stands, no threat can be carried out."""

    action = "offer-sacrifice"
    label = "Offer a sacrifice"
    verb = "Offer"
    help = "Say what you would give up, without rolling yet. It holds off any threat."
    rule = "DR-6"
    who = Who.PLAYER
    example = {"character_id": "ada", "size": "eventful"}

    character_id: CharacterId
    size: Declared

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for each in state.handled_by(actor.seat_id):
            if each.id not in state.offers and not _is_lent_out(state, actor, each):
                sizes = chart.size_choices(state.variants)
                yield Offer(f"Offer {each.name}'s sacrifice", character_id=only(each), size=sizes)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = _in_hand(state, ctx.actor, self.character_id)
        if _is_lent_out(state, ctx.actor, character):
            detail = (
                f"{character.name} is on loan until their sacrifice is narrated. Wait for that."
            )
            raise Refusal("DR-15", "character_lent", detail)
        chart.require_allowed(self.size, state.variants)
        if character.id in state.offers:
            raise Refusal(
                "DR-6",
                "offer_stands",
                f"{character.name} has an offer standing. Roll it, or withdraw-offer first.",
                message=f"{character.name} has an offer standing. Roll it, or take it back first.",
            )
        offer = records.StandingOffer(
            character_id=character.id,
            seat_id=ctx.actor.seat_id,
            size=self.size,
            points=POINTS[self.size],
            id=ctx.new_id("offer"),
        )
        summary = f"{character.name} offers {a_sacrifice(self.size)}"
        offered = SacrificeOffered(summary=summary, offer=offer)
        return with_lapses(state, ctx.actor.roster, [offered])


class WithdrawOffer(Action[State]):
    """Take back an offer whose die has not been rolled. The GM can take back anyone's (DR-11)."""

    action = "withdraw-offer"
    label = "Take back an offer"
    verb = "Take back"
    help = "Nothing has come off the Total, so nothing is lost."
    rule = "DR-6"
    example = {"character_id": "ada"}

    character_id: CharacterId
    offer_id: PinnedId = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")
        require_not_drawn(state, actor)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for standing in state.offers.values():
            if actor.may_edit(standing.seat_id):
                each = state.characters[standing.character_id]
                label = f"Take back {each.name}'s offer"
                yield Offer(label, character_id=only(each), offer_id=_pin(standing))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        if not ctx.actor.acts_as_gm:
            _in_hand(state, ctx.actor, character.id)
        if character.id not in state.offers:
            raise Refusal(
                "DR-6",
                "no_offer",
                f"{character.name} has no offer standing. Make one with offer-sacrifice.",
                message=f"{character.name} has no offer standing.",
            )
        standing = state.offers[character.id]
        require_pinned("DR-6", "offer", self.offer_id, standing.id)
        by = "" if standing.seat_id == ctx.actor.seat_id else f" by {ctx.actor.name}"
        summary = f"{character.name}'s offer is taken back{by}"
        return [OfferWithdrawn(summary=summary, character_id=character.id)]


def why_awaited(state: State, character: Character) -> str | None:
    """What the table waits for from the seat that is free to roll for her, if anything."""
    if drawn_player(state):
        return "to open the scene with a sacrifice"
    if state.opening:
        return "to volunteer the scene's opening sacrifice"
    if state.threat and character.id in state.offers:
        return f"to roll or take back {character.name}'s offer, which holds off the threat"
    if state.threat and state.threat_is_unanswered:
        return quoting("to answer the threat with a sacrifice", state.threat.text)
    if character.id in state.loans:
        return f"to make a sacrifice with {character.name}, who is on loan"
    if state.needs_mortal_result:
        return "to sacrifice until a Mortal result opens the Final Scene"
    return None


class RollSacrifice(PlayAction):
    """Take the declared points off the Total and roll the d20, with or without an earlier offer.

    The die says what is really suffered and who narrates it. Any standing threat is cancelled.
    The GM can roll for a ready character whom nobody has picked.
    """

    action = "roll-sacrifice"
    label = "Roll a sacrifice"
    verb = "Roll"
    help = "Its points come off the Total. The die says what is really lost, and who narrates it."
    rule = "DR-7"
    rolls = True
    example = {"character_id": "ada", "size": "eventful"}

    character_id: CharacterId
    size: Annotated[
        Declared | None,
        about("Small (1), Eventful (3) or Mortal (5). Left out, it is the standing offer's."),
        asked("Size"),
    ] = None
    secret: Annotated[
        bool,
        about(
            "Until it is narrated, show the die only to the GM, the roller and the narrator. It "
            "needs a GM."
        ),
        asked(
            "Keep it secret", "Until it is narrated, only you, the GM and its narrator see the die."
        ),
    ] = False
    offer_id: PinnedId = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        if actor.is_app or not (actor.is_player or state.unpicked()):
            raise cls.only_for(Who.PLAYER)
        super().guard(state, actor)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        if drawn_player(state) not in (None, actor.seat_id):
            return
        sizes = required(chart.size_choices(state.variants))
        can_be_secret = actor.roster.gm and not hangs_on_the_die(state, POINTS["mortal"])
        unpicked = (c for c in _stood_in_for(state, actor) if not state.awaits_narration(c.id))
        for each in (*state.free_to_roll(actor.seat_id), *unpicked):
            standing = state.offers.get(each.id)
            yield Offer(
                f"Roll {each.name}'s sacrifice",
                awaited=each.seat_id is not None and why_awaited(state, each) is not None,
                character_id=only(each),
                size=replace(sizes, initial=standing.size if standing else None),
                secret=suggested(False) if can_be_secret else OMIT,
                offer_id=_pin(standing) if standing else OMIT,
            )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        character = state.character(self.character_id)
        if character not in _stood_in_for(state, ctx.actor):
            _in_hand(state, ctx.actor, character.id)
        _require_free_to_roll(state, ctx.actor, character)
        size = self._declared(state, character)
        if self.secret and ctx.actor.roster.gm is None:
            detail = "A sacrifice can be secret only at a table with a GM. Roll it in the open."
            raise Refusal("DR-1", "cannot_be_secret", detail)
        events = self._rolled(state, ctx, character, size)
        if state.threat:
            events.append(ThreatLapsed(summary="The sacrifice cancels the threat"))
        return with_lapses(state, ctx.actor.roster, events)

    def _declared(self, state: State, character: Character) -> Size:
        standing = state.offers.get(character.id)
        require_pinned("DR-6", "offer", self.offer_id, standing and standing.id)
        size = self.size or (standing.size if standing else None)
        if size is None:
            detail = f"{character.name} has no offer standing, so declare a size."
            raise BadField("size", detail, rule="DR-6")
        chart.require_allowed(size, state.variants)
        if self.secret and hangs_on_the_die(state, POINTS[size]):
            raise Refusal(
                "DR-17",
                "cannot_be_secret",
                "Whether the Final Scene opens would give this result away. Roll it in the open.",
            )
        return size

    def _rolled(self, state: State, ctx: ActionContext, character: Character, size: Size) -> Events:
        roster = ctx.actor.roster
        roller = roster.seat(ctx.actor.seat_id)
        roll = ctx.roll(1, D20, label=f"{character.name}'s sacrifice", secret=self.secret)
        (face,) = roll.faces
        picked = chart.narrator_of(face)
        narrator = roller if picked == "player" else roster.gm or next_player(roster, roller)
        sacrifice = Sacrifice(
            id=ctx.new_id("sacrifice"),
            character_id=character.id,
            roller_seat_id=roller.id,
            declared=size,
            points=POINTS[size],
            roll_id=roll.id,
            face=face,
            result=chart.result_of(size, face, state.variants),
            narrator=picked,
            narrator_seat_id=narrator.id,
        )
        total = state.total - sacrifice.points
        made = f"{character.name} makes {a_sacrifice(size)} (Total {total})"
        suffered = "nothing is lost" if face == D20 else f"the loss is {sacrifice.result.title()}"
        # The GM sees secrets by role, so one who hands the role on does not keep this one.
        insiders = dict.fromkeys(seat.id for seat in (roller, narrator) if seat.role != "gm")
        if narrator.away:
            secrets = {roll.id: tuple(insiders)} if self.secret else {}
            narrator = roster.seat(narrator_now(replace(state, secrets=secrets), sacrifice, roster))
        events: Events = [
            SacrificeRolled(
                summary=f"{made} and rolls {face}: {suffered}, and {narrator.name} narrates",
                audience=tuple(insiders) if self.secret else None,
                roll=roll,
                sacrifice=sacrifice,
                dilemma_total=total,
            )
        ]
        if self.secret:
            declared = SecretSacrificeDeclared(
                summary=f"{made} and rolls in secret",
                sacrifice_id=sacrifice.id,
                character_id=character.id,
                size=size,
                points=sacrifice.points,
                dilemma_total=total,
            )
            events.append(declared)
        return events + final_scene_after(state, sacrifice.points, sacrifice.result)


def _pin(offer: records.StandingOffer) -> Constraint:
    return pin(offer.id, offer.size.title())


def _stood_in_for(state: State, actor: Actor) -> list[Character]:
    return state.unpicked() if actor.acts_as_gm and not actor.is_app else []


def _is_lent_out(state: State, actor: Actor, character: Character) -> bool:
    """A loan outlasts the borrower's roll, until its narration (DR-15)."""
    loan = state.loans.get(character.id)
    return loan is not None and loan.lender_seat_id == actor.seat_id


def _in_hand(state: State, actor: Actor, character_id: str) -> Character:
    """The character, if this seat may sacrifice with her."""
    character = state.character(character_id)
    if state.handler(character) == actor.seat_id:
        return character
    if character.seat_id != actor.seat_id:
        raise NotYours("DR-6", f"{character.name} is not yours. Use your own, or borrow them.")
    raise out_of_hand(state, character)


def out_of_hand(state: State, character: Character) -> Refusal:
    """Why a player cannot sacrifice with a character of her own."""
    if character.status != "in_play":
        beyond = "" if state.needs_mortal_result else "propose From Beyond, "
        detail = (
            f"{character.name} is out of play. Their player can make a new character, take over "
            f"an NPC, {beyond}or be lent a character."
        )
        return Refusal("DR-10", "out_of_play", detail)
    detail = f"{character.name} is lent. Their player can take them back until the die is rolled."
    return Refusal("DR-15", "character_lent", detail)


def _require_free_to_roll(state: State, actor: Actor, character: Character) -> None:
    if state.awaits_narration(character.id):
        raise Refusal(
            "DR-9",
            "narration_owed",
            f"{character.name}'s last sacrifice must be narrated before they roll again.",
        )
    drawn = drawn_player(state)
    if drawn and drawn != actor.seat_id:
        name = actor.roster.seat(drawn).name
        raise Refusal(
            "DR-18", "another_was_drawn", f"{name} was drawn to open the scene. Roll after them."
        )
