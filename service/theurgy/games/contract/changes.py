"""What an edit changed, old and new. Every event that edits something has it as `changed`."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from theurgy.core.records import Record, about

_QUOTED_CHARS = 40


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


def described(changed: Iterable[FieldChange]) -> str:
    """For summaries: "hubris from 2 to 3, notes". A list, an id or a long text is only named."""
    return ", ".join(map(_described, changed)) or "no change"


def _described(each: FieldChange) -> str:
    words = each.field.removesuffix("_id").split("_")
    name = " ".join(word.upper() if word in ("gm", "tn") else word for word in words)
    old, new = each.old or "nothing", each.new or "nothing"
    is_long = any(len(value) > _QUOTED_CHARS or value[0] in "[{" for value in (old, new))
    if is_long or each.field.endswith("_id"):
        return name
    if {old, new} == {"true", "false"}:
        return f"{name} from {'no to yes' if new == 'true' else 'yes to no'}"
    if each.field == "status":
        old, new = old.replace("_", " "), new.replace("_", " ")
    return f"{name} from {old} to {new}"


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return msgspec.json.encode(value).decode()
