"""What an operator relies on: the API key, logs, metrics and probes."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.http import Http, ok, refused
from tests.support.processes import Stack, eventually
from tests.support.stories import with_a_moment
from theurgy.store.formats import FORMAT

KEY = {"Authorization": "Bearer the-operators-key"}
NEW_TABLE = {"name": "Friday", "host_name": "Mara"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """An API of two processes that needs a key, and no worker."""
    settings = {"THEURGY_API_KEY": "the-operators-key", "THEURGY_API_PROCESSES": 2}
    settings |= {"THEURGY_CORS_ORIGINS": "https://vtt.example/", "THEURGY_RATE_LIMT": 5}
    with closing(Stack(tmp_path_factory.mktemp("operator"), **settings)) as stack:
        api, lenient = stack.api(wait=False), stack.api(wait=False, THEURGY_OPEN_CREATION="yes")
        http, open_http = (Http(each.wait_until_ready().url) for each in (api, lenient))
        with closing(http), closing(open_http):
            yield SimpleNamespace(stack=stack, api=api, http=http, open_http=open_http)


def test_creating_importing_and_forking_need_the_key_unless_they_are_opened(run):
    host = run.open_http.create()
    export = host.get("/export").json()
    for path, body in (("tables", NEW_TABLE), ("imports", export)):
        for headers in ({}, {"Authorization": f"Bearer {host.token}"}):
            response = run.http.post(f"/v1/enemy-gods/{path}", json=body, headers=headers)
            refused(response, 401, "api_key_required")
        ok(run.http.post(f"/v1/enemy-gods/{path}", json=body, headers=KEY), 201)

    for wrong in ({}, {"api_key": host.token}):
        refused(host.via(run.http).post("/forks", json=wrong), 401, "api_key_required")
    ok(host.via(run.http).post("/forks", json={"api_key": "the-operators-key"}), 201)
    ok(host.post("/forks"), 201)
    assert host.via(run.http).join("Jun").view()["version"] == 2
    refused(run.open_http.get("/metrics"), 401)


def test_only_the_named_origins_are_allowed(run):
    def allowed(origin):
        return run.http.get("/healthz", headers={"Origin": origin}).headers.get(
            "Access-Control-Allow-Origin"
        )

    assert (allowed("https://vtt.example"), allowed("https://other.example")) == (
        "https://vtt.example",
        None,
    )


def test_logs_are_json_with_the_requests_id(run):
    host = run.open_http.create().via(run.http)
    made = host.get().headers["X-Request-Id"]
    given = host.attempt("undo", headers={"X-Request-Id": "trace-7"}).headers["X-Request-Id"]

    lines = [json.loads(line) for line in run.api.output().splitlines()]

    by_id = {line.get("request_id"): line for line in lines}
    assert (by_id[made]["operation"], by_id[made]["table_id"]) == (
        "enemy-gods/get-table",
        host.table_id,
    )
    assert (given, by_id[given]["status"]) == ("trace-7", 409)
    assert any("THEURGY_RATE_LIMT is not a setting" in line["message"] for line in lines)
    assert "the-operators-key" not in run.api.output()


def test_a_table_in_a_newer_format_is_refused_and_never_overwritten(run):
    host = run.open_http.create()
    host.view()
    with run.stack.redis.client() as redis:
        (head,) = redis.keys(f"*{host.table_id}:head")
        redis.hset(head, "format", FORMAT + 1)
        before = redis.hgetall(head)

        for response in (host.get(), host.attempt("start-session"), host.request("DELETE")):
            refused(response, 503, "newer_format")
        assert redis.hgetall(head) == before


def test_metrics_are_summed_over_processes_and_show_an_unpaid_payout(run):
    def metric(name, **labels):
        families = text_string_to_metric_families(run.http.get("/metrics", headers=KEY).text)
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    host = with_a_moment(run.open_http).via(run.http)
    assert metric("theurgy_oldest_unpaid_payout_seconds") == 0
    with run.stack.redis.client() as redis:
        redis.config_set("maxmemory", 10**9)
        assert metric("theurgy_tables") == len(redis.keys("theurgy:*:head"))
        used = redis.info("memory")["used_memory"]
    assert metric("theurgy_redis_memory_bytes") == pytest.approx(used, rel=0.3)
    assert metric("theurgy_redis_max_memory_bytes") == 10**9
    payout_id = host.act("end-story")["payout_id"]
    for _ in range(60):
        host.get("/events", headers={"Connection": "close"})

    listing = {"operation": "enemy-gods/list-events"}
    assert metric("theurgy_requests_total", status="200", **listing) == 60
    assert metric("theurgy_request_seconds_count", **listing) == 60
    assert metric("theurgy_queue_depth", queue="theurgy-errands") == 1
    assert metric("theurgy_oldest_unpaid_payout_seconds") > 0
    assert ok(run.http.get("/readyz")) == {"status": "ready", "worker": False}

    run.stack.worker()
    host.paid(payout_id)
    assert metric("theurgy_oldest_unpaid_payout_seconds") == 0
    eventually(lambda: ok(run.http.get("/readyz"))["worker"])
