"""The Lua scripts. Each gets its arguments by name, in `args`, sent as one MessagePack map."""

import hashlib
from importlib import resources


class Script:
    """Files from store/lua, joined. Each is safe to run twice, since a lost reply is resent.

    `needs_replicas` is False only where a failover may undo what the script did or saw, with no
    harm to any caller. See `replicas`.
    """

    def __init__(self, *names: str, needs_replicas: bool = True) -> None:
        folder = resources.files("theurgy.store") / "lua"
        body = "".join((folder / f"{name}.lua").read_text() for name in names)
        self.source = f"local args = cmsgpack.unpack(ARGV[1])\n{body}"
        self.sha = hashlib.sha1(self.source.encode()).hexdigest()
        self.needs_replicas = needs_replicas
