"""Creating a table from another's cast."""

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, NotFound, Problem, Unauthenticated
from theurgy.tables.actions.base import TableAction
from theurgy.tables.actions.first_cast import CastSource, SourceTable
from theurgy.tables.actions.new_table import with_cast_of
from theurgy.tables.commands.caller import Caller, read_as
from theurgy.tables.commands.create_table import Seated, create_table, seated_host
from theurgy.tables.commit.receipts import Idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import hash_token, seat_of
from theurgy.tables.rulebook import Rulebook


def create_from_cast(
    repository: TableRepository,
    rulebook: Rulebook,
    limits: Limits,
    action: TableAction,
    source: CastSource,
    once: Idempotency | None,
) -> Seated:
    try:
        copying = with_cast_of(_read(repository, rulebook, source), action)
        return create_table(repository, rulebook, limits, copying, once)
    except Problem:
        # A retry gets its table even if the source has since been deleted, or the token revoked.
        if once and (retry := repository.earlier_creation(once)):
            return seated_host(repository, retry)
        raise


def _read(repository: TableRepository, rulebook: Rulebook, source: CastSource) -> SourceTable:
    game, token = rulebook.game, source.token
    caller = Caller(game.slug, source.table_id, hash_token(token), seat_of(token))
    try:
        cached, reader = read_as(repository, caller)
    except NotFound:
        detail = f"There is no table of {game.title} with that id."
        raise BadField("cast_from.table_id", detail, code="unknown_id") from None
    except Unauthenticated:
        detail = "This token is not valid at that table. Send the token of your seat there."
        raise BadField("cast_from.token", detail, code="invalid_token") from None
    return SourceTable(cached.table.game, reader, cached.table.metadata)
