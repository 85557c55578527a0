"""Whole campaigns through HTTP, Redis and the worker."""

from tests.games.enemy_gods.shorthand import hits, the
from tests.support.http import ok, refused
from tests.support.processes import eventually
from tests.support.stories import ROLL, SEEDED, in_session, of_type


def pools(seat):
    return {god["id"]: god["divinity"]["total"] for god in seat.view()["gods"]}


def hero(seat, hero_id):
    return next(each for each in seat.view()["heroes"] if each["id"] == hero_id)


def add_god_and_hero(seat, god_id, hero_id, **devotion):
    seat.act("add-god", id=god_id, name=god_id.title(), sphere="weather")
    ranks = [{"god_id": each, "rank": rank} for each, rank in devotion.items()]
    seat.act("add-hero", id=hero_id, name=hero_id.title(), patron_id=god_id, devotion=ranks)


def test_three_gods_play_a_campaign(http):
    gm = http.create(faces=[], options={"apotheosis_moments": 3})
    jun, kit, lee = (gm.join(name) for name in ("Jun", "Kit", "Lee"))

    def rolling(faces, seat, action, **body):
        gm.act("add-faces", faces=faces)
        return seat.act(action, **body)["events"]

    def mark(rolled):
        return gm.act("mark-moment", roll_id=rolled["roll"]["id"])["events"]

    add_god_and_hero(jun, "ember", "isa", ember=3)
    add_god_and_hero(kit, "frost", "bram", frost=4, ember=3)
    add_god_and_hero(lee, "gale", "cai", gale=2, frost=3)
    gm.act("add-place", id="gate", name="The Gate")
    gm.act("set-options", options={"answer_dice": 3})
    jun.act("move-hero", hero_id="isa", place_id="gate")

    # The first game session: a contested miracle, and a Shrine that shuts a rival out.
    gm.act("start-session")
    assert pools(gm) == {"ember": 6, "frost": 7, "gale": 2}
    gm.act("wound", hero_id="isa", id="gash", reason="The Gate falls on her")
    miracle = {"size": "small", "in_sphere": True, "hero_id": "isa"}
    jun.act("intervene", god_id="ember", spend=3, heal_wound_ids=["gash"], **miracle)
    assert lee.view()["intervention"]["can_answer"] == [
        {"god_id": "frost", "help_cost": 1, "hinder_cost": 1},
        {"god_id": "gale", "help_cost": 1, "hinder_cost": 2},
    ]
    kit.act("answer-intervention", god_id="frost", stance="hinder", spend=3)
    events = rolling(hits(5, 7), lee, "answer-intervention", god_id="gale", stance="help", spend=1)
    assert hero(gm, "isa")["wounds"] == []
    mark(the("intervention_rolled", events))
    jun.act("build-shrine", god_id="ember", place_id="gate")
    assert pools(gm) == {"ember": 1, "frost": 4, "gale": 1}
    gm.act("correct-hero", hero_id="isa", devotion=[{"god_id": "frost", "rank": 1}], reason="Awe")
    refused(kit.attempt("intervene", god_id="frost", spend=1, **miracle), 409, "rival_shrine")

    # Frost can still smite her there, and she buys off the curse.
    smiting = {"god_id": "frost", "hero_id": "isa", "spend": 4, "doom": "No fire warms her"}
    rolling(hits(3, 4), kit, "smite", id="chill", **smiting)
    jun.act("atone", curse_id="chill")
    gm.act("correct-hero", hero_id="isa", devotion=[{"god_id": "frost", "rank": 0}], reason="Spite")
    assert (hero(gm, "isa")["hubris"], hero(gm, "isa")["curses"]) == (0, [])
    gm.act("end-session")
    jun.act("give-devotion", hero_id="isa", god_id="ember", points=2)
    gm.act("add-faces", faces=hits(6, 10))
    gm.paid(gm.act("end-story")["payout_id"])

    # The second: a Flaw, called in secret and survived.
    gm.act("start-session")
    assert pools(gm) == {"ember": 8 + 1 + 6, "frost": 7, "gale": 2}
    called = kit.act("call-flaw", id="dare", god_id="frost", hero_id="isa", secret=True)
    ids = {"id": "dare", "instance_id": f"call-{called['version']}"}
    assert jun.view()["flaw_calls"] == [{**ids, "god_id": "frost", "secret": True}]
    kit.act("spring-flaw", call_id="dare")
    inspiring = {"god_id": "ember", "hero_id": "isa", "spend": 1, "in_sphere": True}
    refused(jun.attempt("inspire", **inspiring), 409, "flaw_active")
    rolling([6, 4, 1, 3, 5], jun, "roll", **ROLL)
    survived = gm.act("end-ordeal", hero_id="isa")["events"]
    assert the("moment_marked", survived)["moment"]["value"] == 10

    # Frost spends its last dice, which leaves Bram open to Ember's revenge.
    killing = {"god_id": "ember", "hero_id": "bram", "spend": 3, "in_sphere": True}
    refused(jun.attempt("kill", **killing), 409, "hero_protected")
    kit.act("inspire", god_id="frost", hero_id="bram", spend=2, in_sphere=True)
    jun.act("kill", **killing)
    rolling(hits(5, 9), lee, "pass-intervention", god_id="gale")
    assert hero(gm, "bram")["status"] == "dead"
    kit.act("add-hero", id="dov", name="Dov", patron_id="frost")
    gm.act("end-session")

    # The third: Isa's third Moment, won in a contest, makes her a God.
    gm.act("start-session")
    assert pools(gm) == {"ember": 5 + 1 + 6, "frost": 3, "gale": 2}
    jun.act("start-contest", hero_id="isa", opponent_id="cai", pool={"devotion_god_id": "ember"})
    events = rolling([2, 1, 1, 1, 1, 3, 5], lee, "commit-pool", hero_id="cai", base="hubris")
    assert the("contest_won", events)["winner_id"] == "isa"
    assert the("hero_ascended", mark(of_type(events, "contest_rolled")[0]))["hero_id"] == "isa"
    jun.act("name-sphere", god_id="isa", sphere="daring")
    gm.act("add-faces", faces=[*hits(7, 10), *hits(1, 2)])
    gm.paid(gm.act("end-story")["payout_id"])
    # The Shrine's die left the pool when Isa ascended.
    assert pools(gm) == {"ember": 12 - 1 + 10 + 8, "frost": 3, "gale": 2, "isa": 0}


