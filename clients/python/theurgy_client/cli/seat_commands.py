"""starters, create, join and seats."""

from contextlib import suppress

import click

from theurgy_client.cli import fields, options, saved_seats
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.cli.seat_list import print_seats
from theurgy_client.errors import TheurgyError
from theurgy_client.links import JoinLink
from theurgy_client.seat import AnySeat
from theurgy_client.terminal import print_line, styled


@click.command(cls=Command)
@options.game
@options.url
def starters(game: str, url: str, as_json: bool) -> None:
    """List a game's ready set-ups, for create --starter."""
    listed = connect(url).tables(game).starters()
    if as_json:
        print_json(listed)
        return
    for each in listed:
        print_line(styled(each["id"], "cyan"), "  ", styled(each["name"], "bold"))
        print_line(each["description"])
        for part in each["parts"]:
            print_line(f"  {part['id']}  {part['name']}: {part['description']}")


@click.command(cls=Command)
@options.game
@click.option("--name", required=True, help="What the table is called.")
@click.option("--host-name", required=True, help="What you are called.")
@click.option("--app", is_flag=True, help="Host as a program, which does not play.")
@click.option("--seed", help="Seeded dice, from this text. Default: fair dice.")
@click.option("--faces", metavar="2,3,4", help="Scripted dice, with these faces.")
@click.option("--entered", is_flag=True, help="You roll real dice, and send their faces.")
@click.option("--starter", metavar="ID", help="Begin with a ready set-up, from `starters`.")
@click.option("--cast-from", metavar="NAME[@TABLE]", help="Copy the cast at this seat's table.")
@options.house_rules
@options.no_gm
@options.url
@options.api_key
def create(
    game: str,
    name: str,
    host_name: str,
    app: bool,
    seed: str | None,
    faces: str | None,
    entered: bool,
    starter: str | None,
    cast_from: str | None,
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
        dice.append({"mode": "scripted", "faces": fields.parse_numbers(faces)})
    if len(dice) > 1:
        raise click.UsageError("Choose one of --seed, --faces and --entered.")
    body = {"name": name, "host_name": host_name, "dice": dice[0] if dice else None}
    body |= {"starter": starter, "host_role": "app" if app else None}
    saved_seats.ensure_folder()
    client = connect(url, api_key)
    if cast_from:
        source = saved_seats.find_seat(cast_from)
        if source.url != client.url:
            raise click.UsageError(f"That seat is at {source.url}. Give that as --url.")
        body["cast_from"] = {"table_id": source.table_id, "token": source.token}
    save_and_print_seat(
        client.url, client.tables(game).found(body | rule_fields(rules, no_gm)), as_json
    )


class _JoinCommand(Command):
    """A join link stands for the three arguments and `--url`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for nth, word in enumerate(args):
            with suppress(TheurgyError):
                link = JoinLink.parse(word)
                words = [link.game, link.table_id, link.join_code, "--url", link.url]
                return super().parse_args(ctx, [*args[:nth], *words, *args[nth + 1 :]])
        return super().parse_args(ctx, args)


@click.command(cls=_JoinCommand)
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
    """Take a seat at a table. A join link from the web table can stand for all three arguments."""
    saved_seats.ensure_folder()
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
    save_and_print_seat(client.url, seat, as_json)


@click.command("sign-in", cls=Command)
@click.argument("external_id")
@click.option("--name", required=True, help="What a new seat is called.")
@click.option("--spectator", is_flag=True, help="A new seat watches, and does not play.")
@options.seat
def sign_in(
    external_id: str, name: str, spectator: bool, seat_name: str | None, as_json: bool
) -> None:
    """As an app, get a token for one of your users. The same id always gives the same seat."""
    saved = saved_seats.find_seat(seat_name)
    user = saved.open().sign_in(external_id, name=name, role="spectator" if spectator else None)
    if as_json:
        print_json({"seat_id": user.seat_id, "token": user.token})
        return
    print_line("On their device, run:")
    words = f"{user.game} {user.table_id} --url {saved.url} --token {user.token}"
    print_line(styled(f"  theurgy-client join {words}", "cyan"))


@click.command(cls=Command)
@click.option("--forget", metavar="NAME[@TABLE]", help="Delete this seat's token from here.")
def seats(forget: str | None, as_json: bool) -> None:
    """List your remembered seats, latest first, and where it is your move."""
    if forget:
        saved_seats.find_seat(forget).path.unlink()
    print_seats(saved_seats.list_seats(), as_json)


def rule_fields(rules: tuple[str, ...], no_gm: bool) -> dict[str, object]:
    return {"options": fields.parse_fields(rules) or None, "has_gm": False if no_gm else None}


def save_and_print_seat(url: str, seat: AnySeat, as_json: bool, **more: object) -> None:
    """`more` goes into the JSON."""
    saved = saved_seats.save_seat(url, seat)
    if as_json:
        ids = {"game": seat.game, "table_id": seat.table_id, "seat_id": saved.seat_id}
        secrets = {"token": seat.token, "join_code": seat.join_code}
        print_json({**ids, **secrets, "seat": saved.handle, **more})
        return
    print_line(f"You are {saved.name} ({saved.seat_id}) at ", styled(saved.table_name, "bold"), ".")
    if seat.join_code:
        print_line("Others join with:")
        words = f"{seat.game} {seat.table_id} {seat.join_code} --url {url} --name NAME"
        print_line(styled(f"  theurgy-client join {words}", "cyan"))
