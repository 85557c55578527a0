"""`python -m theurgy_client.demo [URL]`: a story of each game, on its own service or at URL."""

import os
import sys
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from theurgy_client.client import Client
from theurgy_client.errors import TheurgyError
from theurgy_client.local_service import local_service
from theurgy_client.terminal import (
    escape_controls,
    exit_on_sigterm,
    format_dice,
    keep_output_whole,
    print_event,
    print_line,
    styled,
)


def enemy_gods(client: Client) -> None:
    print_line(styled("Enemy Gods: one story, on scripted dice", "bold"))
    print_line(styled("A success is shown as [2], and a miss as (3).", "dim"))
    faces = [2, 3, 4, 1, 1, 5, 2, 2, 4, 6, 1, 3]
    gm = client.enemy_gods.create(
        name="Friday", host_name="Mara", dice={"mode": "scripted", "faces": faces}
    )
    print_events(gm.add_god(id="ember", name="Ember", sphere="craft"))
    print_events(
        gm.add_hero(
            id="isa",
            name="Isa",
            patron_id="ember",
            hubris=2,
            flaw="Cannot refuse a dare",
            devotion=[{"god_id": "ember", "rank": 3}],
        )
    )
    print_events(gm.start_session())
    print_events(gm.inspire(god_id="ember", hero_id="isa", spend=1, in_sphere=True))
    print_events(rolled := gm.roll(hero_id="isa", devotion_god_id="ember"))
    print_events(
        gm.mark_moment(roll_id=rolled["events"][0]["roll"]["id"], note="Reforged the gate")
    )
    print_events(ended := gm.end_story())

    payout = gm.wait_for_payout(ended["payout_id"])
    for moment in payout["moments"]:
        roll = moment["roll"]
        print_line(f"The worker rolls the payout, worth {moment['value']}: ", format_dice(roll))
        print_line(f"It pays {moment['earned']} Divinity Dice.")
    for god in gm.brief_view()["gods"]:
        pool = god["divinity"]
        parts = f"{pool['session']} for this game session, and {pool['earned']} earned"
        print_line(styled(f"{god['name']} has {pool['total']} Divinity Dice: {parts}.", "bold"))


def divine_right(client: Client) -> None:
    print_line(styled("Divine Right: a short game, on scripted dice", "bold"))
    gm = client.divine_right.create(
        name="One-shot", host_name="Mara", dice={"mode": "scripted", "faces": [14, 20]}
    )
    jun = client.divine_right.join(gm.table_id, join_code=gm.brief_view()["join_code"], name="Jun")
    print_events(
        gm.set_dilemma(theme="What do we owe the dead?", dilemma="The flood is rising.", total=6)
    )
    risks = ["Her boat", "Her brother's trust"]
    print_events(
        jun.add_character(id="ada", name="Ada", concept="The last ferrywoman", risks=risks)
    )
    print_events(gm.start_session())
    for narration in ("The boat breaks up on the weir.", ""):
        print_events(rolled := jun.roll_sacrifice(character_id="ada", size="eventful"))
        print_events(
            jun.narrate(sacrifice_id=rolled["events"][0]["sacrifice"]["id"], text=narration)
        )
    print_events(jun.resolve_dilemma(text="The water gives them back."))
    table = gm.brief_view()
    print_line(
        styled(
            f"The game has {table['phase']}, with the Total at {table['dilemma_total']}.", "bold"
        )
    )


def print_events(answer: Mapping[str, Any]) -> None:
    for event in answer["events"]:
        print_event(event)


def main() -> None:
    exit_on_sigterm()
    keep_output_whole()
    given, api_key = sys.argv[1:], os.environ.get("THEURGY_API_KEY")
    try:
        with (
            nullcontext(given[0]) if given else local_service() as url,
            Client(url, api_key=api_key) as client,
        ):
            enemy_gods(client)
            print_line()
            divine_right(client)
    except TheurgyError as error:
        sys.exit(escape_controls(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
