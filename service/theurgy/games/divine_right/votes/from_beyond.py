"""From Beyond: a player who stays out of play asks for points off the Total (DR-14)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Id, Text, about, asked
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.game import DeadlineSeconds
from theurgy.games.contract.offers import Offer, between
from theurgy.games.contract.terms import Terms
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Points, Total, Vote
from theurgy.games.divine_right.scenes.final_scene import final_scene_after
from theurgy.games.divine_right.scenes.under_pressure import require_scene_opened
from theurgy.games.divine_right.state import Events, State, present
from theurgy.games.divine_right.votes.open_vote import put_to_vote


class ProposalGranted(Event[State]):
    """Points come off the Total From Beyond, with no die."""

    vote_id: Id
    character_id: Id
    points: Points
    dilemma_total: Total

    def apply(self, state: State) -> State:
        character = state.characters[self.character_id]
        return state.moved("beyond", -self.points, self.dilemma_total, character.id)


class ProposeFromBeyond(Action[State]):
    """With your character out of play, ask the other players to take points off the Total."""

    action = "propose-from-beyond"
    label = "Propose From Beyond"
    verb = "Propose"
    help = "Ask the other players to take points off the Total, with no die."
    rule = "DR-14"
    who = Who.PLAYER
    example = {"points": 2, "text": "The village remembers what Ada gave, and shares its boats."}

    points: Points
    text: Annotated[
        Text,
        about("A justification that follows the Theme. Groups that talk may leave it empty."),
        asked("Why it follows the Theme"),
    ] = ""
    deadline_seconds: DeadlineSeconds | None = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")
        if state.beyond(actor.seat_id) is None:
            raise Refusal(
                "DR-14",
                "not_out_of_play",
                "From Beyond is for a player who stays out after a Mortal sacrifice. "
                "Sacrifice with a character instead.",
            )
        require_scene_opened(state)
        proposers = [vote.opener_seat_id for vote in state.votes.values() if vote.kind == "beyond"]
        if actor.seat_id in proposers:
            raise Refusal(
                "DR-14", "proposal_stands", "Your last proposal is undecided. Wait for its vote."
            )
        if actor.roster.gm and all(seat.id == actor.seat_id for seat in actor.roster.present):
            raise Refusal(
                "DR-14", "nobody_to_decide", "Everyone else is away. Propose it when one is back."
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(points=between(1, 5))

    @classmethod
    def terms(cls, state: State, offer: Offer) -> Terms:
        if not state.variants.mortal_dilemma:
            return Terms()
        return Terms(
            warnings={"mortal_dilemma": "Under Mortal Dilemma, this cannot open the Final Scene."}
        )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        name = present(state.beyond(ctx.actor.seat_id), "character").name
        points = counted(self.points, "point")
        return put_to_vote(
            state,
            ctx,
            quoting(f"From Beyond, {name} asks for {points} off the Total", self.text),
            "beyond",
            f"Take {points} off the Total for {name}?",
            points=self.points,
            text=self.text,
            deadline_seconds=self.deadline_seconds,
        )


def granted(state: State, vote: Vote) -> Events:
    character = present(state.beyond(vote.opener_seat_id), "character")
    points = present(vote.points, "points")
    total = state.total - points
    event = ProposalGranted(
        summary=f"{character.name} takes {points} off the Total From Beyond (Total {total})",
        vote_id=vote.id,
        character_id=character.id,
        points=points,
        dilemma_total=total,
    )
    return [event, *final_scene_after(state, points)]
