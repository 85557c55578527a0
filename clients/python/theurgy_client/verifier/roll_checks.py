"""Checks a roll's sides, successes and result against its faces. This needs no seed."""

from collections.abc import Iterator

from theurgy_client.verifier.dice_stream import Json

# Fixed here, since a forger who chose a die's sides could choose its face.
SIDES = {"enemy-gods": 6, "divine-right": 20}
_COUNTS_SUCCESSES = "enemy-gods"


def roll_faults(game: str, event: Json) -> Iterator[str]:
    roll = event["roll"]
    name, dice = roll["id"], roll["dice"]
    is_a_draw = (game, event["type"]) == ("divine-right", "player_drawn")
    sides = len(event["candidate_seat_ids"]) if is_a_draw else SIDES[game]
    is_free = event["type"] == "dice_rolled" or event.get("is_free_roll")
    if is_free:
        # No rule reads it, so its sides are the roller's choice.
        sides = event.get("sides", dice[0]["sides"])
        if "successes" in roll or not all(die["kept"] for die in dice):
            yield f"{name} is a free roll, and counts successes or drops dice."
    if any(die["sides"] != sides or die["value"] not in range(1, sides + 1) for die in dice):
        yield f"{name} has a die or a face that is not a d{sides}'s."
    if game == _COUNTS_SUCCESSES and not is_free:
        evens = [die["value"] % 2 == 0 for die in dice]
        if roll.get("successes") != sum(evens):
            yield f"{name} counts {roll.get('successes')} successes, and shows {sum(evens)}."
        elif [die["kept"] for die in dice] != evens:
            yield f"{name} marks the wrong dice as its successes."
    if "sacrifice" in event and [event["sacrifice"]["face"]] != [die["value"] for die in dice]:
        yield f"{name} is not the face that its sacrifice was judged by."
