"""The generated clients against a live service. `make test-generators` leaves Kotlin out."""

import json
import re
from pathlib import Path

import pytest

from tests.support.http import Seat, ok
from tests.support.stories import in_session
from theurgy_client import Client
from theurgy_client.bots import Bots

pytestmark = pytest.mark.generators


def test_the_story_is_played_once_though_every_answer_is_lost_once(toolchain, truncating_relay):
    url, keys = truncating_relay
    assert toolchain.run(toolchain.story, url).splitlines() == [
        "A second session is refused with 409.",
        "Inspiration can name ember and isa.",
        "Its form offers 1 Hero.",
        "Isa rolls 2 3 4 1 1 5: 2 successes.",
        "The log ends with payout_paid.",
        "The payout is paid: 4 successes.",
        "The Moment is worth 6.",
        "Ember has 6 Divinity at version 9.",
    ]
    assert [keys.count(key) for key in set(keys)] == [2] * 9


def meaning(value):
    """A generated model writes a missing field as null, [] or {}, and a time with milliseconds."""
    if isinstance(value, dict):
        return {name: meaning(each) for name, each in value.items() if each not in (None, [], {})}
    if isinstance(value, list):
        return [meaning(each) for each in value]
    return re.sub(r"(:\d\d)\.000Z$", r"\1Z", value) if isinstance(value, str) else value


@pytest.fixture(scope="session")
def played(service):
    """The hosts of tables that bots have played at: some to the end, and some left in mid-game."""
    tables = []
    with Client(service.apis[0].url) as client:
        for game in ("enemy-gods", "divine-right"):
            for seed, moves in enumerate((12, 40, 1000)):
                bots = Bots.at_new_table(client, game, seed=str(seed))
                for _ in range(moves):
                    if not bots.finished:
                        bots.step()
                host = bots.host
                host.set_metadata(metadata={"portrait": "Zoë.png"})
                seated = {"seat_id": None, "token": host.token, "table_id": host.table_id}
                tables.append((game, seated))
    return tables


def test_whole_games_are_understood_and_can_be_sent_back(toolchain, http, played):
    hosts = [Seat(http, game, seated) for game, seated in played]
    for host in hosts:
        for pending in host.view().get("pending_payouts", []):
            host.paid(pending["id"])
    seats = [f"{host.game}/{host.table_id}/{host.token}" for host in hosts]
    lines = toolchain.run(toolchain.echo, http.url, *seats).splitlines()
    for host, line in zip(hosts, lines, strict=True):
        view, export, transcript, copy = json.loads(line)
        assert meaning(view) == meaning(host.view())
        assert meaning(export) == meaning(ok(host.get("/export")))
        assert transcript == host.get("/transcript").text
        copied = Seat(http, host.game, copy).events()
        assert copied[: export["event_count"]] == host.events()


def test_dart_keeps_a_list_that_is_left_out_and_reads_a_refusal_in_any_alphabet(dart, http):
    host = http.create()
    host.act("add-god", id="zoe", name="Zoë 火", sphere="war")
    in_session(host, counters=[{"name": "Arrows", "value": 12}])
    program = Path(__file__).with_name("notes.dart")
    assert "Zoë 火" in dart.run(program, http.url, host.table_id, host.token, "isa")
    (isa,) = host.view()["heroes"]
    assert (isa["notes"], isa["counters"]) == ("Übermut", [{"name": "Arrows", "value": 12}])
