"""The operator's commands. Like the others, each imports only what it runs."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import click

from theurgy.core.settings import CannotStart

_data_dir = click.option(
    "--data-dir",
    type=click.Path(path_type=Path, readable=False),
    help="The folder of `theurgy serve`, running or not. Without it: REDIS_URL, or else .data.",
)

_ROW = "{:24}  {:12}  {:>7}  {:>5}  {:20}  {}"
# Players choose the names, and these could drive a terminal or reorder a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@click.command()
@_data_dir
@click.option("--json", "as_json", is_flag=True, help="One JSON object to a line.")
def tables(data_dir: Path | None, as_json: bool) -> None:
    """List the tables."""
    import msgspec

    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.read.list_tables import list_tables

    with stored_tables(data_dir) as app:
        if not as_json:
            click.echo(_ROW.format("TABLE", "GAME", "VERSION", "SEATS", "LAST WRITTEN", "NAME"))
        for each in list_tables(app.repository, app.store):
            if as_json:
                click.echo(json.dumps(msgspec.to_builtins(each)))
                continue
            name = _UNSAFE.sub("\ufffd", each.name or "(unreadable: run `theurgy check`)")
            facts = (fact or "?" for fact in (each.game, each.version, each.seats))
            click.echo(_ROW.format(each.table_id, *facts, f"{each.last_written:%FT%TZ}", name))


@click.command()
@click.argument("file")
@_data_dir
def backup(file: str, data_dir: Path | None) -> None:
    """Back up every table to FILE, or with - to standard output. Play can go on meanwhile."""
    from theurgy.games.contract.events import counted
    from theurgy.server.backup_io import for_writing
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.transfer.backup import back_up

    with stored_tables(data_dir) as app, for_writing(file) as opened:
        count = back_up(app.store, app.raw_tables, opened)
    click.echo(f"Backed up {counted(count, 'table')}.", err=file == "-")


@click.command()
@click.argument("file")
@_data_dir
def restore(file: str, data_dir: Path | None) -> None:
    """Restore the tables in FILE, or with - in standard input. It never overwrites one."""
    from theurgy.games.contract.events import counted
    from theurgy.server.backup_io import for_reading
    from theurgy.server.operator_session import stored_tables
    from theurgy.store.backup_file import BadBackup
    from theurgy.tables.transfer.backup import restore as restore_tables
    from theurgy.tables.transfer.backup import verify

    outcomes: Counter[str] = Counter()
    with for_reading(file) as opened:
        try:
            verify(opened)
        except BadBackup as fault:
            name = "The backup" if file == "-" else file
            raise CannotStart(f"{name} {fault}. Nothing was restored.") from None
        with stored_tables(data_dir, may_be_new=True) as app:
            for table_id, outcome in restore_tables(app.store, app.raw_tables, app.loader, opened):
                outcomes[outcome] += 1
                if outcome == "unreadable":
                    click.echo(f"{table_id}: It was damaged before the backup, and still is.")
    restored = counted(outcomes["restored"] + outcomes["unreadable"], "table")
    left = f" Left {counted(outcomes['exists'], 'existing table')} untouched."
    click.echo(f"Restored {restored}.{left if outcomes['exists'] else ''}")


@click.command()
@_data_dir
def check(data_dir: Path | None) -> None:
    """Replay each table's log and compare it with its snapshot. Exits with 1 if any differs."""
    from theurgy.games.contract.events import counted
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.transfer.consistency_check import check_tables

    checked = failed = 0
    with stored_tables(data_dir) as app:
        for table_id, fault in check_tables(app.store, app.raw_tables, app.loader):
            checked += 1
            if fault:
                failed += 1
                click.echo(f"{table_id}: {fault}")
    click.echo(f"Checked {counted(checked, 'table')}: {failed or 'none'} failed.")
    sys.exit(1 if failed else 0)


OPERATOR_COMMANDS = (tables, backup, restore, check)
