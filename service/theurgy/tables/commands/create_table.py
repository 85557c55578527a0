"""Creating a table and joining one: the requests that come with no token, and are given one."""

from typing import Annotated

from theurgy.core.clock import now
from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, Forbidden
from theurgy.core.records import Id, Record, about, replace
from theurgy.store import keys
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.seats import Join, token_replaced
from theurgy.tables.commands.caller import Caller, require_game, require_host
from theurgy.tables.commands.take_actions import decide_as_service, reissue_token
from theurgy.tables.commit.cache import CachedTable, unstored
from theurgy.tables.commit.group_commit import Committed, Outcome, Replayed
from theurgy.tables.commit.receipts import Idempotency, SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.commit.throttle import Throttle
from theurgy.tables.model.sight import host_sees_all
from theurgy.tables.model.table_secrets import (
    TableSecrets,
    hash_token,
    new_join_code,
    new_token,
    seat_of,
)
from theurgy.tables.rulebook import Rulebook

SeatTokens = Annotated[
    bool | None, about("Also answer with a token for each other seat, which takes no version.")
]


class OtherSeat(Record):
    """Another seat at a fork, and a token for it."""

    seat_id: Id
    token: str


class Seated(Record):
    """A seat at a table, and the token that holds it."""

    table_id: str
    seat_id: Id
    token: Annotated[str, about("Send it as `Authorization: Bearer …`. It is not shown again.")]
    join_code: Annotated[str | None, about("For the host to share with the players.")] = None
    version: int
    seat_tokens: Annotated[
        tuple[OtherSeat, ...] | None, about("If a fork or an import asked for them.")
    ] = None


def create_table(
    repository: TableRepository,
    rulebook: Rulebook,
    limits: Limits,
    action: TableAction,
    once: Idempotency | None,
) -> Seated:
    start = blank_start(rulebook, limits, once)
    return store_table(repository, start, decide_as_service(start, action), once)


def blank_start(rulebook: Rulebook, limits: Limits, once: Idempotency | None) -> CachedTable:
    """A new id and join code, and nothing else."""
    table_id = keys.new_table_id(once.key.hex() if once else None)
    secrets = TableSecrets(join_code=new_join_code())
    return unstored(table_id, rulebook, limits, rulebook.blank, secrets)


def store_table(
    repository: TableRepository,
    start: CachedTable,
    change: Change,
    once: Idempotency | None,
    *,
    seat_tokens: bool = False,
) -> Seated:
    """Store a new table, and seat its host.

    `seat_tokens` gives the other seats' tokens in the same write, since `new-token` would add a
    version for each, and so change every later id.
    """
    roster = change.table.roster
    others = [new_token(s.id) for s in roster.seats if seat_tokens and s.id != roster.host_id]
    if others:
        change = _with_tokens_for_others(change, others)
    kept = " ".join([start.table_id, *map(hash_token, others)]).encode()
    outcome = repository.create(start, replace(change, kept=kept), once)
    if isinstance(outcome, Replayed):
        return seated_again(repository, outcome, seat_tokens=seat_tokens)
    host = seated_host(repository, outcome)
    return _with_others(host, others) if seat_tokens else host


def _with_tokens_for_others(change: Change, tokens: list[str]) -> Change:
    """Unless the host sees as any seat already, the log shows that it was handed these."""
    roster, secrets, (*entries, last) = change.table.roster, change.secrets, change.entries
    host = roster.seat(roster.host_id)
    for token in tokens:
        secrets = secrets.with_token(token, now()).noting_givers(token, host.id)
    if not host_sees_all(change.table):
        handed = (token_replaced(roster.seat(seat_of(token)), host) for token in tokens)
        last = replace(last, events=(*last.events, *handed))
    return replace(change, secrets=secrets, entries=(*entries, last))


def seated_again(repository: TableRepository, retry: Replayed, *, seat_tokens: bool) -> Seated:
    """A retry gets copies of only those tokens that the first answer held, and that still work."""
    host = seated_host(repository, retry)
    if not seat_tokens:
        return host
    game = retry.cached.rulebook.game.slug
    caller = Caller(game, host.table_id, hash_token(host.token), host.seat_id)
    _, *granted = retry.receipt.kept.decode().split()
    # Made outside the plan, which may run again after a lost reply, and must store the same.
    held = retry.cached.secrets.tokens
    copies = {digest: new_token(held[digest]) for digest in granted if digest in held}

    def plan(cached: CachedTable) -> Change:
        require_host(caller, cached, "give other seats tokens")
        secrets = cached.secrets
        for digest, token in copies.items():
            if digest in secrets.tokens and hash_token(token) not in secrets.tokens:
                secrets = secrets.with_copy(token, digest)
        return Change(cached.table, secrets)

    valid = repository.commit(host.table_id, plan).cached.secrets.tokens
    return _with_others(host, [token for token in copies.values() if hash_token(token) in valid])


def _with_others(host: Seated, tokens: list[str]) -> Seated:
    others = tuple(OtherSeat(seat_id=seat_of(token), token=token) for token in tokens)
    return replace(host, seat_tokens=others)


def seated_host(repository: TableRepository, outcome: Outcome) -> Seated:
    seated, cached = seated_by(repository, outcome), outcome.cached
    is_host = seated.seat_id == cached.table.roster.host_id
    return replace(seated, join_code=cached.secrets.join_code if is_host else None)


def join_table(
    repository: TableRepository,
    throttle: Throttle,
    game: str,
    table_id: str,
    joining: Join,
    key: SentKey | None,
    address: str,
) -> Seated:
    if (code := joining.join_code) is None:
        raise BadField("join_code", "Required. Ask the host for it.")

    def plan(cached: CachedTable) -> Change:
        require_game(cached, game)
        cached.secrets.require_join_code(code)
        return decide_as_service(cached, joining)

    throttle.charge_wrong_codes(address, table_id, 0)
    try:
        outcome = repository.commit(table_id, plan, idempotency(key, "join", joining.name))
    except Forbidden:
        throttle.charge_wrong_codes(address, table_id, 1)
        raise
    return seated_by(repository, outcome)


def seated_by(repository: TableRepository, outcome: Outcome, *, is_added: bool = False) -> Seated:
    if isinstance(outcome, Committed):
        token, version = outcome.change.token or "", outcome.change.table.version
    else:
        version = outcome.matching_receipt(resembles=_has_its_name(outcome)).last_version
        token = reissue_token(repository, outcome, is_added=is_added)
    table_id = outcome.cached.table_id
    return Seated(table_id=table_id, seat_id=seat_of(token), token=token, version=version)


def _has_its_name(retry: Replayed) -> bool:
    table = retry.cached.table
    seat = table.roster.find(retry.cached.secrets.tokens.get(retry.receipt.granted))
    return retry.request.name in (None, table.name, seat and seat.name)
