"""The Theme, the Dilemma and the Dilemma Total, as a group agrees on them (DR-3, DR-4)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from theurgy.core.problems import BadField
from theurgy.core.records import UNASKED, Text, about, asked, replace, within
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.offers import Offer, between, required
from theurgy.games.divine_right.player_text import Statement, quoting, require_words
from theurgy.games.divine_right.state import Events, State

Length = Literal["short", "typical", "long"]
PRESETS: dict[Length, int] = {"short": 25, "typical": 45, "long": 75}
HIGHEST_TOTAL = 999

Theme = Annotated[
    Statement,
    about("One broad question about what is worth giving up."),
    asked("Theme", "One broad question about sacrifice."),
]
Dilemma = Annotated[
    Statement,
    about("The situation that poses the Theme's question."),
    asked("Dilemma", "The situation that forces the question."),
]
AgreedTotal = Annotated[
    Annotated[int, within(1, HIGHEST_TOTAL)] | None,
    about("The Dilemma Total: 25 to 30 is a short game, 40 to 50 typical and 70 to 80 long."),
    asked("Dilemma Total", "25 to 30 is a short game, 40 to 50 typical, and 70 to 80 long."),
]
Preset = Annotated[Length | None, about("In place of `total`: 25, 45 or 75."), UNASKED]

_ANY_TOTAL = required(between(1, HIGHEST_TOTAL, initial=PRESETS["typical"]))


class ThemeSet(Event[State]):
    """The game session has its Theme."""

    theme: Text

    is_replaceable = True

    def apply(self, state: State) -> State:
        return replace(state, theme=self.theme)

    def prose(self) -> str:
        return self.theme

    def prose_key(self) -> str:
        return "theme"


class DilemmaSet(Event[State]):
    """The game session has its Dilemma."""

    dilemma: Text

    is_replaceable = True

    def apply(self, state: State) -> State:
        return replace(state, dilemma=self.dilemma)

    def prose(self) -> str:
        return self.dilemma

    def prose_key(self) -> str:
        return "dilemma"


class TotalSet(Event[State]):
    """The group has agreed where the Dilemma Total starts."""

    dilemma_total: int

    is_replaceable = True

    def apply(self, state: State) -> State:
        return replace(state, starting_total=self.dilemma_total, total=self.dilemma_total)


class RollOffSetAside(Event[State]):
    """The group agreed on a Theme and a Dilemma after all, so the roll-off no longer counts."""

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(state, authors=None)


class _SetsTotal(Action[State]):
    who = Who.GM
    group = "setup"

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup")


class SetDilemma(_SetsTotal):
    """Enter the Theme and the Dilemma that the group has agreed on, and the Total if it is known.

    This replaces whatever was entered or written before, and sets a roll-off aside.
    """

    action = "set-dilemma"
    label = "Set the Theme and Dilemma"
    verb = "Set"
    help = "Enter what the group has agreed on."
    rule = "DR-3"
    example = {
        "theme": "What do we owe the dead?",
        "dilemma": "The flood has opened the graves, and the living need the high ground.",
        "total": 6,
    }

    theme: Theme
    dilemma: Dilemma
    total: AgreedTotal = None
    length: Preset = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        awaited = state.dilemma is None and state.authors is None
        offer = Offer(awaited=awaited, total=_ANY_TOTAL)
        yield offer.showing(theme=state.theme, dilemma=state.dilemma, total=state.starting_total)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        events: Events = [theme_set(self.theme), dilemma_set(self.dilemma)]
        events += _total_set(self.total, self.length)
        if state.authors:
            events.append(RollOffSetAside(summary="The roll-off is set aside"))
        return events


class SetTotal(_SetsTotal):
    """Enter the Dilemma Total that the group has agreed on, as a number or as a length of game."""

    action = "set-total"
    label = "Set the Dilemma Total"
    verb = "Set"
    help = "The points that must be sacrificed before the Dilemma can be resolved."
    rule = "DR-4"
    example = {"length": "short"}

    total: AgreedTotal = None
    length: Preset = None

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        awaited = state.dilemma is not None and state.starting_total is None
        yield Offer(awaited=awaited, total=_ANY_TOTAL).showing(total=state.starting_total)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        if self.total is None and self.length is None:
            raise BadField("total", "Give a total, or else a length.", rule="DR-4")
        return _total_set(self.total, self.length)


def theme_set(theme: str) -> ThemeSet:
    require_words("theme", theme, "DR-3")
    return ThemeSet(summary=quoting("The Theme", theme), theme=theme)


def dilemma_set(dilemma: str) -> DilemmaSet:
    require_words("dilemma", dilemma, "DR-3")
    return DilemmaSet(summary=quoting("The Dilemma", dilemma), dilemma=dilemma)


def _total_set(total: int | None, length: Length | None) -> Events:
    if total and length:
        raise BadField("length", "Give a total or a length, not both.", rule="DR-4")
    agreed = PRESETS[length] if length else total
    if agreed is None:
        return []
    return [TotalSet(summary=f"The Dilemma Total starts at {agreed}", dilemma_total=agreed)]
