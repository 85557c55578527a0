"""A table in the caller's process is the same as one on the service."""

import inspect
import sys
import threading
from queue import SimpleQueue

import pytest

from theurgy.store.memory import MemoryStore
from theurgy.store.tables import TableStore
from theurgy_client import Invalid, LocalClient, NotFound, Problem, Refused, TheurgyError
from theurgy_client.bots import Bots
from theurgy_client.verifier import verify

GAMES = ["divine-right", "enemy-gods"]
TABLE = {"name": "Friday", "host_name": "Mara", "dice": {"mode": "seeded", "seed": "both ways"}}
MISTAKES = [
    ("start-session", {}),
    ("start-session", {}),
    ("strat-session", {}),
    ("say", {"text": "Hello", "expected_version": 1}),
    ("say", {"txt": "Hello"}),
    ("say", {"text": "\ud800"}),
    ("say", {"text": "Hello", "as_id": "nobody"}),
    ("say", {"text": "Hello", "to_seat_ids": ("seat-1",)}),
    ("say", {"text": "Hello", "to_seat_ids": ["s" * 60] * 5000}),
    ("roll-dice", {"count": float("nan"), "sides": 6}),
    ("roll-dice", {"count": 2.0, "sides": 6, "secret": True}),
    ("roll-dice", {"count": 1, "sides": 6, "faces": [3]}),
    ("add-npc", {"name": " "}),
    ("undo", {}),
]


def timeless(value):
    """Without what differs between any two tables: the time, and what is drawn at random."""
    if isinstance(value, list):
        return [timeless(each) for each in value]
    if isinstance(value, dict):
        varying = ("at", "table_id", "join_code", "checksum", "exported_at")
        return {name: timeless(each) for name, each in value.items() if name not in varying}
    return value


def seated(client, game):
    tables = client.tables(game)
    host = tables.found(TABLE)
    names = ("Jun", "Kit")
    return [host, *(tables.join(host.table_id, join_code=host.join_code, name=n) for n in names)]


def send(seat, action, body):
    try:
        answer = seat.act(action, body)
    except Problem as problem:
        return type(problem), problem.status, problem.details
    if "payout_id" in answer:
        seat.wait_for_payout(answer["payout_id"])
    return timeless(answer)


@pytest.mark.parametrize("game", GAMES)
def test_one_seed_and_one_list_of_requests_give_the_same_log_views_and_refusals(
    local, theurgy_client, game
):
    seats, requests = seated(local, game), []

    def note(move):
        body = {name: each for name, each in move.body.items() if name != "expected_version"}
        requests.append((seats.index(move.seat), move.action, body))

    Bots(seats, length=1, on_move=note).play()
    # A request from the wrong seat is refused, or else changes what the later ones meet.
    middle = len(requests) * 2 // 3
    requests[middle:middle] = [(n % 3, *mistake) for n, mistake in enumerate(MISTAKES)]
    requests[-4:-4] = [((seat + 1) % 3, *rest) for seat, *rest in requests[middle - 4 : middle]]

    here, there = seated(local, game), seated(theurgy_client, game)
    statuses = set()
    for number, (seat, action, body) in enumerate(requests):
        result = send(here[seat], action, body)
        assert result == send(there[seat], action, body)
        statuses.add(result[1] if isinstance(result, tuple) else 200)
        if number % 4 == 0:
            assert timeless(here[number % 3].view()) == timeless(there[number % 3].view())
    assert statuses >= {200, 403, 404, 409, 412, 413, 422}
    for ours, theirs in zip(here, there, strict=True):
        assert timeless(list(ours.events())) == timeless(list(theirs.events()))
        assert timeless(ours.brief_view(at=9)) == timeless(theirs.brief_view(at=9))
    assert "secret" in {event["type"] for seat in here for event in seat.events()}


@pytest.mark.parametrize("game", GAMES)
def test_what_a_bot_reads_piece_by_piece_is_the_seats_view(local, game):
    bots = Bots.at_new_table(local, game, length=1)
    for _ in range(16):
        bots.step()
    bots.seats[0].act("say", {"text": "Not for Bot 1", "to_seat_ids": [bots.seats[2].seat_id]})
    for seat in bots.seats[:2]:
        reader, view, brief = seat.reader(), seat.view(), seat.brief_view()["legal_actions"]
        entries, waits = view.pop("legal_actions"), view.pop("waiting_on")
        assert (reader.view(), reader.waiting_on()) == (view, waits)
        assert [reader.brief_entry(entry["action"]) for entry in brief] == brief
        assert [e for each in brief for e in reader.legal_actions(each["action"], None)] == entries
        forms = [form for each in brief for form in reader.forms(each["action"], None)]
        assert [(group, awaited, draw()) for group, awaited, draw in forms] == [
            (each["group"], each["awaited"], each["inputs"]) for each in entries
        ]
        assert reader.events() == list(seat.events())
        for bare, whole in zip(reader.events(envelopes=False), seat.events(), strict=True):
            assert "type" in bare
            assert bare.items() <= whole.items()


def test_the_odds_and_their_refusals_are_those_of_the_service(local, theurgy_client):
    def odds(gm, **asked):
        try:
            return gm.get_smiting_odds(**asked)
        except Problem as problem:
            return problem.details

    found = []
    for client in (local, theurgy_client):
        gm = client.enemy_gods.found(TABLE)
        gm.add_god(id="ember", name="Ember", sphere="craft")
        devotion = [{"god_id": "ember", "rank": 3}]
        gm.add_hero(id="isa", name="Isa", patron_id="ember", devotion=devotion)
        asked = [("isa", 1), ("isa", "1"), ("isa", -1), ("nobody", 1), (None, 1)]
        found.append([odds(gm, god_id="ember", hero_id=h, spend=n) for h, n in asked])
    assert found[0] == found[1]
    assert found[0][0]["chance"]["probability"] == 1 / 8  # Three dice must all beat a Hubris of 2.


