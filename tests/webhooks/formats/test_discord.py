"""The Discord format, against a receiver on loopback that answers as Discord's API spec says."""

import json
import re
from contextlib import closing
from datetime import datetime
from http.client import HTTPMessage

import pytest

from tests.support.http import DIVINE_RIGHT, ok, refused
from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver, answer, hang
from tests.support.stories import ROLL, in_play, in_session, with_a_moment
from theurgy.bootstrap import Bootstrap
from theurgy.core.records import replace
from theurgy.core.settings import Settings
from theurgy.tables.actions.decide import Change
from theurgy.tables.actions.talk import Said
from theurgy.webhooks.formats import discord
from theurgy.webhooks.formats.layout import laid_out
from theurgy.webhooks.http_post import ReceiverResponse

JUN, KIT = "100000000000000001", "100000000000000002"


def error(status, code, message):
    body = json.dumps({"message": message, "code": code}).encode()
    return answer(status, {"Content-Type": "application/json"}, body)


def as_discord(request):
    """It refuses what Discord's spec does, of the fields that are used here."""
    post = request.server.posts[-1]
    users = post.json["allowed_mentions"].get("users", [])
    is_valid = (
        0 < len(post.json["content"].encode("utf-16-le")) // 2 <= 2000
        and len(set(users)) == len(users) <= 100
        and all(re.fullmatch("0|[1-9][0-9]*", user) and int(user) < 2**63 for user in users)
        and re.fullmatch(r"DiscordBot \(\S+, \S+\)", post.headers["user-agent"])
    )
    (answer(200, body=b"{}") if is_valid else error(400, 50035, "Invalid Form Body"))(request)


def messages(hook, receiver):
    hook.caught_up()
    assert {each["outcome"] for each in hook.deliveries()} == {"delivered"}
    return [post.json["content"] for post in receiver.posts]


def content(summary, prose):
    event = Said(
        summary=summary, speech_id="s", speaker="Jun", speaker_seat_id="s", text=prose or ""
    )
    return laid_out([event], discord.STYLE, discord.LONGEST_CONTENT)


