"""The Discord format, against a receiver on loopback that answers as Discord's docs say."""

from http.client import HTTPMessage

import pytest

from tests.support.http import DIVINE_RIGHT
from tests.support.processes import eventually
from tests.support.receivers import Hook, Receiver, answer
from tests.support.stories import with_a_moment
from theurgy.webhooks.formats import discord
from theurgy.webhooks.http_post import ReceiverResponse


def test_each_event_is_a_line_that_mentions_no_one(http):
    host = with_a_moment(http)
    with Receiver() as receiver:
        hook = Hook(host, f"{receiver.url}?thread_id=7&wait=false", format="Discord")
        host.join("@everyone")
        host.paid(host.act("end-story")["payout_id"])
        events = hook.caught_up()

    lines = [post.json["content"].partition("\n")[0] for post in receiver.posts]
    assert lines[0].startswith("\\@everyone ")
    assert [line.replace("\\", "") for line in lines] == [event["summary"] for event in events]
    for post in receiver.posts:
        assert post.path == "/hook?thread_id=7&wait=true"
        assert post.json["allowed_mentions"] == {"parse": []}


def test_a_text_that_its_summary_quotes_is_posted_once_and_is_prose_in_the_standard_format(http):
    host = http.create(DIVINE_RIGHT)
    theme, dilemma = "Debt: what do we owe?", "The flood comes. " * 20 + "Run."
    with Receiver() as chat, Receiver() as standard:
        hooks = [Hook(host, chat.url, format="discord"), Hook(host, standard.url)]
        host.act("set-dilemma", theme=theme, dilemma=dilemma)
        for hook in hooks:
            hook.caught_up()

    posted = [post.json["content"] for post in chat.posts]
    assert posted[:2] == [f"The Theme\n> {theme}", f"The Dilemma\n> {dilemma}"]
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
        ("[gold](https://a.invalid) :fire:", r"\[gold\](https\://a.invalid) \:fire:"),
        ("  -# small", r"\-\# small"),
        ("12. item", r"12\. item"),
        ("\\*", r"\\\*"),
        ("a\x1b[2J\nb", r"a \[2J b"),
    ],
)
def test_what_a_player_wrote_stays_text(written, posted):
    assert discord.content(written, None) == posted


def test_a_narration_is_quoted_line_by_line():
    assert discord.content("Jun narrates", "# Up\r\n\r\n>>> down") == (
        "Jun narrates\n> \\# Up\n> \n> \\>\\>\\> down"
    )


@pytest.mark.parametrize("letter", ["a", "*", "🎲"])
@pytest.mark.parametrize("summary", ["Jun", "Juno"])
def test_a_long_narration_is_cut_between_characters(summary, letter):
    content = discord.content(summary, letter * 8000)
    assert 1998 <= len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith(f"{letter}…")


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
