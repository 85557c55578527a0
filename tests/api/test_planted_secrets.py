"""Secrets are planted, and every role tries every operation of the spec to get at them."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Seat, ok
from tests.support.receivers import Hook, Receiver
from tests.support.spec import spec
from tests.support.stored import stored_text
from tests.support.stories import EMBER, ISA

GAMES = [ENEMY_GODS, DIVINE_RIGHT]
TABLE = "/tables/{table_id}"

READERS = {
    "WHISPERED": {"Jun", "Lee"},
    "NOTED": {"Gil"},
    "ROLLED": {"Jun", "Gil"},
    "WITHDRAWN": set(),
    "MISSPOKEN": set(),
}
"""By the word that is planted. Gil is the GM."""

PROBED_APART = {
    ("post", "/tables"): "cast_from, in `copies`",
    ("post", "/imports"): "in `copies`",
    ("post", f"{TABLE}/forks"): "in `copies`",
    ("post", f"{TABLE}/batch"): "in `attempts`",
    ("post", f"{TABLE}/moves"): "in `attempts`",
    ("post", f"{TABLE}/stream-tickets"): "in `reads`",
    ("post", f"{TABLE}/webhooks"): "in `Planted`",
    ("post", "/v1/summaries"): "in `reads`",
}
WITHOUT_THE_LOG = {
    ("post", f"{TABLE}/seats"),
    ("post", f"{TABLE}/mention"),
    ("delete", TABLE),
    ("delete", TABLE + "/tokens/{token_id}"),
    ("delete", TABLE + "/webhooks/{webhook_id}"),
    ("get", "/starters"),
    *(("get", path) for path in ("/healthz", "/readyz", "/metrics", "/v1/games")),
}
"""Their answers hold nothing of a table's log or state."""

GIVE_SIGHT = {"hand-over", "remove-seat", "leave", "new-token", "set-away"}
"""They change who is a reader, and the log says so."""
NEED_A_SECRET = {"reveal-roll", "mark-moment", "spring-flaw", "narrate", "reassign-narration"}


def operations(game):
    others = tuple(f"/v1/{each}/" for each in GAMES if each != game)
    for path, methods in spec()["paths"].items():
        if not path.startswith(others):
            for method, operation in methods.items():
                yield method, path.removeprefix(f"/v1/{game}"), operation


def is_read(method, path):
    return method == "get" and path.startswith(TABLE)


def is_action(path):
    return path.startswith(f"{TABLE}/actions/")


@pytest.mark.parametrize("game", GAMES)
def test_no_operation_is_left_out(game):
    rest = {
        (m, path) for m, path, _ in operations(game) if not (is_read(m, path) or is_action(path))
    }
    assert rest == PROBED_APART.keys() | WITHOUT_THE_LOG


