"""A data folder is opened by a server that can read it, or not at all."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis

from tests.support.processes import eventually
from tests.support.serving import path_of
from theurgy.core.settings import CannotStart
from theurgy.server import redis_binary
from theurgy.server.local_redis import local_redis
from theurgy.server.repair import repair_folder

pytestmark = pytest.mark.slow

SERVERS = ("redis-6.2", "redis-7.2", "redis-8.8", "valkey-9.1")
KEY = "theurgy:{0}:table:head"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def opened(folder, tmp_path, monkeypatch):
    """Opens the folder on a machine that has only these servers, and cannot fetch one."""

    def offline(package, prefix):
        raise OSError(f"offline, for {package}")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(redis_binary, "_fetch", offline)

    @contextmanager
    def open_with(*servers):
        monkeypatch.setenv("PATH", path_of(*servers))
        with local_redis(folder) as local, redis.Redis.from_url(local.url, protocol=2) as client:
            yield client

    return open_with


def write(client, value):
    """As a commit does, in a script of several commands."""
    client.eval(
        "for _, f in ipairs({1, 2}) do redis.call('HSET', KEYS[1], f, ARGV[1]) end", 1, KEY, value
    )


def rewrite(client):
    client.bgrewriteaof()
    eventually(lambda: not client.info()["aof_rewrite_in_progress"])


def running(client):
    return Path(client.info()["executable"]).parents[1].name


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("appendonly.*")}


def last_file(folder):
    return max(folder.rglob("appendonly*.aof"))


@pytest.mark.parametrize("writer", SERVERS)
def test_another_server_opens_it_whole_or_leaves_it_alone(opened, folder, tmp_path, writer):
    with opened(writer) as client:
        write(client, "in the snapshot")
        rewrite(client)
        client.set("after", "the snapshot")
    shutil.copytree(folder, tmp_path / "written")
    written = contents(folder)
    can_read = {
        "redis-6.2": SERVERS,
        "redis-7.2": SERVERS[1:],
        "redis-8.8": ["redis-8.8"],
        "valkey-9.1": ["valkey-9.1"],
    }[writer]

    for reader in SERVERS:
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "written", folder)
        if reader in can_read:
            with opened(reader) as client:
                assert client.hget(KEY, 1) == b"in the snapshot"
                assert client.get("after") == b"the snapshot"
        else:
            product, version = writer.split("-")
            needs = f"needs {product.title()} {version} or later.*{product}-server >={version}"
            with pytest.raises(CannotStart, match=needs), opened(reader):
                pass
            assert contents(folder) == written


@pytest.mark.parametrize("writer", SERVERS)
def test_the_server_that_wrote_it_is_chosen_wherever_it_is_on_path(opened, writer):
    with opened(writer) as client:
        write(client, "kept")

    with opened(*(server for server in SERVERS if server != writer), writer) as client:
        assert (running(client), client.hget(KEY, 1)) == (writer, b"kept")


def test_the_fetched_server_keeps_its_folder_when_an_older_is_installed(opened, tmp_path):
    fetched = tmp_path / "cache/theurgy/redis"
    fetched.mkdir(parents=True)
    (fetched / "bin").symlink_to(path_of("redis-8.8"))
    (fetched / ".complete").touch()
    with opened() as client:
        write(client, "kept")

    with opened("redis-6.2", "redis-7.2") as client:
        assert client.hget(KEY, 1) == b"kept"


def test_a_folder_that_a_newer_server_has_converted_is_not_given_back_to_6_2(opened):
    with opened("redis-6.2") as client:
        write(client, "first")
    with opened("redis-8.8") as client:
        write(client, "second")

    with opened("redis-6.2", "redis-7.2") as client:
        assert (running(client), client.hget(KEY, 1)) == ("redis-7.2", b"second")


@pytest.mark.parametrize("has_tables", [False, True])
def test_what_6_2_wrote_beside_newer_files_is_not_passed_over(opened, folder, has_tables):
    with opened("redis-6.2") as client:
        client.set(KEY if has_tables else "theurgy:worker-alive", 1)
    single = (folder / "appendonly.aof").rename(folder / "aside")
    with opened("redis-8.8") as client:
        write(client, "kept")
    single.rename(folder / "appendonly.aof")

    if has_tables:
        with pytest.raises(CannotStart, match="two sets of tables"), opened(*SERVERS):
            pass
    else:
        with opened(*SERVERS) as client:
            assert client.hget(KEY, 1) == b"kept"


@pytest.mark.parametrize("lost", ["*.manifest", "*.base.rdb", "*.incr.aof", "appendonly.*"])
def test_it_does_not_start_empty_when_a_file_is_lost(opened, folder, lost):
    with opened("redis-8.8") as client:
        write(client, "kept")
        client.save()
    for file in list(folder.rglob(lost)):
        file.unlink()
    left = contents(folder)

    with pytest.raises(CannotStart, match=r"is missing|dump\.rdb"), opened("redis-8.8"):
        pass
    assert contents(folder) == left


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize(
    "torn", [b"", b"*1\r\n$5\r\nMULTI\r\n*4\r\n$4\r\nHS"], ids=["whole", "torn"]
)
def test_a_zero_filled_tail_is_named_and_repaired(opened, folder, server, torn):
    with opened(server) as client:
        rewrite(client)
        write(client, "acknowledged")
    sound = last_file(folder).read_bytes()
    last_file(folder).write_bytes(damaged := sound + torn + bytes(4096))

    with pytest.raises(CannotStart, match="run `theurgy repair --data-dir "), opened(server):
        pass
    done = repair_folder(folder, may_lose_writes=False)

    assert (done.copy.read_bytes(), last_file(folder).read_bytes()) == (damaged, sound)
    assert repair_folder(folder, may_lose_writes=False) is None
    with opened(server) as client:
        assert client.hget(KEY, 2) == b"acknowledged"


def test_damage_before_the_end_is_repaired_only_on_request(opened, folder):
    with opened("redis-8.8") as client:
        for value in ("first", "second", "third"):
            write(client, value)
        with pytest.raises(CannotStart, match="Another Theurgy"):
            repair_folder(folder, may_lose_writes=True)
    damaged = last_file(folder).read_bytes().replace(b"$6\r\nsecond", bytes(10), 1)
    last_file(folder).write_bytes(damaged)

    with pytest.raises(CannotStart, match=r"lose the writes after that point \(2\)"):
        repair_folder(folder, may_lose_writes=False)
    assert last_file(folder).read_bytes() == damaged

    assert repair_folder(folder, may_lose_writes=True).writes_lost == 2
    with opened("redis-8.8") as client:
        assert client.hvals(KEY) == [b"first", b"first"]
