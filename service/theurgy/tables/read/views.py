"""A table as one seat may see it."""

from typing import Annotated

from theurgy.core.records import Id, Record, about
from theurgy.games.contract.game import Waiting
from theurgy.games.contract.seats import Actor, Seat
from theurgy.tables.actions.secret_rolls import secrets_seen
from theurgy.tables.model.state import DiceMode, SecretRoll, Seed, TableState
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.read.legal_actions import LegalAction, legal_actions
from theurgy.tables.read.redaction import merged_json
from theurgy.tables.rulebook import Rulebook


class DiceView(Record):
    """Where this table's faces come from."""

    mode: DiceMode
    commitment: Annotated[str | None, about("The hash of the seed in use.")] = None
    seeds: Annotated[tuple[Seed, ...], about("Each stream's seed, as it was committed.")]


class TableView(Record):
    """What the view of every table has, beside its game's own fields."""

    table_id: str
    game: str
    name: str
    version: int
    cursor: Annotated[str, about("Read events after this to keep the view up to date.")]
    you: Seat
    seats: tuple[Seat, ...]
    host_seat_id: Id
    has_gm: bool
    join_code: Annotated[str | None, about("Shown to the host only.")] = None
    dice: DiceView
    secret_rolls: Annotated[tuple[SecretRoll, ...], about("Those that this seat could reveal.")]
    waiting_on: Annotated[tuple[Waiting, ...], about("Whose move it is. Empty in free play.")]
    legal_actions: tuple[LegalAction, ...]


def view(
    rulebook: Rulebook, table_id: str, table: TableState, secrets: TableSecrets, actor: Actor
) -> bytes:
    assert actor.seat is not None
    game = rulebook.game
    seeds = tuple(in_use.seed for in_use in table.seeds.values())
    common = TableView(
        table_id=table_id,
        game=game.slug,
        name=table.name,
        version=table.version,
        cursor=str(table.version),
        you=actor.seat,
        seats=table.roster.seats,
        host_seat_id=table.roster.host_id,
        has_gm=table.roster.gm is not None,
        join_code=secrets.join_code if actor.is_host else None,
        dice=DiceView(
            mode=table.dice_mode, commitment=seeds[0].commitment if seeds else None, seeds=seeds
        ),
        secret_rolls=tuple(secrets_seen(table, actor)),
        waiting_on=tuple(game.waiting(table.game, actor)),
        legal_actions=tuple(legal_actions(rulebook, table, actor)),
    )
    return merged_json(common, game.view(table.game, actor))
