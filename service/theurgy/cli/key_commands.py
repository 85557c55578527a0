"""The `keys` commands, with which an operator lets others create tables."""

from pathlib import Path

import click

from theurgy.cli import arguments
from theurgy.cli.output import print_json, print_line
from theurgy.core.settings import CannotStart
from theurgy.core.text_matching import is_blank

_ROW = "{:12}  {:20}  {:20}  {}"


@click.group()
def keys() -> None:
    """Manage create keys, which can only create, import and fork tables."""


@keys.command()
@click.argument("name")
@arguments.data_dir
def add(name: str, data_dir: Path | None) -> None:
    """Make a key for NAME and print it, on the last line. It cannot be shown again."""
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.commands.create_keys import add_key

    if is_blank(name):
        raise click.UsageError("Give a name that says whose key this is.")
    with stored_tables(data_dir) as app:
        record, key = add_key(app.create_keys, click.format_filename(name))
    print_line(f"Made {record.id} for {record.name}.")
    print_line("Requests from this computer need no key, unless THEURGY_API_KEY is set.")
    print_line(key)


@keys.command("list")
@arguments.data_dir
@arguments.as_json
def list_keys(data_dir: Path | None, as_json: bool) -> None:
    """List the keys, oldest first."""
    from theurgy.server.operator_session import stored_tables

    with stored_tables(data_dir) as app:
        found = sorted(app.create_keys.all().values(), key=lambda each: (each.created_at, each.id))
    if not as_json:
        print_line(_ROW.format("KEY", "MADE", "REVOKED", "NAME"))
    for each in found:
        if as_json:
            print_json(each)
        else:
            revoked = f"{each.revoked_at:%FT%TZ}" if each.revoked_at else "no"
            print_line(_ROW.format(each.id, f"{each.created_at:%FT%TZ}", revoked, each.name))


@keys.command()
@click.argument("id_or_name")
@arguments.data_dir
def revoke(id_or_name: str, data_dir: Path | None) -> None:
    """Revoke a key, at once. The tables that it created stay."""
    from theurgy.server.operator_session import stored_tables
    from theurgy.tables.commands.create_keys import live_keys_called, revoke_key

    with stored_tables(data_dir) as app:
        found = live_keys_called(app.create_keys, id_or_name)
        if not found:
            raise CannotStart("No key in use has that id or name. `theurgy keys list` shows them.")
        if len(found) > 1:
            ids = ", ".join(sorted(each.id for each in found.values()))
            raise CannotStart(f"Several keys have that name. Give one of their ids: {ids}.")
        digest, key = found.popitem()
        revoke_key(app.create_keys, digest, key)
    print_line(f"Revoked {key.id}, the key of {key.name}.")
