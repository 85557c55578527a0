"""Bringing a table into being, and taking a seat at one: the requests that come with no token."""

from collections.abc import Callable
from math import ceil
from typing import Annotated

from theurgy.games.seats import Actor
from theurgy.problems import Forbidden, Throttled
from theurgy.records import Id, Record, about
from theurgy.store import keys
from theurgy.store.rates import Rate, Rates
from theurgy.store.tables import NOWHERE
from theurgy.tables.acting import grant_again, now
from theurgy.tables.callers import require_game
from theurgy.tables.clerk import Clerk
from theurgy.tables.drafts import Change, Draft
from theurgy.tables.held import Held
from theurgy.tables.moves import Move, take
from theurgy.tables.receipts import (
    Idempotency,
    Receipt,
    decode_receipt,
    encode_receipt,
    idempotency,
)
from theurgy.tables.rulebook import Rulebook
from theurgy.tables.seating import Join
from theurgy.tables.state import Table
from theurgy.tables.table_actions import TableAction
from theurgy.tables.vault import Vault, hash_token, new_join_code, seat_of

JOIN_MISSES = Rate(interval_microseconds=10_000_000, burst=5)

Past = Callable[[str], tuple[Table, int]]
"""Stages a log under a new table id. Gives the table that it leads to, and its size."""


class Seated(Record):
    """A seat at a table, and the token that holds it."""

    table_id: str
    seat_id: Id
    token: Annotated[str, about("Send it as `Authorization: Bearer …`. It is not shown again.")]
    join_code: Annotated[str | None, about("For the host to share with the players.")] = None
    version: int


def create(clerk: Clerk, rulebook: Rulebook, creating: TableAction, key: str | None) -> Seated:
    once = idempotency(key, f"create {rulebook.game.slug}", creating)
    return found(clerk, rulebook, creating, once, lambda _: (rulebook.blank, 0))


def found(
    clerk: Clerk, rulebook: Rulebook, action: TableAction, once: Idempotency | None, past: Past
) -> Seated:
    founding_key = once.key.hex() if once else None
    table_id = keys.new_table_id(founding_key)
    table, log_bytes = past(table_id)

    vault = Vault(join_code=new_join_code())
    nobody = Actor(None, table.roster, clerk.limits)
    moved = take(rulebook.game, table, vault, nobody, Move(action), now())
    assert moved.token is not None
    draft = Draft(Held(table_id, rulebook, table, vault, NOWHERE, 0, log_bytes), clerk.limits)
    draft.add(Change(moved.table, moved.vault, [moved.entry]))
    write = draft.write(founding=True)
    assert write is not None
    receipt = Receipt(
        fingerprint=once.fingerprint if once else b"",
        last_version=write.version,
        granted=hash_token(moved.token),
        kept=table_id.encode(),
    )

    slug = rulebook.game.slug
    earlier = clerk.store.found(table_id, slug, write, founding_key, encode_receipt(receipt))
    token = moved.token
    join_code: str | None = vault.join_code
    if once and earlier:
        receipt = once.check(decode_receipt(earlier))
        table_id = receipt.kept.decode()
        token = grant_again(clerk, table_id, receipt)
        held = clerk.read(table_id)
        join_code = held.vault.join_code if held.table.roster.host_id == seat_of(token) else None
    else:
        for errand_key in draft.due_now:
            clerk.enqueue(table_id, errand_key)
    return Seated(
        table_id=table_id,
        seat_id=seat_of(token),
        token=token,
        join_code=join_code,
        version=receipt.last_version,
    )


def join(
    clerk: Clerk,
    rates: Rates,
    game: str,
    table_id: str,
    joining: Join,
    key: str | None,
    address: str,
) -> Seated:
    def plan(held: Held) -> Change:
        require_game(held, game)
        nobody = Actor(None, held.table.roster, clerk.limits)
        moved = take(held.rulebook.game, held.table, held.vault, nobody, Move(joining), now())
        assert moved.token is not None
        receipt = Receipt(last_version=moved.table.version, granted=hash_token(moved.token))
        return Change(moved.table, moved.vault, [moved.entry], receipt, token=moved.token)

    def charge_misses(cost: int) -> None:
        if clerk.settings.rate_limit and (
            wait := rates.charge(address, table_id, JOIN_MISSES, cost)
        ):
            detail = "Too many wrong join codes (THEURGY_RATE_LIMIT). Wait, and ask the host."
            raise Throttled("too_many_guesses", detail, ceil(wait / 1000))

    charge_misses(0)
    once = idempotency(key, "join", joining)
    try:
        visit = clerk.visit(table_id, plan, once)
    except Forbidden:
        charge_misses(1)
        raise
    if visit.change and visit.change.token:
        receipt, token = visit.change.receipt, visit.change.token
    else:
        assert once is not None and visit.replay is not None
        receipt = once.check(visit.replay)
        token = grant_again(clerk, table_id, receipt)
    return Seated(
        table_id=table_id, seat_id=seat_of(token), token=token, version=receipt.last_version
    )
