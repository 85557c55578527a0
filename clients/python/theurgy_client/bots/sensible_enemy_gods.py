"""Enemy Gods, as played by Gods who want Divinity Dice and look at the odds before they spend."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

from theurgy_client.bots.agendas import held, runs_the_game
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.games import EnemyGodsSeat
from theurgy_client.generated.shapes import ActionInput, LegalAction

Sheet = Mapping[str, Any]

_GOOD_ODDS = 0.75
_WORTH_HINDERING = 0.05
"""The least that removing a die must take from a rival's chance."""
_MOST_UNITS_OF_INSPIRATION = 2

# There is no story, so chance stands in for what one would bring up on a turn.
_IN_SPHERE_CHANCE = 0.5
_MIRACLE_CHANCE = 0.15
_MOMENT_CHANCE = 0.4
_JOURNEY_CHANCE = 0.5


class SensibleEnemyGods:
    """A Hero rolls her best pool, and gives her Devotion to her patron.

    A God inspires inside its sphere, builds a Shrine in each place that it can, works only the
    miracles that are likely to succeed, and keeps back the dice that protect its Hero. The GM
    favours nobody.
    """

    def choose(self, turn: Turn) -> Choice | None:
        if awaited := turn.awaited:
            action, subject_id = awaited[0]["action"], awaited[0].get("subject_id", "")
            if action == "answer-intervention":
                return _answer(turn, _find(turn, subject_id, ("gods",)))
            if action == "commit-pool":
                return _with_best_pool(turn, action, _find(turn, subject_id))
            if action == "give-devotion":
                return _to_patron(_find(turn, subject_id))
            return turn.at_random(only_awaited=True)
        view = turn.view
        if "intervention" in view or view["phase"] != "in_session":
            return None
        if runs_the_game(view) and (choice := _run_the_story(turn)):
            return choice
        heroes = held(view, "heroes")
        living = [hero for hero in heroes if hero["status"] == "alive"]
        if not living:
            return turn.fill("add-hero") if heroes else None
        hero = turn.rng.choice(living)
        if hero["devotion_points"]:
            return _to_patron(hero)
        patrons = [god for god in held(view, "gods") if god["id"] == hero["patron_id"]]
        if patrons and not hero["inspiration"] and (choice := _spend(turn, patrons[0], hero)):
            return choice
        return _with_best_pool(turn, "roll", hero)


def _to_patron(hero: Sheet) -> Choice:
    body = {"hero_id": hero["id"], "god_id": hero["patron_id"], "points": hero["devotion_points"]}
    return Choice("give-devotion", body)


def _run_the_story(turn: Turn) -> Choice | None:
    if turn.rng.random() < _MOMENT_CHANCE:
        return turn.fill("mark-moment", place_id=None)
    heroes = [hero for hero in turn.view["heroes"] if hero["status"] == "alive"]
    if heroes and turn.view["places"] and turn.rng.random() < _JOURNEY_CHANCE:
        hero, place = turn.rng.choice(heroes), turn.rng.choice(turn.view["places"])
        if hero.get("place_id") != place["id"]:
            return Choice("move-hero", {"hero_id": hero["id"], "place_id": place["id"]})
    return None


def _with_best_pool(turn: Turn, action: str, hero: Sheet) -> Choice | None:
    if hero["id"] not in turn.subjects(action):
        return None
    pools: list[tuple[int, Sheet]] = [(hero["hubris"], {"base": "hubris"})]
    pools += [(each["rank"], {"devotion_god_id": each["god_id"]}) for each in hero["devotion"]]
    pools.sort(key=lambda pool: -pool[0])
    pools.append((0, {"base_dice": 1}))  # A contest refuses two empty pools.
    best, *rest = [{"hero_id": hero["id"], **pool} for _, pool in pools]
    return Choice(action, best, rest)


def _spend(turn: Turn, god: Sheet, hero: Sheet) -> Choice | None:
    spare = _spare_dice(turn, god)
    if spare <= 0:
        return None
    if spare >= turn.view["options"]["shrine_cost"] and (choice := _build_shrine(turn, god)):
        return choice
    if turn.rng.random() >= _IN_SPHERE_CHANCE:
        return None
    if turn.rng.random() < _MIRACLE_CHANCE:
        return _kill(turn, god, spare) or _miracle(turn, "intervene", "small", god, hero, spare)
    if entry := _in_sphere(turn, "inspire", god, hero):
        spends = _spends(entry, spare)[:_MOST_UNITS_OF_INSPIRATION]
        if spends:
            return Choice("inspire", _declared(god, hero) | {"spend": spends[-1]})
    return None


