"""The base of the actions that every table has, whichever game it plays."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar

from theurgy.dice.sources import DiceSource
from theurgy.games.actions import Action, Group
from theurgy.games.events import Event, RollRevealed
from theurgy.games.game import Game
from theurgy.games.play import Play
from theurgy.games.seats import Actor
from theurgy.tables.state import Table
from theurgy.tables.vault import Vault, new_token

Events = Sequence[Event[Any]]


class TablePlay(Play):
    """A `Play` that can also reach the vault. An action changes `vault` by assigning to it."""

    def __init__(
        self,
        game: Game[Any],
        table: Table,
        vault: Vault,
        actor: Actor,
        dice: DiceSource,
        now: datetime,
    ) -> None:
        super().__init__(actor, dice, table.version + 1, now)
        self.game = game
        self.vault = vault
        self.token: str | None = None
        self._secret_rolls = table.secret_rolls

    def grant_token(self, seat_id: str) -> None:
        self.token = new_token(seat_id)
        self.vault = self.vault.with_token(self.token)

    def reveal(self, roll_id: str) -> list[Event[Any]]:
        secret = self._secret_rolls.get(roll_id)
        if secret is None:
            return []
        summary = f"Revealed: {secret.summary}"
        return [RollRevealed(roll=secret.roll, secret_event_id=secret.event_id, summary=summary)]


class TableAction(Action[Table]):
    group: ClassVar[Group] = "table"

    def decide(self, state: Table, play: Play) -> Events:
        assert isinstance(play, TablePlay)
        return self.perform(state, play)

    def perform(self, table: Table, play: TablePlay) -> Events:
        raise NotImplementedError
