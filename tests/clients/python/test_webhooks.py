import base64
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from tests.support.processes import eventually
from tests.support.receivers import Receiver
from theurgy_client import BadSignature, TheurgyError
from theurgy_client.webhooks import verify_webhook

SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()
BODY = '{"type": "laws_set", "data": {"text": "Zoë"}}'


def signed(body=BODY, secret=SECRET, minutes=0):
    at = datetime.now(UTC) + timedelta(minutes=minutes)
    return {
        "Webhook-Id": "msg_1",
        "Webhook-Timestamp": str(int(at.timestamp())),
        "Webhook-Signature": Webhook(secret).sign("msg_1", at, body),
    }


def test_a_real_delivery_is_verified_here_as_by_standardwebhooks(theurgy_table):
    gm = theurgy_table("enemy-gods")
    with Receiver() as receiver:
        hook = gm.create_webhook(url=receiver.url)
        events = gm.set_laws(text="Zoë 🎲")["events"]
        (post,) = receiver.received(1)
        eventually(lambda: gm.list_deliveries(hook["id"])["deliveries"])
    delivered = verify_webhook(hook["secret"], post.body, post.headers)
    assert delivered == Webhook(hook["secret"]).verify(post.body, post.headers)
    assert [delivered["data"]] == events
    assert [each["id"] for each in gm.list_webhooks()["webhooks"]] == [hook["id"]]
    gm.delete_webhook(hook["id"])
    assert gm.list_webhooks() == {"webhooks": []}


def test_what_standardwebhooks_signs_is_accepted_among_other_signatures():
    headers = signed()
    headers["Webhook-Signature"] = f"v1a,xyz v1,AAAA {headers['Webhook-Signature']}"
    assert verify_webhook(SECRET.rstrip("="), BODY, headers)["data"] == {"text": "Zoë"}


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        (lambda: signed(BODY + " "), "does not match"),
        (lambda: signed(secret="whsec_AAAA"), "does not match"),
        (lambda: signed() | {"Webhook-Id": "msg_2"}, "does not match"),
        (lambda: signed() | {"Webhook-Signature": "é"}, "does not match"),
        (lambda: signed(minutes=-10), "timestamp"),
        (lambda: signed(minutes=10), "timestamp"),
        (lambda: signed() | {"Webhook-Timestamp": "nan"}, "timestamp"),
        (dict, "no webhook-id header"),
    ],
)
def test_anything_else_is_refused(headers, words):
    with pytest.raises(BadSignature, match=words):
        verify_webhook(SECRET, BODY.encode(), headers())


@pytest.mark.parametrize("secret", ["", "whsec_", "whsec_?!"])
def test_an_empty_or_garbled_secret_verifies_nothing(secret):
    with pytest.raises(TheurgyError, match="The secret must be"):
        verify_webhook(secret, BODY, signed())
