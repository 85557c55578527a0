"""The app is plain WSGI: here it runs under Flask's test client, on a real Redis."""

import json
from contextlib import closing
from wsgiref.validate import validator

import pytest
from werkzeug.test import Client

from tests.support.stories import EMBER, INSPIRE, ISA, ROLL, STORY_FACES
from theurgy.api.app import create_app
from theurgy.bootstrap import Bootstrap
from theurgy.core.settings import Settings

TABLES = "/v1/enemy-gods/tables"
NEW_TABLE = {"name": "Friday", "host_name": "Mara"}


@pytest.fixture
def app(service):
    bootstrap = Bootstrap(Settings(redis_url=service.redis.url, rate_limit=0))
    services = bootstrap.api()
    with closing(services.connection), closing(services.subscriptions):
        yield create_app(services)


@pytest.mark.parametrize("host", ["my_service:8000", "[::1]:8000", "%2Frun%2Ftheurgy.sock", ""])
def test_no_route_depends_on_the_host_header(app, host):
    assert app.test_client().get("/healthz", headers={"Host": host}).status_code == 200


def test_a_short_game_and_its_stream(app):
    client = app.test_client()
    dice = {"mode": "scripted", "faces": STORY_FACES}
    seated = client.post(TABLES, json={**NEW_TABLE, "dice": dice}).json
    table = f"{TABLES}/{seated['table_id']}"
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {seated['token']}"

    def act(action, body=None):
        response = client.post(f"{table}/actions/{action}", json=body)
        assert response.status_code == 200, response.text
        return response.json["events"]

    act("add-god", EMBER)
    act("add-hero", ISA)
    act("start-session")
    inspired = act("inspire", INSPIRE)
    with client.get(f"{table}/stream", headers={"Last-Event-ID": inspired[-1]["id"]}) as stream:
        (rolled,) = act("roll", ROLL)
        frame = next(each for each in stream.response if each.startswith(b"id: "))
        assert "theurgy_open_streams 1.0" in client.get("/metrics").text

    assert rolled["roll"]["successes"] == 2
    assert json.loads(frame.partition(b"data: ")[2]) == rolled
    assert "theurgy_open_streams 0.0" in client.get("/metrics").text
    assert client.get(table).json["gods"][0]["divinity"]["session"] == 2
    refusal = client.post(f"{table}/actions/inspire", json={**INSPIRE, "spend": 9})
    assert (refusal.status, refusal.mimetype) == ("409 Conflict", "application/problem+json")
    imported = client.post("/v1/enemy-gods/imports", data=client.get(f"{table}/export").data)
    assert imported.status_code == 201


def test_it_keeps_to_the_wsgi_specification(app):
    client, local = Client(validator(app)), {"REMOTE_ADDR": "127.0.0.1"}

    assert (
        client.post(TABLES, json=NEW_TABLE, buffered=True, environ_base=local).status
        == "201 Created"
    )
    assert client.get("/nowhere", buffered=True).json["code"] == "not_found"
