import hashlib
import json
import re

from tests.support.http import DIVINE_RIGHT, ok, refused
from tests.support.stories import ROLL, in_session, of_type


def played(host):
    """A story's log, without its times."""
    in_session(host).join("Jun")
    roll = host.act("roll", hero_id="isa", base_dice=20)["events"][0]["roll"]
    host.act("mark-moment", roll_id=roll["id"])
    host.paid(host.act("end-story")["payout_id"])
    host.act("end-session")
    host.act("start-session")
    host.act("roll", hero_id="isa", base_dice=20)
    return re.sub(r'"at": "[^"]+"', "", json.dumps(host.events()))


def test_the_same_requests_to_two_seeded_tables_give_the_same_game(http, other_http):
    def seeded(through, seed):
        return played(through.create(dice={"mode": "seeded", "seed": seed}))

    assert seeded(http, "any text") == seeded(other_http, "any text") != seeded(http, "other text")


def test_fair_tables_differ(http):
    assert played(http.create()) != played(http.create())


def test_a_fair_table_commits_before_it_rolls_and_reveals_when_the_game_session_ends(http):
    host = http.create()
    dice = host.view()["dice"]
    assert dice["mode"] == "fair"
    in_session(host).act("roll", **ROLL)

    events = host.act("end-session")["events"]

    ((revealed,), (committed,)) = (
        of_type(events, f"seed_{kind}") for kind in ("revealed", "committed")
    )
    assert (
        hashlib.sha256(bytes.fromhex(revealed["seed"]["value"])).hexdigest() == dice["commitment"]
    )
    assert (
        host.view()["dice"]["commitment"] == committed["seed"]["commitment"] != dice["commitment"]
    )
    assert committed["seed"]["counter"] == revealed["seed"]["counter"] >= 3


def test_entropy_from_any_seat_changes_the_dice(http):
    def faces(*entropy):
        host = in_session(http.create(dice={"mode": "seeded", "seed": "s"}))
        sam = host.join("Sam", role="spectator")
        for text in entropy:
            sam.act("add-entropy", entropy=text)
        refused(sam.attempt("reveal-seed"), 403)
        return host.act("roll", hero_id="isa", base_dice=30)["events"][0]["roll"]["dice"]

    assert faces() != faces("rain") == faces("rain") != faces("rain", "wind")


def test_a_scripted_table_has_no_seed_and_is_topped_up_in_order(http):
    host = in_session(http.create(faces=[1, 2, 3, 4]))
    refused(host.attempt("reveal-seed"), 409, "no_seed")
    refused(http.create().attempt("add-faces", faces=[1]), 409, "not_scripted")
    host.act("roll", **ROLL)

    host.act("add-faces", faces=[5, 6])

    assert [die["value"] for die in host.act("roll", **ROLL)["events"][0]["roll"]["dice"]] == [
        4,
        5,
        6,
    ]


def test_a_scripted_face_that_the_die_does_not_have(http):
    host = http.create(DIVINE_RIGHT, faces=[21, 3])
    host.join("Jun")

    refused(host.attempt("roll-off"), 409, "script_face_too_high")
    host.act("add-faces", faces=[20, 3], replace=True)
    assert host.attempt("roll-off").ok


def test_entered_dice_come_with_the_action(http):
    host = in_session(http.create(dice={"mode": "entered"}))
    offer = next(each for each in host.view()["legal_actions"] if each["action"] == "roll")
    assert "faces" in [each["name"] for each in offer["inputs"]]

    assert "3d6" in refused(host.attempt("roll", **ROLL), 422, "faces_needed")["detail"]
    refused(host.attempt("roll", faces=[2, 2, 2, 2], **ROLL), 422, "too_many_faces")
    assert "no 7" in refused(host.attempt("roll", faces=[2, 7, 2], **ROLL), 422)["detail"]
    roll = host.act("roll", faces=[2, 3, 4], **ROLL)["events"][0]["roll"]
    assert (roll["successes"], "proof" in roll) == (2, False)

    host.act("mark-moment", roll_id=roll["id"])
    (moment,) = host.paid(host.act("end-story")["payout_id"])["moments"]
    assert (len(moment["roll"]["dice"]), "proof" in moment["roll"]) == (6, True)


def test_asking_the_odds_changes_nothing(http):
    host = in_session(http.create(faces=[2, 4, 6]))
    before = host.view()

    odds = ok(host.get("/odds/roll", params={**ROLL, "tn": 2}))

    assert odds["chance"] == {"probability": 0.5, "fraction": "1/2"}
    assert host.view() == before
    assert host.act("roll", **ROLL)["events"][0]["roll"]["successes"] == 3
