"""Finds a Redis server: on PATH, or else conda-forge's, fetched once into the user's cache."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from theurgy.core.settings import CannotStart

_OLDEST = (6, 2)


def redis_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _version(found) >= _OLDEST:
            return Path(found)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "theurgy"
    prefix = cache / "redis"
    if not (prefix / ".complete").exists():
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with (cache / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (prefix / ".complete").exists():
                    _fetch(prefix, cache / "packages")
                    (prefix / ".complete").touch()
        except Exception as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise CannotStart(
                f"Redis could not be fetched from conda-forge ({cause}), so install redis-server "
                "or set REDIS_URL."
            ) from None
    return prefix / "bin" / "redis-server"


def _version(program: str) -> tuple[int, ...]:
    output = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    found = re.search(r"v=(\d+)\.(\d+)", output)
    return tuple(map(int, found.groups())) if found else ()


def _fetch(prefix: Path, packages: Path) -> None:
    import asyncio

    import rattler

    async def fetch() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            ["redis-server >=7"],
            gateway=rattler.Gateway(cache_dir=packages / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=packages, show_progress=False)

    print("Fetching Redis from conda-forge. This happens once.", file=sys.stderr)
    asyncio.run(fetch())
