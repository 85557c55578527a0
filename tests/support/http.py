"""Plain HTTP against a running API. Every response is checked against the spec."""

import json
import threading
import time

import jsonpatch
import requests

from tests.support.processes import eventually
from tests.support.spec import check_body, check_response

ENEMY_GODS, DIVINE_RIGHT = "enemy-gods", "divine-right"


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status, code=None):
    """The problem, which must have this status, and this code if one is given."""
    problem = ok(response, status)
    assert code in (None, problem["code"]), problem
    return problem


class Http:
    def __init__(self, url):
        self.url = url
        self._sessions = {}

    def session(self):
        """This thread's own."""
        thread = threading.get_ident()
        return self._sessions.get(thread) or self._sessions.setdefault(thread, requests.Session())

    def request(self, method, path, **options):
        response = self.session().request(method, self.url + path, **{"timeout": 30, **options})
        check_response(response, streamed=options.get("stream", False))
        return response

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def create(self, game=ENEMY_GODS, *, faces=None, **body):
        """The host's seat at a new table. With `faces`, its dice are scripted."""
        dice = {} if faces is None else {"dice": {"mode": "scripted", "faces": faces}}
        body = {"name": "Friday", "host_name": "Mara", **dice, **body}
        return Seat(self, game, ok(self.post(f"/v1/{game}/tables", json=body), 201))

    def close(self):
        for session in self._sessions.values():
            session.close()


class UncheckedHttp(Http):
    """Another release does not answer by today's spec."""

    def request(self, method, path, **options):
        return self.session().request(method, self.url + path, **{"timeout": 30, **options})


class Seat:
    """One seat's requests. Paths are below the table's URL."""

    def __init__(self, http, game, seated):
        self.http, self.game, self.seated = http, game, seated
        self.id, self.token, self.table_id = seated["seat_id"], seated["token"], seated["table_id"]
        self.path = f"/v1/{game}/tables/{self.table_id}"

    def via(self, http):
        """The same seat, through another API process."""
        return Seat(http, self.game, self.seated)

    def with_token(self, token, seat_id=None):
        return Seat(
            self.http, self.game, {**self.seated, "token": token, "seat_id": seat_id or self.id}
        )

    def request(self, method, path="", headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self.http.request(method, self.path + path, headers=headers, **options)

    def get(self, path="", **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def attempt(self, action, /, *, key=None, headers=None, **body):
        """The response to an action, whatever it is."""
        headers = {**({"Idempotency-Key": key} if key else {}), **(headers or {})}
        return self.post(f"/actions/{action}", json=body, headers=headers)

    def act(self, action, /, **body):
        """The answer to an action that must be accepted."""
        response = self.attempt(action, **body)
        assert response.status_code in (200, 202), response.text
        return response.json()

    def join(self, name, **body):
        """A new seat. Ask it of the host, who knows the join code."""
        body = {"join_code": self.seated["join_code"], "name": name, **body}
        return Seat(self.http, self.game, ok(self.http.post(f"{self.path}/seats", json=body), 201))

    def view(self, **query):
        return ok(self.get(params=query))

    def brief(self, **query):
        return self.view(inputs="false", **query)

    def legal(self, action, subject_id=None):
        query = {"action": action, "subject_id": subject_id}
        return ok(self.get("/legal-actions", params=query))["legal_actions"]

    def live(self, **query):
        response = self.get("/stream", stream=True, params={"include": "table", **query})
        return LiveStream(response, self.game)

    def events(self, after=None):
        events, page = [], {"has_more": True, "next_cursor": after}
        while page["has_more"]:
            page = ok(self.get("/events", params={"after": page["next_cursor"], "limit": 1000}))
            events += page["events"]
        return events

    def paid(self, payout_id):
        """The payout, once the worker has paid it."""
        path = f"/payouts/{payout_id}"
        return eventually(lambda: (payout := ok(self.get(path)))["status"] == "paid" and payout)

    def stream(self, **options):
        return Stream(self.get("/stream", stream=True, **options), self.game)


class Stream:
    """An open stream of Server-Sent Events. Use it in a `with`."""

    def __init__(self, response, game=ENEMY_GODS):
        assert response.status_code == 200, response.text
        self.response = response
        self._schema = {"$ref": f"#/components/schemas/{game.title().replace('-', '')}Event"}
        self.frames = self._frames()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def _frames(self):
        pending = b""
        for chunk in self.response.iter_content(None):
            *whole, pending = (pending + chunk).split(b"\n\n")
            yield from whole

    def __iter__(self):
        """Its events, until the server closes it."""
        for frame in self.frames:
            if frame.startswith(b"id: "):
                cursor, data = frame.split(b"\n")
                event = json.loads(data.removeprefix(b"data: "))
                assert cursor.decode() == f"id: {event['id']}"
                check_body(self._schema, event)
                yield event

    def take(self, count):
        return [event for _, event in zip(range(count), self, strict=False)]


class LiveStream(Stream):
    """A stream with `include=table`, and the view that its patches lead to."""

    def __init__(self, response, game):
        super().__init__(response, game)
        self.view, self.events, self.patches, self.received = None, [], [], []

    def until(self, version):
        """Read on until the view is at this version, or a later one."""
        give_up_at = time.monotonic() + 20
        while self.view is None or self.view["version"] < version:
            assert time.monotonic() < give_up_at, self.received[-5:]
            self.received.append(frame := next(self.frames))
            first, _, data = frame.partition(b"\ndata: ")
            if first == b"event: table":
                assert self.view is None
                self.view = json.loads(data)
            elif first == b"event: patch":
                message = json.loads(data)
                self.view = jsonpatch.apply_patch(self.view, message["patch"])
                assert self.view["version"] == message["version"] == self.events[-1]["version"]
                self.patches.append(message)
            elif data:
                assert self.view is not None, "the table comes first"
                self.events.append(json.loads(data))
        return self.view
