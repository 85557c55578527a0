"""view, act and watch."""

from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

import click

from theurgy_client.cli import fields, options, real_dice, saved_seats
from theurgy_client.cli.forms import show_form
from theurgy_client.cli.json_input import parse_json
from theurgy_client.cli.options import Command, print_json
from theurgy_client.cli.table_view import show_table
from theurgy_client.errors import TheurgyError, TooLarge
from theurgy_client.games import EnemyGodsSeat
from theurgy_client.seat import AnySeat
from theurgy_client.terminal import escape_controls, format_dice, print_event, print_line


@click.command(cls=Command)
@click.argument("action", required=False)
@click.option("--subject", metavar="ID", help="With ACTION: only the ways that name this id.")
@click.option("--brief", is_flag=True, help="With --json: leave out the actions' inputs.")
@options.seat
@options.for_seat
def view(
    action: str | None,
    subject: str | None,
    brief: bool,
    seat_name: str | None,
    for_seat_id: str | None,
    as_json: bool,
) -> None:
    """Show the table, and what you can do now. With ACTION, show that action's form."""
    if subject and not action:
        raise click.UsageError("--subject needs an ACTION.")
    seat = saved_seats.find_seat(seat_name).open(for_seat_id)
    table = _full_view(seat) if as_json and not (action or brief) else seat.brief_view()
    if action:
        action = _normalize_action(action)
        if all(entry["action"] != action for entry in table["legal_actions"]):
            raise TheurgyError(f"'{action}' is not among this seat's legal actions now.")
        table["legal_actions"] = seat.list_legal_actions(action, subject)["legal_actions"]
        if subject and not table["legal_actions"]:
            raise TheurgyError(f"This seat cannot take '{action}' with or on '{subject}' now.")
    if as_json:
        print_json(table)
    elif action:
        for entry in table["legal_actions"]:
            show_form(entry)
    else:
        show_table(table)


@click.command(cls=Command)
@click.argument("action")
@click.argument("words", metavar="[NAME=VALUE]...", nargs=-1)
@click.option("--body", type=click.File("rb"), help="A JSON file of fields, or - for stdin.")
@click.option("--expected-version", type=int, help="Fail unless the table is at this version.")
@click.option("--key", help="An idempotency key, so that running this again acts only once.")
@click.option("--wait", is_flag=True, help="After end-story, wait for the payout.")
@options.seat
@options.for_seat
def act(
    action: str,
    words: tuple[str, ...],
    body: BinaryIO | None,
    expected_version: int | None,
    key: str | None,
    wait: bool,
    seat_name: str | None,
    for_seat_id: str | None,
    as_json: bool,
) -> None:
    """Take an action: act roll hero_id=isa base_dice=3

    A list is a,b,c or JSON, an object is JSON, and a name alone is true.
    At a table with real dice, a terminal is asked for each roll.
    """
    saved, action = saved_seats.find_seat(seat_name), _normalize_action(action)
    seat = saved.open(for_seat_id)
    given = parse_json(body.read(), "The body") if body else {}
    if not isinstance(given, dict):
        raise TheurgyError("The body must be a JSON object.")
    given |= fields.form_values(words)
    send = partial(seat.submit, action, expected_version=expected_version, idempotency_key=key)
    answer = send(given) if as_json else real_dice.send_with_faces(send, given)
    saved.update_token(seat)
    if not as_json:
        for event in answer["events"]:
            print_event(event)
        for name in ("token", "join_code", "payout_id"):
            if name in answer:
                print_line(f"{name}: {answer[name]}")
    if wait and "payout_id" in answer and isinstance(seat, EnemyGodsSeat):
        answer["payout"] = seat.wait_for_payout(answer["payout_id"])
        for line in () if as_json else answer["payout"]["moments"]:
            print_line(f"{line['god_id']} earns {line['earned']}  ", format_dice(line["roll"]))
    if as_json:
        print_json(answer)


@click.command(cls=Command)
@click.option("--after", metavar="EVENT_ID", help="Start after this event. Default: at the start.")
@click.option("--new", is_flag=True, help="Show only what happens from now on.")
@click.option("--count", type=click.IntRange(1), help="Stop after so many events.")
@options.seat
@options.for_seat
def watch(
    after: str | None,
    new: bool,
    count: int | None,
    seat_name: str | None,
    for_seat_id: str | None,
    as_json: bool,
) -> None:
    """Follow the log until Ctrl-C. With --json, one event to a line."""
    if new and after:
        raise click.UsageError("Choose --new or --after.")
    seat = saved_seats.find_seat(seat_name).open(for_seat_id)
    # The stream would wait for ever for a service that is not there, where this fails.
    now = seat.last_events(1)["next_cursor"]

    def report(error: TheurgyError | None) -> None:
        click.echo(escape_controls(f"{error or 'The stream broke off.'} Trying again."), err=True)

    events = seat.stream(now if new else after, on_break=report)
    with suppress(KeyboardInterrupt), closing(events):
        shown = (event for event in events if as_json or not event.get("silent"))
        for event in islice(shown, count):
            (print_json if as_json else print_event)(event)


def _full_view(seat: AnySeat) -> Any:
    """Scripts read inputs from `view --json`, so it has them for as long as they can be had."""
    try:
        return seat.view()
    except TooLarge:
        click.echo("The full view is too large, so this one is brief. Use view ACTION.", err=True)
        return seat.brief_view()


def _normalize_action(action: str) -> str:
    return action.strip().lower().replace("_", "-")
