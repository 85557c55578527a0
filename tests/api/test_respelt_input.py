"""What phones, chats, proxies and HTTP libraries do to a request or a stream changes nothing."""

import gzip
import json
import os
import re
import tracemalloc
import zlib
from datetime import datetime, timedelta, timezone
from itertools import islice
from typing import get_args

import pytest

from tests.support.http import ok, refused
from tests.support.stories import in_play, with_a_window
from theurgy.api.content_encoding import decompressed
from theurgy.core.limits import Limits
from theurgy.core.problems import TooLarge
from theurgy.core.shapes import fields_of
from theurgy.game_registry import rulebooks
from theurgy_client import JoinLink
from theurgy_client.pasted_text import match_key
from theurgy_client.verifier import verify
from theurgy_client.verifier.document import TIMES

NAMED = json.dumps({"name": "Zoë"}).encode()


def test_a_join_code_as_it_is_typed_or_pasted(http):
    host = http.create()
    code = host.seated["join_code"]
    left, right = code[:4], code[4:]
    full_width = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for typed in (
        *(f"{left}{between}{right}" for between in "\u2013\u2014\u2011\u2212\xa0\u200b\xad"),
        *(f"\u202a{code}\u202c", f"\u201c{code.lower()}\u201d.", full_width),
        f"{code}?utm_source=x&fbclid=y",
    ):
        host.join("Jun", join_code=typed)
    for wrong in (left, f"{code}0", "\u2013"):
        response = http.post(f"{host.path}/seats", json={"join_code": wrong, "name": "Jun"})
        refused(response, 403, "wrong_join_code")


@pytest.mark.parametrize(
    "code", ["AB\u2013CD", "AB%E2%80%93CD", "A\u200bB-CD", "AB-CD?utm_source=x", "AB-CD&fbclid=y"]
)
def test_the_client_reads_a_link_that_a_chat_has_changed(code):
    link = JoinLink.parse(f"https://example.org/my%20games/#/join/enemy-gods/ab12/{code}")
    assert link == JoinLink("https://example.org/my%20games", "enemy-gods", "ab12", "AB-CD")


def test_the_client_matches_a_saved_seats_name_however_it_is_typed():
    assert match_key("\u200eZoe\u0308\xa0O\u2019Hara\u2013Li ") == match_key("zoë o'hara-li")
    assert match_key("Zoe") != match_key("Zoë")


def test_a_name_that_shows_nothing_is_blank_and_any_other_is_kept_as_sent(http):
    host = http.create()
    for name in (
        *"\u3164\u200b\ufeff\u2800\u115f\uffa0\x1b\ufff9\U0001d159",
        " \u200d\ufe0f\U000e0020",
    ):
        assert "blank" in refused(host.attempt("rename-seat", name=name), 422)["detail"]
    for name in ("\u200fZoe\u0308\u3164", "👩\u200d🚀", "\u2013"):
        host.act("rename-seat", name=name)
        assert host.brief()["you"]["name"] == name


def test_a_word_from_a_fixed_set_may_carry_invisible_marks(http):
    assert (
        http.create().join("Jun", role="\u200eSpectator\xa0").brief()["you"]["role"] == "spectator"
    )


def test_a_ballot_matches_its_option_however_it_is_typed(http):
    _, jun, _ = in_play(http)
    options = ["Zoë's half-truth", 'Say "no"...', "Wait--now", "-", "--"]
    jun.act("open-vote", id="v", question="Which?", options=options)
    typings = ["zoe\u0308\u2019s\xa0half\u2013truth\u200b", "Say \u201cno\u201d\u2026"]
    for option, typed in zip(options, [*typings, "wait\u2014now", "\u2013", "--"], strict=True):
        jun.act("cast-ballot", vote_id="v", option=typed)
        assert jun.brief()["votes"][0]["ballots"][0]["option"] == option
    refused(jun.attempt("cast-ballot", vote_id="v", option="Zoe's half-truth"), 422)
    refused(jun.attempt("open-vote", question="Who?", options=["Zoë", "Zoe\u0308"]), 422)


@pytest.mark.parametrize(
    "tag", ['"{}-zstd"', 'W/"{}-gzip"', '"{}:br"', '"{}--gzip"', '"{}"-gzip', '"0-br", "{}-br"']
)
def test_an_etag_that_a_proxy_has_added_to(http, tag):
    host = http.create()
    assert host.get(headers={"If-None-Match": tag.format(1)}).status_code == 304
    host.act("rename-seat", name="Ma", headers={"If-Match": tag.format(1)})
    refused(host.attempt("rename-seat", name="Mo", headers={"If-Match": tag.format(1)}), 412)
    assert host.get(headers={"If-None-Match": tag.format(1)}).status_code == 200


def renamed(host, data, encoding):
    return host.post("/actions/rename-seat", data=data, headers={"Content-Encoding": encoding})


@pytest.mark.parametrize(
    ("encoding", "compress"),
    [
        ("gzip", gzip.compress),
        ("identity, X-GZIP", gzip.compress),
        ("deflate", zlib.compress),
        ("identity", bytes),
        ("UTF-8", bytes),
    ],
)
def test_a_compressed_body_is_read(http, encoding, compress):
    assert (
        ok(renamed(http.create(), compress(NAMED), encoding))["events"][0]["seat"]["name"] == "Zoë"
    )


