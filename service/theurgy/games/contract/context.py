"""All that a rule may use beyond its own state: who acts, the dice, the time and new ids."""

from collections.abc import Callable, Container, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from theurgy.core.problems import RepeatedId
from theurgy.dice.roll import Die, Roll
from theurgy.dice.sources import DiceSource
from theurgy.games.contract.events import Event
from theurgy.games.contract.seats import Actor


class ActionContext:
    """The context of one action. `tables/` supplies the subclass that knows the table secrets."""

    def __init__(self, actor: Actor, dice: DiceSource, version: int, now: datetime) -> None:
        self.actor = actor
        self.version = version
        """The version that the table will have if the action is accepted."""
        self.now = now
        self._dice = dice
        self._issued: dict[str, int] = {}

    def new_id(self, kind: str, chosen: str | None = None, taken: Container[str] = ()) -> str:
        """The id that the caller chose, or else one like `roll-12`, the same in every replay."""
        if chosen is not None:
            if chosen in taken:
                raise RepeatedId("id", chosen)
            return chosen
        while True:
            nth = self._issued[kind] = self._issued.get(kind, 0) + 1
            made = f"{kind}-{self.version}" if nth == 1 else f"{kind}-{self.version}-{nth}"
            if made not in taken:
                return made

    def roll(
        self,
        count: int,
        sides: int,
        *,
        label: str | None = None,
        success: Callable[[int], bool] | None = None,
        secret: bool = False,
    ) -> Roll:
        """Roll dice. With `success`, the dice that pass it are kept and counted.

        Real dice are asked for by `label`, which by default is the name of the seat that acts.
        """
        self._dice.expect([(label or self.actor.name, count)], sides)
        return self._roll(count, sides, success, secret=secret)

    def roll_together(
        self,
        rolls: Sequence[tuple[str, int]],
        sides: int,
        *,
        success: Callable[[int], bool] | None = None,
    ) -> list[Roll]:
        """One roll for each label and count. Real dice are asked for all at once."""
        self._dice.expect(rolls, sides)
        return [self._roll(count, sides, success, secret=False) for _, count in rolls]

    def _roll(
        self, count: int, sides: int, success: Callable[[int], bool] | None, *, secret: bool
    ) -> Roll:
        faces, proof = self._dice.draw(count, sides, "secret" if secret else "open")
        dice = tuple([_die(sides, face, success is None or success(face)) for face in faces])
        successes = sum([die.kept for die in dice]) if success else None
        return Roll(id=self.new_id("roll"), dice=dice, successes=successes, proof=proof)

    def reveal(self, roll_id: str) -> list[Event[Any]]:
        """The event that shows a roll to all, if it is still a secret."""
        raise NotImplementedError


@lru_cache(maxsize=1024)
def _die(sides: int, value: int, kept: bool) -> Die:
    return Die(sides=sides, value=value, kept=kept)
