"""Child processes that stop on request, and when their parent dies."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

_PR_SET_PDEATHSIG = 1


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        keep_open: Sequence[int] = (),
    ) -> None:
        self.name = name
        self._command, self._environment, self._keep_open = command, environment, keep_open
        self.start()

    def start(self) -> None:
        # In a session of its own Ctrl-C does not reach it, so the parent chooses the order.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            pass_fds=self._keep_open,
            start_new_session=True,
            umask=0o077,  # Redis's files hold the tables' secrets.
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def terminate(self) -> None:
        self._process.terminate()

    def wait(self, seconds: float = 30) -> None:
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _end_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