def test_200_moments_pay_in_one_job_while_play_goes_on(stack, connect):
    host = in_session(
        connect(stack.api()).create(dice=SEEDED, options={"apotheosis_moments": 1000})
    )

    def batch(action, bodies):
        actions = [{action: body} for body in bodies]
        return ok(host.post("/batch", json={"actions": actions}))["events"]

    for _ in range(4):
        rolls = batch("roll", [{"hero_id": "isa", "base_dice": 8}] * 50)
        batch("mark-moment", [{"roll_id": each["roll"]["id"]} for each in rolls])
    payout_id = host.act("end-story")["payout_id"]
    host.act("inspire", god_id="ember", hero_id="isa", spend=1, in_sphere=True)
    assert ok(host.get(f"/payouts/{payout_id}"))["status"] == "pending"

    def roll_and_look():
        host.act("roll", **ROLL)
        return ok(host.get(f"/payouts/{payout_id}"))["status"] == "paid"

    stack.worker()
    eventually(roll_and_look)
    lines = host.paid(payout_id)["moments"]
    paid = of_type(host.events(), "moment_paid")
    assert len(lines) == len({each["moment_id"] for each in paid}) == len(paid) == 200
    assert len({each["version"] for each in paid}) == 1
    assert all(len(line["roll"]["dice"]) == line["value"] for line in lines)
    earned = sum(line["roll"]["successes"] for line in lines)
    assert host.view()["gods"][0]["divinity"] == {
        "session": 2,
        "earned": earned,
        "total": earned + 2,
    }
