"""The manual's play-by-post app, on the generated Dart client. Each command is a new process."""

import socket

import pytest

from tests.support.http import DIVINE_RIGHT
from tests.support.processes import ROOT
from tests.support.receivers import Receiver

pytestmark = pytest.mark.generators


@pytest.fixture
def offline():
    """The address of a port that is held, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_a_home_screen_a_push_a_move_made_offline_and_a_second_device(
    dart, http, truncating_relay, offline, tmp_path
):
    app, (lossy, _) = dart.compiled(ROOT / "clients/mobile/play_by_post.dart"), truncating_relay

    def on(device, *command, url=http.url):
        return dart.run(app, url, tmp_path / device, *command).splitlines()

    def roll_for_jun():
        """An eventful sacrifice's 14 is its roller's to narrate."""
        body = {"character_id": "ada", "size": "eventful"}
        return friday.act("roll-sacrifice", headers=as_jun, **body)["events"][0]["sacrifice"]["id"]

    def narrations():
        return [each["prose"] for each in friday.events() if each["type"] == "sacrifice_narrated"]

    friday = http.create(DIVINE_RIGHT, faces=[14, 14])
    sunday, table = http.create(DIVINE_RIGHT, name="Sunday"), friday.table_id
    as_jun = {"Theurgy-Seat": "seat-2"}
    with Receiver() as ntfy:
        for host in (friday, sunday):
            on("phone", "join", host.table_id, host.seated["join_code"], "Jun", ntfy.url, url=lossy)
        friday.act("add-character", headers=as_jun, id="ada", name="Ada", concept="A ferrywoman")
        friday.act("set-dilemma", theme="Debt", dilemma="The flood", total=20)
        friday.act("start-session")
        roll_for_jun()
        (push,) = ntfy.received(1)
        assert push.body == b"Friday is waiting for you to narrate Ada's sacrifice"
        your_move = "Friday. Your move: to narrate Ada's sacrifice"
        assert on("phone", "home") == [your_move, "Sunday. Jun joins as a player"]

        waiting = ["1 waiting to be sent."]
        assert on("phone", "narrate", table, "The boat sinks.", url=offline) == waiting
        assert narrations() == []
        assert on("phone", "send", url=lossy) == waiting
        assert narrations() == ["The boat sinks."]
        assert on("phone", "send") == ["Sent: The boat sinks."]

        (code,) = on("phone", "add-device", table, "Tablet", url=lossy)
        on("tablet", "accept-device", table, *code.split(), url=lossy)
        roll_for_jun()
        assert on("tablet", "home") == on("phone", "home")[:1] == [your_move]
        on("phone", "narrate", table, "Too late.", url=offline)
        assert on("tablet", "narrate", table, "The oar breaks.") == ["Sent: The oar breaks."]
        assert on("phone", "send") == ["Not sent (nothing_to_narrate): Too late."]
        assert narrations() == ["The boat sinks.", "The oar breaks."]
        assert len(ntfy.received(2)) == 2

    assert on("tablet", "sign-out-others", table) == ["Signed out: the first device"]
    assert on("phone", "home")[0] == "A table is unavailable: invalid_token"
    assert on("phone", "home") == ["Sunday. Jun joins as a player"]
