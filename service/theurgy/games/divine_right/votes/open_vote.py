"""Putting a question to the players (DR-12). `ballots` has the voting and the count."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Id, Name, about, asked, replace
from theurgy.core.text_matching import match_key
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, Seat
from theurgy.games.contract.game import DeadlineSeconds
from theurgy.games.contract.ids import ChosenId
from theurgy.games.contract.pins import instance_id
from theurgy.games.divine_right.absence import present_players
from theurgy.games.divine_right.player_text import Statement, quoting, require_words
from theurgy.games.divine_right.records import Vote, VoteKind
from theurgy.games.divine_right.state import Events, State

YES, NO = "yes", "no"
MOST_DISPUTES = 10


class VoteOpened(Event[State]):
    """A dispute, a proposal From Beyond or a threat is put to the players."""

    vote: Vote

    def apply(self, state: State) -> State:
        return state.with_vote(self.vote)

    def prose(self) -> str | None:
        # A threat's complication joins the story only if the threat is carried out.
        written = {"dispute": self.vote.question, "beyond": self.vote.text}
        return written.get(self.vote.kind) or None

    def answers_offered(self) -> tuple[str, ...]:
        return self.vote.options

    def answers_due(self) -> datetime | None:
        return self.vote.deadline


class VoteTied(Event[State]):
    """A vote has closed with no single leader, and waits for the GM."""

    vote_id: Id
    leaders: Annotated[tuple[Name, ...], about("The options that the GM picks among.")]

    def apply(self, state: State) -> State:
        vote = state.votes[self.vote_id]
        return state.with_vote(replace(vote, status="tied", leaders=self.leaders, deadline=None))

    def answers_offered(self) -> tuple[str, ...]:
        return self.leaders


class OpenVote(Action[State]):
    """Put a dispute to a vote of the players, in any phase. The GM votes only to break a tie."""

    action = "open-vote"
    label = "Open a vote"
    verb = "Open the vote"
    help = "Put a dispute to the players. The GM votes only to break a tie."
    rule = "DR-12"
    example = {
        "id": "crossing",
        "question": "Can the ferry carry them all?",
        "options": ["yes", "no"],
    }

    id: ChosenId = None
    question: Annotated[Statement, asked("Question")]
    options: Annotated[
        tuple[Name, ...],
        Meta(min_length=2, max_length=20),
        about("The answers, all different. Left out, they are yes and no."),
        asked("Options", blank="Yes and no"),
    ] = (YES, NO)
    deadline_seconds: DeadlineSeconds | None = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        if sum(vote.kind == "dispute" for vote in state.votes.values()) >= MOST_DISPUTES:
            raise Refusal(
                "DR-12",
                "too_many_votes",
                f"{MOST_DISPUTES} disputes are undecided. Settle one before opening another.",
            )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        require_words("question", self.question, "DR-12")
        if len({match_key(option) for option in self.options}) < len(self.options):
            raise BadField("options", "Two options are the same. Drop one.", rule="DR-12")
        return put_to_vote(
            state,
            ctx,
            quoting(f"{ctx.actor.name} opens a vote", self.question),
            "dispute",
            self.question,
            vote_id=self.id,
            options=self.options,
            deadline_seconds=self.deadline_seconds,
        )


def put_to_vote(
    state: State,
    ctx: ActionContext,
    summary: str,
    kind: VoteKind,
    question: str,
    *,
    deadline_seconds: int | None,
    vote_id: str | None = None,
    options: tuple[str, ...] = (YES, NO),
    points: int | None = None,
    text: str | None = None,
) -> Events:
    """Open a vote. With nobody to cast a ballot, it goes straight to the GM."""
    now = ctx.now.replace(microsecond=0)
    vote = Vote(
        id=ctx.new_id("vote", vote_id, state.votes),
        kind=kind,
        question=question,
        options=options,
        opener_seat_id=ctx.actor.seat_id,
        ballots=(),
        status="open",
        leaders=(),
        points=points,
        text=text,
        deadline=now + timedelta(seconds=deadline_seconds) if deadline_seconds else None,
        instance_id=instance_id("vote", ctx.version),
    )
    events: Events = [VoteOpened(summary=summary, vote=vote)]
    if not yet_to_vote(vote, ctx.actor.roster):
        summary = "No player can vote on this, so the GM decides"
        events.append(VoteTied(summary=summary, vote_id=vote.id, leaders=options))
    return events


def voters(vote: Vote, roster: Roster) -> tuple[Seat, ...]:
    """The players. One who proposes From Beyond votes only if she is alone, with no GM (DR-1)."""
    if vote.kind != "beyond":
        return roster.players
    others = tuple(seat for seat in roster.players if seat.id != vote.opener_seat_id)
    is_alone = not any(seat in others for seat in present_players(roster))
    return roster.players if is_alone and not roster.gm else others


def yet_to_vote(vote: Vote, roster: Roster) -> list[Seat]:
    voted = {ballot.seat_id for ballot in vote.ballots}
    return [seat for seat in voters(vote, roster) if seat.id not in voted and not seat.away]
