"""The events of Divine Right."""

from collections.abc import Iterator

from theurgy.migrations.documents import Json, Log


def upgrade(log: Log) -> Iterator[Json]:
    """0.1.0 had no ids for answers to name, and did not record what an edit changed.

    0.2.0 gave a vote an `instance_id` only if a caller had chosen its `id`.
    """
    for entry in log:
        version = entry["version"]
        for event in entry["events"]:
            match event["type"]:
                case "sacrifice_offered":
                    event["offer"].setdefault("id", f"offer-{version}")
                case "character_lent":
                    event["loan"].setdefault("id", f"loan-{version}")
                case "threat_announced":
                    event["threat"].setdefault("id", f"threat-{version}")
                case "vote_opened":
                    event["vote"].setdefault("instance_id", f"vote-{version}")
                case "character_edited" | "npc_removed":
                    event.setdefault("changed", [])
        yield entry
