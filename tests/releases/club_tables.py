"""Plays the tables of a club that uses every feature, for `record_club`. Each has a name."""

import random
from collections import Counter

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok
from tests.support.random_play import fill
from tests.support.stories import EMBER, INSPIRE, ISA, ROLL, STORY_FACES, in_play, of_type

_MIRACLE = {"god_id": "ember", "hero_id": "isa", "size": "small", "spend": 2, "in_sphere": True}


def _first(answer):
    return answer["events"][0]


def _seat(host, response):
    assert response.ok, response.text
    return Seat(host.http, host.game, response.json())


def _talk(when, author, reader):
    """Each text names its case, so that a test can search for it."""
    for kind, to in (("speech", {}), ("whisper", {"to_seat_ids": [reader.id]})):
        author.act("say", text=f"Kept {kind} {when}", **to)
        said = _first(author.act("say", text=f"Withdrawn {kind} {when}", **to))
        author.act("withdraw-speech", speech_id=said["speech_id"])
        said = _first(author.act("say", text=f"Mistaken {kind} {when}", **to))
        author.act("correct-speech", speech_id=said["speech_id"], text=f"Replaced {kind} {when}")
        author.act("correct-speech", speech_id=said["speech_id"], text=f"Final {kind} {when}")


def _devices_and_webhooks(host, jun, kit, url):
    jun.act("add-token", name="Phone")
    sent = jun.act("add-token", name="Sent by chat")
    jun.act("add-token", replaces_id=_first(sent)["token_id"])
    if host.brief()["dice"]["mode"] == "seeded":
        host.act("add-token", name="Added by the host", headers={"Theurgy-Seat": kit.id})
    for name in ("standard", "discord", "text"):
        ok(host.post("/webhooks", json={"url": f"{url}/{name}", "format": name}), 201)
    ok(host.post("/webhooks", json={"url": f"{url}/gone"}), 201)
    ok(jun.post("/webhooks", json={"url": f"{url}/jun", "only": "my_move"}), 201)
    body = {"url": f"{url}/kit", "only": "my_move", "format": "text"}
    ok(kit.post("/webhooks", json=body), 201)
    assert jun.post("/mention", json={"discord_user_id": "100000000000000001"}).ok


def two_gms(http, webhook_url):
    """Enemy Gods with fair dice and a starter. Mara is the host, and the GM until Pia is."""
    mara = http.create(starter="long-ebb", options={"shrine_cost": 1})
    jun, kit, pia, lee, max_ = (mara.join(name) for name in ("Jun", "Kit", "Pia", "Lee", "Max"))
    mara.join("Sam", role="spectator")
    _devices_and_webhooks(mara, jun, kit, webhook_url)
    for seat in (jun, kit, lee):
        seat.act("pick-part", part_id=seat.view()["free_parts"][0]["id"])
    view = mara.view()
    god, hero = view["gods"][0]["id"], view["heroes"][0]["id"]
    roll = {"hero_id": hero, "devotion_god_id": god}
    mara.act("write-notes", notes="Table notes", gm_notes="GM notes on the table")
    mara.act("write-notes", hero_id=hero, notes="Hero notes", gm_notes="GM notes on a Hero")
    mara.act("set-metadata", metadata={"app.room": "7"})
    jun.act("set-metadata", id=jun.id, metadata={"app.user": "jun"})
    jun.act("set-metadata", id=hero, metadata={"app.portrait": "a.png"})
    jun.act("add-entropy", entropy="Jun's entropy")
    mara.act("start-session")
    kit.act("call-flaw", god_id=view["gods"][1]["id"], hero_id=hero, secret=True)
    _talk("under Mara", jun, kit)
    jun.act("say", text="Whisper to Mara", to_seat_ids=[mara.id], as_id=hero)
    mara.act("say", text="Whisper from Mara", to_seat_ids=[kit.id])
    said = _first(jun.act("say", text="Whisper that Mara amends", to_seat_ids=[kit.id, mara.id]))
    mara.act("correct-speech", speech_id=said["speech_id"], text="Whisper as Mara amended it")
    shown = _first(jun.act("roll", **roll, secret=True, text="Revealed roll"))
    jun.act("reveal-roll", roll_id=shown["roll"]["id"])
    jun.act("roll", **roll, secret=True, text="Secret roll under Mara")
    kit.act("roll-dice", count=2, sides=20, secret=True, text="Secret free roll")
    mara.act("rename-table", name="Undone name")
    mara.act("undo")
    lee.act("say", text="Whisper from Lee, who leaves", to_seat_ids=[jun.id])
    lee.act("leave")
    mara.act("remove-seat", seat_id=max_.id)
    mara.act("new-join-code")
    mara.act("reveal-seed")
    mara.act("hand-over", role="gm", seat_id=pia.id)
    _talk("under Pia", kit, jun)
    pia.act("write-notes", god_id=god, gm_notes="GM notes by Pia")
    jun.act("roll", **roll, secret=True, text="Secret roll under Pia")
    actions = [{"say": {"text": "Said in a batch"}}, {"roll": roll}]
    ok(jun.post("/batch?include=table&inputs=false", json={"actions": actions}))
    kit.act("set-away", away=True)
    return mara, pia