class Planted(ExitStack):
    """A table of real dice. Two with another `variant` differ in their secrets alone."""

    def __init__(self, http, game, host_is, variant=0):
        super().__init__()
        self.game, self.variant = game, variant
        role = {"host_role": "app"} if host_is == "app" else {}
        name = "Gil" if host_is == "gm" else "Mara"
        self.host = host = http.create(game, host_name=name, dice={"mode": "entered"}, **role)
        self.seats = {name: host}
        for name in ("Gil", "Jun", "Pia", "Lee"):
            self.seats[name] = self.seats.get(name) or host.join(name)
        self.gm, self.jun = self.seats["Gil"], self.seats["Jun"]
        if host_is != "gm":
            host.act("hand-over", role="gm", seat_id=self.gm.id)
        (self._cast_gods if game == ENEMY_GODS else self._cast_characters)()
        self.start = self.gm.act("start-session")["version"]

        self.receiver = self.enter_context(Receiver())
        url, as_jun = self.receiver.url, As(host, self.jun)
        self.hooks = [Hook(host, url), Hook(host, url, format="discord")]
        self.hooks.append(Hook(as_jun, url, only="my_move"))
        self.own_hook = Hook(self.jun, self.enter_context(Receiver()).url, only="my_move")
        for hook in (*self.hooks, self.own_hook):
            self.enter_context(hook)
        self.live = [self.enter_context(As(host, seat).live()) for seat in (self.gm, self.jun)]

        self._plant_talk()
        self.last_importable = self._plant_moves() - 1
        self.seats["Sam"] = host.join("Sam", role="spectator")
        self.version = host.brief()["version"]
        self.last_secret = self.version - 1

    def _cast_gods(self):
        jun, pia = self.jun.id, self.seats["Pia"].id
        frost = {"patron_id": "frost", "devotion": [{"god_id": "frost", "rank": 5}]}
        cast = [
            {"add-god": {**EMBER, "seat_id": pia}},
            {"add-god": {"id": "frost", "name": "Frost", "sphere": "cold", "seat_id": jun}},
            {"add-hero": {**ISA, "seat_id": pia}},
            {"add-hero": {**ISA, "id": "bram", "name": "Bram"}},
            {"add-hero": {**ISA, **frost, "id": "kit", "name": "Kit", "seat_id": jun}},
            {"add-hero": {**ISA, **frost, "id": "ola", "name": "Ola", "seat_id": jun}},
        ]
        ok(self.gm.post("/batch", json={"actions": cast}))

    def _cast_characters(self):
        self.gm.act("set-dilemma", theme="What is owed?", dilemma="The flood", total=25)
        self.jun.act("add-character", id="ada", name="Ada", concept="A ferrywoman")

    def _word(self, word):
        return f"{word}{self.variant}"

    def _act(self, seat, action, **body):
        """The open streams keep step, so that both tables' patches span the same versions."""
        answer = seat.act(action, **body)
        for stream in self.live:
            stream.until(answer["version"])
        return answer

    def _plant_talk(self):
        act, jun, word = self._act, self.jun, self._word
        whisper = {"to_seat_ids": [self.seats["Lee"].id], "client_ref": word("WHISPERED")}
        act(jun, "say", text=word("WHISPERED"), **whisper)
        faces = [1 + self.variant]
        act(jun, "roll-dice", count=1, sides=6, text=word("ROLLED"), secret=True, faces=faces)
        thing = {"hero_id": "isa"} if self.game == ENEMY_GODS else {"character_id": "ada"}
        for about in ({}, thing):
            act(self.gm, "write-notes", gm_notes=word("NOTED"), **about)
        said = act(jun, "say", text="WITHDRAWN", client_ref="WITHDRAWN")["events"][0]
        act(jun, "withdraw-speech", speech_id=said["speech_id"])
        speech = {"speech_id": act(jun, "say", text="MISSPOKEN")["events"][0]["speech_id"]}
        act(jun, "correct-speech", text="MISSPOKEN again", **speech)
        act(jun, "correct-speech", text="Well spoken", **speech)

    def _plant_moves(self):
        """Gives the version of the first."""
        act, jun, second = self._act, self.jun, self.variant
        if self.game == DIVINE_RIGHT:
            roll = {"character_id": "ada", "size": "small", "faces": [19 if second else 3]}
            return act(jun, "roll-sacrifice", secret=True, **roll)["version"]
        call = {"id": "dare", "god_id": "frost", "hero_id": "bram" if second else "isa"}
        version = act(jun, "call-flaw", secret=True, **call)["version"]
        roll = {"hero_id": "ola" if second else "kit", "faces": [1, 3] if second else [2, 4]}
        act(jun, "roll", base="hubris", text=self._word("ROLLED"), secret=True, **roll)
        return version

    def pushed(self):
        """What the host's webhooks and open streams were sent.

        Open speech is left out, since a webhook may be sent it before or after it is erased.
        """
        for hook in self.hooks:
            hook.caught_up()
        for stream in self.live:
            stream.until(self.version)
        posts = sorted(post.body.decode() for post in self.receiver.posts)
        frames = [each.decode() for s in self.live for each in s.received if each[:1] != b":"]
        spoken = re.compile("Jun says|Jun corrects|WITHDRAWN|MISSPOKEN")
        return [text for text in (*posts, *frames) if not spoken.search(text)]

    def comparable(self, learnt):
        text = json.dumps(learnt, indent=0)
        text = text.replace(self.host.table_id, "").replace(self.host.seated["join_code"], "")
        unique = r"\d{4}-\d\d-\d\dT[\d:]{8}Z|[0-9a-f]{12,}|127.0.0.1:\d+|_\d{10}"
        return re.sub(unique, "", text).splitlines()


class As(Seat):
    """One seat's token, with another's id as `Theurgy-Seat`."""

    def __init__(self, seat, other):
        super().__init__(seat.http, seat.game, seat.seated)
        self._header = {"Theurgy-Seat": other.id}

    def request(self, method, path="", headers=None, **options):
        return super().request(method, path, {**self._header, **(headers or {})}, **options)


def reads(table, seat):
    """The answer to every GET of a table, as its example has it and in each other form."""
    brief, learnt = seat.get(params={"inputs": "false"}), {}
    actions = brief.json().get("legal_actions", ())
    subjects = {s for each in actions for s in (*each["subject_ids"], *each.get("other_ids", ()))}
    secret_ids = [f"{kind}-{table.last_secret}" for kind in ("roll", "sacrifice")]
    forms = {
        "": [
            {},
            *({"at": at} for at in range(table.start, table.version, 2)),
            {"at": table.last_secret},
        ],
        "/events": [{"last": 20}],
        "/legal-actions": [
            {"action": each["action"], "subject_id": subject}
            for each in actions
            for subject in (*secret_ids, *sorted(subjects)[:1])
            if each.get("other_ids")
        ],
    }
    for method, path, operation in operations(table.game):
        if not is_read(method, path):
            continue
        given = {p["name"]: p["example"] for p in operation["parameters"] if "example" in p}
        given["webhook_id"] = table.own_hook.id
        below = path.removeprefix(TABLE)
        url = below.format(**given)
        query = {name: each for name, each in given.items() if f"{{{name}}}" not in path}
        query.pop("webhook_id", None)
        if below == "/stream":
            learnt[below] = streamed(table, seat) if brief.ok else None
        else:
            queries = [query, *(forms.get(below, ()) if brief.ok else ())]
            learnt[below] = [seat.get(url, params=each).text for each in queries]
    held = {"seats": [{"table_id": seat.table_id, "token": seat.token}]}
    learnt["summaries"] = ok(seat.http.post("/v1/summaries", json=held))
    return learnt


