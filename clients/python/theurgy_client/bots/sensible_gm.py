"""The GM of Enemy Gods, who favours nobody."""

from collections.abc import Iterator

from theurgy_client.bots.agendas import View
from theurgy_client.bots.turn import Body, Choice, Turn

_HAZARDS: tuple[tuple[str, Body], ...] = (
    ("fall", {}),
    ("ignite", {"size": "small"}),
    ("ignite", {"size": "large"}),
    ("poison", {"amount": 24, "unit": "hours"}),
    ("poison", {"amount": 1, "unit": "weeks"}),
)
_AFTERMATH = (
    ("burn", "fires"),
    ("put-out-fire", "fires"),
    ("cure-poison", "poisons"),
    ("heal", "wounds"),
    ("wake", "knocked_out"),
    ("end-ordeal", "flaw_active"),
)
"""Each action, with the part of a sheet that calls for it."""


class SensibleGm:
    """There is no story, so chance stands in for what one would bring up on the GM's turn."""

    moment_chance = 0.4
    aftermath_chance = 0.7
    """That a fire, a poison, a Wound, a knock-out or an ordeal goes on or ends."""
    hazard_chance = 0.15
    gift_chance = 0.05
    journey_chance = 0.6

    def run_the_story(self, turn: Turn) -> Choice | None:
        """The GM's move."""
        rng, view = turn.rng, turn.view
        if turn.chance(self.moment_chance):
            return turn.fill("mark-moment", place_id=None)
        if (aftermath := list(_aftermath(view))) and turn.chance(self.aftermath_chance):
            action, inputs = rng.choice(aftermath)
            return turn.fill(action, **inputs)
        if not (heroes := [hero for hero in view["heroes"] if hero["status"] == "alive"]):
            return None
        hero = rng.choice(heroes)
        if turn.chance(self.hazard_chance):
            action, inputs = rng.choice(_HAZARDS)
            return turn.fill(action, hero_id=hero["id"], **inputs)
        if turn.chance(self.gift_chance):
            bonuses = [{"name": "Sure-footed", "dice": 1}]
            return turn.fill("give-advantage", hero_id=hero["id"], magic_item=True, bonuses=bonuses)
        places = [place["id"] for place in view["places"]]
        if places and turn.chance(self.journey_chance):
            place_id = rng.choice(places)
            if hero.get("place_id") != place_id:
                return Choice("move-hero", {"hero_id": hero["id"], "place_id": place_id})
        return None


def _aftermath(view: View) -> Iterator[tuple[str, Body]]:
    for hero in (*view["heroes"], *view["npcs"]):
        if hero["status"] == "alive":
            yield from (
                (action, {"hero_id": hero["id"]}) for action, cause in _AFTERMATH if hero[cause]
            )
            if hero["poisons"]:
                yield "advance-time", {"amount": 12, "unit": "hours"}
