"""Tables that are ready to roll at, from the Enemy Gods story in the README."""

STORY_FACES = [2, 3, 4, 1, 1, 5, 2, 2, 4, 6, 1, 3]
SEEDED = {"mode": "seeded", "seed": "a test"}
"""For a table whose batches go on after a roll, which fair dice do not allow."""
EMBER = {"id": "ember", "name": "Ember", "sphere": "craft"}
ISA = {
    "id": "isa",
    "name": "Isa",
    "patron_id": "ember",
    "hubris": 2,
    "flaw": "Cannot refuse a dare",
    "devotion": [{"god_id": "ember", "rank": 3}],
}
ROLL = {"hero_id": "isa", "devotion_god_id": "ember"}
INSPIRE = {"god_id": "ember", "hero_id": "isa", "spend": 1, "in_sphere": True}


def in_session(host, **isa):
    """Ember has 3 dice, and Isa rolls 3."""
    host.act("add-god", **EMBER)
    host.act("add-hero", **ISA, **isa)
    host.act("start-session")
    return host


def with_a_moment(http):
    """The story up to its end: one Moment worth 6, whose payout will roll 4 successes."""
    host = in_session(http.create(faces=STORY_FACES))
    host.act("inspire", **INSPIRE)
    roll = host.act("roll", **ROLL)["events"][0]["roll"]
    host.act("mark-moment", roll_id=roll["id"], note="Reforged the gate")
    return host


def in_play(http, **table):
    """Divine Right at a Total of 25: the GM, then Jun who has Ada, and Kit who has Bo."""
    gm = http.create("divine-right", **table)
    jun, kit = gm.join("Jun"), gm.join("Kit")
    gm.act("set-dilemma", theme="What is owed?", dilemma="The flood", total=25)
    jun.act("add-character", id="ada", name="Ada", concept="A ferrywoman")
    kit.act("add-character", id="bo", name="Bo", concept="A miller")
    gm.act("start-session")
    return gm, jun, kit


def earned(seat):
    return seat.view()["gods"][0]["divinity"]["earned"]


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def by_the_service(seat):
    return [event for event in seat.events() if event["version"] > 3 and "seat_id" not in event]


def with_a_window(host, **deadline):
    host.act("add-god", **EMBER)
    host.act("add-god", id="frost", name="Frost", sphere="cold")
    devotion = [{"god_id": god, "rank": 3} for god in ("ember", "frost")]
    host.act("add-hero", **{**ISA, "devotion": devotion})
    host.act("start-session")
    host.act("intervene", god_id="ember", size="small", spend=2, in_sphere=True, **deadline)
    return host