def streamed(table, seat):
    ticket = ok(seat.post("/stream-tickets"), 201)["ticket"]
    with seat.stream(params={"ticket": ticket}) as stream:
        return stream.take(len(seat.events()))


def attempts(table, seat):
    """The answer to every action: as its example has it, and aimed at each secret."""
    aims = {
        "roll_id": [f"roll-{version}" for version in (table.start + 2, table.last_secret)],
        "speech_id": [f"speech-{table.start + 1}"],
        "sacrifice_id": [f"sacrifice-{table.last_secret}"],
        "hero_id": ["bram"],
    }
    learnt = []
    for _, path, operation in operations(table.game):
        action = path.rpartition("/")[2]
        if not is_action(path) or action in GIVE_SIGHT:
            continue
        example = operation["requestBody"]["content"]["application/json"].get("example", {})
        aimed = [{**example, name: each} for name in example for each in aims.get(name, ())]
        if action == "reveal-seed":
            aimed = [{"include_secrets": True}]
        # What is accepted is taken back, so that each finds the table as it was planted.
        for body in (*aimed, example):
            learnt.append(seat.post("/batch", json=_then_refused(action, body)).text)
            if action in NEED_A_SECRET:
                learnt.append(seat.post(f"/actions/{action}", json=body).text)
                learnt.append(seat.post("/moves", json=_move(action, body)).text)
    learnt.append(seat.post("/actions/say?include=table", json={"text": "Hello"}).text)
    learnt.append(seat.post("/moves?include=table", json=_move("say", {"text": "Hello"})).text)
    return learnt


def _move(action, body):
    values = {name: v if isinstance(v, str) else json.dumps(v) for name, v in body.items()}
    return {"action": action, "values": values}


def _then_refused(action, body):
    return {"actions": [{action: body}, {"reveal-roll": {"roll_id": "none"}}]}


def copies(table, seat):
    """All that is stored of each table that the seat can make from this one."""
    http, game, made = seat.http, table.game, []
    export = seat.get("/export").content
    for at in (None, table.last_importable):
        made.append(seat.post("/forks", json={"at": at, "seat_tokens": True}))
        made.append(http.post(f"/v1/{game}/imports", params={"at": at}, data=export))
    source = {"table_id": seat.table_id, "token": seat.token}
    body = {"name": "Copy", "host_name": "Mara", "cast_from": source}
    made.append(http.post(f"/v1/{game}/tables", json=body))
    assert made[3].status_code == made[4].status_code == 201, made[3].text
    return [each.json()["table_id"] for each in made if each.status_code == 201]


def words_in(learnt):
    text = json.dumps(learnt)
    return {word for word in READERS if word in text}


def words_for(*names):
    return {word for word, readers in READERS.items() if readers >= set(names)}


@pytest.mark.parametrize(
    "host_is", ["player", *(pytest.param(each, marks=pytest.mark.slow) for each in ("gm", "app"))]
)
@pytest.mark.parametrize("game", GAMES)
def test_each_role_learns_its_own_secrets_and_no_others(http, service, game, host_is):
    with Planted(http, game, host_is) as table:
        host_name = "Gil" if host_is == "gm" else "Mara"
        for name, seat in table.seats.items():
            assert words_in(reads(table, seat)) == words_for(name), name
            stored = words_in([stored_text(service, each) for each in copies(table, seat)])
            is_app = host_is == "app" and seat is table.host
            assert stored == ({"WHISPERED", "NOTED", "ROLLED"} if is_app else words_for(name)), name
            if seat is not table.host:
                both = (name,) if host_is == "app" else (name, host_name)
                learnt = words_in(reads(table, As(table.host, seat)))
                assert learnt - words_for(host_name) <= words_for(*both) <= learnt, name
                assert not words_in(reads(table, As(seat, table.host))) - words_for(name), name
            assert seat.brief()["host_sees_all"] is (host_is == "app")
        assert words_in(stored_text(service, table.host.table_id)) == {
            word for word, readers in READERS.items() if readers
        }


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_tables_with_different_secrets_look_the_same_to_a_playing_host(http, game):
    def learnt_at(table):
        host, outsiders = table.host, [table.seats[name] for name in ("Pia", "Sam")]
        callers = [host, *outsiders, As(host, table.gm), As(host, table.jun)]
        learnt = [table.pushed(), *(reads(table, each) for each in callers)]
        learnt += [attempts(table, each) for each in (host, *callers[-2:])]
        assert not words_in(learnt)
        return table.comparable(learnt), table.comparable(table.gm.brief())

    with Planted(http, game, "player", 0) as first, Planted(http, game, "player", 1) as second:
        (outside, inside), (other_outside, other_inside) = learnt_at(first), learnt_at(second)
    assert inside != other_inside
    assert outside == other_outside
