"""Many tables in one request."""

from tests.support.http import ok, refused
from tests.support.stories import in_play, in_session
from theurgy.store.keys import TableKeys


def summarize(http, *seats, **options):
    rows = [{"table_id": seat.table_id, "token": seat.token} for seat in seats]
    return http.post("/v1/summaries", json={"seats": rows}, **options)


def summaries(http, *seats):
    return ok(summarize(http, *seats))["summaries"]


def test_each_row_agrees_with_that_seats_view_in_either_game(http, other_http):
    gm, jun, _ = in_play(http)
    other = in_session(http.create(name="Sunday"))
    gm.act("open-vote", id="late", question="Go?", deadline_seconds=900)
    (opened,) = gm.act("open-vote", id="soon", question="Rest?", deadline_seconds=600)["events"]
    gm.act("set-metadata", metadata={"scene": "7"})
    gm.act("add-token")
    seats = (jun, other, gm)

    rows = summaries(http, *seats)

    for row, seat in zip(rows, seats, strict=True):
        view = seat.brief()
        shared = ("table_id", "game", "name", "phase", "version", "you")
        assert [row[name] for name in shared] == [view[name] for name in shared]
        assert row["moves"] == [each for each in view["waiting_on"] if each["seat_id"] == seat.id]
    assert [row["your_move"] for row in rows] == [True, False, False]
    assert rows[0]["deadline"] == opened["vote"]["deadline"]
    assert (rows[0]["moved_at"], rows[0]["last_line"]) == (opened["at"], opened["summary"])
    assert rows[0]["last_event"] == {name: opened[name] for name in opened if name != "vote"}
    assert summaries(other_http, *seats) == rows
    for vote_id in ("soon", "late"):
        jun.act("cast-ballot", vote_id=vote_id, option="yes")
    assert summaries(other_http, jun)[0]["your_move"] is False


def test_a_whisper_is_the_last_line_only_of_those_who_heard_it(http):
    gm, jun, kit = in_play(http)
    gm.act("say", text="Psst", to_seat_ids=[jun.id])
    for _ in ("computed", "cached"):
        assert ["Psst" in str(row) for row in summaries(http, jun, kit)] == [True, False]


def test_a_dead_token_spoils_only_its_own_row_even_once_it_has_been_cached(service, http):
    gm, jun, kit = in_play(http)
    gone = http.create()
    summaries(http, jun, gone)
    gm.act("remove-seat", seat_id=jun.id)
    gone.request("DELETE")
    nonsense = gm.with_token("")
    nonsense.table_id = "../x"
    pasted = kit.with_token(f" {kit.token}\n")

    *dead, alive = summaries(http, jun, gone, nonsense, gm.with_token(gone.token), pasted)

    codes = [row["error"]["code"] for row in dead]
    assert codes == ["invalid_token", "table_not_found", "table_not_found", "invalid_token"]
    assert all(row.keys() == {"table_id", "your_move", "error"} for row in dead)
    assert alive["you"]["name"] == "Kit"
    with service.redis.client() as redis:
        assert not redis.keys(f"*{gone.table_id}*")


def test_a_table_is_loaded_for_neither_a_cached_summary_nor_a_dead_token(service, http, other_http):
    host = http.create()
    jun = host.join("Jun")
    (first,) = summaries(http, host)
    with service.redis.client() as redis:
        redis.hset(TableKeys(host.table_id).head, "snapshot", "unreadable")
        again, guess, loaded = summaries(other_http, host, host.with_token("seat-1.x"), jun)
    host.request("DELETE")
    assert (again, guess["error"]["code"]) == (first, "invalid_token")
    assert loaded["error"]["code"] == "internal_error"


def test_it_takes_up_to_a_hundred(http):
    host = http.create()
    assert summaries(http) == []
    assert len(summaries(http, *[host] * 100)) == 100
    assert "100" in refused(summarize(http, *[host] * 101), 422)["detail"]
