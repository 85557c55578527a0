"""Withdrawn words, and those before a correction, are nowhere: not even in Redis."""

import pytest

from tests.support.http import DIVINE_RIGHT, ok
from tests.support.stored import stored_text

OLD = "my home address"


def everything(seat):
    version = seat.brief()["version"]
    paths = ["", "/events", "/export", "/transcript", f"?at={version - 1}"]
    held = {"seats": [{"table_id": seat.table_id, "token": seat.token}]}
    summaries = seat.http.post("/v1/summaries", json=held).text
    return "".join(seat.get(path).text for path in paths) + summaries


@pytest.mark.parametrize(
    ("action", "body"), [("withdraw-speech", {}), ("correct-speech", {"text": "Never mind"})]
)
def test_no_process_and_no_key_keeps_the_old_words(http, other_http, service, action, body):
    gm = http.create(DIVINE_RIGHT)
    jun = gm.join("Jun")
    first = jun.act("say", text=OLD, client_ref=f"say {OLD}", key="first")["events"][0]
    assert all(OLD in everything(seat) for seat in (gm, gm.via(other_http)))

    jun.act(action, speech_id=first["speech_id"], **body)

    assert OLD not in stored_text(service, gm.table_id)
    for seat in (gm, gm.via(other_http), gm.join("Sam", role="spectator")):
        assert OLD not in everything(seat)
    (again,) = jun.act("say", text=OLD, client_ref=f"say {OLD}", key="first")["events"]
    assert again == {k: v for k, v in first.items() if k not in ("prose", "client_ref")} | {
        "text": ""
    }


def test_a_batch_erases_what_it_said_itself_and_keeps_a_client_ref_without_the_words(http, service):
    gm = http.create()
    actions = [
        {"say": {"text": OLD, "client_ref": "click-7"}},
        {"correct-speech": {"speech_id": "speech-2", "text": f"{OLD}, I mean"}},
        {"correct-speech": {"speech_id": "speech-2", "text": "Never mind"}},
    ]
    ok(gm.post("/batch", json={"actions": actions}))

    logged = [(each["text"], each.get("client_ref")) for each in gm.events("1")]
    assert logged == [("", "click-7"), ("", None), ("Never mind", None)]
    assert OLD not in stored_text(service, gm.table_id)
    assert "**Mara:** Never mind" in gm.get("/transcript").text


def test_a_cached_past_version_does_not_keep_them(http):
    gm = http.create()
    speech_id = gm.act("say", text=OLD)["events"][0]["speech_id"]
    for _ in range(6):
        ok(gm.post("/batch", json={"actions": [{"rename-seat": {"name": "Mara"}}] * 100}))
    assert OLD in gm.get("?at=501").text

    gm.act("withdraw-speech", speech_id=speech_id)

    assert OLD not in gm.get("?at=501").text
