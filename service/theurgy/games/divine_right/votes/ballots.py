"""Ballots, the count, ties and deadlines, and what a carried vote then does (DR-12, DR-1)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from theurgy.core.problems import BadField, NotYours, Refusal, UnknownId
from theurgy.core.records import Id, Name, about, asked, replace, without
from theurgy.core.text_matching import match_key
from theurgy.games.contract import Action, ActionContext, Actor, Event, Roster, ScheduledJob, Who
from theurgy.games.contract.offers import Constraint, Offer, fixed, one_of
from theurgy.games.contract.pins import PinnedId, pin, require_pinned
from theurgy.games.divine_right.absence import present_gm
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.player_text import excerpt, quoting
from theurgy.games.divine_right.records import Ballot, OptionTally, Verdict, Vote, VoteId
from theurgy.games.divine_right.scenes import threats
from theurgy.games.divine_right.state import Events, State
from theurgy.games.divine_right.votes import from_beyond
from theurgy.games.divine_right.votes.open_vote import YES, VoteTied, voters, yet_to_vote


class BallotCast(Event[State]):
    """A player votes, or changes her vote."""

    vote_id: Id
    ballot: Ballot

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        vote = state.votes[self.vote_id]
        others = (each for each in vote.ballots if each.seat_id != self.ballot.seat_id)
        return state.with_vote(replace(vote, ballots=(*others, self.ballot)))


class VoteDecided(Event[State]):
    """A vote is over."""

    verdict: Verdict

    def apply(self, state: State) -> State:
        votes = without(state.votes, self.verdict.vote_id)
        return replace(state, votes=votes, last_verdict=self.verdict)


class _OnAVote(Action[State]):
    rule = "DR-12"

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        if not state.votes:
            raise Refusal(
                "DR-12",
                "no_vote",
                "No vote is undecided. Start one with open-vote.",
                message="No vote is undecided.",
            )


class CastBallot(_OnAVote):
    """Vote, or change your vote while it is open. The last ballot to come in closes it."""

    action = "cast-ballot"
    label = "Vote"
    verb = "Vote"
    help = "You can change your vote until the last one is in."
    audience = "Everyone sees how you vote."
    who = Who.PLAYER
    example = {"vote_id": "crossing", "option": "yes"}

    vote_id: VoteId
    option: Annotated[Name, about("One of the vote's options."), asked("Your choice")]
    instance_id: PinnedId = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for vote in state.votes.values():
            if vote.status == "open" and actor.seat in voters(vote, actor.roster):
                yield Offer(
                    quoting("Vote", vote.question),
                    awaited=actor.seat in yet_to_vote(vote, actor.roster),
                    vote_id=_just(vote),
                    instance_id=_pin(vote),
                    option=one_of((each, each) for each in vote.options),
                )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        actor = ctx.actor
        vote = _open_vote(state, self.vote_id, self.instance_id)
        if actor.seat not in voters(vote, actor.roster):
            raise NotYours("DR-14", "The other players vote on your proposal. Wait for them.")
        ballot = Ballot(seat_id=actor.seat_id, option=_one_of(vote.options, self.option))
        summary = quoting(f"{actor.name} votes", ballot.option)
        cast = BallotCast(summary=summary, vote_id=vote.id, ballot=ballot)
        state = cast.apply(state)
        vote = state.votes[vote.id]
        if yet_to_vote(vote, actor.roster):
            return [cast]
        return [cast, *count(state, actor.roster, vote)]


class CloseVote(_OnAVote):
    """Close a vote on the ballots cast so far."""

    action = "close-vote"
    label = "Close a vote"
    verb = "Close the vote"
    help = "Count the votes that have been cast so far."
    who = Who.GM
    example = {"vote_id": "crossing"}

    vote_id: VoteId
    instance_id: PinnedId = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for vote in state.votes.values():
            if vote.status == "open":
                label = quoting("Close the vote", vote.question)
                yield Offer(label, vote_id=_just(vote), instance_id=_pin(vote))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        return count(state, ctx.actor.roster, _open_vote(state, self.vote_id, self.instance_id))


class BreakTie(_OnAVote):
    """Pick among the leaders of a vote that tied, had no ballots or had nobody to cast one."""

    action = "break-tie"
    label = "Break a tie"
    verb = "Break the tie"
    help = "Pick among the options that lead."
    who = Who.GM
    example = {"vote_id": "crossing", "option": "yes"}

    vote_id: VoteId
    option: Annotated[Name, about("One of the vote's leaders."), asked("Your choice")]
    instance_id: PinnedId = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        for vote in state.votes.values():
            if vote.status == "tied":
                yield Offer(
                    quoting("Break the tie", vote.question),
                    awaited=True,
                    vote_id=_just(vote),
                    instance_id=_pin(vote),
                    option=one_of((each, each) for each in vote.leaders),
                )

    def decide(self, state: State, ctx: ActionContext) -> Events:
        vote = _vote(state, self.vote_id, self.instance_id)
        if vote.status != "tied":
            raise Refusal(
                "DR-12",
                "vote_not_tied",
                "This vote is still open. Wait for it, or close-vote.",
                message="This vote is still open. Wait for it, or close it.",
            )
        winner = _one_of(vote.options, self.option)
        if winner not in vote.leaders:
            leaders = ", ".join(vote.leaders)
            raise Refusal("DR-12", "not_a_leader", f"Pick one of the tied leaders: {leaders}.")
        return decided(state, ctx.actor.roster, vote, winner, tied=True)


class CloseVoteOnDeadline(Action[State]):
    """Close a vote whose time is up."""

    action = "close-vote-on-deadline"
    label = "Close a vote on its deadline"
    rule = "DR-12"
    who = Who.SERVICE

    vote_id: Id

    def decide(self, state: State, ctx: ActionContext) -> Events:
        return count(state, ctx.actor.roster, _open_vote(state, self.vote_id))


def deadlines(state: State) -> Iterable[ScheduledJob]:
    return [
        # A caller may choose a vote's id again later, and the new vote has a deadline of its own.
        ScheduledJob(
            "deadline",
            f"{vote.id}-{vote.deadline.timestamp():.0f}",
            CloseVoteOnDeadline(vote_id=vote.id),
            vote.deadline,
        )
        for vote in state.votes.values()
        if vote.deadline
    ]


def count(state: State, roster: Roster, vote: Vote) -> Events:
    """The most votes win. A tie waits for the GM, and fails if there is none, or she is away."""
    tally = tally_of(vote)
    most = max(each.ballots for each in tally)
    leaders = tuple(each.option for each in tally if each.ballots == most)
    if len(leaders) == 1:
        return decided(state, roster, vote, leaders[0], tied=False)
    gm = present_gm(roster)
    if gm is None:
        return decided(state, roster, vote, None, tied=True)
    summary = quoting(f"A tied vote waits for {gm.name}", vote.question)
    return [VoteTied(summary=summary, vote_id=vote.id, leaders=leaders)]


def decided(state: State, roster: Roster, vote: Vote, winner: str | None, *, tied: bool) -> Events:
    verdict = Verdict(
        vote_id=vote.id,
        kind=vote.kind,
        question=vote.question,
        tally=tally_of(vote),
        tied=tied,
        winner=winner,
    )
    if winner is None:
        outcome = "The vote ties and fails"
    else:
        outcome = f"{'The GM' if tied else 'The vote'} says '{excerpt(winner)}'"
    if vote.ballots:
        most, second, *rest = sorted((each.ballots for each in verdict.tally), reverse=True)
        outcome += f" ({' to '.join(map(str, [most, second, *filter(None, rest)]))})"
    events: Events = [VoteDecided(summary=quoting(outcome, vote.question), verdict=verdict)]
    if vote.kind == "beyond" and winner == YES:
        events += from_beyond.granted(state, vote)
    if vote.kind == "threat":
        events += threats.voted_on(state, vote, carried=winner == YES)
    return with_lapses(state, roster, events)


def tally_of(vote: Vote) -> tuple[OptionTally, ...]:
    chosen = [ballot.option for ballot in vote.ballots]
    return tuple(OptionTally(option=each, ballots=chosen.count(each)) for each in vote.options)


def _pin(vote: Vote) -> Constraint:
    return pin(vote.instance_id, excerpt(vote.question))


def _just(vote: Vote) -> Constraint:
    return fixed(vote.id, excerpt(vote.question))


def _one_of(options: Sequence[str], wanted: str) -> str:
    """The closest spelling wins. Phones turn `--` into one dash, yet both can be options."""
    for spelling in (str, match_key, lambda text: match_key(text).replace("--", "-")):
        typed = spelling(wanted)
        for option in options:
            if spelling(option) == typed:
                return option
    raise BadField("option", f"Choose one of: {', '.join(options)}.", rule="DR-12")


def _vote(state: State, vote_id: str, instance: str | None) -> Vote:
    if vote_id in state.votes:
        require_pinned("DR-12", "vote", instance, state.votes[vote_id].instance_id)
        return state.votes[vote_id]
    if state.last_verdict and state.last_verdict.vote_id == vote_id:
        raise Refusal("DR-12", "vote_closed", "This vote is over. To ask again, open a new one.")
    raise UnknownId("vote_id", "undecided vote", vote_id, state.votes)


def _open_vote(state: State, vote_id: str, instance: str | None = None) -> Vote:
    vote = _vote(state, vote_id, instance)
    if vote.status != "open":
        raise Refusal(
            "DR-12",
            "vote_closed",
            "This vote closed in a tie. Have the GM break-tie.",
            message="This vote closed in a tie, which the GM must break.",
        )
    return vote
