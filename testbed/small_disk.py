"""A small file system that really fills up, made without root. It needs Linux's user namespaces."""

import errno
import subprocess
from pathlib import Path


class SmallDisk:
    """A tmpfs in a mount namespace of its own, which any process of this user reaches at `path`.

    `path` leads through /proc, so resolving its links leaves the disk. `close` destroys it.
    """

    def __init__(self, folder: Path, megabytes: int = 8) -> None:
        mount_point = Path(folder).resolve() / "small-disk"
        mount_point.mkdir()
        # `cat` keeps the namespace until its input closes, even if this process is killed.
        script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && echo mounted && exec cat'
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script, mount_point],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert self._holder.stdout
        assert self._holder.stdout.readline() == b"mounted\n", "unshare could not mount a tmpfs"
        self.path = Path(f"/proc/{self._holder.pid}/root{mount_point}")
        self._filler = self.path / "filler"

    def fill(self) -> None:
        """Takes every free block. A file can still grow to the end of its last one, of 4 KiB."""
        with self._filler.open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(1 << 20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free(self) -> None:
        self._filler.unlink(missing_ok=True)

    def close(self) -> None:
        self._holder.communicate()
