from tests.support.http import ok, refused
from tests.support.stories import EMBER, INSPIRE, ROLL, earned, in_session, with_a_moment

NOT_THE_GAME = ("version", "cursor", "legal_actions", "seats")


def game(seat):
    return {name: value for name, value in seat.view().items() if name not in NOT_THE_GAME}


def test_the_gm_undoes_the_last_action_and_then_the_one_before(http, other_http):
    host = in_session(http.create())
    states = [game(host)]
    inspired = host.act("inspire", **INSPIRE)
    states.append(game(host))
    rolled = host.act("roll", **ROLL)
    jun = host.join("Jun")
    log = host.events()
    refused(jun.attempt("undo"), 403)

    for undone in (rolled, inspired):
        (event,) = host.via(other_http).act("undo")["events"]
        assert event["undone"] == {"version": undone["version"]}
        assert game(host) == states.pop()

    assert host.events()[:-2] == log
    refused(host.attempt("mark-moment", roll_id=rolled["events"][0]["roll"]["id"]), 422)


def test_undo_never_rewinds_the_dice(http):
    fair, scripted = (in_session(http.create(faces=faces)) for faces in (None, [2, 4, 6, 1, 3, 5]))

    def twice(host):
        first = host.act("roll", **ROLL)["events"][0]["roll"]
        host.act("undo")
        return first, host.act("roll", **ROLL)["events"][0]["roll"]

    first, second = twice(fair)
    assert second["proof"]["counter"] == first["proof"]["next_counter"]
    assert [roll["successes"] for roll in twice(scripted)] == [3, 0]


def cannot_cross(host, what):
    assert what in refused(host.attempt("undo"), 409, "cannot_undo")["detail"]
    assert "undo" not in [each["action"] for each in host.view()["legal_actions"]]


def test_undo_says_what_it_cannot_cross(http):
    cannot_cross(http.create(), "the start of the table")

    host = with_a_moment(http)
    host.paid(host.act("end-story")["payout_id"])
    host.act("inspire", **INSPIRE)
    host.act("undo")
    cannot_cross(host, "a payout")
    assert earned(host) == 4

    host = in_session(http.create())
    host.act("end-session")
    cannot_cross(host, "a revealed seed")

    host.act("start-session")
    host.join("Jun").act("leave")
    cannot_cross(host, "a change of seats")


def test_undo_goes_back_twenty_actions_across_a_snapshot(http, other_http):
    host = http.create()
    laws = [{"set-laws": {"text": f"Law {number}"}} for number in range(1, 61)]
    ok(host.post("/batch", json={"actions": [{"add-god": EMBER}, *laws]}))

    ok(host.via(other_http).post("/batch", json={"actions": [{"undo": {}}] * 20}))

    assert host.view()["laws"] == "Law 40"
    cannot_cross(host, "20 actions")


def test_an_end_of_story_that_is_undone_before_it_is_paid_leaves_nothing_owed(http, service):
    host = with_a_moment(http)

    answer = ok(host.post("/batch", json={"actions": [{"end-story": {}}, {"undo": {}}]}))

    refused(host.get(f"/payouts/{answer['payout_id']}"), 404)
    host.paid(host.act("end-story")["payout_id"])
    assert earned(host) == 4
