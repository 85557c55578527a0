"""The base of the actions that every table has, whichever game it plays."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, ClassVar

from theurgy.dice.sources import DiceSource
from theurgy.games.contract.actions import Action, Group
from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event, RollRevealed
from theurgy.games.contract.game import Game
from theurgy.games.contract.offers import Constraint, Offer
from theurgy.games.contract.seats import Actor
from theurgy.tables.model.state import LogEntry, TableState
from theurgy.tables.model.table_secrets import TableSecrets, new_token

Events = Sequence[Event[Any]]
Rewrite = tuple[int, Callable[[LogEntry], LogEntry]]
"""The version of an earlier entry, and a function that gives the entry to store in its place."""


class TableActionContext(ActionContext):
    """A context that also has the table's secrets. An action changes `secrets` by assigning it."""

    def __init__(
        self,
        game: Game[Any],
        table: TableState,
        secrets: TableSecrets,
        actor: Actor,
        dice: DiceSource,
        now: datetime,
        table_id: str = "",
    ) -> None:
        super().__init__(actor, dice, table.version + 1, now)
        self.game = game
        self.table_id = table_id
        self.secrets = secrets
        self.token: str | None = None
        self.rewritten: Sequence[Rewrite] = ()
        """Replaying the rewritten log must give the same state as this action's events do."""
        self._secret_rolls = table.secret_rolls

    def grant_token(
        self, seat_id: str, token_id: str | None = None, name: str | None = None
    ) -> None:
        self.token = new_token(seat_id)
        self.secrets = self.secrets.with_token(self.token, self.now, token_id, name)

    def reveal(self, roll_id: str) -> list[Event[Any]]:
        secret = self._secret_rolls.get(roll_id)
        if secret is None:
            return []
        revealed: Event[Any] = RollRevealed(
            summary=f"Revealed: {secret.summary}",
            roll=secret.roll,
            secret_event_id=secret.event_id,
            is_free_roll=secret.is_free_roll,
        )
        return [revealed]


class TableAction(Action[TableState]):
    group: ClassVar[Group] = "table"
    ends_absence: ClassVar[bool] = True
    """False for what a program does by itself, which leaves a seat that is away as it is."""

    @classmethod
    def game_constraints(
        cls, game: Game[Any], table: TableState, actor: Actor
    ) -> Mapping[str, Constraint]:
        """Constraints on optional inputs that need the game to work out. Every offer gets them."""
        return {}

    @classmethod
    def game_warning(cls, game: Game[Any], table: TableState, offer: Offer) -> str | None:
        """A consequence that needs the game to work out. It goes before the action's own."""
        return None

    def decide(self, state: TableState, ctx: ActionContext) -> Events:
        assert isinstance(ctx, TableActionContext)
        return self.perform(state, ctx)

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        raise NotImplementedError
