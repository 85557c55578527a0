"""Divine Right, as played by a group that wants its characters to live."""

from collections.abc import Mapping
from typing import Any, cast

from theurgy_client.bots.agendas import held, runs_the_game
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.games import DivineRightSeat

_RASH = 0.5
"""A chance of a Mortal result that a player takes only when nothing else will end the game."""
_NEW_SCENE_CHANCE = 0.3

SizeOdds = Mapping[str, Any]


class SensibleDivineRight:
    """A player waits for each narration, and gives up no more than the Total still asks for.

    She replaces a character who leaves play. The GM marks scenes, and never needs to threaten.
    """

    def __init__(self) -> None:
        self._sizes: dict[str, list[SizeOdds]] = {}
        """By the table's options, which are all that a size's points and results depend on."""

    def choose(self, turn: Turn) -> Choice | None:
        awaited = {wait["action"] for wait in turn.awaited}
        if "roll-sacrifice" in awaited:
            return self._sacrifice(turn)
        if "carry-out-threat" in awaited:
            return None
        if awaited:
            return turn.at_random(only_awaited=True)
        if turn.view["owed_narrations"]:
            return None
        if runs_the_game(turn.view):
            return turn.fill("start-scene") if turn.rng.random() < _NEW_SCENE_CHANCE else None
        if turn.view["phase"] != "play":
            return None
        if any(each["status"] == "in_play" for each in held(turn.view, "characters")):
            return self._sacrifice(turn)
        return turn.fill("add-character")

    def _sacrifice(self, turn: Turn) -> Choice | None:
        if not (character_ids := turn.subjects("roll-sacrifice")):
            return None
        total = turn.view["dilemma_total"]
        if total > 0:
            options = str(turn.view["options"])
            if options not in self._sizes:
                self._sizes[options] = _odds(turn)
            sizes = self._sizes[options]
            fitting = [s for s in sizes if s["points"] <= total and _mortal_chance(s) < _RASH]
            size = turn.rng.choice(fitting or [min(sizes, key=_mortal_chance)])
        else:
            size = max(_odds(turn), key=lambda each: each["final_scene_probability"])
        return Choice("roll-sacrifice", {"character_id": character_ids[0], "size": size["size"]})


def _odds(turn: Turn) -> list[SizeOdds]:
    return list(cast(DivineRightSeat, turn.seat).get_sacrifice_odds()["sizes"])


def _mortal_chance(size: SizeOdds) -> float:
    return float(sum(each["probability"] for each in size["results"] if each["result"] == "mortal"))
