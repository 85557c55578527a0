"""Whether Redis can do its job, and whether it is set up to keep what it is given."""

from theurgy.problems import Unavailable
from theurgy.store.connection import Connection


def probe(connection: Connection) -> None:
    """Raises `Unavailable` unless Redis takes a write. A full or read-only one still pings."""
    connection.call("SET", "theurgy:ready", 1, "EX", 5)


def warnings(connection: Connection) -> list[str]:
    try:
        config: dict[str, str] = {}
        for pattern in ("append*", "maxmemory-policy"):
            config |= connection.call("CONFIG GET", pattern)
    except Unavailable:
        return ["Redis does not allow CONFIG GET. Check that it persists and never evicts keys."]
    found = []
    if config["maxmemory-policy"] != "noeviction":
        found.append("Redis may evict tables when it is full. Set maxmemory-policy to noeviction.")
    if config["appendonly"] != "yes":
        found.append("Redis has no append-only file, so a crash loses actions. Set appendonly yes.")
    elif config["appendfsync"] != "always":
        found.append("A power cut may lose Redis's latest actions. Set appendfsync always.")
    return found
