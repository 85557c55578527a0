"""Each limit holds at its default, is named when it is passed, and is a setting."""

import socket
from contextlib import closing

import pytest

from tests.api.routes.test_summaries import summaries, summarize
from tests.support.http import Http, Seat, ok, refused
from tests.support.processes import Stack, eventually
from tests.support.stories import EMBER, ISA, ROLL, SEEDED, in_session


def names(response, setting, status=422):
    assert setting in refused(response, status)["detail"]


def in_batches(host, actions):
    for start in range(0, len(actions), 100):
        ok(host.post("/batch", json={"actions": actions[start : start + 100]}))


def test_a_body_of_256_kib(http):
    host = http.create()
    body = b'{"name": "Mara"}'.ljust(256 * 1024)

    ok(host.post("/actions/rename-seat", data=body))
    names(host.post("/actions/rename-seat", data=body + b" "), "THEURGY_MAX_BODY_BYTES", 413)


@pytest.mark.parametrize(
    ("path", "framing", "sent", "setting"),
    [
        ("tables", "Content-Length: 262145", b"", "BODY"),
        ("imports", f"Content-Length: {160 * 2**20 + 1}", b"", "IMPORT"),
        (
            "tables",
            "Transfer-Encoding: chunked",
            (b"10000\r\n" + b" " * 2**16 + b"\r\n") * 6,
            "BODY",
        ),
        ("tables", "Transfer-Encoding: chunked", b"7fffffff\r\n" + b" " * 400_000, "BODY"),
    ],
    ids=["declared", "an import", "many chunks", "one endless chunk"],
)
def test_a_large_body_is_refused_before_it_has_all_been_sent(service, path, framing, sent, setting):
    with socket.create_connection(("127.0.0.1", service.apis[0].port), timeout=20) as link:
        link.sendall(
            f"POST /v1/enemy-gods/{path} HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n".encode()
        )
        link.sendall(sent)
        answer = b""
        while not answer.endswith(b"}"):
            answer += link.recv(4096) or pytest.fail(answer.decode())

    assert answer.startswith(b"HTTP/1.1 413")
    assert f"THEURGY_MAX_{setting}_BYTES".encode() in answer


def test_names_of_200_and_notes_of_8000_characters(http):
    host = http.create()

    host.act("rename-seat", name="🎲" * 200)
    names(host.attempt("rename-seat", name="x" * 201), "THEURGY_MAX_NAME_CHARS")
    host.act("set-laws", text="🎲" * 8000)
    names(host.attempt("set-laws", text="x" * 8001), "THEURGY_MAX_TEXT_CHARS")


def test_64_seats(http):
    host = http.create()
    for number in range(63):
        host.join(f"Player {number}")

    body = {"join_code": host.seated["join_code"], "name": "One more"}
    names(http.post(f"{host.path}/seats", json=body), "THEURGY_MAX_SEATS")


def test_32_gods_and_200_heroes_and_npcs(http):
    host = http.create()
    host.act("add-god", **EMBER)
    in_batches(host, [{"add-god": {**EMBER, "id": None}}] * 31)
    in_batches(host, [{"add-hero": {**ISA, "id": None}}, {"add-npc": {"name": "Guard"}}] * 100)

    names(host.attempt("add-god", name="Frost", sphere="cold"), "THEURGY_MAX_GODS")
    names(host.attempt("add-hero", **ISA), "THEURGY_MAX_HEROES")
    names(host.attempt("add-npc", name="Guard"), "THEURGY_MAX_HEROES")


