"""Export, import and the transcript."""

import copy
import json
from datetime import datetime, timedelta, timezone

import pytest
from markdown_it import MarkdownIt

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok, refused
from tests.support.playing import PureTable
from tests.support.stories import ROLL, earned, in_session, of_type, with_a_moment
from tests.support.wandering import export_of, wandered
from theurgy.bootstrap import InMemory
from theurgy.core.limits import Limits
from theurgy.core.problems import OverLimit
from theurgy.core.settings import Settings
from theurgy.game_registry import rulebooks
from theurgy.migrations import FORMAT
from theurgy.tables.transfer.export_document import parse_export
from theurgy.tables.transfer.export_table import Checksum
from theurgy.tables.transfer.import_table import ImportQuery, import_table

NOT_CARRIED = ("table_id", "version", "cursor", "join_code", "dice", "legal_actions")


def imported(http, data, game=ENEMY_GODS, **options):
    return Seat(http, game, ok(http.post(f"/v1/{game}/imports", data=data, **options), 201))


def game_in(view):
    """An import ends undo, and lacks the whispers that its export masked."""
    lost = ("undo", "correct-speech", "withdraw-speech")
    moves = [each for each in view["legal_actions"] if each["action"] not in lost]
    blocked = [each for each in view.get("blocked_actions", ()) if each["actions"] != ["undo"]]
    carried = {name: value for name, value in view.items() if name not in NOT_CARRIED}
    return carried | {"blocked_actions": blocked}, moves


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_export_import_and_export_again_give_the_same_random_game(http, other_http, game, seed):
    table = wandered(game, seed, 150)
    first = imported(http, export_of(table), game)
    document = first.get("/export")

    second = imported(other_http, document.content, game)

    original, once, twice = (
        table.events(),
        ok(document)["events"],
        ok(second.get("/export"))["events"],
    )
    assert once[: len(original)] == original
    assert twice[: len(once)] == once
    assert {event["action"] for event in twice[len(original) :]} == {"import"}
    for seat in table.table.roster.seats:
        view = ok(second.get(headers={"Theurgy-Seat": seat.id}))
        assert game_in(view) == game_in(table.view(seat.id))


def test_an_import_has_fresh_tokens_and_a_fresh_seed_and_seats_are_handed_back(http):
    old = http.create()
    jun = old.join("Jun")
    in_session(old, seat_id=jun.id)
    last = jun.act("roll", **ROLL)["events"][0]["roll"]

    host = imported(http, old.get("/export").content)

    for seat in (old, jun):
        refused(host.with_token(seat.token).get(), 401)
    assert host.seated["join_code"] != old.seated["join_code"]
    assert host.view()["dice"]["commitment"] != old.view()["dice"]["commitment"]
    back = host.with_token(host.act("new-token", seat_id=jun.id)["token"], jun.id)
    roll = back.act("roll", **ROLL)["events"][0]["roll"]
    assert roll["proof"]["counter"] == last["proof"]["next_counter"]


def test_an_unpaid_payout_pays_once_in_the_imported_table(http):
    old = with_a_moment(http)
    old.act("add-faces", faces=[], replace=True)
    payout_id = old.act("end-story")["payout_id"]
    export, retry = old.get("/export").content, {"headers": {"Idempotency-Key": old.table_id}}

    host, again = imported(http, export, **retry), imported(http, export, **retry)
    again.act("add-faces", faces=[2, 2, 2, 1, 1, 1] * 3)

    assert host.table_id == again.table_id
    assert host.paid(payout_id)["moments"][0]["roll"]["successes"] == 3
    assert (earned(host), earned(old)) == (3, 0)
    assert earned(imported(http, host.get("/export").content)) == 3


def test_a_seeded_import_takes_a_seed(http):
    export = in_session(http.create(dice={"mode": "seeded", "seed": "s"})).get("/export").content

    def faces(**query):
        host = imported(http, export, params=query)
        return host.act("roll", hero_id="isa", base_dice=30)["events"][0]["roll"]["dice"]

    assert faces(seed="new") == faces(seed="new") != faces()


@pytest.fixture
def document(http):
    host = with_a_moment(http)
    host.act("rename-seat", name="Zoë 🎲")
    return ok(host.get("/export"))


def through_a_generated_client(document):
    zone = timezone(timedelta(hours=2))
    for event in document["events"]:
        event.setdefault("client_ref", None)
        event["at"] = (
            datetime.fromisoformat(event["at"]).astimezone(zone).isoformat("T", "milliseconds")
        )
        event["version"] = float(event["version"])
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda d: json.dumps(d, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda d: json.dumps(d, sort_keys=True).encode(),
        lambda d: json.dumps(d, ensure_ascii=False, indent=2).encode("utf-16"),
        through_a_generated_client,
    ],
    ids=["indented", "sorted", "utf-16", "nulls and zones"],
)
def test_an_export_imports_the_same_however_it_was_saved(http, document, save):
    host = imported(http, save(copy.deepcopy(document)))

    assert host.events()[: len(document["events"])] == document["events"]


def resealed(document):
    checksum = Checksum()
    for event in document["events"]:
        checksum.add(json.dumps(event).encode())
    tail = checksum.tail()
    document.update(checksum=tail.checksum, event_count=tail.event_count)


def rolled(document):
    return of_type(document["events"], "hero_rolled")[0]


