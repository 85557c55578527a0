"""A Postgres of our own on loopback, with its default durability."""

import os
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.plan import BenchError
from bench.processes import (
    DISK,
    LOOPBACK,
    ROOT,
    ProcessTree,
    free_port,
    plain_environment,
    running,
    temporary_folder,
)

_INSTALLED = ROOT / "build" / "postgres"


def programs() -> Path:
    """The folder of the machine's Postgres, or else of one from conda-forge."""
    on_path = [Path(found).resolve() for found in [shutil.which("postgres")] if found]
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), reverse=True)
    for program in (*on_path, *debian, _INSTALLED / "bin" / "postgres"):
        if program.exists():
            return program.parent
    if not shutil.which("micromamba"):
        raise BenchError("Postgres is missing. Install it, or micromamba, which will fetch it.")
    create = ["micromamba", "create", "-qy", "-p", str(_INSTALLED), "-c", "conda-forge"]
    subprocess.run([*create, "postgresql"], check=True, timeout=600)
    return _INSTALLED / "bin"


@contextmanager
def postgres() -> Iterator[tuple[str, ProcessTree]]:
    """Its URL and its processes."""
    folder_of_programs, port, password = programs(), free_port(), secrets.token_hex(16)
    user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root.
    with temporary_folder() as folder:
        (folder / "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(folder / "password", user)
        data = f"--pgdata={folder}/data"
        access = ["--username=bench", "--auth=scram-sha-256", f"--pwfile={folder}/password"]
        subprocess.run(
            [folder_of_programs / "initdb", data, *access, "--no-locale", "--encoding=UTF8"],
            cwd=DISK,
            env=plain_environment(),
            user=user,
            stdout=subprocess.DEVNULL,
            check=True,
            timeout=120,
        )
        command = [str(folder_of_programs / "postgres"), "-D", f"{folder}/data", "-k", ""]
        command += ["-h", LOOPBACK, "-p", str(port), "--fsync=on", "--synchronous_commit=on"]
        with running(command, "ready to accept", user=user, stop=signal.SIGINT) as process_tree:
            yield f"postgres://bench:{password}@{LOOPBACK}:{port}/postgres", process_tree
