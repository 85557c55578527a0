"""A table's phases: starting play, marking scenes and setting up again (DR-2, DR-10)."""

from collections.abc import Iterable
from typing import Annotated

from theurgy.core.problems import Refusal
from theurgy.core.records import Name, Text, about, asked, replace
from theurgy.games.contract import Action, ActionContext, Actor, Event, Who
from theurgy.games.contract.offers import Offer
from theurgy.games.divine_right.lapses import with_lapses
from theurgy.games.divine_right.player_text import quoting
from theurgy.games.divine_right.records import Character, OpeningRoll
from theurgy.games.divine_right.sacrifices.chart import Size
from theurgy.games.divine_right.scenes.under_pressure import require_scene_opened
from theurgy.games.divine_right.state import Events, State
from theurgy.games.divine_right.variants import Variants

Framing = Annotated[
    Text,
    about("How the scene opens. It may be empty."),
    asked("How the scene opens", "Leave it empty if you say it aloud."),
]


class VariantsChosen(Event[State]):
    """A new table's variants."""

    options: Variants

    is_bookkeeping = True

    def apply(self, state: State) -> State:
        return replace(state, variants=self.options)


class SessionStarted(Event[State]):
    """Play begins, with the first scene."""

    session: int
    text: Text

    chapter = True

    def apply(self, state: State) -> State:
        return _in_scene(replace(state, phase="play"), 1, None)


class SceneStarted(Event[State]):
    """A new scene begins, and Small losses end."""

    scene: int
    text: Text
    name: Name | None = None

    chapter = True

    def apply(self, state: State) -> State:
        healed = replace(state, characters=_rid_of(state, "small"))
        return _in_scene(healed, self.scene, self.name)


class SetupReopened(Event[State]):
    """The table is cleared for another game session. Characters keep only their Mortal losses."""

    session: int

    chapter = True

    def apply(self, state: State) -> State:
        return State(
            variants=state.variants,
            session=self.session,
            characters=_rid_of(state, "small", "eventful"),
            votes=state.votes,
            narrations=state.narrations,
            notes=state.notes,
            gm_notes=state.gm_notes,
        )


class StartSession(Action[State]):
    """Start play. It takes a Theme, a Dilemma, a Total and a player's character or a ready one."""

    action = "start-session"
    label = "Start play"
    verb = "Start"
    help = "Open the first scene. Sacrifices can then be made."
    rule = "DR-2"
    who = Who.GM
    group = "flow"

    text: Framing = ""

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("setup")
        if state.theme is None or state.dilemma is None:
            raise Refusal(
                "DR-3",
                "no_dilemma",
                "Play needs a Theme and a Dilemma: set-dilemma or roll-off.",
                message="Play needs a Theme and a Dilemma. Agree on them, or roll off.",
            )
        if state.starting_total is None:
            raise Refusal(
                "DR-4",
                "no_total",
                "Play needs a Dilemma Total. Agree, and set-total.",
                message="Play needs a Dilemma Total. Agree on one, and set it.",
            )
        if not any(each.seat_id or each.part_id for each in state.in_play()):
            raise Refusal(
                "DR-5",
                "no_characters",
                "Play needs a character. Have a player add-character.",
                message="Play needs a character. Have a player make one.",
            )

    @classmethod
    def offers(cls, state: State, actor: Actor) -> Iterable[Offer]:
        yield Offer(awaited=True)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        summary = f"Game session {state.session} begins with the Total at {state.total}"
        started = SessionStarted(summary=summary, session=state.session, text=self.text)
        return with_lapses(state, ctx.actor.roster, [started])


class StartScene(Action[State]):
    """Mark a new scene, which clears Small losses. Under Pressure, it opens with a roll."""

    action = "start-scene"
    label = "Start a scene"
    verb = "Start"
    help = "Move the story on to another time or place."
    warning = "A new scene clears every Small loss."
    rule = "DR-10"
    who = Who.GM
    group = "flow"
    example = {"name": "The weir"}

    name: Annotated[Name | None, asked("Scene's name")] = None
    text: Framing = ""

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("play")
        require_scene_opened(state)

    def decide(self, state: State, ctx: ActionContext) -> Events:
        scene = state.scene + 1
        summary = quoting(f"Scene {scene}", self.name or "")
        started = SceneStarted(summary=summary, scene=scene, name=self.name, text=self.text)
        return with_lapses(state, ctx.actor.roster, [started])


class SetUpAgain(Action[State]):
    """Go back to setup for another game session, with a Theme and a Dilemma of its own."""

    action = "set-up-again"
    label = "Set up another game session"
    verb = "Set up"
    help = "Play on with these characters."
    warning = "The table goes back to setup for a new Theme and Dilemma. Only Mortal losses last."
    rule = "DR-2"
    who = Who.GM
    group = "flow"

    @classmethod
    def guard(cls, state: State, actor: Actor) -> None:
        state.require_phase("ended")

    def decide(self, state: State, ctx: ActionContext) -> Events:
        session = state.session + 1
        return [SetupReopened(summary=f"The table sets up game session {session}", session=session)]


def begin(variants: Variants) -> Events:
    played = {
        "Mortal Dilemma": variants.mortal_dilemma,
        "Under Pressure": variants.under_pressure,
        "Nothing Comes Easy": variants.nothing_comes_easy,
    }
    names = ", ".join(name for name, chosen in played.items() if chosen) or "no variants"
    return [VariantsChosen(summary=f"The table plays Divine Right with {names}", options=variants)]


def _in_scene(state: State, scene: int, name: str | None) -> State:
    opening = OpeningRoll(scene=scene) if state.variants.under_pressure else None
    return replace(state, scene=scene, scene_name=name, opening=opening)


def _rid_of(state: State, *sizes: Size) -> dict[str, Character]:
    return {
        key: replace(each, losses=tuple(loss for loss in each.losses if loss.size not in sizes))
        for key, each in state.characters.items()
    }
