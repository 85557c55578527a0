"""The operator's commands on tables. Like the others, each imports only what it runs."""

import sys
from pathlib import Path

import click

from theurgy.cli import arguments
from theurgy.cli.output import kibibytes, print_json, print_line

_ROW = "{:24}  {:12}  {:>7}  {:>5}  {:20}  {:>7}  {:>7}  {}"
_UNREADABLE = "(unreadable: run `theurgy check`)"


@click.command()
@arguments.data_dir
@arguments.as_json
def tables(data_dir: Path | None, as_json: bool) -> None:
    """List the tables, each with the memory that it takes in Redis and the size of its export."""
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.read.list_tables import list_tables

    with stored_tables(data_dir) as app:
        if not as_json:
            heads = (
                "TABLE",
                "GAME",
                "VERSION",
                "SEATS",
                "LAST WRITTEN",
                "MEMORY",
                "EXPORT",
                "NAME",
            )
            print_line(_ROW.format(*heads))
        for each in list_tables(app.repository, app.store, app.connection):
            if as_json:
                print_json(each)
                continue
            facts = (fact or "?" for fact in (each.game, each.version, each.seats))
            sizes = map(kibibytes, (each.memory_bytes, each.export_bytes))
            written, name = f"{each.last_written:%FT%TZ}", each.name or _UNREADABLE
            print_line(_ROW.format(each.table_id, *facts, written, *sizes, name))


@click.command()
@arguments.table_id
@arguments.data_dir
@arguments.as_json
def show(table_id: str, data_dir: Path | None, as_json: bool) -> None:
    """Show a table's seats, sizes and pending jobs. It prints no secret."""
    from theurgy.server.operator_session import stored_table
    from theurgy.tables.read.list_tables import describe_table

    with stored_table(data_dir, table_id) as (app, cached):
        shown = describe_table(cached, app.store, app.connection)
    if as_json:
        print_json(shown)
        return
    facts = {
        "Table": table_id,
        "Name": shown.name,
        "Game": shown.game,
        "Version": shown.version,
        "Last written": f"{shown.last_written:%FT%TZ}",
        "Memory": kibibytes(shown.memory_bytes),
        "Export": kibibytes(shown.export_bytes),
        "Dice": shown.dice_mode,
        "Webhooks": shown.webhooks,
        "Pending jobs": ", ".join(shown.pending_jobs) or "none",
    }
    for seat in shown.roster:
        facts[seat.id] = f"{seat.role}{', host' if seat.id == shown.host_id else ''}: {seat.name}"
    for label, fact in facts.items():
        print_line(f"{label:12}  {fact}")


@click.command()
@arguments.table_id
@click.argument("file", default="-")
@arguments.data_dir
def export(table_id: str, file: str, data_dir: Path | None) -> None:
    """Write a table's export, secret rolls included, to FILE or else to standard output."""
    from theurgy.server.backup_io import for_writing
    from theurgy.server.operator_session import stored_table
    from theurgy.tables.transfer.export_table import export as exported

    with stored_table(data_dir, table_id) as (app, cached), for_writing(file, "export") as opened:
        entries = app.log.entries(cached, 1)
        opened.writelines(exported(cached.rulebook, table_id, cached.table, None, entries))


@click.command()
@arguments.table_id
@click.option("--yes", is_flag=True, help="Do not ask first.")
@arguments.data_dir
def delete(table_id: str, yes: bool, data_dir: Path | None) -> None:
    """Delete a table for good, even a damaged one. Backups keep it."""
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.commands.delete_table import delete_unread

    if not (yes or sys.stdin.isatty()):
        raise click.UsageError("This cannot be undone. Add --yes to delete the table.")
    if not yes:
        click.confirm(f"Delete table {table_id} for good?", abort=True)
    with stored_tables(data_dir) as app:
        delete_unread(app.store, app.raw_tables, app.outbox, table_id)
    click.echo(f"Deleted table {table_id}.")


@click.command()
@arguments.table_id
@arguments.data_dir
def host_token(table_id: str, data_dir: Path | None) -> None:
    """Revoke the host's tokens and print a new one, on the last line."""
    from theurgy.server.operator_session import stored_table
    from theurgy.tables.commands.seat_tokens import replace_host_token

    with stored_table(data_dir, table_id) as (app, cached):
        host, token = replace_host_token(app.repository, table_id)
    print_line(f"{host.name} ({host.id}) hosts {cached.table.name}, and is signed out everywhere.")
    print_line("To sign in to the web table, they open this after its address:")
    print_line(f"  /#/claim/{cached.rulebook.game.slug}/{table_id}/{token}")
    print_line("Their new token:")
    print_line(token)


TABLE_COMMANDS = (tables, show, export, delete, host_token)
