"""create, join and seats."""

from dataclasses import asdict

import click
from rich.table import Table

from theurgy_client.cli import fields, options, seat_book
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.seat import AnySeat
from theurgy_client.terminal import console, plain, say


@click.command(cls=Command)
@options.game
@click.option("--name", required=True, help="What the table is called.")
@click.option("--host-name", required=True, help="What you are called.")
@click.option("--seed", help="Seeded dice, from this text. Default: fair dice.")
@click.option("--faces", metavar="2,3,4", help="Scripted dice, with these faces.")
@click.option("--entered", is_flag=True, help="You roll real dice, and send their faces.")
@options.house_rules
@options.no_gm
@options.url
@options.api_key
def create(
    game: str,
    name: str,
    host_name: str,
    seed: str | None,
    faces: str | None,
    entered: bool,
    rules: tuple[str, ...],
    no_gm: bool,
    url: str,
    api_key: str | None,
    as_json: bool,
) -> None:
    """Create a table, as its host."""
    dice: list[object] = [{"mode": "entered"}] if entered else []
    if seed is not None:
        dice.append({"mode": "seeded", "seed": seed})
    if faces is not None:
        dice.append({"mode": "scripted", "faces": fields.numbers(faces)})
    if len(dice) > 1:
        raise click.UsageError("Choose one of --seed, --faces and --entered.")
    body = {"name": name, "host_name": host_name, "dice": dice[0] if dice else None}
    seat_book.ready_folder()
    client = connect(url, api_key)
    welcome(client.url, client.tables(game).found(body | table_rules(rules, no_gm)), as_json)


@click.command(cls=Command)
@options.game
@click.argument("table_id")
@click.argument("join_code", nargs=-1)
@click.option("--name", help="What you are called.")
@click.option("--spectator", is_flag=True, help="Watch, and do not play.")
@click.option("--token", help="Take back a seat whose token you were given, with no join code.")
@options.url
def join(
    game: str,
    table_id: str,
    join_code: tuple[str, ...],
    name: str | None,
    spectator: bool,
    token: str | None,
    url: str,
    as_json: bool,
) -> None:
    """Take a seat at a table."""
    seat_book.ready_folder()
    client, table_id = connect(url), table_id.strip()
    if token and not (join_code or name):
        seat = client.tables(game).seat(table_id, token)
    elif join_code and name and not token:
        code = " ".join(join_code)
        seat = client.tables(game).join(
            table_id, join_code=code, name=name, role="spectator" if spectator else None
        )
    else:
        raise click.UsageError("Give a join code and --name, or else --token alone.")
    welcome(client.url, seat, as_json)


@click.command(cls=Command)
@click.option("--forget", metavar="NAME[@TABLE]", help="Delete this seat's token from here.")
def seats(forget: str | None, as_json: bool) -> None:
    """List your remembered seats, latest first."""
    if forget:
        seat_book.recall(forget).path.unlink()
    remembered = seat_book.latest_first()
    if as_json:
        print_json([{k: v for k, v in asdict(s).items() if k != "token"} for s in remembered])
    elif not remembered:
        say("You have no seats.")
    else:
        table = Table("--seat", "Table", "Game", "Service", box=None)
        for each in remembered:
            table.add_row(*map(plain, (each.handle, each.table_name, each.game, each.url)))
        console().print(table)


def table_rules(rules: tuple[str, ...], no_gm: bool) -> dict[str, object]:
    return {"options": fields.body_of(rules) or None, "has_gm": False if no_gm else None}


def welcome(url: str, seat: AnySeat, as_json: bool) -> None:
    kept = seat_book.remember(url, seat)
    if as_json:
        ids = {"game": seat.game, "table_id": seat.table_id, "seat_id": kept.seat_id}
        print_json({**ids, "token": seat.token, "join_code": seat.join_code, "seat": kept.handle})
        return
    say(f"You are {kept.name} ({kept.seat_id}) at ", plain(kept.table_name, "bold"), ".")
    if seat.join_code:
        say("Others join with:")
        words = f"{seat.game} {seat.table_id} {seat.join_code} --url {url} --name NAME"
        say(plain(f"  theurgy-client join {words}", "cyan"))