def _spare_dice(turn: Turn, god: Sheet) -> int:
    return int(god["divinity"]["total"] - turn.view["options"]["protecting_dice"])


def _build_shrine(turn: Turn, god: Sheet) -> Choice | None:
    built = {each["place_id"] for each in turn.view["shrines"] if each["god_id"] == god["id"]}
    for entry in turn.entries("build-shrine", god["id"]):
        for place_id in _values(entry, "place_id"):
            if place_id not in built:
                return Choice("build-shrine", {"god_id": god["id"], "place_id": place_id})
    return None


def _kill(turn: Turn, god: Sheet, spare: int) -> Choice | None:
    for entry in turn.entries("kill", god["id"]):
        victim = _find(turn, _values(entry, "hero_id")[0])
        most = spare - turn.view["options"]["killing_cost"]
        return _miracle(turn, "kill", "killing", god, victim, most)
    return None


def _miracle(
    turn: Turn, action: str, size: Literal["small", "killing"], god: Sheet, target: Sheet, most: int
) -> Choice | None:
    """With the least spend that gives good odds, if there is one."""
    if (entry := _in_sphere(turn, action, god, target)) is None:
        return None
    spends, body = _spends(entry, most), _declared(god, target)

    def chance(spend: int) -> float:
        return _chance(turn, **body, size=size, spend=spend)

    if (index := bisect_left(spends, _GOOD_ODDS, key=chance)) == len(spends):
        return None
    sized = {"size": size} if action == "intervene" else {}
    return Choice(action, {**body, **sized, "spend": spends[index]})


def _answer(turn: Turn, god: Sheet) -> Choice:
    """It hinders a rival with dice that would lapse, or with any to save its own Hero."""
    miracle, spare = turn.view["intervention"], _spare_dice(turn, god)
    is_threatened = miracle["kind"] == "killing" and any(
        hero["id"] == miracle["hero_id"] and hero["patron_id"] == god["id"]
        for hero in turn.view["heroes"]
    )
    most = god["divinity"]["total"] if is_threatened else min(spare, god["divinity"]["session"])
    answering = {"god_id": god["id"], "intervention_id": miracle["id"]}
    for entry in turn.entries("answer-intervention", god["id"]) if most > 0 else ():
        spends = _spends(entry, most) if "hinder" in _values(entry, "stance") else ()
        if spends and _chance(turn) - _chance(turn, removed=1) >= _WORTH_HINDERING:
            return Choice(
                "answer-intervention", answering | {"stance": "hinder", "spend": spends[0]}
            )
    return Choice("pass-intervention", answering)


def _chance(turn: Turn, **asked: Any) -> float:
    return cast(EnemyGodsSeat, turn.seat).get_intervention_odds(**asked)["chance"]["probability"]


def _declared(god: Sheet, hero: Sheet) -> dict[str, object]:
    return {"god_id": god["id"], "hero_id": hero["id"], "in_sphere": True}


def _in_sphere(turn: Turn, action: str, god: Sheet, hero: Sheet) -> LegalAction | None:
    for entry in turn.entries(action, hero["id"]):
        if "true" in _values(entry, "in_sphere") and god["id"] in _values(entry, "god_id"):
            return entry
    return None


def _find(turn: Turn, wanted_id: str, lists: Sequence[str] = ("heroes", "npcs")) -> Sheet:
    sheets: list[Sheet] = [each for name in lists for each in turn.view[name]]
    return next(each for each in sheets if each["id"] == wanted_id)


def _input(entry: LegalAction, name: str) -> ActionInput:
    return next(each for each in entry["inputs"] if each["name"] == name)


def _values(entry: LegalAction, name: str) -> list[str]:
    return [choice["value"] for choice in _input(entry, name)["choices"]]


def _spends(entry: LegalAction, most: int) -> range:
    spend = _input(entry, "spend")
    return range(spend["min"], min(spend["max"], most) + 1, spend.get("step", 1))
