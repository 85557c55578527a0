"""When a story ends, each Defining Moment pays its patron, once (EG-14)."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec

from theurgy.core.problems import NotFound, Refusal
from theurgy.core.records import Count, Id, Record, about, asked, replace
from theurgy.dice.roll import Roll
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who, counted
from theurgy.games.contract.ids import dropping
from theurgy.games.contract.offers import Offer
from theurgy.games.contract.pins import pin, require_pinned
from theurgy.games.contract.queries import Query, ReadEvents
from theurgy.games.contract.terms import Terms
from theurgy.games.enemy_gods.gods.divinity import Transfers, divinity_dice, earning, transferred
from theurgy.games.enemy_gods.heroes.pools import described, successes_in, throw
from theurgy.games.enemy_gods.pool_parts import Pool, PoolPart, dice
from theurgy.games.enemy_gods.state import Events, PendingPayout, World

# A payout is named after its story, so that the state need not list the empty ones.
_PAYOUT_ID = re.compile(r"payout-([1-9][0-9]*)")

_BYTES_PER_DIE = 36
_BYTES_PER_EVENT = 760
"""All of a payout's event in an export, but for its dice, its names and its ids."""


def reserved_bytes(world: World) -> int:
    """Room for every unpaid Moment from when it is marked, so that a story can always end."""
    if not world.moments or not (unpaid := world.unpaid_moments):
        return 0
    size = _BYTES_PER_DIE * sum([each.value for each in unpaid])
    for (hero_id, god_id), count in Counter([(m.hero_id, m.god_id) for m in unpaid]).items():
        hero, god = world.heroes[hero_id].name, world.gods[god_id].name
        names = len(msgspec.json.encode((hero, hero, hero, god, god, hero_id, god_id, god_id)))
        size += count * (_BYTES_PER_EVENT + names)
    return size + _BYTES_PER_EVENT * (len(world.pending_payouts) + 1)


class StoryEnded(Event[World]):
    """A story ends, and its Moments go on the queue."""

    payout_id: Id
    moment_ids: Annotated[tuple[Id, ...], about("In the order in which they will pay.")]

    def apply(self, state: World) -> World:
        state = replace(state, stories_ended=state.stories_ended + 1)
        if self.payout_id != f"payout-{state.stories_ended}":
            raise ValueError(f"'{self.payout_id}' is not the payout of this story.")
        if not self.moment_ids:
            return state
        moments = dict(state.moments)
        for moment_id in self.moment_ids:
            if moments[moment_id].payout_id:
                raise ValueError(f"The Moment '{moment_id}' is in two payouts.")
            moments[moment_id] = replace(moments[moment_id], payout_id=self.payout_id)
        owed = sum(moments[moment_id].value for moment_id in self.moment_ids)
        payout = PendingPayout(id=self.payout_id, moment_ids=self.moment_ids, dice=owed)
        return replace(state, moments=moments, pending_payouts=(*state.pending_payouts, payout))


class EndStory(Action[World]):
    """End the story, during a game session or between two.

    A worker then rolls each Moment's value in dice, and its patron earns one Divinity Die per
    success. Follow it at `payouts/{payout_id}`. A payout with no Moments is `paid` at once.
    """

    action = "end-story"
    label = "End the story"
    verb = "End the story"
    help = "Each Defining Moment rolls its value in dice, and the successes pay its patron."
    real_dice_warning = "The payout is rolled for you, not with your own dice."
    warning = "Its Defining Moments are then rolled and paid."
    irreversible = True
    rule = "EG-14"
    who = Who.GM
    group = "flow"
    when_full = True
    queued = "payout_id"

    story_number: Annotated[
        Count | None,
        about("If given, the action is refused unless it is `stories_ended` plus 1."),
        asked("Story"),
    ] = None

    @classmethod
    def offers(cls, state: World, actor: Actor) -> Iterable[Offer]:
        yield Offer(story_number=pin(state.stories_ended + 1))

    @classmethod
    def terms(cls, state: World, offer: Offer) -> Terms:
        due = [moment.value for moment in state.moments.values() if moment.payout_id is None]
        effect = f"{counted(len(due), 'Defining Moment')} will roll {dice(sum(due))}."
        return replace(super().terms(state, offer), effect=effect if due else "No Moment is due.")

    def decide(self, state: World, ctx: ActionContext) -> Events:
        due = tuple(moment.id for moment in state.moments.values() if moment.payout_id is None)
        number = state.stories_ended + 1
        require_pinned("EG-14", "story", self.story_number, number)
        summary = f"Story {number} ends, with {counted(len(due), 'Defining Moment')} to pay"
        return [StoryEnded(summary=summary, payout_id=f"payout-{number}", moment_ids=due)]


