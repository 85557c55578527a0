"""`theurgy serve` on a data folder, and the Redis servers that it may find."""

import subprocess

import psutil

from tests.support.processes import ROOT, THEURGY, Process, clean_environment, free_port


class Serve(Process):
    """Keywords are environment variables."""

    def __init__(self, folder, data_dir=None, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["--data-dir", data_dir or folder / "my tables"]
        command = [*THEURGY, "serve", "--port", self.port, *self.arguments]
        super().__init__(command, folder / "log", clean_environment(**environment))

    def start(self):
        self.log.write_text("")
        return super().start()

    def is_ready(self):
        return f"{self.url}/docs" in self.output()

    def family(self):
        return psutil.Process(self.popen.pid).children(recursive=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def refusal(*arguments, **environment):
    """The one line with which a command declines to start."""
    command = [*THEURGY, *map(str, arguments)]
    done = subprocess.run(
        command, env=clean_environment(**environment), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def path_of(*servers):
    """A PATH with only these, which make/redis.mk names."""
    folders = [ROOT / "build/servers" / server / "bin" for server in servers]
    assert all(folder.exists() for folder in folders), "`make test-slow` fetches these."
    return ":".join(map(str, folders))
