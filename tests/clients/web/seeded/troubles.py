"""One random move, the trouble that it meets, and what the log may hold afterwards."""

from playwright.sync_api import expect

from tests.clients.web.seeded.network import OFFERS
from tests.support.random_play import fill

ASKING_MS = 10_000
"""A page looks again for a missing move every 6 seconds."""
LANDED = "had landed"
AGAIN = "Send it again"
TALK = ("say", "roll-dice")
ENDINGS = ("end-session", "resolve-dilemma")
OPENERS = ("intervene", "start-contest", "announce-threat", "offer-sacrifice")


class WrongLog(AssertionError):
    """The log holds something other than what the player meant."""


class StillAsking(AssertionError):
    """A screen asks for a move that has landed."""


class Move:
    """What a player means by one button. Each trouble is a method, and `finish` judges it."""

    def __init__(self, player, button, network, elsewhere):
        self.player, self.button, self.network = player, button, network
        self.elsewhere = elsewhere
        self.notice = player.person.connection
        self.cursor = elsewhere.log()[-1]["id"]
        self.times = (0, 1)
        """How many times the log may hold it."""
        self.is_filled_in_again = False
        player.sent.clear()

    def double_click(self):
        if self._begin(twice=True):
            self.player.send(twice=True)
        self._await_verdict()

    def fail(self, fault, reaction):
        """The fault lasts until the page has given up, and then the player reacts."""
        player = self.player
        fault(self.network)
        if self._begin():
            player.send()
        # A move with no form gets one when it fails, unless it is no longer open.
        expect(player.dialog.get_by_role("alert")).to_be_visible()
        # Until the player has reacted, the page cannot find out what happened.
        self.network.hold(self.network.moves)
        player.catch_up()
        reaction()

    def reload_before_the_answer(self):
        held = self.network.hold_answer()
        if self._begin():
            self.player.send()
        self.player.until(held.triggered.is_set)
        self.network.hold(self.network.moves)
        self.reload_and_retry()

    def retry(self):
        self.player.send()

    def reload_and_retry(self):
        self.player.reload()
        if not self.player.send():
            self.start_again()

    def start_again(self):
        player = self.player
        self._close_form()
        if self.button not in player.buttons():
            return
        player.press(self.button)
        waiting = self.notice.filter(has_text="Waiting for an answer")
        player.until(
            lambda: (player.dialog.count() or waiting.count()) and not player.is_waiting_for("GET")
        )
        self.is_filled_in_again = True
        player.fill_in()
        player.send()

    def wait_to_be_told(self):
        self._close_form()
        self.network.mend()
        expect(self.notice.locator(".unconfirmed")).to_have_count(0)
        again = self.player.person.button(AGAIN)
        if again.count() and self.player.rng.random() < 0.5:
            self.player.click(again)
        elif again.count():
            self.times = (0,)

    def press_what_is_offered(self):
        """Leaves the form open, and presses the notice's buttons or the form's, in any order."""
        player = self.player
        self.network.mend()
        expect(self.notice.locator(".unconfirmed")).to_have_count(0)
        for _ in range(3):
            player.until(lambda: not player.is_sending())
            if self._require_no_asking():
                return
            offered = self.notice.get_by_role("button").all()
            offered += [each for each in player.submit.all() if each.is_enabled()]
            if not offered:
                return
            weights = [6 if each.inner_text() == AGAIN else 1 for each in offered]
            player.click(player.rng.choices(offered, weights)[0])

    def change_under_the_form(self):
        """A first try is refused on the way, which shows what the form meant before the change."""
        player = self.player
        self.network.refuse_moves()
        if self._begin():
            player.send()
        expect(player.alert).to_be_visible()
        meant = player.sent.pop()
        self.network.mend()
        self.elsewhere.change_the_table()
        player.catch_up()
        if player.rng.random() < 0.3:
            player.reload()
        if not player.send():
            self.times = (0,)
            return
        self._await_verdict()
        self._require_sent({name: [value] for name, value in meant.items()})

    def change_under_the_press(self):
        """The table changes after the button is pressed, before the page's request gets through."""
        player, seen = self.player, {}
        offered = {each["action"]: each for each in player.seat.brief()["legal_actions"]}
        # Undo's button names no move. Its form does.
        if self.button.action != "undo":
            for pin in offered[self.button.action].get("pins", []):
                seen.setdefault(pin["name"], []).append(pin["value"])
        self.network.hold(self.network.moves, OFFERS)
        player.press(self.button)
        self.elsewhere.change_the_table()
        self.network.mend()
        player.catch_up()
        player.until(lambda: player.dialog.count() or player.sent)
        player.fill_in()
        player.send()
        self._await_verdict()
        self._require_sent(seen)

    def finish(self):
        """Mends the network, lets the page settle, and gives how many times the move was made."""
        player = self.player
        self.network.mend()
        player.until(
            lambda: not player.is_sending() and not self.notice.locator(".unconfirmed").count()
        )
        if LANDED in self.notice.inner_text():
            self.times = (1,)
        self._require_no_asking()
        self._close_form()
        while (dismiss := self.notice.get_by_role("button").last).count():
            player.click(dismiss)
        made = self.elsewhere.made_by_pages(self.cursor)
        if made not in ([(player.seat.id, self.button.action)] * times for times in self.times):
            raise WrongLog(f"{self.button} was meant {self.times} times, and the log has {made}")
        return len(made)

    def _require_no_asking(self):
        """Whether the move has landed. Only a changed form may then stay, and it says so."""
        player = self.player
        if not self.elsewhere.made_by_pages(self.cursor):
            return False
        asking = player.submit.or_(player.person.button(AGAIN))
        if self.is_filled_in_again:
            asking = player.page.locator("dialog form").filter(
                has_not_text="earlier try had landed"
            )
        try:
            expect(asking).to_have_count(0, timeout=ASKING_MS)
        except AssertionError:
            shown = player.dialog.all_inner_texts()
            raise StillAsking(f"{self.button} has landed, and the page shows {shown}") from None
        return True

    def _begin(self, *, twice=False):
        """Whether the button opened a form, which is then filled in."""
        player = self.player
        player.press(self.button, twice=twice)
        player.until(lambda: player.submit.count() or player.sent)
        if player.sent:
            return False
        player.fill_in()
        return True

    def _await_verdict(self):
        self.player.until(lambda: not self.player.is_sending())
        self.times = (0,) if self.player.dialog.count() else (1,)

    def _close_form(self):
        self.player.page.keyboard.press("Escape")
        expect(self.player.dialog).to_have_count(0)

    def _require_sent(self, allowed):
        if not self.elsewhere.made_by_pages(self.cursor):
            return
        for body in self.player.sent:
            if any(body.get(name) not in values for name, values in allowed.items()):
                raise WrongLog(f"{self.button} meant {allowed}, and made another move: {body}")


