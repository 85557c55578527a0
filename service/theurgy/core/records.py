"""The immutable record that all state, events, inputs and views are made of, and its field types.

A record's annotations are the only declaration of its shape: request validation, `openapi.yaml`
and the inputs in `legal_actions` are all read from them (see `shapes`).
"""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta
from msgspec.structs import replace

__all__ = [
    "UNASKED",
    "Count",
    "Id",
    "Name",
    "Record",
    "Text",
    "about",
    "aliases",
    "asked",
    "labelled",
    "replace",
    "within",
    "without",
]

T = TypeVar("T")


class _KeywordOnly(msgspec.StructMeta):
    """msgspec does not pass `kw_only` on to subclasses, so this does."""

    def __new__(
        cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **config: Any
    ) -> "_KeywordOnly":
        return super().__new__(cls, name, bases, namespace, **{"kw_only": True, **config})


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, metaclass=_KeywordOnly, frozen=True, omit_defaults=True):
    """A frozen, keyword-only struct.

    A field at its default is left out of the JSON. So that clients never have to know a default,
    a record that reaches a response has no default but `None`.
    """


def without(things: Mapping[str, T], *gone_ids: str) -> dict[str, T]:
    """A copy that lacks these. Each must be there, so that a log cannot remove what never was."""
    left = dict(things)
    for gone_id in gone_ids:
        del left[gone_id]
    return left


def about(description: str) -> Meta:
    """Describe a field, for `openapi.yaml`."""
    return Meta(description=description)


def asked(
    label: str | None = None,
    help: str | None = None,
    *,
    blank: str | None = None,
    item: str | None = None,
    rare: bool | None = None,
) -> Meta:
    """Word an input for players. A later one replaces only the parts that it gives.

    `blank` says what leaving it out means, `item` names one row of a list of groups, and a `rare`
    input goes under "More options".
    """
    words = {"label": label, "help": help, "blank": blank, "item_label": item, "rare": rare}
    return Meta(extra=words)


UNASKED = Meta(extra={"is_asked": False})
"""For an input that programs may send, and that no form shows."""


def labelled(**labels: str) -> Meta:
    """Word the values of a `Literal` where capitalising them is wrong: `labelled(gm="GM")`."""
    return Meta(extra={"labels": labels})


def within(least: int, most: int) -> Meta:
    """Bound a whole number in a request. What has been stored is never refused for its size."""
    return Meta(extra={"least": least, "most": most})


def aliases(**spellings: str) -> Meta:
    """Accept other words for the values of a `Literal`: `aliases(deadly="mortal")`."""
    return Meta(extra={"aliases": spellings})


ID_PATTERN = "^[A-Za-z0-9_-]{1,64}$"

Id = Annotated[str, Meta(pattern=ID_PATTERN)]
Name = Annotated[str, Meta(extra={"limit": "name_chars"})]
"""A short text that is not blank."""
Text = Annotated[str, Meta(extra={"limit": "text_chars"})]
"""A narration or note, which may be empty."""
Count = Annotated[int, within(0, 1_000_000)]
