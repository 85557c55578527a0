"""A table played in memory: real validation and rules, JSON in and out, and no Redis or HTTP."""

import json
from datetime import UTC, datetime, timedelta
from functools import cache

import msgspec

from theurgy.api.schemas import load_move, schema_for
from theurgy.core.limits import Limits
from theurgy.core.records import replace
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.decide import Move, decide
from theurgy.tables.actions.seats import Join
from theurgy.tables.commit.cache import unstored
from theurgy.tables.model.evolve import evolve
from theurgy.tables.model.table_secrets import TableSecrets
from theurgy.tables.read.redaction import redacted_json
from theurgy.tables.read.views import view
from theurgy.tables.rulebook import Rulebook

rulebook_of = cache(Rulebook)


class PureTable:
    """Scripted unless `dice` says otherwise. Where a method takes no `seat`, it is the host."""

    def __init__(self, game, *, dice=None, limits=None, **body):
        self.game = game
        self.rulebook = rulebook_of(game)
        self.limits = limits or Limits()
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.table = self.rulebook.blank
        self.secrets = TableSecrets(join_code="AAAA2222")
        self.log = []
        if body.get("has_gm"):
            del body["has_gm"]
        body = {"name": "Friday", "host_name": "Mara", "dice": dice or {"mode": "scripted"}, **body}
        self._take(None, Move(schema_for(self.rulebook.creating, self.limits).load(body)))

    @property
    def host(self):
        return self.table.roster.host_id

    @property
    def state(self):
        return self.table.game

    def actor(self, seat=None):
        roster = self.table.roster
        return Actor(roster.seat(seat or self.host), roster, self.limits)

    def join(self, name, role="player"):
        joining = Join(join_code=self.secrets.join_code, name=name, role=role)
        return self._take(None, Move(joining)).events[0].seat.id

    def act(self, action, /, seat=None, faces=None, **body):
        """The action's events. At a scripted table, `faces` replaces the script."""
        return self.send(action, self._with_faces(faces, body), seat)

    def send(self, action, body, seat=None):
        body = json.loads(json.dumps(body))
        move, _ = load_move(self.rulebook.actions[action], self.limits, body)
        actor = self.actor(seat)
        return [json.loads(event) for event in redacted_json(actor, self._take(actor, move))]

    @property
    def cached(self):
        return unstored("table", self.rulebook, self.limits, self.table, self.secrets)

    def view(self, seat=None, *, brief=False):
        return json.loads(view(self.cached, self.actor(seat), brief=brief))

    def events(self, seat=None):
        return [
            json.loads(event)
            for entry in self.log
            for event in redacted_json(self.actor(seat), entry)
        ]

    def ask(self, path, /, seat=None, **fields):
        """`path` is as declared: `ask("payouts/{payout_id}", payout_id=...)`."""
        (question,) = (each for each in self.rulebook.queries if each.path == path)
        asked = schema_for(question, self.limits).load(json.loads(json.dumps(fields)))
        answer = asked.answer(self.state, self.actor(seat), lambda v: self.log[v - 1].events)
        return json.loads(msgspec.json.encode(answer))

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run_jobs(self, faces=None, most=1000):
        """Do as the worker would until nothing is due, or `most` times. Gives the events."""
        self._with_faces(faces, {})
        events = []
        for _ in range(most):
            due = [
                e
                for e in self.game.scheduled_jobs(self.state)
                if e.due is None or e.due <= self.now
            ]
            if not due:
                break
            events += [
                json.loads(event)
                for event in redacted_json(None, self._take(None, Move(due[0].action)))
            ]
        return events

    def replayed(self):
        """The table that its log gives, once that has been through its stored form."""
        table = self.rulebook.blank
        for entry in self.log:
            stored = self.rulebook.entries.decode(msgspec.json.encode(entry))
            table = evolve(self.game, table, stored)
        return table

    def _with_faces(self, faces, body):
        if faces is None:
            return body
        if self.table.dice_mode != "scripted":
            return {**body, "faces": faces}
        self.secrets = replace(
            self.secrets, script=tuple(faces), script_start=self.table.faces_given
        )
        return body

    def _take(self, actor, move):
        actor = actor or Actor(None, self.table.roster, self.limits)
        change = decide(self.game, self.table, self.secrets, actor, move, self.now)
        entry = change.entries[0]
        assert entry.events, f"{move.action.action} left no event"
        self.table, self.secrets = change.table, change.secrets
        self.log += change.entries
        return entry
