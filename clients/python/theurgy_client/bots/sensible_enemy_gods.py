"""Enemy Gods, as played by Gods who want Divinity Dice and look at the odds before they spend."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import Any, cast

from theurgy_client.bots.agendas import held, runs_the_game
from theurgy_client.bots.sensible_gm import SensibleGm
from theurgy_client.bots.turn import Choice, Turn
from theurgy_client.games import EnemyGodsSeat

Sheet = Mapping[str, Any]


class SensibleEnemyGods(SensibleGm):
    """A Hero rolls her best pool. A God keeps back the dice that protect its Hero, builds Shrines,
    and risks only what is likely to succeed.

    There is no story, so chance stands in for what one would bring up on a seat's turn. A subclass
    may change those chances, or any public method.
    """

    good_odds = 0.75
    worth_answering = 0.05
    """The least by which an answer must change a miracle's chance."""
    loyalty = 0.75
    """How often a Hero's Devotion points go to her patron, and not to any God."""
    in_sphere_chance = 0.5
    miracle_chance = 0.1
    smiting_chance = 0.05
    flaw_chance = 0.2
    contest_chance = 0.04
    verbal_chance = 0.2

    def choose(self, turn: Turn) -> Choice | None:
        if turn.awaited:
            return self.answer(turn)
        view = turn.view
        if "intervention" in view or view["phase"] != "in_session":
            return None
        if runs_the_game(view) and (choice := self.run_the_story(turn)):
            return choice
        heroes = held(view, "heroes")
        if not (living := [hero for hero in heroes if hero["status"] == "alive"]):
            return turn.fill("add-hero") if heroes else None
        hero = turn.rng.choice(living)
        if hero["devotion_points"]:
            return self.give_devotion(turn, hero)
        patrons = [god for god in held(view, "gods") if god["id"] == hero["patron_id"]]
        if patrons and not hero["flaw_active"]:
            god = patrons[0]
            if choice := self.wrath(turn, god) or self.support(turn, god, hero):
                return choice
        return self.adventure(turn, hero)

    def answer(self, turn: Turn) -> Choice | None:
        """A move that the table is waiting for."""
        action, subject_id = turn.awaited[0]["action"], turn.awaited[0].get("subject_id")
        if action == "answer-intervention":
            return self.answer_miracle(turn, _find(turn, subject_id, "gods"))
        if action == "commit-pool":
            return self.best_pool(turn, action, _find(turn, subject_id, "heroes", "npcs"))
        if action == "give-devotion":
            return self.give_devotion(turn, _find(turn, subject_id, "heroes"))
        return turn.at_random(only_awaited=True)

    def give_devotion(self, turn: Turn, hero: Sheet) -> Choice:
        is_loyal = turn.chance(self.loyalty)
        god_id = hero["patron_id"] if is_loyal else turn.rng.choice(turn.view["gods"])["id"]
        body = {"hero_id": hero["id"], "god_id": god_id, "points": hero["devotion_points"]}
        return Choice("give-devotion", body)

    def adventure(self, turn: Turn, hero: Sheet) -> Choice | None:
        """The Hero's own move."""
        if hero["curses"] and turn.chance(0.1) and (choice := turn.fill("atone")):
            return choice
        if turn.view["npcs"] and turn.chance(self.contest_chance):
            kind = turn.rng.choice(("physical", "verbal", "knockout"))
            sides = {"hero_id": hero["id"], "opponent_id": turn.rng.choice(turn.view["npcs"])["id"]}
            return turn.fill("start-contest", **sides, kind=kind)
        return self.best_pool(turn, "roll", hero)

    def best_pool(self, turn: Turn, action: str, hero: Sheet) -> Choice | None:
        may_be_barred = hero["knocked_out"] or (action == "roll" and turn.view["contests"])
        if may_be_barred and hero["id"] not in turn.subjects(action):
            return None
        pools: list[tuple[int, Sheet]] = [(hero["hubris"], {"base": "hubris"})]
        pools += [(each["rank"], {"devotion_god_id": each["god_id"]}) for each in hero["devotion"]]
        body = {"hero_id": hero["id"], **max(pools, key=lambda pool: pool[0])[1]}
        if bonuses := [each["id"] for item in hero["advantages"] for each in item["bonuses"]]:
            body["bonus_ids"] = [turn.rng.choice(bonuses)]
        options = turn.view["options"]
        if action == "roll" and options["repartee"] and turn.chance(self.verbal_chance):
            bonus = turn.rng.randint(0, options["most_bonus_dice"])
            body |= {"verbal": True, "bonus_dice": bonus, "repartee_points": hero["repartee"]}
        # A contest refuses two empty pools.
        return Choice(action, body, [{"hero_id": hero["id"], "base_dice": 1}])

    def wrath(self, turn: Turn, god: Sheet) -> Choice | None:
        """What a God does to other Gods' Heroes."""
        view, spare = turn.view, self.spare_dice(turn, god)
        rivals = [
            h for h in view["heroes"] if h["status"] == "alive" and h["patron_id"] != god["id"]
        ]
        if not rivals:
            return None
        # Devotion to a God is what its wrath rolls.
        target = max(rivals, key=lambda hero: _devotion(hero, god))
        if any(call["god_id"] == god["id"] for call in view["flaw_calls"]) and turn.chance(0.5):
            return turn.fill("spring-flaw")
        can_call = view["flaws_can_be_called"] and spare >= view["options"]["flaw_cost"]
        if can_call and turn.chance(self.flaw_chance):
            return turn.fill("call-flaw", god_id=god["id"], hero_id=target["id"])
        most = spare - view["options"]["killing_cost"]
        for victim in rivals if most > 0 else ():
            if not victim["is_protected"]:
                return self.miracle(turn, "killing", god, victim["id"], most)
        if spare > 0 and turn.chance(self.smiting_chance):
            return self.smite(turn, "smite", god, hero_id=target["id"])
        return turn.fill("forgive") if target["curses"] and turn.chance(0.05) else None

    def support(self, turn: Turn, god: Sheet, hero: Sheet) -> Choice | None:
        """What a God does for its own Hero."""
        if (spare := self.spare_dice(turn, god)) <= 0 or hero["inspiration"]:
            return None
        if choice := self.build(turn, god):
            return choice
        if hero["curses"] and turn.chance(0.2):
            return self.smite(turn, "lift-curse", god, curse_id=hero["curses"][0]["id"])
        if turn.chance(self.miracle_chance):
            size = turn.rng.choices(("small", "major", "vast"), (4, 1, 1))[0]
            return self.miracle(turn, size, god, None if turn.chance(0.2) else hero["id"], spare)
        in_sphere = turn.chance(self.in_sphere_chance)
        if not (in_sphere or turn.chance(0.1)):
            return None
        body = {"god_id": god["id"], "hero_id": hero["id"], "in_sphere": in_sphere}
        spends = _spends(turn, "inspire", body, spare)[:2]
        return Choice("inspire", {**body, "spend": spends[-1]}) if spends else None

    def spare_dice(self, turn: Turn, god: Sheet) -> int:
        return int(god["divinity"]["total"] - turn.view["options"]["protecting_dice"])

    def build(self, turn: Turn, god: Sheet) -> Choice | None:
        """A Shrine in each place where it can, and then a Temple."""
        view, spare = turn.view, self.spare_dice(turn, god)
        shrines = [each for each in view["shrines"] if each["god_id"] == god["id"]]
        marked = [m for hero in view["heroes"] for m in hero["moments"] if m["god_id"] == god["id"]]
        places = {m.get("place_id") for m in marked} - {None, *(s["place_id"] for s in shrines)}
        if places and spare >= view["options"]["shrine_cost"]:
            return turn.fill("build-shrine", god_id=god["id"], place_id=min(places))
        plain = [each["id"] for each in shrines if not each["temple"]]
        if plain and view["options"]["temples"] and spare >= view["options"]["temple_cost"]:
            return turn.fill("build-temple", shrine_id=plain[0])
        return None

    def miracle(
        self, turn: Turn, size: Any, god: Sheet, hero_id: str | None, most: int
    ) -> Choice | None:
        """An Intervention of this size, or a killing."""
        body = {"god_id": god["id"], "hero_id": hero_id}
        body["in_sphere"] = turn.chance(self.in_sphere_chance)
        action, sized = ("kill", {}) if size == "killing" else ("intervene", {"size": size})
        spend = self._least_spend(
            _spends(turn, action, body, most),
            lambda spend: _seat(turn).get_intervention_odds(**body, size=size, spend=spend),
        )
        return turn.fill(action, **body, **sized, spend=spend) if spend else None

    def smite(self, turn: Turn, action: str, god: Sheet, **target: str) -> Choice | None:
        """A Smiting, or the lifting of a curse."""
        body = {"god_id": god["id"], **target}
        spend = self._least_spend(
            _spends(turn, action, body, self.spare_dice(turn, god)),
            lambda spend: _seat(turn).get_smiting_odds(**body, spend=spend),
        )
        return turn.fill(action, **body, spend=spend) if spend else None

    def answer_miracle(self, turn: Turn, god: Sheet) -> Choice:
        """It answers with dice that would lapse, or with any to save its own Hero.

        It hinders a miracle for a rival's Hero, and helps one that has no target.
        """
        miracle, dice = turn.view["intervention"], god["divinity"]
        is_own = any(
            hero["id"] == miracle.get("hero_id") and hero["patron_id"] == god["id"]
            for hero in turn.view["heroes"]
        )
        is_killing = miracle["kind"] == "killing"
        helps = not is_killing and (is_own or "hero_id" not in miracle)
        lapsing = min(self.spare_dice(turn, god), dice["session"])
        answering = {"god_id": god["id"], "intervention_id": miracle["id"]}
        body = answering | {"stance": "help" if helps else "hinder"}
        most = dice["total"] if is_own and is_killing else lapsing
        if spends := _spends(turn, "answer-intervention", body, most):
            odds = _seat(turn).get_intervention_odds
            after = odds(added=1) if helps else odds(removed=1)
            if abs(_probability(after) - _probability(odds())) >= self.worth_answering:
                return Choice("answer-intervention", body | {"spend": spends[-1]})
        return Choice("pass-intervention", answering)

    def _least_spend(self, spends: range, odds: Callable[[int], Sheet]) -> int | None:
        index = bisect_left(spends, self.good_odds, key=lambda spend: _probability(odds(spend)))
        return spends[index] if index < len(spends) else None


def _spends(turn: Turn, action: str, body: Sheet, most: int) -> range:
    """What may be spent on the action with these inputs, up to `most`."""
    spends = turn.amounts(action, "spend", **body) if most > 0 else range(0)
    return range(spends.start, min(spends.stop, most + 1), spends.step)


def _devotion(hero: Sheet, god: Sheet) -> int:
    return sum(each["rank"] for each in hero["devotion"] if each["god_id"] == god["id"])


def _seat(turn: Turn) -> EnemyGodsSeat:
    return cast(EnemyGodsSeat, turn.seat)


def _probability(odds: Sheet) -> float:
    return float(odds["chance"]["probability"])


def _find(turn: Turn, wanted_id: str | None, *lists: str) -> Sheet:
    sheets: list[Sheet] = [each for name in lists for each in turn.view[name]]
    return next(each for each in sheets if each["id"] == wanted_id)
