"""Tables in the middle of play, at which a move has a price, a consequence or a block."""

from tests.support.http import DIVINE_RIGHT

REASON = {"reason": "From paper"}


def two_gods(http, **body):
    """Jun has Ember, with 9 dice, and Isa. Ola has Frost, with 4, and Tor. Both are at the Weir."""
    gm = http.create(faces=[2] * 200, **body)
    jun, ola = gm.join("Jun"), gm.join("Ola")
    gm.act("add-place", id="weir", name="Weir")
    for seat, god, hero, rank in ((jun, "Ember", "Isa", 9), (ola, "Frost", "Tor", 4)):
        seat.act("add-god", id=god.lower(), name=god, sphere="craft")
        devotion = [{"god_id": god.lower(), "rank": rank}]
        sheet = {"name": hero, "patron_id": god.lower(), "devotion": devotion, "place_id": "weir"}
        seat.act("add-hero", id=hero.lower(), **sheet)
    gm.act("start-session")
    return gm, jun, ola


def three_characters(http, faces=()):
    """Jun has Ada, Ola has Bo and Kit has Cy."""
    gm = http.create(DIVINE_RIGHT, faces=list(faces))
    gm.act("set-dilemma", theme="What do we owe?", dilemma="The flood", total=30)
    players = [gm.join(name) for name in ("Jun", "Ola", "Kit")]
    for seat, name in zip(players, ("Ada", "Bo", "Cy"), strict=True):
        seat.act("add-character", id=name.lower(), name=name, concept="A ferry hand")
    gm.act("start-session")
    return gm, *players


def lose_ada(jun):
    """It takes a 19 from the script: a Mortal result, which Jun narrates."""
    rolled = jun.act("roll-sacrifice", character_id="ada", size="mortal")["events"][0]
    jun.act("narrate", sacrifice_id=rolled["sacrifice"]["id"])


def roll_for_isa(jun, times):
    rolls = (jun.act("roll", hero_id="isa", base="hubris") for _ in range(times))
    return [answer["events"][0]["roll"]["id"] for answer in rolls]
