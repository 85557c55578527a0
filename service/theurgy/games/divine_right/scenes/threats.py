"""Threats, which raise the Total when nobody will sacrifice (DR-11, DR-1)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import BadField, Refusal
from theurgy.core.records import Text, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.game import DeadlineSeconds
from theurgy.games.contract.offers import OMIT, Constraint, Offer, between
from theurgy.games.contract.pins import PinnedId, pin, require_pinned
from theurgy.games.contract.terms import Terms
from theurgy.games.divine_right.lapses import ThreatLapsed, with_lapses
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Points, Threat, Total, Vote
from theurgy.games.divine_right.scenes.under_pressure import require_scene_opened
from theurgy.games.divine_right.state import Events, State, present
from theurgy.games.divine_right.votes.open_vote import put_to_vote


class ThreatAnnounced(Event[State]):
    """The players are warned that the Total will rise."""

    threat: Threat

    def apply(self, state: State) -> State:
        return replace(state, threat=self.threat)

    def prose(self) -> str | None:
        return self.threat.text or None


class ThreatWithdrawn(ThreatLapsed):
    """The GM drops a threat."""


class ThreatCarriedOut(Event[State]):
    """The threatened points are added to the Total, with a complication."""

    points: Points
    text: Text
    dilemma_total: Total

    def apply(self, state: State) -> State:
        present(state.threat, "threat")
        return replace(state, threat=None).moved("threat", self.points, self.dilemma_total)


class AnnounceThreat(Action[State]):
    """Warn that points will be added to the Total unless someone rolls a sacrifice."""

    action = "announce-threat"
    label = "Announce a threat"
    verb = "Announce"
    help = "Warn that the Total will rise unless someone rolls a sacrifice."
    rule = "DR-11"
    who = Who.GM
    example = {"points": 2, "text": "The levee is starting to give."}

    points: Points
    text: Annotated[Text, about("What looms. It may be empty."), asked("What looms")] = ""

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")
        require_scene_opened(state)
        if state.threat:
            raise Refusal(
                "DR-11", "threat_stands", "A threat stands. Carry it out or withdraw it first."
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(points=between(1, 5))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        warning = f"{ctx.actor.name} threatens to add {counted(self.points, 'point')}"
        threat = Threat(points=self.points, text=self.text, id=ctx.new_id("threat"))
        return [ThreatAnnounced(summary=quoting(warning, self.text), threat=threat)]


class CarryOutThreat(Action[State]):
    """Add the threatened points to the Total, and describe the complication.

    At a table with no GM this opens a vote, and the points are added only if it carries.
    """

    action = "carry-out-threat"
    label = "Carry out the threat"
    verb = "Carry out"
    help = "Nobody has sacrificed, so things get worse."
    rule = "DR-11"
    who = Who.GM
    example = {"text": "The levee goes, and the low road with it."}

    text: Annotated[
        Text, about("The complication. It may be empty."), asked("The complication")
    ] = ""
    deadline_seconds: Annotated[
        DeadlineSeconds | None, about("With no GM: close the vote this many seconds from now.")
    ] = None
    threat_id: PinnedId = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_threat(state)
        require_scene_opened(state)
        if state.offers:
            raise Refusal(
                "DR-11",
                "offer_stands",
                "A sacrifice is on offer. Wait until it is rolled, or have the GM take it back.",
            )
        if any(vote.kind == "threat" for vote in state.votes.values()):
            raise Refusal(
                "DR-1",
                "threat_before_vote",
                "The players are voting on it. Wait, or close-vote.",
                message="The players are voting on it. Wait, or close the vote.",
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        if actor.roster.gm:
            yield Offer(awaited=True, deadline_seconds=OMIT, threat_id=_pin(state))
        else:
            yield Offer("Put the threat to a vote", awaited=True, threat_id=_pin(state)).named(
                verb="Put to a vote"
            )

    @classmethod
    def terms(cls, state: State, offer: Offer) -> Terms:
        total = state.total + present(state.threat, "threat").points
        return Terms(effect=f"Carried out, it raises the Total from {state.total} to {total}.")

    def decide(self, state: State, ctx: ActionContext) -> Events:
        points = _named(state, self.threat_id).points
        if ctx.actor.roster.gm:
            if self.deadline_seconds:
                detail = "A GM's threat takes no vote. Leave the deadline out."
                raise BadField("deadline_seconds", detail, rule="DR-11")
            return [_carried_out(state, points, self.text)]
        return put_to_vote(
            state,
            ctx,
            quoting(f"{ctx.actor.name} puts the threat to a vote", self.text),
            "threat",
            f"Add the threat's {counted(points, 'point')} to the Total?",
            points=points,
            text=self.text,
            deadline_seconds=self.deadline_seconds,
        )


class WithdrawThreat(Action[State]):
    """Drop the standing threat."""

    action = "withdraw-threat"
    label = "Withdraw the threat"
    verb = "Withdraw"
    help = "Drop the threat. The Total stays as it is."
    rule = "DR-11"
    who = Who.GM

    threat_id: PinnedId = None

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        _require_threat(state)

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(threat_id=_pin(state))

    def decide(self, state: State, ctx: ActionContext) -> Events:
        _named(state, self.threat_id)
        withdrawn = ThreatWithdrawn(summary=f"{ctx.actor.name} withdraws the threat")
        return with_lapses(state, ctx.actor.roster, [withdrawn])


def voted_on(state: State, vote: Vote, *, carried: bool) -> Events:
    if carried:
        return [_carried_out(state, present(vote.points, "points"), vote.text or "")]
    return [ThreatLapsed(summary="The vote does not carry the threat")]


def _carried_out(state: State, points: int, text: str) -> ThreatCarriedOut:
    total = state.total + points
    summary = quoting(f"The threat adds {counted(points, 'point')} (Total {total})", text)
    return ThreatCarriedOut(summary=summary, points=points, text=text, dilemma_total=total)


def _pin(state: State) -> Constraint:
    threat = present(state.threat, "threat")
    return pin(threat.id, quoting(counted(threat.points, "point"), threat.text))


def _named(state: State, threat_id: str | None) -> Threat:
    threat = present(state.threat, "threat")
    require_pinned("DR-11", "threat", threat_id, threat.id)
    return threat


def _require_threat(state: State) -> None:
    state.require_phase("play")
    if state.threat is None:
        raise Refusal(
            "DR-11",
            "no_threat",
            "No threat stands. First announce-threat.",
            message="No threat stands. Announce one first.",
        )
