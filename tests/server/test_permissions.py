"""No other user of the computer can read a data folder's tables."""

import os
import stat

import pytest
import redis

from tests.support.processes import eventually
from theurgy.server.local_redis import local_redis

SECRET = b"an-unrevealed-seed"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def store_a_secret(folder):
    with local_redis(folder) as local, redis.Redis.from_url(local.url, protocol=2) as client:
        client.set("seed", SECRET)
        client.bgrewriteaof()
        eventually(lambda: not client.info()["aof_rewrite_in_progress"])


def open_to_others(path):
    """The files under it that another user can reach and read."""
    if not path.stat().st_mode & 0o077:
        return []
    return [f for each in path.iterdir() for f in open_to_others(each)] if path.is_dir() else [path]


def test_a_folder_that_was_open_is_closed(tmp_path):
    (folder := tmp_path / "data").mkdir()
    store_a_secret(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700

    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    assert any(SECRET in file.read_bytes() for file in open_to_others(folder))
    with local_redis(folder):
        assert open_to_others(folder) == []


def test_a_folder_with_other_uses_stays_open_and_the_tables_in_it_do_not(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (notes := folder / "notes.txt").write_text("For everyone")

    for _ in ("new files", "files that were open"):
        store_a_secret(folder)
        assert open_to_others(folder) == [notes]
        for path in folder.rglob("*"):
            path.chmod(0o755)