def no_gm(http, webhook_url):
    """Divine Right with seeded dice, a starter and no GM. Its clock is a day ahead."""
    dice = {"mode": "seeded", "seed": "club"}
    mara = http.create(DIVINE_RIGHT, has_gm=False, starter="winter-guests", dice=dice)
    jun, kit = mara.join("Jun"), mara.join("Kit")
    _devices_and_webhooks(mara, jun, kit, webhook_url)
    held = [part["id"] for part in mara.view()["free_parts"]]
    for seat, part in zip((mara, jun, kit), held, strict=False):
        seat.act("pick-part", part_id=part)
    mara.act("start-session")
    _talk("with no GM", jun, kit)
    mara.act("write-notes", notes="Table notes", gm_notes="The host's notes with no GM")
    jun.act("set-metadata", id=held[1], metadata={"app.portrait": "b.png"})
    rolled = jun.act("roll-sacrifice", character_id=held[1], size="small")
    (sacrifice,) = (each["sacrifice"] for each in rolled["events"] if "sacrifice" in each)
    narrator = next(s for s in (mara, jun, kit) if s.id == sacrifice["narrator_seat_id"])
    named = {"sacrifice_id": sacrifice["id"]}
    narrator.act("narrate", **named, text="First open narration")
    mara.act("correct-narration", **named, text="Final open narration", reason="A slip")
    jun.act("roll-dice", count=1, sides=6, secret=True, text="Secret free roll with no GM")
    jun.act("open-vote", id="passed", question="Rest?", deadline_seconds=3600)
    jun.act("cast-ballot", vote_id="passed", option="yes")
    mara.act("advance-clock", seconds=86_400)
    jun.act("open-vote", id="v", question="Go on?", deadline_seconds=600)
    jun.act("cast-ballot", vote_id="v", option="yes")
    return mara


def scripted(http):
    """Enemy Gods with a paid story, a Shrine, a Temple, top-ups, and much that is left open."""
    mara = http.create(faces=STORY_FACES, options={"temples": True, "temple_cost": 1})
    jun, kit = mara.join("Jun"), mara.join("Kit")
    mara.act("add-place", id="gate", name="The Gate")
    jun.act("add-god", **EMBER)
    kit.act("add-god", id="frost", name="Frost", sphere="cold")
    jun.act("add-hero", **ISA, place_id="gate")
    devotion = [{"god_id": "frost", "rank": 3}]
    kit.act("add-hero", id="tam", name="Tam", patron_id="frost", flaw="Proud", devotion=devotion)
    mara.act("add-npc", id="ogre", name="Ogre", hubris=2, devotion=[{"god_id": "ember", "rank": 1}])
    mara.act("start-session")
    jun.act("inspire", **INSPIRE)
    roll = _first(jun.act("roll", **ROLL))["roll"]
    mara.act("mark-moment", roll_id=roll["id"], note="Reforged the gate", place_id="gate")
    mara.paid(mara.act("end-story")["payout_id"])
    mara.act("add-faces", faces=[1, 1, 1])
    mara.act("add-faces", faces=[2, 4, 1, 6] * 20, replace=True)
    mara.act("correct-god", god_id="ember", earned_dice=20, reason="For building")
    jun.act("build-shrine", id="forge", god_id="ember", place_id="gate")
    jun.act("build-temple", shrine_id="forge")
    mara.act("end-session")
    mara.act("start-session")
    jun.act("call-flaw", id="sprung", god_id="ember", hero_id="tam")
    jun.act("spring-flaw", call_id="sprung", text="A dare")
    jun.act("smite", id="curse", god_id="ember", hero_id="ogre", spend=2, doom="Warts")
    mara.act("poison", hero_id="ogre", amount=2, unit="days")
    mara.act("ignite", hero_id="ogre", item="Cloak", size="small")
    mara.act("start-contest", id="brawl", hero_id="isa", opponent_id="ogre", round_by_round=True)
    for god in ("tide", "storm"):
        mara.act("add-god", id=god, name=god.title(), sphere=god)
        mara.act("correct-god", god_id=god, earned_dice=9, reason="For answering")
    jun.act("intervene", **_MIRACLE, deadline_seconds=600)
    mara.act("answer-intervention", god_id="tide", stance="help", spend=1)
    return mara


