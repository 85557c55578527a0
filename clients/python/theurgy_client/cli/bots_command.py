"""bots: players for someone who has a table and no group."""

import time
from contextlib import ExitStack, suppress

import click

from theurgy_client.bots import Bots, Move
from theurgy_client.bots.strategies import strategy_named
from theurgy_client.cli.options import Command, connect, print_json
from theurgy_client.errors import NotFound, TheurgyError, Unauthenticated
from theurgy_client.links import JoinLink
from theurgy_client.seat import AnySeat
from theurgy_client.terminal import print_event, print_line


@click.command("bots", cls=Command)
@click.argument("link", nargs=-1, required=True)
@click.option("--players", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--strategy", default="sensible", show_default=True, help="sensible, random or MODULE:CLASS."
)
@click.option(
    "--pause",
    type=click.FloatRange(0, 3600),
    default=2,
    show_default=True,
    help="Seconds between their moves.",
)
@click.option("--seed", help="Default: the ids of the table and of the first bot's seat.")
def bots(
    link: tuple[str, ...],
    players: int,
    strategy: str,
    pause: float,
    seed: str | None,
    as_json: bool,
) -> None:
    """Seat bots as players at the table of this join link. Ctrl-C makes them leave."""
    joining = JoinLink.parse(" ".join(link))
    tables = connect(joining.url).tables(joining.game)
    strategy_named(strategy, joining.game)

    def show(move: Move) -> None:
        for event in move.answer["events"]:
            (print_json if as_json else print_event)(event)
        time.sleep(pause)

    with suppress(KeyboardInterrupt), ExitStack() as leaving:
        seats = []
        for number in range(1, players + 1):
            seat = tables.join(joining.table_id, join_code=joining.join_code, name=f"Bot {number}")
            leaving.callback(_leave, seat)
            seats.append(seat)
            if seat.brief_view()["dice"]["mode"] == "entered":
                raise TheurgyError("This table rolls real dice, which bots cannot do.")
        if not as_json:
            print_line("The bots are seated, and follow the GM. Ctrl-C makes them leave.")
        seed = f"{joining.table_id} {seats[0].seat_id}" if seed is None else seed
        while seats and not _play(Bots(seats, seed=seed, strategy=strategy, on_move=show)):
            seats = [seat for seat in seats if _is_seated(seat)]
        leaving.pop_all()
    if not as_json:
        print_line("The bots have stopped.")


def _play(group: Bots) -> bool:
    """False if one of them has lost its seat, or the table has gone."""
    with suppress(Unauthenticated, NotFound):
        return group.play(wait=float("inf")).finished
    return False


def _is_seated(seat: AnySeat) -> bool:
    with suppress(Unauthenticated, NotFound):
        return bool(seat.brief_view())
    return False


def _leave(seat: AnySeat) -> None:
    """Nobody holds their tokens afterwards, so the table would wait for them for good."""
    with suppress(TheurgyError):
        seat.act("leave")