def test_a_retry_counts_once(local):
    gm = local.enemy_gods.found(TABLE)
    first = gm.roll_dice(count=9, sides=6, idempotency_key="once")
    assert gm.roll_dice(count=9, sides=6, idempotency_key="once", include_table="brief")["table"]
    assert gm.roll_dice(count=9, sides=6, idempotency_key="once") == first
    with pytest.raises(Invalid, match="another request"):
        gm.roll_dice(count=1, sides=6, idempotency_key="once")
    assert gm.brief_view()["version"] == first["version"]


def test_a_payout_is_paid_at_once_or_as_soon_as_it_has_its_faces(local):
    gm = local.enemy_gods.found(TABLE | {"dice": {"mode": "scripted", "faces": [2]}})
    gm.add_god(id="ember", name="Ember", sphere="craft")
    gm.add_hero(id="isa", name="Isa", patron_id="ember")
    gm.start_session()
    gm.mark_moment(roll_id=gm.roll(hero_id="isa", base_dice=1)["events"][0]["roll"]["id"])
    payout_id = gm.end_story()["payout_id"]
    assert gm.get_payout(payout_id)["status"] == "pending"
    gm.add_faces(faces=[4, 5])
    assert gm.get_payout(payout_id)["status"] == "paid"
    with pytest.raises(NotFound, match="no such payout"):
        gm.get_payout("payout-2")
    assert gm.brief_view()["gods"][0]["divinity"]["earned"] == 1


def test_a_live_table_gets_every_event_on_one_stream(local):
    gm, jun, _ = seated(local, "divine-right")
    heard, breaks = SimpleQueue(), []
    with jun.live(on_event=heard.put, on_break=breaks.append):
        for text in ("One", "Two", "Three"):
            (said,) = gm.say(text=text)["events"]
            assert heard.get(timeout=10) == said
    assert breaks == []


@pytest.mark.slow
def test_a_deadline_passes_by_itself_and_reaches_a_live_table(local):
    gm, jun, _ = seated(local, "divine-right")
    with jun.live() as table:
        opened = gm.open_vote(question="Onward?", deadline_seconds=1)
        jun.cast_ballot(vote_id=opened["events"][0]["vote"]["id"], option="yes")
        view = table.wait_until(lambda view: "last_verdict" in view, timeout=30)
    assert view["last_verdict"]["winner"] == "yes"


def test_the_test_clock_and_forks_work(local):
    gm, jun, _ = seated(local, "divine-right")
    opened = gm.open_vote(question="Onward?", deadline_seconds=86_400)
    jun.cast_ballot(vote_id=opened["events"][0]["vote"]["id"], option="yes")
    gm.advance_clock(seconds=86_000)
    fork = gm.fork(at=gm.brief_view()["version"])
    assert gm.advance_clock(seconds=402)["events"][-1]["type"] == "vote_decided"
    assert (len(fork.brief_view()["votes"]), gm.brief_view()["votes"]) == (1, [])


def test_a_table_moves_between_this_process_and_the_service(local, theurgy_client):
    host = Bots.at_new_table(local, "divine-right", length=1).play().host
    assert verify(host.export()).complete
    there = theurgy_client.divine_right.import_table(host.export())
    back = local.divine_right.import_table(there.export())
    assert back.brief_view()["resolution"] == host.brief_view()["resolution"]
    assert host.brief_view()["theme"] in back.transcript()


def test_tables_outlast_the_cache_and_threads_share_them(local):
    gm = local.enemy_gods.found(TABLE)
    for _ in range(40):
        local.enemy_gods.found(TABLE).delete()

    def talk():
        for _ in range(30):
            gm.say(text="Hello")

    threads = [threading.Thread(target=talk) for _ in range(3)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert [e["version"] for e in gm.events() if e["type"] == "said"] == list(range(2, 92))
    with pytest.raises(Refused):
        gm.end_session()
    gm.delete()
    with pytest.raises(NotFound):
        gm.say(text="Hello")


def test_what_needs_a_server_says_so(local):
    gm = local.enemy_gods.found(TABLE)
    for request in (
        lambda: gm.create_webhook(url="http://127.0.0.1:9/"),
        lambda: gm.request("POST", "/stream-tickets"),
    ):
        with pytest.raises(NotFound, match="Use a running service"):
            request()


def test_without_the_services_package_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "theurgy", None)
    with pytest.raises(TheurgyError, match="need the theurgy package"):
        LocalClient()


def test_the_store_in_memory_has_all_that_a_request_can_call():
    only_for_retention = {"last_written", "table_ids"}
    methods = {name for name, _ in inspect.getmembers(TableStore, inspect.isfunction)}
    public = {name for name in methods if not name.startswith("_")}
    assert public - only_for_retention <= set(vars(MemoryStore))


def test_it_summarizes_its_tables(local):
    kept, deleted = (local.divine_right.create(**TABLE) for _ in range(2))
    deleted.delete()
    first, second = local.summaries([kept, deleted])
    assert (first["your_move"], second["error"]["code"]) == (True, "table_not_found")
