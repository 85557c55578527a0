"""Bringing a table into being, and taking a seat at one: the requests that come with no token."""

from collections.abc import Callable
from math import ceil
from typing import Annotated

from theurgy.core.problems import Forbidden, Throttled
from theurgy.core.records import Id, Record, about
from theurgy.games.contract.seats import Actor
from theurgy.store import keys
from theurgy.store.rate_limits import Rate, RateLimiter
from theurgy.store.tables import NO_POSITION
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.decide import Move, decide
from theurgy.tables.actions.seats import Join
from theurgy.tables.commands.caller import require_game
from theurgy.tables.commands.take_actions import grant_again, now
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import (
    Idempotency,
    Receipt,
    decode_receipt,
    encode_receipt,
    idempotency,
)
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.unit_of_work import Change, UnitOfWork
from theurgy.tables.model.state import TableState
from theurgy.tables.model.table_secrets import TableSecrets, hash_token, new_join_code, seat_of
from theurgy.tables.rulebook import Rulebook

JOIN_MISSES = Rate(interval_microseconds=10_000_000, burst=5)

Past = Callable[[str], tuple[TableState, int]]
"""Stages a log under a new table id. Gives the table that it leads to, and its size."""


class Seated(Record):
    """A seat at a table, and the token that holds it."""

    table_id: str
    seat_id: Id
    token: Annotated[str, about("Send it as `Authorization: Bearer …`. It is not shown again.")]
    join_code: Annotated[str | None, about("For the host to share with the players.")] = None
    version: int


def create(
    repository: TableRepository, rulebook: Rulebook, creating: TableAction, key: str | None
) -> Seated:
    once = idempotency(key, f"create {rulebook.game.slug}", creating)
    return found(repository, rulebook, creating, once, lambda _: (rulebook.blank, 0))


def found(
    repository: TableRepository,
    rulebook: Rulebook,
    action: TableAction,
    once: Idempotency | None,
    past: Past,
) -> Seated:
    creation_key = once.key.hex() if once else None
    table_id = keys.new_table_id(creation_key)
    table, log_bytes = past(table_id)

    secrets = TableSecrets(join_code=new_join_code())
    nobody = Actor(None, table.roster, repository.limits)
    moved = decide(rulebook.game, table, secrets, nobody, Move(action), now())
    assert moved.token is not None
    draft = UnitOfWork(
        CachedTable(table_id, rulebook, table, secrets, NO_POSITION, 0, log_bytes),
        repository.limits,
    )
    draft.add(Change(moved.table, moved.secrets, [moved.entry]))
    write = draft.write(founding=True)
    assert write is not None
    receipt = Receipt(
        fingerprint=once.fingerprint if once else b"",
        last_version=write.version,
        granted=hash_token(moved.token),
        kept=table_id.encode(),
    )

    slug = rulebook.game.slug
    earlier = repository.store.create(table_id, slug, write, creation_key, encode_receipt(receipt))
    token = moved.token
    join_code: str | None = secrets.join_code
    if once and earlier:
        receipt = once.check(decode_receipt(earlier))
        table_id = receipt.kept.decode()
        token = grant_again(repository, table_id, receipt)
        cached = repository.read(table_id)
        join_code = (
            cached.secrets.join_code if cached.table.roster.host_id == seat_of(token) else None
        )
    else:
        for job_key in draft.due_now:
            repository.enqueue(table_id, job_key)
    return Seated(
        table_id=table_id,
        seat_id=seat_of(token),
        token=token,
        join_code=join_code,
        version=receipt.last_version,
    )


def join(
    repository: TableRepository,
    rates: RateLimiter,
    game: str,
    table_id: str,
    joining: Join,
    key: str | None,
    address: str,
) -> Seated:
    def plan(cached: CachedTable) -> Change:
        require_game(cached, game)
        nobody = Actor(None, cached.table.roster, repository.limits)
        moved = decide(
            cached.rulebook.game, cached.table, cached.secrets, nobody, Move(joining), now()
        )
        assert moved.token is not None
        receipt = Receipt(last_version=moved.table.version, granted=hash_token(moved.token))
        return Change(moved.table, moved.secrets, [moved.entry], receipt, token=moved.token)

    def charge_misses(cost: int) -> None:
        if repository.settings.rate_limit and (
            wait := rates.charge(address, table_id, JOIN_MISSES, cost)
        ):
            detail = "Too many wrong join codes (THEURGY_RATE_LIMIT). Wait, and ask the host."
            raise Throttled("too_many_guesses", detail, ceil(wait / 1000))

    charge_misses(0)
    once = idempotency(key, "join", joining)
    try:
        visit = repository.visit(table_id, plan, once)
    except Forbidden:
        charge_misses(1)
        raise
    if visit.change and visit.change.token:
        receipt, token = visit.change.receipt, visit.change.token
    else:
        assert once is not None and visit.replay is not None
        receipt = once.check(visit.replay)
        token = grant_again(repository, table_id, receipt)
    return Seated(
        table_id=table_id, seat_id=seat_of(token), token=token, version=receipt.last_version
    )
