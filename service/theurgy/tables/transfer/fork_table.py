"""Making a new table from another's log, up to a version."""

from theurgy.core.cooperative import yielding
from theurgy.core.problems import BadField, Refusal
from theurgy.store.tables import TableStore
from theurgy.tables.actions.fork import Fork
from theurgy.tables.actions.scripted_dice import faces_rolled, script_as_it_was
from theurgy.tables.commands.create_table import Seated, seated_again
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.receipts import Idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.sight import host_sees_all
from theurgy.tables.read.log_reader import LogReader
from theurgy.tables.read.redaction import is_replayable, masked_entry
from theurgy.tables.transfer.staged_log import StagedLog


def fork_table(
    repository: TableRepository,
    store: TableStore,
    log: LogReader,
    original: CachedTable,
    at: int | None,
    once: Idempotency | None,
    *,
    seat_tokens: bool,
) -> Seated:
    if once and (retry := repository.earlier_creation(once)):
        return seated_again(repository, retry, seat_tokens=seat_tokens)
    latest = original.table.version
    if at and at > latest:
        raise BadField("at", f"The table is only at version {latest}.")
    staged = StagedLog(store, original.rulebook, original.limits, once)
    # The host can take any role at the fork, and the original's log would not show it.
    table = original.table
    reader = None if host_sees_all(table) else original.actor(table.roster.host_id)
    with staged.discarded_if_refused():
        for entry in yielding(log.entries(original, 1, at)):
            if not is_replayable(seen := masked_entry(reader, entry)):
                detail = (
                    f"The move at version {entry.version} is a secret from you. Fork at version "
                    f"{entry.version - 1} or before, or ask the GM to export the table."
                )
                raise Refusal(None, "secret_from_host", detail)
            staged.replay(seen)
            staged.store_if_due()
        fork, users = _fork_of(original, log, staged), original.secrets.external_ids
        return staged.create(repository, fork, users, seat_tokens=seat_tokens)


def _fork_of(original: CachedTable, log: LogReader, staged: StagedLog) -> Fork:
    then, now, secrets = staged.table, original.table, original.secrets
    back_to = staged.last.at if then.version < now.version else None
    if then.dice_mode != "scripted":
        return Fork(seed=secrets.phrase if then.dice_mode == "seeded" else None, back_to=back_to)
    later = yielding(log.entries(original, then.version + 1))
    rolled = (face for entry in later for face in faces_rolled(entry))
    return Fork(
        script=script_as_it_was(then, now, secrets, rolled),
        top_ups=tuple(each for each in secrets.top_ups if each.version <= then.version),
        back_to=back_to,
    )
