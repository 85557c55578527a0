"""Tables at the limits of their log and their state, with small limits."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.http import Http, Seat, ok, refused
from tests.support.processes import Stack
from tests.support.receivers import Hook, Receiver
from tests.support.stories import ISA, ROLL, SEEDED, in_play, in_session

pytestmark = pytest.mark.slow

LOG, STATE = 600_000, 150_000
NOTE = "x" * 8000


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """On one Redis: small limits, those with rate limits on, and the default limits."""
    small = {"THEURGY_MAX_IMPORT_BYTES": LOG, "THEURGY_MAX_STATE_BYTES": STATE}
    small["THEURGY_WEBHOOK_NETWORKS"] = "127.0.0.1"
    with closing(Stack(tmp_path_factory.mktemp("room"))) as stack:
        apis = (
            stack.api(wait=False, **small, THEURGY_MAX_BATCH_BYTES=200_000),
            stack.api(wait=False, **small, THEURGY_RATE_LIMIT=1000),
            stack.api(wait=False),
        )
        stack.worker(**small)
        clients = [Http(api.wait_until_ready().url) for api in apis]
        yield clients
        for client in clients:
            client.close()


@pytest.fixture
def small(servers):
    return servers[0]


def batch(seat, action, body, size):
    return seat.post("/batch", json={"actions": [{action: body}] * size})


def fill(seat, action="rename-seat", **body):
    """Gives the refusal."""
    for size in (100, 10, 1):
        while (answer := batch(seat, action, body or {"name": "x" * 200}, size)).ok:
            pass
    return answer


def listed(view):
    return {entry["action"] for entry in view["legal_actions"]}


def imported(http, seat):
    answer = http.post(f"/v1/{seat.game}/imports", data=seat.get("/export").content)
    return Seat(http, seat.game, ok(answer, 201))


def test_a_table_that_seats_have_filled_sheds_them_ends_its_story_and_goes_on(small):
    host = in_session(small.create(options={"apotheosis_moments": 100}))
    host.act("add-hero", **{**ISA, "id": "b" * 64, "name": '"🎲' * 100})
    for hero in ("isa", "b" * 64):
        ok(batch(host, "add-moment", {"hero_id": hero, "value": 12, "reason": "Old"}, 60))
    watcher, gm = host.join("Wat", role="spectator"), host.join("Gem")
    host.act("hand-over", role="gm", seat_id=gm.seated["seat_id"])
    assert "fullness" not in host.brief()

    assert "THEURGY_MAX_IMPORT_BYTES" in refused(fill(watcher), 413, "table_full")["detail"]
    while (answer := watcher.attempt("new-token")).ok:
        watcher = watcher.with_token(answer.json()["token"])
    assert listed(watcher.brief()) == {"leave"}
    gm.paid(gm.act("end-story")["payout_id"])
    gm.act("end-session")
    refused(fill(gm, "reveal-seed", include_secrets=False), 413, "table_full")
    assert "reveal-seed" not in listed(gm.view())

    host.act("reveal-seed")
    host.act("remove-seat", seat_id=watcher.seated["seat_id"])
    assert len(host.get("/export").content) > 0.9 * LOG
    assert imported(small, host).brief()["fullness"]["percent"] == 100
    ok(host.post("/forks"), 201)
    again = small.create(cast_from={"table_id": host.table_id, "token": host.seated["token"]})
    again.act("start-session")
    again.act("roll", **ROLL)
    assert "fullness" not in again.brief()


def test_every_kind_of_view_warns_and_then_lists_only_what_is_accepted(small):
    host, *_ = in_play(small)
    while "fullness" not in (view := host.brief()):
        host.act("say", text=NOTE)
    assert 90 <= view["fullness"]["percent"] < 100
    assert "say" in listed(view)

    with host.live() as stream:
        while "fullness" not in view or view["fullness"]["percent"] < 100:
            said = host.post("/actions/say?include=table&inputs=false", json={"text": "x" * 500})
            view = ok(said)["table"]
        stream.until(view["version"])
        assert stream.view == view == host.brief()

    refused(host.attempt("say", text="Hi"), 413, "table_full")
    assert listed(view) == listed(host.view())
    assert {"remove-seat", "reveal-seed"} <= listed(view)
    assert not {"say", "add-npc", "undo"} & listed(view)
    assert ok(host.get("/legal-actions?action=say"))["legal_actions"] == []
    assert "say" in listed(host.brief(at=5))


def test_a_table_that_was_stored_past_the_logs_limit_can_be_ended(small, servers):
    host = in_session(servers[2].create())
    host.act("add-moment", hero_id="isa", value=6, reason="Old")
    jun = host.join("Jun")
    for _ in range(2):
        ok(batch(host, "say", {"text": NOTE}, 25))
    host = host.via(small)

    refused(host.attempt("roll", **ROLL), 413, "table_full")
    host.act("remove-seat", seat_id=jun.seated["seat_id"])
    host.paid(host.act("end-story")["payout_id"])


def test_a_full_state_takes_no_more_sheets_and_plays_on(small):
    host = in_session(small.create())
    while (answer := host.attempt("add-npc", name="Guard", notes=NOTE)).ok:
        pass

    assert "THEURGY_MAX_STATE_BYTES" in refused(answer, 413, "state_full")["detail"]
    view = host.brief()
    assert 0.9 * STATE < len(view["npcs"]) * len(NOTE) < STATE + len(NOTE)
    assert view["fullness"]["limit"] == "THEURGY_MAX_STATE_BYTES"
    assert "add-npc" not in listed(view)
    edits = [
        host.attempt("correct-hero", hero_id=npc["id"], flaw=NOTE, reason="More")
        for npc in view["npcs"][:3]
    ]
    refused(edits[-1], 413, "state_full")
    roll = host.act("roll", **ROLL)["events"][0]["roll"]
    host.act("mark-moment", roll_id=roll["id"])
    for npc in view["npcs"][:2]:
        host.act("remove-hero", hero_id=npc["id"])
    host.act("add-npc", name="Guard")


def test_a_table_that_was_stored_past_the_states_limit_opens_imports_and_plays(small, servers):
    host = in_session(servers[2].create())
    ok(batch(host, "add-npc", {"name": "Guard", "notes": NOTE}, 28))

    for seat in (host.via(small), imported(small, host)):
        roll = seat.act("roll", **ROLL)["events"][0]["roll"]
        seat.act("mark-moment", roll_id=roll["id"], note="A long note. " * 100)
        seat.paid(seat.act("end-story")["payout_id"])
        refused(seat.attempt("add-npc", name="Guard"), 413, "state_full")


def test_a_batch_stops_at_the_action_whose_events_pass_the_limit(small, servers):
    host = in_session(small.create(dice=SEEDED))
    pool = {"hero_id": "isa", "base_dice": 1000}

    problem = refused(batch(host, "roll", pool, 100), 422, "over_limit")

    assert "THEURGY_MAX_BATCH_BYTES" in problem["detail"]
    assert problem["batch_index"] == 200_000 // 36_000
    assert host.brief()["version"] == 4
    assert len(ok(batch(host.via(servers[2]), "roll", pool, 100))["events"]) == 100


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/actions/say", {"text": "x" * 1000}),
        ("/batch", {"actions": [{"rename-seat": {"name": "x" * 200}}] * 5}),
        ("/actions/new-token", {}),
    ],
    ids=["talk", "batches", "tokens"],
)
def test_a_seat_can_write_a_tenth_of_the_log_and_then_only_read_and_leave(servers, path, body):
    host = servers[1].create()
    jun, kit = host.join("Jun"), host.join("Kit")
    first = jun.attempt("say", key="first", text="Hi")
    tablet = jun.with_token(jun.act("add-token")["token"])

    while (answer := tablet.post(path, json=body)).ok:
        if token := answer.json().get("token"):
            jun = tablet = tablet.with_token(token)

    assert "THEURGY_MAX_SEAT_DAILY_PERCENT" in refused(answer, 429, "wrote_too_much")["detail"]
    assert int(answer.headers["Retry-After"]) < 86_400
    assert len(jun.get("/export").content) < 0.12 * LOG
    refused(jun.attempt("say", text="x" * 1500), 429, "wrote_too_much")
    assert ok(jun.attempt("say", key="first", text="Hi")) == json.loads(first.content)
    kit.act("say", text="Hi")
    for _ in range(5):
        host.act("say", text=NOTE)
    jun.act("leave")


def join(http, host, name):
    answer = http.post(
        f"{host.path}/seats", json={"join_code": host.brief()["join_code"], "name": name}
    )
    return Seat(http, host.game, answer.json()) if answer.ok else None


def write_all(seat):
    for text in (NOTE, "x" * 500, "x"):
        while (answer := seat.attempt("say", text=text)).ok:
            pass
    refused(answer, 429, "wrote_too_much")


def joining_and_leaving(http, host):
    while guest := join(http, host, "🎲" * 200):
        guest.act("leave")


def writing_and_leaving(http, host):
    while guest := join(http, host, "Troll"):
        write_all(guest)
        guest.act("leave")


def many_seats_at_once(http, host):
    guests = [join(http, host, f"Troll {number}") for number in range(20)]
    with ThreadPoolExecutor(20) as threads:
        list(threads.map(write_all, guests))


@pytest.mark.parametrize("abuse", [joining_and_leaving, writing_and_leaving, many_seats_at_once])
def test_guests_fill_a_day_s_quota_and_the_seats_that_were_there_play_on(servers, abuse):
    host = servers[1].create()
    jun, kit = host.join("Jun"), host.join("Kit")
    before = len(host.get("/export").content)

    abuse(servers[1], host)

    # The quota regains a tenth of the log in a day, which makes at most a quarter.
    assert 0.05 * LOG < len(host.get("/export").content) - before < 0.15 * LOG
    for seat in (kit, jun) * 3:
        seat.act("roll-dice", count=1, sides=6)


def test_the_first_guest_and_its_later_seats_cannot_stop_those_between_them(servers):
    host = servers[1].create()
    troll, jun, kit, *others = map(host.join, ("Troll", "Jun", "Kit", "Troll 2", "Troll 3"))

    for seat in (*others, troll):
        write_all(seat)

    for seat in (kit, jun) * 3:
        seat.act("roll-dice", count=1, sides=6)


def test_a_batch_that_gives_up_a_token_is_not_exempt_from_the_quota(servers):
    jun = servers[1].create().join("Jun")
    write_all(jun)

    answer = jun.post("/batch", json={"actions": [{"say": {"text": NOTE}}, {"leave": {}}]})

    refused(answer, 429, "wrote_too_much")
    jun.act("leave")


def test_a_request_that_is_larger_than_a_day_s_share_is_not_told_to_wait(servers):
    jun = servers[1].create().join("Jun")

    problem = refused(batch(jun, "say", {"text": NOTE}, 4), 413, "too_large")

    assert "THEURGY_MAX_SEAT_DAILY_PERCENT" in problem["detail"]


def test_a_full_table_of_divine_right_reaches_its_final_scene_and_ends(small):
    gm, jun, _ = in_play(small, faces=[14], options={"mortal_dilemma": True})
    rolled = jun.act("roll-sacrifice", character_id="ada", size="eventful")
    refused(fill(jun), 413, "table_full")

    jun.act("narrate", sacrifice_id=rolled["events"][0]["sacrifice"]["id"], text="The boat sinks.")
    gm.act("set-options", options={"mortal_dilemma": False})
    gm.act("correct-total", total=0, reason="The log is full")
    jun.act("resolve-dilemma", text="The water gives them back.")

    assert imported(small, gm).view()["phase"] == "ended"


def use_up_room(seat):
    while (answer := seat.attempt("new-token")).ok:
        seat = seat.with_token(answer.json()["token"])
    refused(answer, 413, "table_full")
    return seat


def test_a_spectator_leaves_a_player_room_and_the_host_has_more_when_acting_for_one(small):
    gm, jun, _ = in_play(small, faces=[14])
    watcher = gm.join("Wat", role="spectator")
    rolled = jun.act("roll-sacrifice", character_id="ada", size="eventful")
    narration = {"sacrifice_id": rolled["events"][0]["sacrifice"]["id"]}
    refused(fill(watcher), 413, "table_full")

    use_up_room(watcher)
    assert "narrate" in listed(jun.brief())
    refused(use_up_room(jun).attempt("narrate", **narration), 413, "table_full")

    ok(gm.post("/actions/narrate", json=narration, headers={"Theurgy-Seat": jun.id}))


def test_a_host_with_no_room_left_can_end_the_story(small):
    host = in_session(small.create())
    host.act("add-moment", hero_id="isa", value=6, reason="Old")
    refused(fill(host), 413, "table_full")
    refused(fill(host, "reveal-seed", include_secrets=False), 413, "table_full")
    host = use_up_room(host)

    assert listed(host.brief()) == {"end-session", "end-story", "remove-hero"}
    host.paid(host.act("end-story")["payout_id"])
    imported(small, host)


def test_a_full_scripted_table_takes_the_faces_for_its_payout(small):
    host = in_session(small.create(faces=[]))
    host.act("add-moment", hero_id="isa", value=2, reason="Old")
    refused(fill(host), 413, "table_full")
    payout_id = host.act("end-story")["payout_id"]

    host.act("add-faces", faces=[2, 4])

    host.paid(payout_id)


def test_a_full_table_closes_what_keeps_its_game_session_open(small):
    gm = in_session(small.create())
    jun = gm.join("Jun")
    jun.act("add-god", id="frost", name="Frost", sphere="cold")
    gm.act("add-npc", id="guard", name="Guard")
    for god in ("ember", "frost"):
        gm.act("correct-god", god_id=god, session_dice=20, reason="A gift")
    gm.act("add-god", id="gale", name="Gale", sphere="wind")
    gm.act("correct-god", god_id="gale", session_dice=9, reason="A gift")
    jun.act("call-flaw", id="dare", god_id="frost", hero_id="isa", secret=True)
    jun.act("spring-flaw", call_id="dare")
    gm.act("roll", hero_id="isa", base_dice=40)
    gm.act("start-contest", id="duel", hero_id="isa", opponent_id="guard")
    gm.act("intervene", god_id="gale", spend=1, in_sphere=True, size="small")
    refused(fill(jun), 413, "table_full")

    gm.act("close-intervention")
    gm.act("call-off-contest", contest_id="duel")
    gm.act("end-ordeal", hero_id="isa")
    gm.act("end-session")
    gm.paid(gm.act("end-story")["payout_id"])

    assert "moment_paid" in [event["type"] for event in gm.events(str(gm.brief()["version"] - 3))]
    assert imported(small, gm).brief()["fullness"]["percent"] == 100


def test_a_full_table_imports_after_all_that_its_host_can_add_and_again_and_again(small):
    gm, *_ = in_play(small)
    refused(fill(gm, "say", text=NOTE), 413, "table_full")
    corrections = [{"correct-total": {"total": n, "reason": "x" * 200}} for n in (3, 4)]
    for actions in (corrections * 20, corrections):
        while (answer := gm.post("/batch", json={"actions": actions})).ok:
            pass
    refused(answer, 413, "table_full")

    gm.act("remove-seat", seat_id="seat-2")
    for _ in range(5):
        gm = imported(small, gm)

    assert gm.brief()["fullness"]["percent"] == 100


def test_a_batch_is_not_refused_for_the_size_of_its_last_roll(small):
    jun = small.create().join("Jun")
    padding = [{"say": {"text": NOTE}}] * 23
    roll = {"roll-dice": {"count": 1000, "sides": 6}}

    events = ok(jun.post("/batch", json={"actions": [*padding, roll]}))["events"]

    stored = [{name: value for name, value in e.items() if name != "prose"} for e in events]
    assert len(json.dumps(stored, separators=(",", ":"))) > 205_000
    assert len(events[-1]["roll"]["dice"]) == 1000


def test_a_full_table_waits_only_for_moves_that_it_accepts(small):
    host = in_session(small.create(options={"devotion_points": 0}))
    host.act("end-session")

    def your_move():
        seats = [{"table_id": host.table_id, "token": host.token}]
        (summary,) = ok(small.post("/v1/summaries", json={"seats": seats}))["summaries"]
        return summary["your_move"]

    while "fullness" not in (view := host.brief()):
        host.act("say", text=NOTE)
    assert [each["action"] for each in view["waiting_on"]] == ["start-session"]
    assert your_move()

    with host.live() as stream:
        refused(fill(host, "say", text="x" * 500), 413, "table_full")
        view = host.brief()
        assert stream.until(view["version"]) == view

    refused(host.attempt("start-session"), 413, "table_full")
    assert view["waiting_on"] == host.view()["waiting_on"] == []
    assert not your_move()


def test_a_seats_webhook_is_not_told_of_a_move_that_a_full_table_refuses(small):
    host = in_session(small.create())
    with Receiver() as receiver, Hook(host, receiver.url, only="my_move") as hook:
        host.act("end-session")
        receiver.received(1)
        host.act("start-session")
        refused(fill(host, "say", text="x" * 500), 413, "table_full")
        host.act("end-session")
        hook.caught_up()

    assert len(receiver.posts) == 1