def test_a_compressed_import_and_a_compressed_list_of_seats_are_read(http):
    host, gzipped = http.create(), {"Content-Encoding": "gzip"}
    export = gzip.compress(host.get("/export").content)
    ok(http.post(f"/v1/{host.game}/imports", data=export, headers=gzipped), 201)
    ok(http.post("/v1/summaries", data=gzip.compress(b'{"seats": []}'), headers=gzipped))


def test_a_compressed_body_that_cannot_be_read_says_why(http):
    host, whole, most = http.create(), gzip.compress(NAMED), Limits().body_bytes
    for data, encoding, status, cause in (
        (whole, "br", 415, "Content-Encoding 'br'"),
        (gzip.compress(whole), "gzip, gzip", 415, "Content-Encoding"),
        (NAMED, "gzip", 400, "not in that format"),
        (whole[:-3], "gzip", 400, "cut short"),
        (whole + NAMED, "gzip", 400, "not in that format"),
        (gzip.compress(NAMED.ljust(most + 1)), "gzip", 413, "once decompressed"),
    ):
        assert cause in refused(renamed(host, data, encoding), status)["detail"]
    assert ok(renamed(host, gzip.compress(NAMED.ljust(most)), "gzip"))["version"] == 2
    ok(renamed(host, b"".join(gzip.compress(bytes([each])) for each in NAMED.ljust(400)), "gzip"))


def test_decompression_stops_at_the_limit():
    data = gzip.compress(bytes(20_000_000), 1)
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge):
            decompressed(data, "gzip", "body_bytes", 100_000)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


def test_an_upload_is_counted_at_its_decompressed_size():
    data, growth = gzip.compress(os.urandom(50_000).hex().encode()), []
    decompressed(data, "gzip", "import_bytes", 100_000, growth.append)
    assert len(data) + sum(growth) == 100_000


def test_each_message_of_a_stream_is_one_line_to_a_library_that_trusts_its_charset(http):
    breaks = "".join(c for c in map(chr, range(0x3000)) if len(f"a{c}b".splitlines()) > 1)
    host, name = http.create(), f"Åsa{breaks}🎲"
    host.join(name)
    with host.get("/stream", stream=True, params={"include": "table", "after": "1"}) as response:
        lines = response.iter_lines(decode_unicode=True, chunk_size=None)
        messages = (json.loads(line[6:]) for line in lines if line.startswith("data: "))
        table, joined = islice(messages, 2)
        host.act("rename-table", name=name)
        patch = next(each["patch"] for each in messages if "patch" in each and each["version"] == 3)
    assert table["seats"][1]["name"] == joined["seat"]["name"] == name
    assert name in [each.get("value") for each in patch]


def with_a_vote(http):
    gm, jun, _ = in_play(http)
    jun.act("open-vote", question="Go on?", deadline_seconds=3600)
    return gm


def at_offset(hours):
    return lambda at: at.astimezone(timezone(timedelta(hours=hours))).isoformat()


@pytest.mark.parametrize(
    "host_of", [with_a_vote, lambda http: with_a_window(http.create(), deadline_seconds=3600)]
)
def test_an_export_whose_times_are_respelt_imports_and_verifies(http, host_of):
    host, text = host_of(http), "2027-01-01T12:00:00+02:00"
    host.act("set-metadata", id=host.id, metadata={"deadline": text, "at": text})
    export, original = host.get("/export").text, host.events()
    assert re.search(r'"deadline":"[^"]+Z"', export)

    def respelt(spell):
        times = re.compile(r"[\d-]{10}T[\d:]{8}Z")
        return times.sub(lambda found: spell(datetime.fromisoformat(found[0])), export)

    for spell in (at_offset(2), at_offset(-9.5), at_offset(0), "{:%F %T}.0000000z".format):
        assert verify(json.loads(respelt(spell))).faults == []
        seated = ok(http.post(f"/v1/{host.game}/imports", data=respelt(spell).encode()), 201)
        assert type(host)(http, host.game, seated).events()[: len(original)] == original

    for changed in (
        re.sub(r'("deadline":"[^"]+)Z"', r'\1+02:00"', export),
        re.sub(r'("deadline":")[^"]+Z"', r'\g<1>9999-12-31T23:59:59-12:00"', export),
        export.replace(text, "2027-01-01T10:00:00Z"),
    ):
        assert "checksum" in verify(json.loads(changed)).faults[0]
        response = http.post(f"/v1/{host.game}/imports", data=changed.encode())
        refused(response, 422, "damaged_export")


def test_the_verifier_knows_where_every_event_has_times():
    def times_in(record):
        for field in fields_of(record):
            shape = field.shape.item or field.shape
            if shape.kind == "time":
                yield (field.name,)
            elif shape.record:
                yield from ((field.name, *below) for below in times_in(shape.record))

    events = (event for each in rulebooks().values() for event in get_args(each.any_event))
    assert {("at",), *(path for event in events for path in times_in(event))} == set(TIMES)
