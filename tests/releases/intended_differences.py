"""How what a seat is told about an old table differs, on purpose, from what its release told it.

Each function edits the old answer into today's, and is listed under the release that made the
difference, with words from CHANGELOG.md. It applies only to earlier releases' recordings.
Beyond these, an answer may only gain fields.
"""

import copy
from typing import NamedTuple

from tests.releases.freeze import is_before

DIFFERENCES = {}
_TALK = ("said", "speech_corrected", "speech_withdrawn")


class Reader(NamedTuple):
    release: str
    seat_id: str
    log: list
    """The table's events as the old release told them, with every secret."""

    def running_at(self, version):
        """The GM, or else the host."""
        host = gm = None
        for event in (each for each in self.log if each["version"] <= version):
            kind, seat = event["type"], event.get("seat", {})
            if kind == "host_changed" or (kind == "seat_joined" and not host):
                host = seat["id"]
            if kind == "gm_changed" or (kind == "seat_joined" and seat["role"] == "gm"):
                gm = seat["id"]
        return gm or host

    @property
    def has_gm(self):
        return any(event.get("seat", {}).get("role") == "gm" for event in self.log)


def _difference(made_in, words):
    return lambda edit: DIFFERENCES.setdefault(words, (made_in, edit))


def _mask(event):
    kept = {name: event[name] for name in ("id", "version", "at")}
    event.clear()
    event.update(kept, type="secret")


@_difference("0.3.0", "A stored one keeps the GM or host who could read it when it was sent")
def _a_secret_names_who_could_read_it_by_their_role(reader, view, events):
    """That goes for whispers, and with no GM for secret rolls too."""

    def with_readers(secret, version):
        named = [*secret["audience"], reader.running_at(version)]
        return {**secret, "audience": list(dict.fromkeys(named))}

    for event, whole in zip(events, reader.log, strict=True):
        if whole.get("audience") and (whole["type"] in _TALK or not reader.has_gm):
            event.update(with_readers(whole, whole["version"]))
            if reader.seat_id not in event["audience"]:
                _mask(event)
    if not reader.has_gm:
        view["secret_rolls"] = [
            with_readers(each, int(each["event_id"].partition("-")[0]))
            for each in view["secret_rolls"]
        ]


@_difference("0.3.0", "that was later amended has an empty `text` and no `prose`")
def _amended_words_are_erased(reader, view, events):
    latest = {each["speech_id"]: each["id"] for each in reader.log if each["type"] in _TALK}
    for event in events:
        if event["type"] in _TALK and latest[event["speech_id"]] != event["id"]:
            event.update(text="", prose=None)


@_difference("0.3.0", "Between game sessions, the table waits for those who have Devotion to give")
def _devotion_is_awaited(reader, view, events):
    giving = [
        hero
        for hero in view.get("heroes", ())
        if hero["devotion_points"] and hero["status"] == "alive"
        if "seat_id" in hero or "part_id" not in hero
    ]
    if giving and view["phase"] != "in_session":
        view["waiting_on"] = [
            *({"action": "give-devotion", "subject_id": hero["id"]} for hero in giving),
            *(each for each in view["waiting_on"] if each["action"] != "start-session"),
        ]


@_difference("0.3.0", "During another seat's secret roll, `waiting_on` names the roller and the GM")
def _a_secret_narration_is_awaited(reader, view, events):
    for owed in view.get("owed_narrations", ()):
        if "narrator_seat_id" not in owed:
            (roller,) = (each for each in view["characters"] if each["id"] == owed["character_id"])
            seat_ids = (roller["seat_id"], reader.running_at(view["version"]))
            view["waiting_on"][:0] = [{"action": "narrate", "seat_id": each} for each in seat_ids]


@_difference("0.3.0", "the event `cast_copied` has `copied_cast` in place of `cast`")
def _a_copied_cast_has_another_name(reader, view, events):
    for event in events:
        if "cast" in event:
            event["copied_cast"] = event.pop("cast")


@_difference("0.3.0", "unless the table had chosen its own `poison_segments`")
def _choosing_segments_turns_daily_ones_off(reader, view, events):
    for event in (each for each in events if each["type"] == "options_changed"):
        for change in [each for each in event["changed"] if each["field"] == "poison_segments"]:
            if "4" in (change["old"], change["new"]):
                old, new = ("1" if change[side] == "4" else "0" for side in ("old", "new"))
                event["changed"].append(
                    {"field": "poison_segments_per_day", "old": old, "new": new}
                )


def as_today(reader, view, events, without=None):
    """The view and events that this seat should now be given, for those that it was."""
    view, events = copy.deepcopy((view, events))
    # These say what today's rules allow next, and nothing about what was stored.
    view = {name: view[name] for name in view if name not in ("legal_actions", "blocked_actions")}
    for words, (made_in, edit) in DIFFERENCES.items():
        if is_before(reader.release, made_in) and words != without:
            edit(reader, view, events)
    return view, events


def _differences(path, old, new):
    """A field that `new` has gained is none. One that it lacks is `None`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from _differences(f"{path}.{name}", value, new.get(name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def check_same(old, new, *but):
    if but:
        old = {name: value for name, value in old.items() if name not in but}
    found = list(_differences("", old, new))
    assert not found, "\n".join(found[:10])
