"""Lending a character to a player who is out of play (DR-15)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import NotYours, Refusal
from theurgy.core.records import Id, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.offers import Offer, among, only
from theurgy.games.contract.pins import PinnedId, pin, require_pinned
from theurgy.games.divine_right.absence import present_players
from theurgy.games.divine_right.lapses import LoanLapsed, with_lapses
from theurgy.games.divine_right.records import CharacterId, Loan
from theurgy.games.divine_right.scenes.under_pressure import drawn_player, require_not_drawn
from theurgy.games.divine_right.state import Events, PlayAction, State


class CharacterLent(Event[State]):
    """A character is in another player's hands for one sacrifice."""

    loan: Loan

    def apply(self, state: State) -> State:
        character = state.characters[self.loan.character_id]
        return replace(state, loans={**state.loans, character.id: self.loan})


class LoanEnded(LoanLapsed):
    """A lent character is back with her player: after the narration, or before any roll."""

    is_bookkeeping = True


class LendCharacter(Action[State]):
    """Hand your character to a player who is out of play, for one sacrifice and its narration.

    The loss falls on your character. An offer that you had made with her lapses.
    """

    action = "lend-character"
    label = "Lend your character"
    verb = "Lend"
    help = "Let a player who is out of play make one sacrifice with your character."
    warning = "The loss from the borrower's sacrifice falls on your character, and may be Mortal."
    rule = "DR-15"
    who = Who.PLAYER
    example = {"character_id": "ada", "borrower_seat_id": "seat-3"}

    character_id: CharacterId
    borrower_seat_id: Annotated[
        Id, about("A player whose own character is out of play."), asked("Lend to")
    ]

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")
        require_not_drawn(state, actor)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        own = state.character_of(actor.seat_id)
        if own is None or own.id in state.loans:
            return
        borrowers = [
            seat
            for seat in present_players(actor.roster)
            if state.beyond(seat.id) and not state.handled_by(seat.id)
        ]
        if borrowers:
            label = f"Lend {own.name}"
            yield Offer(label, character_id=only(own), borrower_seat_id=among(borrowers))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        character = state.character(self.character_id)
        borrower = actor.roster.seat(self.borrower_seat_id, "borrower_seat_id")
        if character.seat_id != actor.seat_id:
            raise NotYours("DR-15", f"{character.name} is not yours to lend. Ask their player.")
        if character.status != "in_play":
            raise Refusal(
                "DR-15", "out_of_play", f"{character.name} is out of play. Lend one who is in play."
            )
        if character.id in state.loans:
            raise Refusal(
                "DR-15", "character_lent", f"{character.name} is lent. Wait for that loan to end."
            )
        if not state.beyond(borrower.id):
            raise Refusal(
                "DR-15",
                "borrower_not_out_of_play",
                f"{borrower.name} is not out of play. Lend to a player who is.",
            )
        if borrower.away:
            raise Refusal(
                "DR-15", "borrower_away", f"{borrower.name} is away. Lend on their return."
            )
        if state.handled_by(borrower.id):
            raise Refusal(
                "DR-15",
                "already_borrowing",
                f"{borrower.name} has borrowed a character already. Wait for their roll.",
            )
        loan = Loan(
            character_id=character.id,
            lender_seat_id=actor.seat_id,
            borrower_seat_id=borrower.id,
            id=ctx.new_id("loan"),
        )
        summary = f"{actor.name} lends {character.name} to {borrower.name}"
        return with_lapses(state, actor.roster, [CharacterLent(summary=summary, loan=loan)])


class EndLoan(PlayAction):
    """Take back a character that you lent, or hand back one that you borrowed, before the roll."""

    action = "end-loan"
    label = "End a loan"
    verb = "End the loan"
    help = "A lent character can go back to their player until the die is rolled."
    rule = "DR-15"
    who = Who.PLAYER
    example = {"character_id": "ada"}

    character_id: CharacterId
    loan_id: PinnedId = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for loan in state.loans.values():
            character = state.characters[loan.character_id]
            if loan.sacrifice_id:
                continue
            named = {"character_id": only(character), "loan_id": pin(loan.id, character.name)}
            if loan.lender_seat_id == actor.seat_id:
                yield Offer(f"Take {character.name} back", awaited=False, **named)
            elif loan.borrower_seat_id == actor.seat_id != drawn_player(state):
                yield Offer(f"Hand {character.name} back", awaited=False, **named)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        character = state.character(self.character_id)
        loan = state.loans.get(character.id)
        if loan is None:
            raise Refusal(
                "DR-15", "not_lent", f"{character.name} is not lent. Name a character who is."
            )
        require_pinned("DR-15", "loan", self.loan_id, loan.id)
        if actor.seat_id not in (loan.lender_seat_id, loan.borrower_seat_id):
            raise NotYours("DR-15", "This loan is not yours. Ask its lender or its borrower.")
        if loan.sacrifice_id:
            raise Refusal(
                "DR-15", "already_rolled", "The die is rolled. Wait for the narration to end it."
            )
        if actor.seat_id == loan.borrower_seat_id:
            require_not_drawn(state, actor)
        verb = "takes" if actor.seat_id == loan.lender_seat_id else "hands"
        summary = f"{actor.name} {verb} {character.name} back"
        ended = LoanEnded(summary=summary, character_id=character.id)
        return with_lapses(state, actor.roster, [ended])
