"""An import or a fork that lacks the secrets which its maker could not see."""

import pytest

from tests.support.http import DIVINE_RIGHT, Seat, ok, refused
from tests.support.stories import in_play, of_type
from theurgy_client.verifier import verify

SECRET_ROLL = {"count": 3, "sides": 6, "secret": True}


def imported(seat, **query):
    export = seat.get("/export").content
    return seat.http.post(f"/v1/{DIVINE_RIGHT}/imports", params=query, data=export)


def host_of(response, http):
    return Seat(http, DIVINE_RIGHT, ok(response, 201))


@pytest.fixture
def talked(http):
    """Kit sees none of this, but for an undo and the roll that is revealed."""
    gm, jun, kit = in_play(http)
    said = jun.act("say", text="Psst", to_seat_ids=[gm.id])["events"][0]
    jun.act("correct-speech", speech_id=said["speech_id"], text="Hush")
    gm.act("write-notes", notes="Fridays", gm_notes="A changeling")
    gm.act("write-notes", gm_notes="Two changelings")
    gm.act("undo")
    jun.act("roll-dice", **SECRET_ROLL)
    shown = jun.act("roll-dice", **SECRET_ROLL)["events"][0]["roll"]
    jun.act("reveal-roll", roll_id=shown["id"])
    return gm, jun, kit


def test_a_players_export_imports_without_talk_free_rolls_and_notes(http, talked):
    kit = talked[2]
    export = ok(kit.get("/export"))
    assert "is_partial" not in export
    assert [each["silent"] for each in of_type(export["events"], "secret")] == [True] * 6

    gm = host_of(imported(kit), http)

    assert gm.events()[: len(export["events"])] == export["events"]
    view = gm.view()
    assert (view["notes"], view.get("gm_notes"), view["secret_rolls"]) == ("Fridays", None, [])
    roll = gm.act("roll-dice", **SECRET_ROLL)["events"][0]["roll"]
    assert roll["proof"]["counter"] >= 6, "the two rolls of three dice that came before"
    gm.act("reveal-roll", roll_id=roll["id"])
    gm.act("reveal-seed")
    findings = verify(ok(gm.get("/export")))
    assert (findings.faults, findings.verified_rolls) == ([], 1)
    ok(imported(gm), 201)


def test_an_export_imports_up_to_its_first_secret_move(http, talked):
    _, jun, kit = talked
    version = jun.act("roll-sacrifice", character_id="ada", size="small", secret=True)["version"]
    kit.act("say", text="What was that?")
    assert ok(kit.get("/export"))["is_partial"] is True

    for query in ({}, {"at": version}):
        problem = refused(imported(kit, **query), 422, "partial_export")
        assert f"?at={version - 1}" in problem["detail"]
    assert host_of(imported(kit, at=version - 1), http).brief()["dilemma_total"] == 25


def test_a_playing_host_forks_up_to_the_first_secret_move_and_learns_nothing_there(http, talked):
    host, jun, kit = talked
    host.act("hand-over", role="gm", seat_id=kit.id)
    version = jun.act("roll-sacrifice", character_id="ada", size="small", secret=True)["version"]

    problem = refused(host.post("/forks"), 409, "secret_from_host")
    assert f"Fork at version {version - 1}" in problem["detail"]
    # She was the GM at that version, and so is the fork's.
    fork = host_of(host.post("/forks", json={"at": version - 2}), http)
    assert (fork.brief()["you"]["role"], fork.brief()["secret_rolls"]) == ("gm", [])
    text = fork.get("/export").text
    assert ("Hush" in text, "changeling" in text) == (True, False)
    assert fork.act("undo")["events"][0]["summary"] == "Mara undoes: Mara writes notes on the table"