def rare(http):
    """Enemy Gods, with the events that the other tables lack. Jun becomes its host."""
    mara = http.create(faces=[], options={"apotheosis_moments": 2})
    jun = mara.join("Jun")

    def with_faces(faces, action, **body):
        mara.act("add-faces", faces=faces * 40, replace=True)
        return mara.act(action, **body)

    mara.act("add-place", id="gate", name="The Gate")
    for god in ("ember", "frost"):
        mara.act("add-god", id=god, name=god.title(), sphere=god)
        mara.act("correct-god", god_id=god, earned_dice=60, reason="For spending")
    devotion = [{"god_id": god, "rank": 3} for god in ("ember", "frost")]
    mara.act("add-hero", **{**ISA, "devotion": devotion}, place_id="gate")
    mara.act(
        "add-hero",
        id="tam",
        name="Tam",
        patron_id="frost",
        hubris=3,
        flaw="Proud",
        devotion=devotion,
    )
    mara.act("start-session")
    mara.act("call-flaw", id="call", god_id="ember", hero_id="tam")
    mara.act("spring-flaw", call_id="call")
    roll = _first(with_faces([2], "roll", hero_id="tam", base="hubris"))["roll"]
    mara.act("end-ordeal", hero_id="tam", roll_id=roll["id"])
    mara.act("set-modifier", god_id="ember", dice=1, reason="An omen")
    mara.act("intervene", **_MIRACLE)
    mara.act("pass-intervention", god_id="frost")
    curse = {"god_id": "ember", "strength": 2, "doom": "Warts", "reason": "For lifting"}
    mara.act("lay-curse", id="lifted", hero_id="isa", **curse)
    mara.act("lift-curse", god_id="frost", curse_id="lifted", spend=3)
    mara.act("lay-curse", id="atoned", hero_id="tam", **curse)
    mara.act("atone", curse_id="atoned")
    mara.act("correct-god", god_id="frost", earned_dice=0, session_dice=0, reason="For killing")
    with_faces([1], "kill", god_id="ember", hero_id="tam", spend=5, in_sphere=True)
    mara.act("poison", hero_id="isa", amount=10, unit="days")
    mara.act("advance-time", amount=5, unit="days")
    pools = {"pool": {"base_dice": 20}, "opponent_pool": {"base_dice": 1}}
    sides = {"hero_id": "isa", "opponent_id": "tam", **pools}
    with_faces([2] * 9 + [1] * 11, "start-contest", kind="knockout", **sides)
    mara.act("add-moment", hero_id="isa", value=3, place_id="gate", reason="For a Shrine")
    mara.act("build-shrine", id="forge", god_id="ember", place_id="gate")
    mara.act("correct-shrine", shrine_id="forge", name="The Forge", reason="A name")
    mara.paid(mara.act("end-story")["payout_id"])
    mara.act("end-session", repartee_hero_ids=["isa"])
    mara.act("add-moment", hero_id="tam", value=3, reason="For ascending")
    mara.act("name-sphere", god_id="tam", sphere="gates")
    mara.act("new-token", seat_id=jun.id)
    mara.act("hand-over", role="host", seat_id=jun.id)
    return mara


def entered(http):
    """Divine Right with entered dice and a GM. A threat, offer, loan and secret are open."""
    mara, jun, kit = in_play(http, dice={"mode": "entered"})
    _talk("under Mara", jun, kit)
    mara.act("start-scene", name="The ford", text="Rain")
    rolled = jun.act("roll-sacrifice", character_id="ada", size="small", secret=True, faces=[2])
    named = {"sacrifice_id": _first(rolled)["sacrifice"]["id"]}
    mara.act("narrate", **named, text="First secret narration")
    mara.act("correct-narration", **named, text="Final secret narration", reason="A slip")
    pia = mara.join("Pia")
    pia.act("add-character", id="cy", name="Cy", concept="A carter")
    mara.act("correct-character", character_id="cy", status="out_of_play", reason="For lending")
    jun.act("lend-character", character_id="ada", borrower_seat_id=pia.id)
    jun.act("end-loan", character_id="ada")
    jun.act("roll-sacrifice", character_id="ada", size="small", secret=True, faces=[3])
    kit.act("offer-sacrifice", character_id="bo", size="small")
    jun.act("lend-character", character_id="ada", borrower_seat_id=pia.id)
    mara.act("announce-threat", points=2, text="The dam groans")
    return mara


