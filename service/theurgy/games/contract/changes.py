"""What an edit changed, old and new. Every event that edits something has it as `changed`."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec

from theurgy.core.records import Record, about

_QUOTED_CHARS = 40
_EXCERPT_CHARS = 160
_STOP_AFTER_A_STOP = re.compile(r"(?<=[.!?…]”)\.$")
_NOUNS = {
    "gm_notes": "GM's notes",
    "seat_id": "player",
    "god_seat_id": "God's player",
    "hero_seat_id": "Hero's player",
    "tn": "target number",
    "dilemma_total": "Dilemma Total",
}
_CAPITALISED = {"god", "hero", "moment", "shrine", "advantage", "devotion", "inspiration"}
_TEXTS = {
    *("name", "note", "notes", "gm_notes", "laws", "flaw", "sphere", "doom", "effect", "concept"),
    *("description", "theme", "dilemma", "resolution", "text", "reason", "applies_to"),
}
"""The fields that players write, which are quoted as they are even if they look like JSON."""
_UNLABELLED = {"name", "god_id", "rank", "value", "reason", "dice"}
"""In a list's rows these read well alone: "Frost 3"."""


class FieldChange(Record):
    """One value that an edit changed. A text is given as it is, and any other value as JSON."""

    field: str
    old: Annotated[str | None, about("Absent if there was none.")] = None
    new: Annotated[str | None, about("Absent if there is none now.")] = None


Changed = Annotated[tuple[FieldChange, ...], about("What changed, old and new.")]


def change(field: str, old: object, new: object) -> tuple[FieldChange, ...]:
    """One change, or none if the two are equal. Join several with `+`."""
    return () if old == new else (FieldChange(field=field, old=_text(old), new=_text(new)),)


def changes(thing: object, /, **new: object) -> tuple[FieldChange, ...]:
    """How these values differ from the thing's own. `None` is an input that was left out."""
    return tuple(
        each
        for field, value in new.items()
        if value is not None
        for each in change(field, getattr(thing, field), value)
    )


def described(changed: Iterable[FieldChange], labels: Mapping[str, str] = {}) -> str:
    """For summaries: "hubris from 2 to 3 and the notes". A list, an id or a text is only named."""
    *most, last = [_described(each, labels) for each in changed] or ["no change"]
    return f"{', '.join(most)} and {last}" if most else last


def as_sentences(
    changed: Iterable[FieldChange], names: Mapping[str, str], labels: Mapping[str, str] = {}
) -> tuple[str, ...]:
    """An event's `edits`. `names` has the name of each thing that an id may stand for."""
    return tuple([_STOP_AFTER_A_STOP.sub("", _sentence(each, names, labels)) for each in changed])


def _name(field: str, labels: Mapping[str, str]) -> str:
    return f"“{labels[field]}”" if field in labels else _noun(field)


def _described(each: FieldChange, labels: Mapping[str, str]) -> str:
    name, old, new = _name(each.field, labels), each.old or "nothing", each.new or "nothing"
    is_long = any(len(value) > _QUOTED_CHARS or value[0] in "[{" for value in (old, new))
    if is_long or each.field.endswith("_id"):
        return f"the {name}"
    return f"{name} from {_value(each, old, {})} to {_value(each, new, {})}"


def _sentence(each: FieldChange, names: Mapping[str, str], labels: Mapping[str, str]) -> str:
    name = _name(each.field, labels)
    name = name[:1].upper() + name[1:]
    old, new = (_value(each, value, names) if value else "" for value in (each.old, each.new))
    if each.field in _TEXTS:
        old, new = (value and f"“{_excerpt(value)}”" for value in (old, new))
    elif each.new is None and (each.old or "").startswith("{"):
        return f"The {_noun(each.field)} is removed."
    elif each.field.endswith("_id") and each.new and not new:
        return f"{name} changed."
    if old and new:
        return f"{name} changed from {old} to {new}."
    return f"{name} set to {new}." if new else f"{name} cleared.{old and f' Before: {old}.'}"


def _noun(field: str) -> str:
    words = field.removesuffix("_id").removesuffix("_seat").replace("_tn", " TN").replace("_", " ")
    return _NOUNS.get(field) or (words.capitalize() if words in _CAPITALISED else words)


def _value(each: FieldChange, text: str, names: Mapping[str, str]) -> str:
    if each.field in _TEXTS:
        return text
    try:
        value = text if each.field.endswith("_id") else msgspec.json.decode(text)
        return _in_words(each.field, value, names)
    except (msgspec.DecodeError, RecursionError):
        return _in_words(each.field, text, names)


def _in_words(field: str, value: object, names: Mapping[str, str]) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case str() if field.endswith("_id"):
            return names.get(value, "")
        case str():
            return value if field in _TEXTS else value.replace("_", " ")
        case int() if field == "dice":
            return f"{value:+} {'die' if abs(value) == 1 else 'dice'}"
        case list():
            items = (each if type(each) is str else _in_words(field, each, names) for each in value)
            return _excerpt("; ".join(items))
        case dict():
            parts = (
                (_noun(key), _in_words(key, each, names), key in _UNLABELLED, each is True)
                for key, each in value.items()
                if each not in (None, "", []) and each is not False
                if key not in ("id", "part_id")
                and (str(each) in names if key.endswith("_id") else True)
            )
            words = (v if bare else f", {k}" if on else f", {k} {v}" for k, v, bare, on in parts)
            return " ".join(words).replace(" , ", ", ").removeprefix(", ")
    return str(value)


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _EXCERPT_CHARS else f"{line[: _EXCERPT_CHARS - 1]}…"


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return msgspec.json.encode(value).decode()
