"""The stages of a bot game and each action's weight. The service decides what is legal."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

View = Mapping[str, Any]

AWAITED = 12
"""How much likelier a move is when the table is waiting for it."""

TABLE_TALK = ("say", "roll-dice")
"""Always legal, and of no effect on a game."""


@dataclass(frozen=True)
class Stage:
    """It ends after `moves` moves, or an event of type `until`, or when no one has a move in it."""

    likes: Mapping[str, float] = field(default_factory=dict)
    """The weights of actions, by name."""
    plays: bool = False
    """Whether the rest of the `play` group has a weight of 1, apart from table talk."""
    answers: tuple[str, ...] = ()
    """The groups whose awaited moves are taken."""
    moves: int | None = None
    until: str | None = None
    seat: int | None = None
    """The one bot that moves. The first is 0."""
    is_done: Callable[[View], object] | None = None
    """Whether the table is past it already, by the view of the bot that would move."""
    follows: bool = False
    """Whether someone else runs the game, so that the stage lasts until it is done."""
    burst: int | None = None
    """The most moves that bots make unasked, before someone else moves again."""
    needs: tuple[str, ...] = ()
    """What to try, in order, when every seat passes and none is awaited."""

    def weight(self, action: str, group: str, awaited: bool) -> float:
        is_a_move = group == "play" and action not in TABLE_TALK
        weight = self.likes.get(action, self.plays and is_a_move)
        if awaited and group in self.answers:
            return AWAITED * (weight or 1)
        return weight


@dataclass(frozen=True)
class Agenda:
    stages: tuple[Stage, ...]
    always: frozenset[str]
    """Optional inputs that are filled in whenever they are offered."""
    numbers: Mapping[str, range]
    """What a group would usually choose, by the input's name."""
    fixed: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """By action: inputs that are not left to chance. `None` leaves one out."""
    prefers: Mapping[str, Callable[[View], Iterable[str]]] = field(default_factory=dict)
    """By action: the ids to choose wherever one of them is offered."""


def runs_the_game(view: View) -> bool:
    """Whether the seat is the GM, or an app that has named none."""
    role: str = view["you"]["role"]
    return role == "gm" or (role == "app" and not view["has_gm"])


def held(view: View, things: str) -> list[Any]:
    """Those of the view's `gods`, `heroes` or `characters` that its seat holds."""
    you = view["you"]
    holders = (you["id"], None) if runs_the_game(view) else (you["id"],)
    return [each for each in view[things] if each.get("seat_id") in holders]


def divine_right(
    players: int, length: int, *, total: int | str | None = None, follows: bool = False
) -> Agenda:
    """`total` is the Dilemma Total or one of the rules' presets, in place of about ten `length`."""
    likes = {
        "roll-sacrifice": 6,
        "offer-sacrifice": 2,
        "resolve-dilemma": 0 if follows else 1,
        "start-scene": 0.5,
        "add-character": 0.5,
        "add-npc": 0.1,
        "take-over-npc": 0.5,
        "announce-threat": 0.5,
        "withdraw-offer": 0.3,
        "lend-character": 0.3,
        "propose-from-beyond": 0.2,
        "open-vote": 0.1,
        "close-vote": 0.3,
    }

    def has_started(view: View) -> bool:
        return bool(view["phase"] != "setup")

    opening = (
        Stage(
            {"set-dilemma": 2, "roll-off": 1},
            moves=1,
            is_done=lambda view: has_started(view) or "theme" in view or "authors" in view,
        ),
        Stage(answers=("setup",), is_done=has_started),
        Stage({"start-session": 1}, until="session_started", is_done=has_started),
    )
    play = Stage(
        likes,
        plays=True,
        answers=("play", "setup"),
        until="dilemma_resolved",
        is_done=lambda view: view["phase"] == "ended",
        follows=follows,
        needs=("add-character", "roll-sacrifice"),
    )
    numbers = {"total": range(8 * length, 12 * length + 1), "points": range(1, 3)}
    agreed = {"total": None, "length": total} if isinstance(total, str) else {"total": total}
    return Agenda(
        (play,) if follows else (*opening, play),
        frozenset({"total", "text", "risks"}),
        numbers,
        fixed={} if total is None else dict.fromkeys(("set-dilemma", "set-total"), agreed),
    )


def enemy_gods(
    players: int, length: int, *, story: int | None = None, follows: bool = False
) -> Agenda:
    """A story ends after every `story` game sessions, and after the last."""
    likes = {
        "roll": 6,
        "inspire": 3,
        "mark-moment": 6,
        "intervene": 2,
        "start-contest": 1.5,
        "build-shrine": 3,
        "kill": 0.2,
        **dict.fromkeys(("fall", "ignite", "poison", "advance-time", "call-off-contest"), 0.3),
        **dict.fromkeys(("move-hero", "wound", "give-advantage"), 0.3),
        "heal": 1,
    }
    bots = range(players + 1) if follows or not players else range(1, players + 1)
    cast = (
        Stage(answers=("setup",)),
        *(Stage({"add-god": 1}, moves=1, seat=n, is_done=_has_a_part) for n in bots),
        *(Stage({"add-hero": 1}, moves=1, seat=n, is_done=_has_a_hero) for n in bots),
    )
    groups = ("play", "setup")
    if follows:
        stages = [*cast, Stage(likes, True, groups, follows=True, burst=2 * len(bots))]
    else:
        cleanup = dict.fromkeys(("end-ordeal", "close-intervention", "call-off-contest"), 1)
        session = (
            Stage(answers=("play",), is_done=_is_in_session),
            Stage({"start-session": 1}, until="session_started", is_done=_is_in_session),
            Stage(likes, True, groups, moves=max(20, 5 * (players + 1))),
            Stage(answers=("play",)),
            Stage({"end-session": 100, **cleanup}, until="session_ended"),
        )
        places = min(max(length, 2), 4)
        stages = [
            Stage({"add-place": 1}, moves=places, seat=0, is_done=lambda view: view["places"]),
            *cast,
            Stage({"add-npc": 1}, moves=1, seat=0, is_done=_has_opposition),
        ]
        for number in range(1, length + 1):
            stages += session
            if story and number % story == 0 and number < length:
                stages.append(_END_STORY)
        stages.append(_END_STORY)
    numbers = {
        **dict.fromkeys(("rank", "base_dice", "hubris"), range(2, 6)),
        "tn": range(1, 3),
        "feet": range(10, 31, 10),
    }
    return Agenda(
        tuple(stages),
        frozenset({"devotion", "hubris", "flaw", "tn", "place_id", "repartee_hero_ids"}),
        numbers,
        prefers={"add-hero": lambda view: (god["id"] for god in held(view, "gods"))},
    )


_END_STORY = Stage({"end-story": 1}, until="story_ended")


def _has_a_part(view: View) -> bool:
    return bool(held(view, "gods") or held(view, "heroes"))


def _has_a_hero(view: View) -> bool:
    return bool(held(view, "heroes"))


def _has_opposition(view: View) -> bool:
    return bool(view["npcs"] or view["session_number"])


def _is_in_session(view: View) -> bool:
    return bool(view["phase"] == "in_session")


AGENDAS: dict[str, Callable[..., Agenda]] = {"divine-right": divine_right, "enemy-gods": enemy_gods}