def test_each_action_is_a_message_with_its_faces_that_mentions_no_one(http):
    host = with_a_moment(http)
    with Receiver(then=as_discord) as receiver:
        hook = Hook(host, f"{receiver.url}?thread_id=7&wait=false", format="Discord")
        host.join("@everyone")
        host.act("set-metadata", metadata={"scene": "7"})
        host.paid(host.act("end-story")["payout_id"])
        joined, _, paid = messages(hook, receiver)

    assert joined.startswith("\\@everyone ")
    assert paid.splitlines() == [
        "Isa's Defining Moment pays Ember, rolling 6 dice: 4 successes 🎲 2 2 4 6 1 3",
        "The story has paid 4 Divinity Dice in all",
    ]
    for post in receiver.posts:
        assert post.path == "/hook?thread_id=7&wait=true"
        assert post.json["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("dice", [3, 900])
def test_a_contest_is_one_message_that_ends_with_its_winner(http, dice):
    host = in_session(http.create(dice={"mode": "seeded", "seed": "duel"}))
    for name in ("a", "b"):
        host.act("add-npc", id=name, name=name * min(dice, 150))
    host.act(
        "start-contest", hero_id="a", opponent_id="b", kind="physical", pool={"base_dice": dice}
    )
    with Receiver(then=as_discord) as receiver:
        hook = Hook(host, receiver.url, format="discord")
        events = host.act("commit-pool", hero_id="b", base_dice=dice)["events"]
        (message,) = messages(hook, receiver)

    lines = message.splitlines()
    assert len(events) >= 5
    assert lines[0][:100] == events[0]["summary"][:100]
    assert lines[-1][:100] == events[-1]["summary"][:100]
    left_out = re.search(r"^\((\d+) more events\)$", message, re.M)
    assert len(events) == (len(lines) - 1 + int(left_out[1]) if dice > 3 else len(lines))


@pytest.mark.parametrize(
    "options", [["North", "*South*"], [f"{n} " + "🎲" * 190 for n in range(20)]]
)
def test_a_vote_has_its_question_once_and_its_options_and_deadline(http, options):
    host = http.create(DIVINE_RIGHT)
    host.join("Jun")
    with Receiver(then=as_discord) as receiver:
        hook = Hook(host, receiver.url, format="discord")
        vote = {"question": "Which way?", "options": options, "deadline_seconds": 600}
        (opened,) = host.act("open-vote", **vote)["events"]
        (message,) = messages(hook, receiver)

    due = int(datetime.fromisoformat(opened["vote"]["deadline"]).timestamp())
    opening, question, listed, closes = message.splitlines()
    assert (opening, question) == ("Mara opens a vote", "> Which way?")
    assert closes == f"Closes <t:{due}:f> (<t:{due}:R>)"
    shown = listed.removeprefix("Options: ").replace("\\", "").split(" / ")
    assert [each[:20] for each in shown] == [each[:20] for each in options]


def test_a_seat_that_asks_is_mentioned_on_its_move_and_nobody_else_ever(http):
    gm, jun, kit = in_play(http, faces=[14])
    refused(jun.post("/mention", json={"discord_user_id": "@everyone"}), 422)
    pasted = {"discord_user_id": f" <@{JUN}> "}
    assert ok(jun.post("/mention", json=pasted)) == {"discord_user_id": JUN}
    assert [ok(s.get("/webhooks")).get("discord_user_id") for s in (gm, jun)] == [None, JUN]
    with Receiver(then=as_discord) as receiver:
        hook = Hook(gm, receiver.url, format="discord")
        gm.act("announce-threat", points=1, text=f"<@{KIT}> <@{JUN}> " * 150)
        kit.act("say", text=f"<@{JUN}>")
        hook.caught_up()
        # Who narrates would give the secret die away, so its roller is mentioned whatever it shows.
        jun.act("roll-sacrifice", character_id="ada", size="eventful", secret=True)
        hook.caught_up()
        assert ok(jun.post("/mention", json={})) == {}
        gm.act("open-vote", question="Rest?")
        threat, *others = messages(hook, receiver)

    assert threat.endswith(f"…\nYour move: <@{JUN}>")
    assert "".join([threat, *others]).count("<@") == 2
    allowed = [post.json["allowed_mentions"] for post in receiver.posts]
    assert allowed == [{"parse": [], "users": [JUN]}, {"parse": []}] * 2
    assert JUN not in gm.get("/export").text.replace(f"<@{JUN}>", "")


def test_an_id_that_discord_would_refuse_is_refused_and_one_that_is_stored_is_left_out(
    service, http
):
    gm, jun, kit = in_play(http)
    for too_large in (2**63, 10**20):
        (said,) = refused(jun.post("/mention", json={"discord_user_id": str(too_large)}), 422)[
            "errors"
        ]
        assert "too large" in said["detail"]
    ok(kit.post("/mention", json={"discord_user_id": str(2**63 - 1)}))

    def store_it(cached):
        (kits,) = (users := cached.secrets.discord_users).values()
        users = {**users, jun.id: replace(kits, id=str(2**63))}
        return Change(cached.table, replace(cached.secrets, discord_users=users))

    parts = Bootstrap(Settings(redis_url=service.redis.url))
    with closing(parts.connection):
        parts.repository.commit(gm.table_id, store_it)
    assert ok(jun.get("/webhooks"))["discord_user_id"] == str(2**63)
    with Receiver(then=as_discord) as receiver:
        hook = Hook(gm, receiver.url, format="discord")
        gm.act("open-vote", question="Rest?")
        (vote,) = messages(hook, receiver)
    assert vote.endswith(f"Your move: <@{2**63 - 1}>")


def test_a_late_message_mentions_nobody_for_a_move_that_has_been_made(http):
    gm, jun, kit = in_play(http)
    for seat, user in ((jun, JUN), (kit, KIT)):
        ok(seat.post("/mention", json={"discord_user_id": user}))
    with Receiver(hang, then=as_discord) as receiver:
        hook = Hook(gm, receiver.url, format="discord")
        gm.act("say", text="Hush")
        receiver.received(1)
        gm.act("open-vote", id="rest", question="Rest?")
        jun.act("cast-ballot", vote_id="rest", option="yes")
        receiver.released.set()
        _, vote, _ = messages(hook, receiver)
    assert vote.endswith(f"Your move: <@{KIT}>")


def test_a_forum_channel_disables_it_with_the_remedy_and_drops_nothing(http):
    host = in_session(http.create())
    said = "Webhooks posted to forum channels must have a thread_name or thread_id"
    with Receiver(then=error(400, 220001, said)) as receiver:
        hook = Hook(host, receiver.url, format="discord")
        host.act("roll", **ROLL)
        eventually(lambda: hook.listed()["status"] == "disabled")
    assert said in hook.listed()["error"]
    assert "?thread_id=" in hook.listed()["error"]
    assert hook.listed()["cursor"] == hook.created["cursor"]


def test_any_other_refusal_shows_until_a_message_gets_through(http):
    host = http.create()
    with Receiver(error(400, 200000, "Blocked by automatic moderation")) as receiver:
        hook = Hook(host, receiver.url, format="discord")
        host.join("Jun")
        hook.caught_up()
        assert hook.listed()["status"] == "refused"
        assert "automatic moderation" in hook.listed()["error"]
        host.join("Kit")
        hook.caught_up()
    assert (hook.listed()["status"], hook.listed().get("error")) == ("active", None)


def test_a_text_that_its_summary_quotes_is_posted_once_and_is_prose_in_the_standard_format(http):
    host = http.create(DIVINE_RIGHT)
    theme, dilemma = "Debt: what do we owe?", "The flood comes. " * 20 + "Run."
    with Receiver() as chat, Receiver() as standard:
        hooks = [Hook(host, chat.url, format="discord"), Hook(host, standard.url)]
        host.act("set-dilemma", theme=theme, dilemma=dilemma)
        for hook in hooks:
            hook.caught_up()

    posted = [post.json["content"] for post in chat.posts]
    assert posted == [f"The Theme\n> {theme}\nThe Dilemma\n> {dilemma}"]
    assert [post.json["data"]["prose"] for post in standard.posts[:2]] == [theme, dilemma]


def test_it_waits_out_a_429_skips_a_400_and_stops_at_a_404(http):
    host = http.create()
    slow_down = answer(429, body=b'{"retry_after": 1.3, "global": false}')
    with Receiver(slow_down, answer(200), answer(400), then=answer(404)) as receiver:
        hook = Hook(host, receiver.url, format="discord")
        for name in ("Jun", "Ada", "Isa", "Oru"):
            host.join(name)
        eventually(lambda: hook.listed()["status"] == "disabled")

    first, second, _, _ = receiver.posts
    assert second.at - first.at >= 1.3
    assert second.body == first.body
    outcomes = [each["outcome"] for each in hook.deliveries()]
    assert outcomes == ["failed", "delivered", "skipped", "disabled"]


@pytest.mark.parametrize(
    ("written", "posted"),
    [
        ("Isa rolls 6 dice: 2 successes", "Isa rolls 6 dice: 2 successes"),
        ("**a** _b_ ~~c~~ `d` ||e||", r"\*\*a\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\|"),
        ("<@123> @here <#4>", r"\<\@123\> \@here \<\#4\>"),
        ("[gold](https://a.invalid) :fire:", r"\[gold\](<https://a.invalid>) \:fire:"),
        ("See https://a.invalid/A_(b)_c#d.", "See <https://a.invalid/A_(b)_c#d>."),
        ("*https://a.invalid/~b* www.a_b.invalid", r"\*<https://a.invalid/~b>\* www.a\_b.invalid"),
        ("https://a.invalid><@1>", r"<https://a.invalid>\>\<\@1\>"),
        ("  -# small", r"\-\# small"),
        ("12. item", r"12\. item"),
        ("\\*", r"\\\*"),
        ("a\x1b[2J\nb", r"a \[2J b"),
    ],
)
def test_what_a_player_wrote_stays_text(written, posted):
    assert content(written, None) == posted


def test_a_link_is_not_cut_in_two():
    words = "a" * 1980
    assert content("Jun", f"{words} https://a.invalid/the/long/way") == f"Jun\n> {words} …"


def test_a_narration_is_quoted_line_by_line():
    assert content("Jun narrates", "# Up\r\n\r\n>>> down") == (
        "Jun narrates\n> \\# Up\n> \n> \\>\\>\\> down"
    )


@pytest.mark.parametrize("letter", ["a", "*", "🎲"])
@pytest.mark.parametrize("summary", ["Jun", "Juno"])
def test_a_long_narration_is_cut_between_characters(summary, letter):
    cut = content(summary, letter * 8000)
    assert 1998 <= len(cut.encode("utf-16-le")) // 2 <= 2000
    assert cut.endswith(f"{letter}…")


@pytest.mark.parametrize(
    ("status", "headers", "body", "pause"),
    [
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}, b"", 1.5),
        (200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1.5"}, b"", 0),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "nan"}, b"", 0),
        (429, {"Retry-After": "7"}, b"<html>", 7),
        (429, {"Retry-After": "soon"}, b'{"retry_after": null}', 0),
        (429, {}, b"[" * 4000, 0),
    ],
)
def test_the_pause_that_discord_asks_for(status, headers, body, pause):
    message = HTTPMessage()
    for name, value in headers.items():
        message[name] = value
    assert discord.result_of(ReceiverResponse(status, message, body)).retry_after == pause
