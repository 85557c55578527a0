"""Schemathesis on every operation of the live service: no 5xx, and no response outside the spec.

Each action is fuzzed at a table where it is legal, by a seat that may take it. Half of the bodies
are laid over a legal one, so that odd values get past the ids and reach the rules.
"""

import os
import random
from collections import Counter
from contextlib import closing

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Http, Seat, ok
from tests.support.processes import Stack
from tests.support.random_play import fill
from tests.support.spec import check_response, spec
from tests.support.wandering import export_of, wander

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
SEED = int(os.environ.get("FUZZ_SEED", 1))


def situations(game):
    """For each action that random play found legal: an export, a seat and its offer."""
    found = {}
    body = (
        {"options": {"temples": True}}
        if game == ENEMY_GODS
        else {"options": {"under_pressure": True}}
    )
    for number in range(3):
        for table, seat, offers in wander(
            game, SEED + number, 250, **(body if number == 0 else {})
        ):
            if fresh := [offer for offer in offers if offer["action"] not in found]:
                export = export_of(table)
                found |= {offer["action"]: (export, seat, offer) for offer in fresh}
    found[None] = export_of(table), table.table.roster.acting_gm_id, None
    return found


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    """There is no worker, so nothing is ever sent to a webhook."""
    folder = tmp_path_factory.mktemp("fuzz")
    stack = Stack(folder, THEURGY_WEBHOOK_NETWORKS="127.0.0.1")
    with closing(stack), closing(Http(stack.api().url)) as client:
        yield client


class Target:
    def __init__(self, http, game, operation, found):
        self.http, self.game, self.operation = http, game, operation
        self.definition = operation.definition.raw
        self.export, self.seat_id, self.offer = found.get(
            self.definition.get("x-action"), found[None]
        )
        self.host = None
        self.statuses = Counter()

    def send(self, case, rng):
        if self.host is None:
            seated = ok(self.http.post(f"/v1/{self.game}/imports", data=self.export), 201)
            self.host = Seat(self.http, self.game, seated)
        self._aim(case, rng)
        streamed = case.path.endswith("/stream")
        response = self.http.session().request(
            **case.as_transport_kwargs(base_url=self.http.url), stream=streamed
        )
        with response:
            check_response(response, streamed=streamed)
            if not streamed:
                case.validate_response(response, checks=[not_a_server_error])
        self.statuses[response.status_code] += 1
        if response.ok and response.request.method != "GET":
            self.host = None

    def _aim(self, case, rng):
        if "table_id" in case.path_parameters:
            case.path_parameters["table_id"] = self.host.table_id
        if rng.random() < 0.8:
            case.headers.clear()
        case.headers["Authorization"] = f"Bearer {self.host.token}"
        if self.offer:
            case.headers.setdefault("Theurgy-Seat", self.seat_id)
        if case.query.pop("wait", None):
            case.query["wait"] = rng.choice([0, -1, 61, "soon"])
        if rng.random() < 0.8:
            case.query.pop("ticket", None)
        if not isinstance(case.body, dict):
            return
        if isinstance(case.body.get("url"), str):
            case.body["url"] = f"{self.http.url}/{case.body['url']}"
        if self.offer and rng.random() < 0.6:
            odd = {
                name: value
                for name, value in case.body.items()
                if not name.endswith(("_id", "_version")) and rng.random() < 0.6
            }
            case.body = {**fill(self.offer["inputs"], rng, 0.2), **odd}


@pytest.mark.parametrize("game", [ENEMY_GODS, DIVINE_RIGHT])
def test_no_operation_fails_or_strays_from_the_spec(http, game):
    schema, found = schemathesis.openapi.from_dict(spec()), situations(game)
    operations = [result.ok() for result in schema.get_all_operations()]
    other = {ENEMY_GODS: DIVINE_RIGHT, DIVINE_RIGHT: ENEMY_GODS}[game]
    targets = [Target(http, game, each, found) for each in operations if other not in each.path]

    for target in targets:
        for mode in schemathesis.GenerationMode:
            if (
                mode.is_negative
                and not target.definition.get("parameters")
                and "requestBody" not in target.definition
            ):
                continue

            @seed(SEED)
            @settings(
                max_examples=EXAMPLES,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(target.operation.as_strategy(generation_mode=mode), st.integers())
            def fuzz(target, case, salt):
                target.send(case, random.Random(salt))

            fuzz(target)

    statuses = sum((target.statuses for target in targets), Counter())
    print(f"{game}: {len(targets)} operations, {dict(sorted(statuses.items()))}")
    assert all(target.statuses for target in targets)
    assert max(statuses) < 500
    assert statuses[401] + statuses[404] < statuses.total() / 10
    actions = [target for target in targets if "x-action" in target.definition]
    assert sum(1 for target in actions if min(target.statuses) < 300) > len(actions) / 2
