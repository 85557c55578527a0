"""Divine Right, as played by a group that wants its characters to live."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, cast

from theurgy_client.bots.agendas import held, runs_the_game
from theurgy_client.bots.phrases import PHRASES
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.games import DivineRightSeat

SizeOdds = Mapping[str, Any]


class SensibleDivineRight:
    """A player waits for each narration, and gives up no more than the Total still asks for.

    There is no story, so chance stands in for what one would bring up on a seat's turn. A subclass
    may change those chances, or any public method.
    """

    rash_odds = 0.5
    """A chance of a Mortal result that a player takes only when nothing else will end the game."""
    scene_chance = 0.3
    threat_chance = 0.15
    npc_chance = 0.05
    vote_chance = 0.02
    offer_chance = 0.05
    loan_chance = 0.1
    from_beyond_chance = 0.2

    def choose(self, turn: Turn) -> Choice | None:
        if turn.awaited:
            return self.answer(turn)
        view = turn.view
        if view["owed_narrations"] or view["votes"] or view["phase"] != "play" or "threat" in view:
            return None
        if turn.chance(self.vote_chance):
            return turn.fill("open-vote")
        if runs_the_game(view):
            return self.run_the_story(turn)
        is_host = view["you"]["id"] == view["host_seat_id"]
        if is_host and not view["has_gm"] and (choice := self.run_the_story(turn)):
            return choice
        if not any(each["status"] == "in_play" for each in held(view, "characters")):
            return self.come_back(turn)
        if any(offer["seat_id"] == view["you"]["id"] for offer in view["offers"]):
            return self.sacrifice(turn)
        if turn.chance(self.loan_chance) and (choice := turn.fill("lend-character")):
            return choice
        is_offer = turn.chance(self.offer_chance)
        return self.sacrifice(turn, "offer-sacrifice" if is_offer else "roll-sacrifice")

    def answer(self, turn: Turn) -> Choice | None:
        """A move that the table is waiting for. A GM who is asked first carries out a threat."""
        awaited = {wait["action"]: wait.get("subject_id") for wait in turn.awaited}
        if "narrate" in awaited:
            text = turn.rng.choice(PHRASES["text"])
            return Choice("narrate", {"sacrifice_id": awaited["narrate"], "text": text})
        others = [action for action in awaited if action != "roll-sacrifice"]
        return turn.fill(others[0]) if others else self.sacrifice(turn)

    def run_the_story(self, turn: Turn) -> Choice | None:
        """The move of the GM, or of the host where there is none."""
        if turn.chance(self.scene_chance):
            return turn.fill("start-scene")
        if turn.chance(self.threat_chance):
            return turn.fill("announce-threat")
        return turn.fill("add-npc") if turn.chance(self.npc_chance) else None

    def come_back(self, turn: Turn) -> Choice | None:
        """The move of a player whose character has left play."""
        if turn.chance(self.from_beyond_chance) and (choice := turn.fill("propose-from-beyond")):
            return choice
        return turn.fill("take-over-npc") or turn.fill("add-character")

    def sacrifice(self, turn: Turn, action: str = "roll-sacrifice") -> Choice | None:
        if not (character_ids := turn.subjects(action)):
            return None
        for offer in turn.view["offers"]:
            if offer["character_id"] in character_ids:
                return Choice(action, {name: offer[name] for name in ("character_id", "size")})
        return Choice(action, {"character_id": character_ids[0], "size": self.size(turn)})

    def size(self, turn: Turn) -> str:
        """What to declare."""
        total = turn.view["dilemma_total"]
        if total <= 0:
            return str(max(_odds(turn), key=lambda each: each["final_scene_probability"])["size"])
        if (options := str(turn.view["options"])) not in self._sizes:
            self._sizes[options] = _odds(turn)
        sizes = self._sizes[options]
        fitting = [s for s in sizes if s["points"] <= total and _mortal_chance(s) < self.rash_odds]
        return str(turn.rng.choice(fitting or [min(sizes, key=_mortal_chance)])["size"])

    @cached_property
    def _sizes(self) -> dict[str, list[SizeOdds]]:
        """By the table's options, which are all that a size's points and results depend on."""
        return {}


def _odds(turn: Turn) -> list[SizeOdds]:
    return list(cast(DivineRightSeat, turn.seat).get_sacrifice_odds()["sizes"])


def _mortal_chance(size: SizeOdds) -> float:
    return float(sum(each["probability"] for each in size["results"] if each["result"] == "mortal"))
