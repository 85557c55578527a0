"""The stages of a bot game and each action's weight. The service decides what is legal."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from theurgy_client.generated.shapes import LegalAction

AWAITED = 12
"""How much likelier a move is when the table is waiting for it."""

_TABLE_TALK = ("say", "roll-dice")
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
    """The one bot that moves. The host is 0."""

    def weight(self, offer: LegalAction) -> float:
        is_a_move = offer["group"] == "play" and offer["action"] not in _TABLE_TALK
        weight = self.likes.get(offer["action"], self.plays and is_a_move)
        if offer["awaited"] and offer["group"] in self.answers:
            return AWAITED * (weight or 1)
        return weight


@dataclass(frozen=True)
class Agenda:
    stages: tuple[Stage, ...]
    always: frozenset[str]
    """Optional inputs that are filled in whenever they are offered."""
    numbers: Mapping[str, range]
    """What a group would usually choose, by the input's name."""


def divine_right(players: int, length: int) -> Agenda:
    likes = {
        "roll-sacrifice": 6,
        "offer-sacrifice": 2,
        "resolve-dilemma": 1,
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
    stages = (
        Stage({"set-dilemma": 2, "roll-off": 1}, moves=1),
        Stage(answers=("setup",)),
        Stage({"start-session": 1}, until="session_started"),
        Stage(likes, plays=True, answers=("play", "setup"), until="dilemma_resolved"),
    )
    numbers = {"total": range(8 * length, 12 * length + 1), "points": range(1, 3)}
    return Agenda(stages, frozenset({"total", "text", "risks"}), numbers)


def enemy_gods(players: int, length: int) -> Agenda:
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
    bots = range(1, players + 1) if players else [0]
    cleanup = dict.fromkeys(("end-ordeal", "close-intervention", "call-off-contest"), 1)
    session = (
        Stage({"start-session": 1}, until="session_started"),
        Stage(likes, plays=True, answers=("play",), moves=20),
        Stage({"roll": 1, "mark-moment": 100}, moves=10, until="moment_marked"),
        Stage(answers=("play",)),
        Stage({"end-session": 100, **cleanup}, until="session_ended"),
    )
    stages = (
        Stage({"add-place": 1}, moves=2, seat=0),
        *(Stage({action: 1}, moves=1, seat=n) for action in ("add-god", "add-hero") for n in bots),
        Stage({"add-npc": 1}, moves=1, seat=0),
        *session * length,
        Stage({"end-story": 1}, until="story_ended"),
    )
    numbers = {
        **dict.fromkeys(("rank", "base_dice", "hubris"), range(2, 6)),
        "tn": range(1, 3),
        "feet": range(10, 31, 10),
    }
    return Agenda(stages, frozenset({"devotion", "hubris", "flaw", "tn", "place_id"}), numbers)


AGENDAS = {"divine-right": divine_right, "enemy-gods": enemy_gods}
