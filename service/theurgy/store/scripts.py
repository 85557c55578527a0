"""The Lua scripts. Each gets its arguments by name, in `args`, sent as one MessagePack map."""

import hashlib
from importlib import resources


class Script:
    """Files from store/lua, joined. Each is safe to run twice, since a lost reply is resent.

    One that only reads needs replicas too: it may have seen a write that a failover would take
    back, or have run on a primary that has already been replaced.
    """

    def __init__(self, *names: str, needs_replicas: bool = True) -> None:
        folder = resources.files("theurgy.store") / "lua"
        body = "".join((folder / f"{name}.lua").read_text() for name in names)
        self.source = f"local args = cmsgpack.unpack(ARGV[1])\n{body}"
        self.sha = hashlib.sha1(self.source.encode()).hexdigest()
        self.needs_replicas = needs_replicas
