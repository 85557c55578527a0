"""Committing to a seed, stirring the players' entropy into it, and revealing it."""

from collections.abc import Iterable
from secrets import token_hex
from typing import Annotated

from theurgy.core.problems import BadField, NotYours, Refusal
from theurgy.core.records import Name, about, asked, replace
from theurgy.dice import fairness
from theurgy.dice.roll import Stream
from theurgy.games.contract.actions import Who
from theurgy.games.contract.offers import OMIT, Offer
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.state import Seed, SeedInUse, TableEvent, TableState

STREAMS: tuple[Stream, ...] = ("open", "secret")
_SEED_FOR = {"open": "seed", "secret": "seed for secret rolls"}


class SeedCommitted(TableEvent):
    """The table publishes the hash of the seed that it will roll with."""

    seed: Seed

    is_silent = True

    def apply(self, state: TableState) -> TableState:
        in_use = SeedInUse(seed=self.seed, counter=self.seed.counter)
        seeds = {**state.seeds, self.seed.stream: in_use}
        return replace(state, seeds=seeds, seeds_committed=self.seed.number)


class SeedRevealed(TableEvent):
    """A seed is retired and shown, so that anyone can recompute its rolls."""

    seed: Seed

    barrier = "a revealed seed"
    is_silent = True


class EntropyAdded(TableEvent):
    """A seat's text goes into every later roll of the seeds in use."""

    entropy: str

    def apply(self, state: TableState) -> TableState:
        seeds = {
            stream: replace(in_use, entropy=fairness.mix(in_use.entropy, self.entropy))
            for stream, in_use in state.seeds.items()
        }
        return replace(state, seeds=seeds)


class TableRestored(TableEvent):
    """The table came back from a backup. Its seeds may have been revealed since, so it drops them.

    They are not revealed here, since the table that was backed up may still be rolling with them.
    """

    barrier = "a restored backup"


class RestoreTable(TableAction):
    action = "restore"
    label = "Restore a table"
    who = Who.SERVICE

    @staticmethod
    def is_needed(table: TableState) -> bool:
        """Whether its seeds are secret. With entered dice, they still roll payouts."""
        return table.dice_mode in ("fair", "entered")

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        restored = TableRestored(summary=f"{table.name} is restored from a backup")
        return [restored, *commit_seeds(table, ctx)]


class _SeedAction(TableAction):
    @classmethod
    def guard(cls, state: TableState, actor: Actor) -> None:
        # `seeds` changes with each roll, and reading it would redraw this entry for every seat.
        if state.dice_mode == "scripted" and not state.seeds:
            raise Refusal(
                None,
                "no_seed",
                "A scripted table has no seed. Use add-faces.",
                message="This table's dice are scripted, so it has no seed.",
            )


class AddEntropy(_SeedAction):
    """Stir text of your own into the dice, so that whoever chose the seed cannot have known them.

    It holds until the seed is revealed.
    """

    action = "add-entropy"
    label = "Stir the dice"
    verb = "Stir"
    help = "Mix your own words into the dice, so that nobody can have known the rolls."
    who = Who.ANY_SEAT
    example = {"entropy": "rain on a tin roof"}

    entropy: Annotated[
        Name,
        about("Any text that the service could not have guessed."),
        asked("Any words", "Something that nobody could have guessed."),
    ]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        return [EntropyAdded(entropy=self.entropy, summary=f"{ctx.actor.name} stirs the dice")]


class RevealSeed(_SeedAction):
    """Reveal the seed in use and commit to a new one. Ending a game session does this too.

    The seed for secret rolls is revealed with it only if none of its rolls is still a secret.
    """

    action = "reveal-seed"
    label = "Reveal the seed"
    verb = "Reveal"
    help = "Show the number that the dice came from, and start on a new one."
    warning = "Everyone can then check the rolls so far, and no earlier move can be taken back."
    irreversible = True
    when_full = True
    who = Who.HOST_OR_GM

    include_secrets: Annotated[
        bool,
        about("GM only: also give away every secret roll."),
        asked("Reveal every secret roll too"),
    ] = False

    @classmethod
    def offers(cls, state: TableState, actor: Actor) -> Iterable[Offer]:
        return [Offer() if _sees_every_roll(actor) else Offer(include_secrets=OMIT)]

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        if not self.include_secrets:
            return reveal_seeds(table, ctx)
        if not _sees_every_roll(ctx.actor):
            raise NotYours(
                None,
                "Only the GM can reveal secrets. Leave include_secrets out.",
                message="Only the GM can reveal the secret rolls.",
            )
        rolls = [event for roll_id in table.secret_rolls for event in ctx.reveal(roll_id)]
        return [*rolls, *reveal_seeds(table, ctx, with_secrets=True)]


def _sees_every_roll(actor: Actor) -> bool:
    return actor.hears([actor.roster.secret_reader_id])


def reveal_seeds(
    table: TableState, ctx: TableActionContext, *, with_secrets: bool = False
) -> Events:
    secret = table.seeds["secret"]
    was_used = secret.counter > secret.seed.counter
    due = STREAMS if was_used and (with_secrets or not secret.hidden_rolls) else STREAMS[:1]
    revealed = [
        SeedRevealed(
            seed=replace(in_use.seed, counter=in_use.counter, value=ctx.secrets.seeds[stream]),
            summary=f"The {_SEED_FOR[stream]} is revealed, so its rolls can be checked",
        )
        for stream in due
        for in_use in [table.seeds[stream]]
    ]
    return [*revealed, *commit_seeds(table, ctx, due)]


def resume_seeds(table: TableState, ctx: TableActionContext, phrase: str | None) -> Events:
    """For a copied log: go on with its seeds if this phrase gives them, or commit to new ones."""
    if table.dice_mode == "seeded":
        phrase = phrase or token_hex(16)
        seeds = [in_use.seed for in_use in table.seeds.values()]
        values = {seed.stream: fairness.derive_seed(phrase, seed.number) for seed in seeds}
        ctx.secrets = replace(ctx.secrets, phrase=phrase, seeds=values)
        if seeds and all(fairness.commitment(values[s.stream]) == s.commitment for s in seeds):
            return []
    elif phrase is not None:
        raise BadField("seed", f"This table's dice are {table.dice_mode}. Leave seed out.")
    return commit_seeds(table, ctx) if table.seeds or table.dice_mode != "scripted" else []


def commit_seeds(
    table: TableState, ctx: TableActionContext, streams: Iterable[Stream] = STREAMS
) -> Events:
    events = []
    for number, stream in enumerate(streams, start=table.seeds_committed + 1):
        phrase = ctx.secrets.phrase
        value = token_hex(32) if phrase is None else fairness.derive_seed(phrase, number)
        ctx.secrets = replace(ctx.secrets, seeds={**ctx.secrets.seeds, stream: value})
        seed = Seed(
            stream=stream,
            number=number,
            commitment=fairness.commitment(value),
            counter=table.seeds[stream].counter if stream in table.seeds else 0,
        )
        summary = f"The table commits to a new {_SEED_FOR[stream]}"
        events.append(SeedCommitted(seed=seed, summary=summary))
    return events
