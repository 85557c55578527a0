"""Finds a Redis server: on PATH, or else conda-forge's, fetched once into the user's cache."""

import fcntl
import glob
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from theurgy.core.settings import CannotStart
from theurgy.server.redis_versions import OLDEST, Release, Version

_PROGRAMS = ("redis-server", "valkey-server")


def redis_server(writer: Release | None = None) -> Path:
    """One that can read what `writer` wrote. That release comes first: a newer rewrites it."""
    able = []
    for program in _installed():
        release = _release(program)
        if release.version >= OLDEST and (writer is None or release == writer):
            return program
        if writer and release.can_read(writer):
            able.append(program)
    return able[0] if able else _fetched(writer)


def _cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "theurgy"


def _installed() -> Iterator[Path]:
    # Unlike Path.glob, this passes over a home that cannot be read, as under systemd's ProtectHome.
    markers = sorted(glob.glob("*/.complete", root_dir=_cache()))
    fetched = [str((_cache() / marker).with_name("bin")) for marker in markers]
    for folders in (os.get_exec_path(), fetched):
        for name in _PROGRAMS:
            found = (shutil.which(name, path=folder) for folder in folders)
            yield from (Path(program).absolute() for program in found if program)


def _release(program: Path) -> Release:
    try:
        output = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        output = ""
    return Release("Redis" if output.startswith("Redis") else "Valkey", Version.of(output))


def _fetched(writer: Release | None) -> Path:
    product, version = writer or Release("Redis", OLDEST)
    program, prefix = f"{product.lower()}-server", _cache() / product.lower()
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (prefix.parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            marker = prefix / ".complete"
            if marker.exists() and _release(prefix / "bin" / program).version < version:
                # Other data folders may be running on the older one.
                prefix = prefix.with_name(f"{prefix.name}-{version}")
            if not (prefix / ".complete").exists():
                print(f"Fetching {product} from conda-forge. This happens once.", file=sys.stderr)
                _fetch(f"{program} >={max(version, Version(7, 0))}", prefix)
                (prefix / ".complete").touch()
    except Exception as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        failure = f"could not be fetched from conda-forge ({cause})"
        raise CannotStart(
            f"The data folder needs {writer} or later, which is not on PATH and {failure}. "
            "Install it: the folder has not been changed."
            if writer
            else f"Redis {failure}, so install redis-server or set REDIS_URL."
        ) from None
    return prefix / "bin" / program


def _fetch(package: str, prefix: Path) -> None:
    import asyncio

    import rattler

    async def fetch() -> None:
        packages = _cache() / "packages"
        records = await rattler.solve(
            ["conda-forge"],
            [package],
            gateway=rattler.Gateway(cache_dir=packages / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=packages, show_progress=False)

    asyncio.run(fetch())