class MomentPaid(Event[World]):
    """A Defining Moment is rolled, and its patron earns the successes."""

    payout_id: Id
    moment_id: Id
    hero_id: Id
    god_id: Id
    pool: Pool
    roll: Roll
    transfers: Transfers

    barrier = "a payout"

    def apply(self, state: World) -> World:
        moment = state.moments[self.moment_id]
        if moment.paid:
            raise ValueError(f"The Moment '{moment.id}' pays twice.")
        state = replace(state, moments={**state.moments, moment.id: replace(moment, paid=True)})
        return transferred(state, self.transfers)


class PayoutPaid(Event[World]):
    """Every Moment of a story has paid."""

    payout_id: Id
    paid_version: Annotated[int, about("The version whose events hold the payout's rolls.")]

    barrier = "a payout"
    is_bookkeeping = True

    def apply(self, state: World) -> World:
        return replace(
            state,
            pending_payouts=dropping(state.pending_payouts, self.payout_id),
            paid_versions={**state.paid_versions, self.payout_id: self.paid_version},
        )


class PayOut(Action[World]):
    """Roll the oldest pending payout."""

    action = "pay-out"
    label = "Pay out a story"
    rule = "EG-14"
    who = Who.SERVICE
    rolls = True

    payout_id: Id

    def decide(self, state: World, ctx: ActionContext) -> Events:
        if not state.pending_payouts or state.pending_payouts[0].id != self.payout_id:
            raise Refusal("EG-14", "payout_not_due", "That payout is not the next to be paid.")
        events: Events = []
        total = 0
        for moment_id in state.pending_payouts[0].moment_ids:
            moment = state.moments[moment_id]
            hero, god = state.heroes[moment.hero_id], state.gods[moment.god_id]
            label = f"{hero.name}'s Defining Moment"
            roll = throw(ctx, label, moment.value)
            gain = successes_in(roll) * state.options.dice_per_payout_success
            total += gain
            earned = "" if gain == successes_in(roll) else f", for {divinity_dice(gain)}"
            events.append(
                MomentPaid(
                    summary=f"{label} pays {god.name}, rolling {described(roll)}{earned}",
                    payout_id=self.payout_id,
                    moment_id=moment.id,
                    hero_id=hero.id,
                    god_id=god.id,
                    pool=(PoolPart(source="moment", label=label, dice=moment.value),),
                    roll=roll,
                    transfers=earning(god.id, gain, "payout"),
                )
            )
        summary = f"The story has paid {divinity_dice(total)} in all"
        paid = PayoutPaid(summary=summary, payout_id=self.payout_id, paid_version=ctx.version)
        return [*events, paid]


class PayoutLine(Record):
    """One Moment's share of a payout."""

    moment_id: Id
    hero_id: Id
    god_id: Id
    value: Annotated[int, about("The dice that it rolls.")]
    roll: Annotated[Roll | None, about("Once paid. The God earned dice for its successes.")] = None
    earned: Annotated[int | None, about("Once paid: the Divinity Dice that the God gained.")] = None


class Payout(Record):
    """What the end of one story pays."""

    id: Id
    status: Literal["pending", "paid"]
    moments: tuple[PayoutLine, ...]


class GetPayout(Query[World]):
    """A payout is `pending` until a worker has rolled it, and then `paid`."""

    path = "payouts/{payout_id}"
    name = "get-payout"
    label = "Read a payout"
    answers = Payout
    example = {"payout_id": "payout-1"}

    payout_id: str

    def answer(self, state: World, actor: Actor, read_events: ReadEvents) -> Payout:
        named = _PAYOUT_ID.fullmatch(self.payout_id) if len(self.payout_id) <= 64 else None
        if named is None or int(named[1]) > state.stories_ended:
            raise NotFound("unknown_payout", "There is no such payout. Use the id from end-story.")
        version = state.paid_versions.get(self.payout_id)
        events = () if version is None else read_events(version)
        # A paid Moment is read from the log, since its Hero or its God may have been removed.
        paid = tuple(
            PayoutLine(
                moment_id=each.moment_id,
                hero_id=each.hero_id,
                god_id=each.god_id,
                value=len(each.roll.dice),
                roll=each.roll,
                earned=sum(transfer.earned for transfer in each.transfers),
            )
            for each in events
            if isinstance(each, MomentPaid)
        )
        lines = paid or tuple(
            PayoutLine(
                moment_id=each.id, hero_id=each.hero_id, god_id=each.god_id, value=each.value
            )
            for each in state.moments.values()
            if each.payout_id == self.payout_id
        )
        pending = any(payout.id == self.payout_id for payout in state.pending_payouts)
        return Payout(id=self.payout_id, status="pending" if pending else "paid", moments=lines)
