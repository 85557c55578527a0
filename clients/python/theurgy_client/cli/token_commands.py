"""tokens."""

import click
from rich.table import Table

from theurgy_client.cli import options, saved_seats
from theurgy_client.cli.options import Command, print_json
from theurgy_client.connection import quote_segment
from theurgy_client.terminal import print_line, print_table, styled


@click.command(cls=Command)
@click.option("--add", metavar="NAME", help="Make another token, for the device with this name.")
@click.option("--revoke", metavar="ID", help="End this token. The others go on working.")
@options.seat
@options.for_seat
def tokens(
    add: str | None,
    revoke: str | None,
    seat_name: str | None,
    for_seat_id: str | None,
    as_json: bool,
) -> None:
    """List your seat's tokens, one for each device. Add one, or revoke one."""
    if add is not None and revoke is not None:
        raise click.UsageError("Choose --add or --revoke.")
    saved = saved_seats.find_seat(seat_name)
    seat = saved.open(for_seat_id)
    if add is not None:
        answer = seat.act("add-token", {"name": add})
        if as_json:
            print_json({"id": answer["events"][0]["token_id"], "token": answer["token"]})
        else:
            print_line("On the other device, run:")
            words = f"{seat.game} {seat.table_id} --url {saved.url} --token {answer['token']}"
            print_line(styled(f"  theurgy-client join {words}", "cyan"))
    elif revoke is not None:
        seat.request("DELETE", f"/tokens/{quote_segment(revoke.strip())}")
        print_json({"revoked": revoke.strip()}) if as_json else print_line("It is revoked.")
    elif as_json:
        print_json(seat.request("GET", "/tokens")["tokens"])
    else:
        table = Table("ID", "Name", "Added", "", box=None)
        for each in seat.request("GET", "/tokens")["tokens"]:
            facts = each["id"], each.get("name", ""), each["created_at"]
            table.add_row(*map(styled, facts), "in use here" * each["current"])
        print_table(table)
