"""The operator's commands on all of the data. Each imports only what it runs."""

import sys
from collections import Counter
from pathlib import Path

import click

from theurgy.cli import arguments
from theurgy.core.settings import CannotStart


@click.command()
@click.argument("file")
@arguments.data_dir
def backup(file: str, data_dir: Path | None) -> None:
    """Back up every table and create key to FILE, or with - to standard output. Play can go on."""
    from theurgy.games.contract.events import counted
    from theurgy.server.backup_io import for_writing
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.transfer.backup import back_up

    with stored_tables(data_dir) as app, for_writing(file) as opened:
        count = back_up(app.store, app.raw_tables, app.loader, app.create_keys, opened)
    click.echo(f"Backed up {counted(count, 'table')}.", err=file == "-")


@click.command()
@click.argument("file")
@click.option(
    "--table",
    "only",
    metavar="ID",
    multiple=True,
    type=arguments.parse_table_id,
    help="Only this table, and no create key. It can be repeated.",
)
@arguments.data_dir
def restore(file: str, only: tuple[str, ...], data_dir: Path | None) -> None:
    """Restore the tables in FILE, or with - in standard input. It never overwrites one."""
    from theurgy.games.contract.events import counted
    from theurgy.server.backup_io import for_reading
    from theurgy.server.operator_session import stored_tables
    from theurgy.store.backup.backup_file import BadBackup
    from theurgy.tables.transfer.backup import restore as restore_tables
    from theurgy.tables.transfer.backup import verify

    outcomes: Counter[str] = Counter()
    with for_reading(file) as opened:
        try:
            contents = verify(opened)
            if absent := sorted(set(only) - contents.table_ids):
                raise BadBackup(f"has no table {absent[0]}")
        except BadBackup as fault:
            name = "The backup" if file == "-" else file
            raise CannotStart(f"{name} {fault}. Nothing was restored.") from None
        with stored_tables(data_dir, may_be_new=True) as app:
            if existing := list(filter(app.store.exists, only)):
                raise CannotStart(
                    f"Table {existing[0]} exists: delete it first. Nothing was restored."
                )
            if contents.create_keys and not only:
                app.create_keys.put(contents.create_keys)
            wanted = only or contents.table_ids
            restoring = restore_tables(app.store, app.raw_tables, app.loader, opened, wanted)
            for table_id, outcome in restoring:
                outcomes[outcome] += 1
                if outcome == "unreadable":
                    click.echo(f"{table_id}: It was damaged before the backup, and still is.")
    restored = counted(outcomes["restored"] + outcomes["unreadable"], "table")
    left = f" Left {counted(outcomes['exists'], 'existing table')} untouched."
    click.echo(f"Restored {restored}.{left if outcomes['exists'] else ''}")


@click.command()
@arguments.data_dir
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


OPERATOR_COMMANDS = (backup, restore, check)