class Elsewhere:
    """The same seats on other devices, which play over HTTP."""

    def __init__(self, gm, player, rng):
        self.gm, self.seats, self.rng = gm, [gm, player], rng
        self._versions = set()
        self._last = None

    def log(self, after=None):
        return self.gm.events(after)

    def made_by_pages(self, after):
        """The seat and action of each entry that a seat made, and not from here."""
        entries = {each["version"]: each for each in self.log(after) if "seat_id" in each}
        return [
            (event["seat_id"], event["action"])
            for version, event in entries.items()
            if version not in self._versions
        ]

    def move(self, preferred=()):
        """Mostly makes a preferred move, or else an awaited one, or else any move of play."""
        moves = [
            (seat, entry)
            for seat in self.seats
            for entry in seat.brief()["legal_actions"]
            if entry["group"] in ("play", "flow") and entry["action"] not in TALK + ENDINGS
        ]
        weights = [
            400 if entry["action"] in preferred else 20 if entry["awaited"] else 1
            for _, entry in moves
        ]
        self._last = None
        for seat, entry in self.rng.choices(moves, weights, k=5) if moves else []:
            body = fill(self.rng.choice(seat.legal(entry["action"]))["inputs"], self.rng)
            if self._act(seat, entry["action"], body):
                self._last = (seat, entry["action"], body)
                return

    def change_the_table(self):
        """Makes another move, or takes back the last and makes it again, which opens it anew."""
        if self._last and self.rng.random() < 0.7 and self._act(self.gm, "undo", {}):
            self._act(*self._last)
        else:
            self.move()

    def _act(self, seat, action, body):
        response = seat.attempt(action, **body)
        if response.ok:
            self._versions.add(response.json()["version"])
        return response.ok