def test_1000_dice_in_a_pool_and_a_payout_may_roll_more(http):
    host = in_session(http.create())
    names(host.attempt("roll", hero_id="isa", base_dice=1001), "THEURGY_MAX_POOL_DICE")
    roll = host.act("roll", hero_id="isa", base_dice=1000)["events"][0]["roll"]
    host.act("mark-moment", roll_id=roll["id"])

    (moment,) = host.paid(host.act("end-story")["payout_id"])["moments"]

    worth = sum(die["value"] for die in roll["dice"] if die["value"] % 2 == 0)
    assert len(moment["roll"]["dice"]) == worth > 1000


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Two API processes with small limits, and loopback trusted as a proxy on the second."""
    settings = {
        "THEURGY_OPEN_CREATION": 1,
        "THEURGY_RATE_LIMIT": 1,
        "THEURGY_RATE_BURST": 40,
        "THEURGY_MAX_IMPORT_BYTES": 100_000,
        "THEURGY_MAX_NAME_CHARS": 10,
        "THEURGY_MAX_STREAMS": 1,
        "THEURGY_TICKET_SECONDS": 3,
        "THEURGY_HEARTBEAT_SECONDS": 1,
    }
    with closing(Stack(tmp_path_factory.mktemp("strict"), **settings)) as stack:
        apis = stack.api(wait=False), stack.api(wait=False, THEURGY_TRUSTED_PROXIES="127.0.0.0/8")
        direct, proxied = (Http(api.wait_until_ready().url) for api in apis)
        with closing(direct), closing(proxied):
            yield direct, proxied


def until_throttled(send):
    """How many requests got through first, and the 429."""
    for count in range(200):
        if (response := send(count)).status_code == 429:
            assert int(response.headers["Retry-After"]) >= 1
            return count, response
    pytest.fail("Nothing was throttled.")


def test_a_limit_is_a_setting_and_the_served_spec_follows_it(strict):
    http, _ = strict
    names(http.create().attempt("rename-seat", name="x" * 11), "10 characters")
    assert "maxLength: 10\n" in http.get("/openapi.yaml").text


def test_a_seats_rate_holds_across_processes(strict):
    host = strict[0].create()
    jun = host.join("Jun")

    count, response = until_throttled(
        lambda n: host.via(strict[n % 2]).attempt("rename-seat", name="M")
    )

    assert 40 <= count < 80, "each process would allow a burst of 40 by itself"
    names(response, "THEURGY_RATE_LIMIT", 429)
    assert jun.view()["version"] == 2 + count


def test_all_of_a_seats_tokens_share_its_rate(strict):
    host = strict[0].create()

    def replace_token(_):
        nonlocal host
        if (answer := host.attempt("new-token")).ok:
            host = host.with_token(answer.json()["token"])
        return answer

    count, response = until_throttled(replace_token)

    assert 40 <= count < 80
    names(response, "per seat", 429)


def test_guessing_join_codes_is_slowed_and_only_a_trusted_proxy_can_name_the_guesser(strict):
    direct, proxied = strict
    host = direct.create()

    def join(http, address, code="WRONG"):
        body, headers = {"join_code": code, "name": "Jun"}, {"X-Forwarded-For": address}
        return http.post(f"{host.path}/seats", json=body, headers=headers)

    refused(join(direct, "192.0.2.1"), 403, "wrong_join_code")
    misses, response = until_throttled(lambda n: join(direct, f"192.0.2.{n}"))
    assert misses < 8
    refused(response, 429, "too_many_guesses")
    right = host.seated["join_code"]
    refused(join(direct, "192.0.2.200", right), 429)

    until_throttled(lambda n: join(proxied, f"198.51.100.{n}, 192.0.2.7"))
    ok(join(proxied, "192.0.2.8", right), 201)

    for plain, with_port in (
        ("203.0.113.7", "203.0.113.7:{}"),
        ("2001:db8::7", "[2001:db8::7]:{}"),
    ):
        until_throttled(lambda n, address=with_port: join(proxied, address.format(4711 + n)))
        refused(join(proxied, plain, right), 429)
    ok(join(proxied, "203.0.113.8:4711", right), 201)


def test_each_row_of_a_summary_is_charged_to_its_seat(strict):
    host = strict[0].create()
    jun = host.join("Jun")
    summaries(strict[0], host)

    *rows, juns = summaries(strict[1], *[host] * 99, jun)

    assert 39 <= sum("error" not in row for row in rows) < 60
    assert rows[-1]["error"]["code"] == "rate_limited"
    assert rows[-1]["error"]["retry_after"] >= 1
    assert "error" not in juns
    assert until_throttled(lambda _: host.get())[0] < 20


def test_dead_tokens_in_a_summary_are_charged_to_the_address(strict):
    host = strict[0].create()
    guesses = [host.with_token(f"seat-1.{n}") for n in range(100)]

    def send(address, *seats):
        return summarize(strict[1], *seats, headers={"X-Forwarded-For": address})

    ok(send("192.0.2.50", *guesses))
    refused(send("192.0.2.50", host), 429, "too_many_guesses")
    ok(send("192.0.2.51", host))


def test_a_fork_counts_as_a_create_from_its_address(strict):
    host, headers = strict[1].create(), {"X-Forwarded-For": "192.0.2.98"}

    def refusal():
        while strict[1].post("/v1/enemy-gods/tables", headers=headers).status_code != 429:
            pass
        return (answer := host.post("/forks", headers=headers)).status_code == 429 and answer.json()

    assert "per address" in eventually(refusal)["detail"]


def test_creating_tables_is_limited_per_address(strict):
    body, headers = {"name": "T", "host_name": "M"}, {"X-Forwarded-For": "192.0.2.99"}

    count, _ = until_throttled(
        lambda _: strict[1].post("/v1/enemy-gods/tables", json=body, headers=headers)
    )

    assert count >= 40


def test_a_table_stops_growing_while_it_can_still_be_imported(strict):
    http, _ = strict
    host = in_session(http.create(dice=SEEDED))
    for size in (100, 20, 5, 1):
        while (answer := host.post("/batch", json={"actions": [{"roll": ROLL}] * size})).ok:
            pass
        names(answer, "THEURGY_MAX_IMPORT_BYTES", 413)

    host.act("reveal-seed")
    export = host.get("/export").content

    assert 100_000 < len(export) <= 106_000
    copy = Seat(http, host.game, ok(http.post("/v1/enemy-gods/imports", data=export), 201))
    copy.act("new-token")
    ok(http.post("/v1/enemy-gods/imports", data=export.decode().encode("utf-16")), 201)
    padded = export.ljust(250_001)
    names(http.post("/v1/enemy-gods/imports", data=padded), "THEURGY_MAX_IMPORT_BYTES", 413)


def test_a_stream_past_the_limit_is_told_to_come_back(strict):
    host = strict[0].create()
    with host.stream() as first:
        first.take(1)
        with host.stream() as second:
            assert list(second.frames) == [b"retry: 5000"]


def test_a_ticket_expires_unless_its_stream_is_open(strict):
    _, http = strict
    host = http.create()
    used, unused = (ok(host.post("/stream-tickets"), 201)["ticket"] for _ in range(2))

    def status(ticket):
        with http.get(f"{host.path}/stream", params={"ticket": ticket}, stream=True) as response:
            return response.status_code

    with host.stream(params={"ticket": used}, headers={"Authorization": None}) as stream:
        stream.take(1)
        eventually(lambda: status(unused) == 401, every=0.5)
        assert status(used) == 200
