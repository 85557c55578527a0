"""A user of the stand-in for Foundry, in one tab."""

import html
import json
import re

from playwright.sync_api import expect

from tests.support.http import Seat
from tests.support.processes import eventually

_POSTED = "Math.max(0, ...game.users.contents.map((u) => u.flags.theurgy?.posted?.version ?? 0))"


class User:
    def __init__(self, page, version, reached):
        """`reached` is the table's versions so far, which a world's users share."""
        self.page, self.version, self.reached, self.url = page, version, reached, page.url
        self.window = page.frame_locator("#theurgy-table iframe")

    def types(self, line):
        if self.version == 14:
            line = f"<p>{html.escape(line, quote=False).replace(chr(10), '<br>')}</p>"
        return self.page.evaluate("(line) => standIn.type(line)", line)

    def chat(self):
        return self.page.evaluate("standIn.chat()")

    def log(self):
        return [message for message in self.chat() if "whisper" not in message]

    def notifications(self):
        return self.page.evaluate("standIn.notifications")

    def plays(self, line):
        """Waits until the move has reached chat."""
        seen = len(self.notifications())
        posted = max(self.reached[-1], self.page.evaluate(_POSTED))
        assert self.types(line) is False
        eventually(lambda: self.page.evaluate(_POSTED) > posted or self.notifications()[seen:])
        assert self.notifications()[seen:] == [], self.notifications()
        self.reached.append(self.page.evaluate(_POSTED))

    def is_told(self, line):
        seen = len(self.notifications())
        self.types(line)
        return eventually(lambda: self.notifications()[seen:])[0]

    def reads(self, words):
        """A message as Foundry stores it."""
        return eventually(lambda: [each for each in self.chat() if words in each["text"]])[-1]

    def messages(self, words):
        """Messages as this browser draws them."""
        return self.page.locator("body > ol > li", has_text=words)

    def sees(self, words):
        expect(self.messages(words).last).to_be_visible()
        return self.messages(words).last.text_content()

    def presses(self, label):
        self.page.get_by_role("button", name=label).click()

    def logs_out(self):
        self.page.goto(self.url.replace("?", "foundry.js?"))

    def logs_in(self):
        self.page.goto(self.url)
        self.page.wait_for_function("window.standIn")

    def world(self):
        """All that Foundry would send to every browser."""
        stored = self.page.evaluate("({ ...localStorage })")
        return json.dumps({k: v for k, v in stored.items() if not k.startswith("theurgy outbox")})

    def seat(self, http):
        table = json.loads(self.page.evaluate("game.settings.get('theurgy', 'table')"))
        (token,) = json.loads(self.page.evaluate("game.settings.get('theurgy', 'tokens')")).values()
        seated = {"seat_id": None, "table_id": table["tableId"], "token": token}
        return Seat(http, table["game"], seated)

    def host_seat(self, http):
        """A seat that others can `join`."""
        seat = self.seat(http)
        seat.seated["join_code"] = seat.brief()["join_code"]
        return seat

    def joins(self, gm):
        gm.sees("sit down")
        invitation = gm.messages("sit down").last.get_by_text("sit down").text_content()
        self.page.wait_for_function("game.settings.get('theurgy', 'table')")
        self.plays(re.search(r"/theurgy join .+", invitation)[0])
        gm.page.wait_for_function(
            "(id) => game.users.get(id).flags.theurgy?.seatId",
            arg=self.page.evaluate("game.user.id"),
        )
        return self


def assert_chat_is_the_log(user, seat):
    summaries = [event["summary"] for event in seat.events() if not event.get("silent")]
    eventually(lambda: len(user.log()) >= len(summaries))
    assert [message["text"] for message in user.log()] == summaries


def starter_table(log_in, *players):
    mara = log_in("GM Mara")
    dice = "dice.mode=scripted dice.faces=3,4" + ",2" * 60
    mara.plays(f"/theurgy new enemy-gods starter=long-ebb {dice}")
    return mara, *[log_in(name, 14).joins(mara) for name in players]