def app_hosted(http):
    """Enemy Gods with fair dice, hosted by an app, whose users send forms.

    A Shrine's die leaves and returns, a miracle is called off, and the join code is replaced.
    """
    app = http.create(host_name="Club site", host_role="app")

    def sign_in(name):
        body = {"external_id": f"account-{name}", "name": name}
        return _seat(app, app.post("/seats", json=body))

    def move(seat, action, **values):
        answer = ok(seat.post("/moves", json={"action": action, "values": values}))
        return [event["type"] for event in answer["events"]]

    mara, jun, kit, max_ = map(sign_in, ("Mara", "Jun", "Kit", "Max"))
    assert sign_in("Jun").id == jun.id
    app.act("add-token", name="Added by the app", headers={"Theurgy-Seat": kit.id})
    app.act("hand-over", role="gm", seat_id=mara.id)
    assert move(app, "remove-seat", seat_id=max_.id)[-1] == "join_code_changed"
    for place in ("gate", "ford"):
        move(mara, "add-place", id=place, name=place.title())
    jun.act("add-god", **EMBER)
    move(kit, "add-god", id="frost", name="Frost", sphere="cold")
    devotion = [{"god_id": god, "rank": 3} for god in ("ember", "frost")]
    jun.act("add-hero", **{**ISA, "devotion": devotion}, place_id="gate")
    move(mara, "start-session")
    _talk("under an app", jun, kit)
    move(kit, "roll-dice", count="2", sides="6", secret="yes")
    move(mara, "add-moment", hero_id="isa", value="3", place_id="gate", reason="For a Shrine")
    for god in ("ember", "frost"):
        move(mara, "correct-god", god_id=god, earned_dice="20", reason="For spending")
    move(jun, "build-shrine", id="forge", god_id="ember", place_id="gate")
    assert "shrine_dice_left" in move(mara, "move-hero", hero_id="isa", place_id="ford")
    assert "shrine_dice_returned" in move(mara, "move-hero", hero_id="isa", place_id="gate")
    move(mara, "move-hero", hero_id="isa", place_id="ford")
    move(kit, "intervene", god_id="frost", hero_id="isa", size="small", spend="2", in_sphere="true")
    move(mara, "move-hero", hero_id="isa", place_id="gate")
    assert "intervention_called_off" in move(jun, "pass-intervention", god_id="ember")
    return app


def wandering(http, game, steps):
    """It takes the rarest legal move each time, so that its log has most kinds of event."""
    rng, played = random.Random(1), Counter()
    mara = http.create(game, dice={"mode": "seeded", "seed": "wander"})
    seats = [mara, *map(mara.join, ("Jun", "Kit", "Pia"))]
    played.update(dict.fromkeys(("leave", "remove-seat", "hand-over", "new-token"), steps))
    played["end-story"] = steps
    for _ in range(steps):
        offers = [(seat, offer) for seat in seats for offer in seat.view()["legal_actions"]]
        rng.shuffle(offers)
        seat, offer = min(offers, key=lambda each: played[each[1]["action"]])
        played[offer["action"]] += 1
        optional = 0 if offer["action"] == "add-token" else 0.4
        if not seat.attempt(offer["action"], **fill(offer["inputs"], rng, optional)).ok:
            seat.act(offer["action"], **fill(offer["inputs"], rng))
    return mara


def play(http, webhook_url):
    """Gives each table's host, by the table's name."""
    mara, pia = two_gms(http, webhook_url)
    hosts = {
        "two-gms": mara,
        "no-gm": no_gm(http, webhook_url),
        "scripted": scripted(http),
        "rare": rare(http),
        "entered": entered(http),
        "app": app_hosted(http),
        "wandering-enemy-gods": wandering(http, ENEMY_GODS, 130),
        "wandering-divine-right": wandering(http, DIVINE_RIGHT, 110),
    }
    # Mara's forks lack the talk and notes that she may not see, and end before any other secret.
    started = of_type(mara.events(), "session_started")[0]["version"]
    for name, at in (("two-gms", started), ("no-gm", 34), ("scripted", 14), ("app", None)):
        body = {"seat_tokens": True, "api_key": http.create_key, **({"at": at} if at else {})}
        hosts[f"fork-of-{name}"] = _seat(hosts[name], hosts[name].post("/forks", json=body))
    for name, seat in (("two-gms", pia), ("no-gm", hosts["no-gm"])):
        imports = f"/v1/{seat.game}/imports?seat_tokens=true"
        hosts[f"import-of-{name}"] = _seat(seat, http.post(imports, json=ok(seat.get("/export"))))
    for name, gm in (("two-gms", pia), ("scripted", hosts["scripted"]), ("no-gm", hosts["no-gm"])):
        source = {"table_id": gm.table_id, "token": gm.token}
        hosts[f"cast-of-{name}"] = http.create(gm.game, cast_from=source)
    return hosts
