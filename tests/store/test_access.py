"""TLS, passwords and users with few rights, and what start-up says of a Redis."""

import subprocess
from contextlib import closing
from urllib.parse import quote

import pytest

from testbed.local_cluster import redis_call
from tests.store.stored_table import StoredTable
from tests.support.processes import Redis, Stack, free_port
from tests.support.stories import earned, with_a_moment
from theurgy.core.settings import CannotStart, Settings
from theurgy.server import startup_checks
from theurgy.server.redis_versions import Version
from theurgy.server.startup_checks import check_redis
from theurgy.store.redis.connection import Connection

pytestmark = pytest.mark.slow

NO_CONFIG = ("--rename-command", "CONFIG", "")
PASSWORD = "p@ss/w#rd: é"


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A stack whose Redis wants TLS and a password."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    options = ("--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key)
    url = f"rediss://:{quote(PASSWORD, safe='')}@127.0.0.1:{port}?ssl_ca_certs={certificate}"
    options += ("--tls-auth-clients", "no", "--requirepass", PASSWORD)
    with closing(Stack(folder, *options, REDIS_URL=url)) as stack:
        stack.tls_port, stack.certificate, stack.key = port, certificate, key
        yield stack


def test_a_story_is_played_streamed_and_paid_over_tls_with_a_password(tls, connect):
    worker, api = tls.worker(), tls.api()
    host = with_a_moment(connect(api))

    with host.stream() as stream:
        host.paid(host.act("end-story")["payout_id"])
        assert stream.take(len(host.events())) == host.events()
    assert earned(host) == 4
    assert '"warning"' not in api.output() + worker.output()


def test_a_sentinel_and_its_primary_are_reached_over_tls(tls):
    sentinel, port, config = Redis(tls.folder), free_port(), tls.folder / "sentinel.conf"
    config.write_text(
        f"bind 127.0.0.1\nport {sentinel.port}\ndir {tls.folder}\ntls-port {port}\n"
        f"tls-cert-file {tls.certificate}\ntls-key-file {tls.key}\ntls-auth-clients no\n"
        f"tls-replication yes\ntls-ca-cert-file {tls.certificate}\n"
        f"sentinel monitor tables 127.0.0.1 {tls.tls_port} 1\n"
        f'sentinel auth-pass tables "{PASSWORD}"\n'
    )
    sentinel.command = [sentinel.command[0], config, "--sentinel"]
    tls.add(sentinel)
    url = tls.settings["REDIS_URL"].replace("rediss:", "rediss+sentinel:")

    with closing(Connection(url.replace(f":{tls.tls_port}?", f":{port}/tables?"))) as connection:
        assert StoredTable(connection).create().log() == [b"first"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("p%40ss", "wrong", "refuses the password"),
        (f":{quote(PASSWORD, safe='')}@", "", "needs a password"),
        ("ssl_ca_certs", "client_name", r"ssl_ca_certs does not vouch for \(self.signed"),
        ("127.0.0.1", "localhost", "ssl_ca_certs does not vouch for .*Hostname mismatch"),
        ("certificate.pem", "absent.pem", "no such file"),
        ("ssl_ca_certs", "ssl_ca_cert", "ssl_ca_cert"),
    ],
)
def test_a_mistake_in_the_url_is_named_and_the_password_is_not(tls, old, new, cause):
    with pytest.raises(CannotStart, match=cause) as refusal:
        check_redis(Settings(redis_url=tls.settings["REDIS_URL"].replace(old, new)))
    assert "w%23rd" not in str(refusal.value)


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ((), None),
        (("--appendonly", "no", *NO_CONFIG), "Set appendonly yes"),
        (("--rename-command", "INFO", ""), "INFO. Allow that command"),
        (("--appendonly", "no"), "Set appendonly yes"),
        (("--appendfsync", "everysec"), "Set appendfsync always"),
        (NO_CONFIG, "does not allow CONFIG GET"),
    ],
)
def test_a_redis_that_could_lose_tables_draws_one_warning(servers, options, warning):
    url = servers.add(Redis(servers.folder, *options)).url

    found = check_redis(Settings(redis_url=url))

    assert [warning in each for each in found] == ([True] if warning else [])


@pytest.mark.parametrize("policy", ["allkeys-lru", "volatile-lru"])
@pytest.mark.parametrize("options", [(), NO_CONFIG, ("--rename-command", "INFO", "")])
def test_a_redis_that_may_evict_is_refused(stack, policy, options):
    url = stack.add(Redis(stack.folder, "--maxmemory-policy", policy, *options)).url

    with pytest.raises(CannotStart, match=r"noeviction.*THEURGY_ALLOW_EVICTION=1"):
        check_redis(Settings(redis_url=url))


def test_a_user_who_may_not_wait_for_replicas_is_refused(stack):
    redis_call(stack.redis, "ACL", "SETUSER", "hasty", "on", ">secret", "~*", "+@all", "-wait")
    url = stack.redis.url.replace("//", "//hasty:secret@")

    with pytest.raises(CannotStart, match=r"refuses a needed command.*'wait'"):
        check_redis(Settings(redis_url=url, wait_replicas=1))


def test_an_operator_who_accepts_eviction_is_warned(stack):
    redis_call(stack.redis, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")

    assert (
        '"level":"warning","message":"Redis may evict'
        in stack.api(THEURGY_ALLOW_EVICTION=1).output()
    )


def test_a_user_who_may_not_publish_is_warned_and_its_writes_are_acknowledged(servers):
    redis_call(
        servers.redis, "ACL", "SETUSER", "mute", "on", ">secret", "~*", "resetchannels", "+@all"
    )
    url = servers.redis.url.replace("//", "//mute:secret@")

    (warning,) = check_redis(Settings(redis_url=url))
    with closing(Connection(url)) as connection:
        table = StoredTable(connection).create()
        table.add(b"two")
        assert table.log() == [b"first", b"two"]
    assert "does not allow PUBLISH" in warning


def test_too_old_a_redis_is_refused(servers, monkeypatch):
    without_hello = servers.add(Redis(servers.folder, "--rename-command", "HELLO", ""))
    with pytest.raises(CannotStart, match=r"from THEURGY_QUEUE_URL, is too old.*6\.2 or later"):
        check_redis(Settings(redis_url=servers.redis.url, queue_url=without_hello.url))

    monkeypatch.setattr(startup_checks, "OLDEST", Version(99, 0))
    with pytest.raises(CannotStart, match=r"is version [\d.]+: Theurgy needs Redis 99\.0 or later"):
        check_redis(Settings(redis_url=servers.redis.url))


@pytest.mark.slow
def test_options_that_suit_another_program_change_nothing(stack, connect):
    options = "decode_responses=true&encoding=utf-16&protocol=3&legacy_responses=false"
    stack.settings["REDIS_URL"] += f"?{options}&health_check_interval=1&retry_on_timeout=true"
    worker, host = stack.worker(), with_a_moment(connect(stack.api()))

    host.paid(host.act("end-story")["payout_id"])

    assert (worker.stop(), worker.output()) == (0, "")
