"""The events of Enemy Gods."""

from collections.abc import Iterator

from theurgy.migrations.documents import Json, Log

_EDITS = {
    *("advantage_lost", "curse_corrected", "god_corrected", "hero_corrected", "laws_set"),
    *("moment_corrected", "notes_written", "npc_removed", "part_picked", "reassigned"),
}
"""0.1.0 did not record what these changed, nor 0.2.0 for a part or a seat that left."""


def upgrade(log: Log) -> Iterator[Json]:
    """A Shrine's yield needs no step. With no `shrines`, its die stays for that game session."""
    for entry in log:
        version = entry["version"]
        for event in entry["events"]:
            match event["type"]:
                case "house_rules_set":
                    _add_options(event["options"])
                case "options_changed":
                    event["changed"] += _daily_segments_changed(event["changed"])
                case "cast_copied":
                    event["copied_cast"] = event.pop("cast")
                case "contest_started":
                    event["contest"].setdefault("instance_id", f"contest-{version}")
                case "flaw_called":
                    event["call"].setdefault("instance_id", f"call-{version}")
                case "flaw_sprung":
                    event.setdefault("ordeal_id", f"ordeal-{version}")
                case kind if kind in _EDITS:
                    event.setdefault("changed", [])
        yield entry


def _add_options(options: Json) -> None:
    # 0.1.0 had no cap on an answer.
    options.setdefault("answer_dice", 0)
    # A group that chose its own number of segments chose it for every poison.
    options.setdefault("poison_segments_per_day", int(options.get("poison_segments") == 4))


def _daily_segments_changed(changed: list[Json]) -> list[Json]:
    """The same holds for a group that chose its number in mid-campaign, or went back to 4."""
    for each in changed:
        if each["field"] == "poison_segments" and "4" in (each["old"], each["new"]):
            old, new = (str(int(each[side] == "4")) for side in ("old", "new"))
            return [{"field": "poison_segments_per_day", "old": old, "new": new}]
    return []
