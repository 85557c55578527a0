"""Creating a table and joining one: the requests that come with no token, and are given one."""

from collections.abc import Callable
from typing import Annotated

from theurgy.core.limits import Limits
from theurgy.core.problems import Forbidden
from theurgy.core.records import Id, Record, about, replace
from theurgy.store import keys
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.caller import require_game
from theurgy.tables.commands.take_actions import decide_as_service, reissue_token
from theurgy.tables.commit.cache import CachedTable, unstored
from theurgy.tables.commit.group_commit import Committed, Outcome
from theurgy.tables.commit.receipts import Idempotency, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.model.state import TableState
from theurgy.tables.model.table_secrets import TableSecrets, new_join_code, seat_of
from theurgy.tables.rulebook import Rulebook

StageLog = Callable[[str], tuple[TableState, int]]
"""Stores an imported log under a new table id. Gives the state that it leads to, and its size."""


class Seated(Record):
    """A seat at a table, and the token that holds it."""

    table_id: str
    seat_id: Id
    token: Annotated[str, about("Send it as `Authorization: Bearer …`. It is not shown again.")]
    join_code: Annotated[str | None, about("For the host to share with the players.")] = None
    version: int


def create_table(
    repository: TableRepository,
    rulebook: Rulebook,
    limits: Limits,
    action: TableAction,
    once: Idempotency | None,
    stage_log: StageLog | None = None,
) -> Seated:
    table_id = keys.new_table_id(once.key.hex() if once else None)
    table, log_bytes = stage_log(table_id) if stage_log else (rulebook.blank, 0)
    secrets = TableSecrets(join_code=new_join_code())
    start = replace(unstored(table_id, rulebook, limits, table, secrets), log_bytes=log_bytes)
    change = replace(decide_as_service(start, action), kept=table_id.encode())
    return seated_host(repository, repository.create(start, change, once))


def seated_host(repository: TableRepository, outcome: Outcome) -> Seated:
    seated, cached = _seated(repository, outcome), outcome.cached
    is_host = seated.seat_id == cached.table.roster.host_id
    return replace(seated, join_code=cached.secrets.join_code if is_host else None)


def join_table(
    repository: TableRepository,
    throttle: Throttle,
    game: str,
    table_id: str,
    joining: Join,
    key: str | None,
    address: str,
) -> Seated:
    def plan(cached: CachedTable) -> Change:
        require_game(cached, game)
        return decide_as_service(cached, joining)

    throttle.charge_wrong_codes(address, table_id, 0)
    try:
        outcome = repository.commit(table_id, plan, idempotency(key, "join", joining))
    except Forbidden:
        throttle.charge_wrong_codes(address, table_id, 1)
        raise
    return _seated(repository, outcome)


def _seated(repository: TableRepository, outcome: Outcome) -> Seated:
    if isinstance(outcome, Committed):
        token, version = outcome.change.token or "", outcome.change.table.version
    else:
        version = outcome.matching_receipt().last_version
        token = reissue_token(repository, outcome)
    table_id = outcome.cached.table_id
    return Seated(table_id=table_id, seat_id=seat_of(token), token=token, version=version)