DAMAGE = {
    "newer": (lambda d: d.update(format_version=FORMAT + 1), "newer_format", "Upgrade"),
    "another game": (lambda d: d.update(game=DIVINE_RIGHT), "wrong_game", "Enemy Gods"),
    "not ours": (lambda d: d.pop("format"), "damaged_export", "`format`"),
    "a gap": (lambda d: d["events"].remove(rolled(d)), "damaged_export", "Event 6-0 is missing"),
    "no end": (lambda d: d["events"].pop(), "damaged_export", "It should hold"),
    "no events": (
        lambda d: d.update(events=[], event_count=0, version=0),
        "damaged_export",
        "no host",
    ),
    "junk": (lambda d: d.update(events=[1] * 1000), "damaged_export", "events[0]"),
    "an edit": (lambda d: rolled(d).update(summary="x"), "damaged_export", "has been changed"),
    "a stranger": (
        lambda d: (rolled(d).update(hero_id="nobody"), resealed(d)),
        "damaged_export",
        "Event 6-0 does not follow",
    ),
    "a seven": (
        lambda d: (rolled(d)["roll"]["dice"][0].update(value=7), resealed(d)),
        "damaged_export",
        "a face that it does not have",
    ),
    "a new type": (lambda d: rolled(d).update(type="hero_flew"), "damaged_export", "hero_flew"),
}


@pytest.mark.parametrize("case", DAMAGE)
def test_a_damaged_export_is_refused_with_its_cause_and_leaves_nothing(
    http, service, document, case
):
    damage, code, cause = DAMAGE[case]
    damage(document)

    problem = refused(http.post("/v1/enemy-gods/imports", json=document), 422, code)

    assert cause in problem["detail"]
    with service.redis.client() as redis:
        assert all(redis.ttl(log) == -1 for log in redis.keys("theurgy:*:log"))


@pytest.mark.parametrize("in_one_entry", [False, True])
@pytest.mark.parametrize(
    ("action", "body", "field"),
    [("add-place", {"name": "Gate"}, "place"), ("add-npc", {"name": "Guard"}, "hero")],
)
def test_an_import_stops_once_it_holds_more_of_a_kind_than_play_allows(
    action, body, field, in_one_entry
):
    table = PureTable(rulebooks()[ENEMY_GODS].game)
    table.act(action, **body)
    document = json.loads(export_of(table))
    added = document["events"].pop()
    for number in range(3000):
        version, nth = (2, number) if in_one_entry else (2 + number, 0)
        thing = {**added[field], "id": f"n{number}"}
        document["events"].append(
            {**added, "id": f"{version}-{nth}", "version": version, field: thing}
        )
    app, parsed = InMemory(Settings()), parse_export(json.dumps(document))

    with pytest.raises(OverLimit, match="THEURGY_MAX_ITEMS"):
        import_table(
            app.repository,
            app.store,
            table.rulebook,
            Limits(items=500),
            parsed,
            ImportQuery(),
            None,
        )


def test_an_export_that_is_cut_short_or_endlessly_nested(http, document):
    text = json.dumps(document)
    for data in (text[: len(text) // 2], "", '{"x":' + "[" * 100_000):
        problem = refused(http.post("/v1/enemy-gods/imports", data=data), 400, "malformed_json")
        assert "cut short" in problem["detail"]


@pytest.mark.parametrize("fault", [b"\xe9", b"\xed\xa0\x80"], ids=["latin-1", "a surrogate"])
def test_an_export_that_is_not_unicode(http, document, fault):
    data = json.dumps(document).encode().replace(b"Friday", fault)

    problem = refused(http.post("/v1/enemy-gods/imports", data=data), 400, "malformed_json")

    assert "'utf-8' codec" in problem["detail"]


def test_an_export_with_secrets_left_out_is_refused(http):
    host = in_session(http.create())
    jun = host.join("Jun")
    imported(http, jun.get("/export").content)
    host.act("roll", secret=True, **ROLL)

    partial = jun.get("/export").content

    refused(http.post("/v1/enemy-gods/imports", data=partial), 422, "partial_export")
    assert len(imported(http, host.get("/export").content).view()["secret_rolls"]) == 1


def test_the_transcript_tells_the_story_and_players_text_stays_text(http):
    lines = [
        "<script>x</script> &lt; @everyone",
        "# **a** `b` [c](http://d) ![e](f)",
        "1. g",
        "- h",
        "123. i",
        "===",
        "    j",
    ]
    host = in_session(http.create(faces=[2, 3, 4], name="<b>Friday</b>"))
    host.act("roll", text="\n".join([*lines, "\x1b[2J"]), **ROLL)

    response = host.get("/transcript")

    assert response.headers["Content-Disposition"].endswith('.md"')
    assert "- Isa rolls 3 dice: 2 successes" in response.text
    assert "\x1b" not in response.text
    assert "@everyone" not in response.text
    blocks = MarkdownIt().parse(response.text)
    inline = [token for block in blocks for token in block.children or ()]
    kinds = {token.type for token in inline if token.markup != "autolink"}
    assert kinds <= {"text", "hardbreak", "em_open", "em_close"}
    assert [block.tag for block in blocks if block.type == "heading_open"] == ["h1", "h2"]
    written = "".join([t.content if t.type != "hardbreak" else "\n" for t in inline])
    assert "\n".join(map(str.strip, lines)) in written
    assert inline[0].content == "<b>Friday</b>"
