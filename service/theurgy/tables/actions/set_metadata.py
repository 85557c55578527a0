"""Writing an integrator's own data on the table, a seat, or one of the game's things."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from theurgy.core.limits import Limits
from theurgy.core.problems import BadField, NotYours, OverLimit, UnknownId
from theurgy.core.records import Id, Name, about, asked, replace
from theurgy.core.text_matching import match_key
from theurgy.games.contract.actions import Who
from theurgy.games.contract.game import Game
from theurgy.games.contract.ids import by_id
from theurgy.games.contract.offers import OMIT, Constraint, among
from theurgy.games.contract.seats import Actor
from theurgy.tables.actions.base import Events, TableAction, TableActionContext
from theurgy.tables.model.metadata import SEAT, TABLE, with_metadata
from theurgy.tables.model.state import Metadata, MetadataByKind, SilentEvent, TableState


class MetadataSet(SilentEvent):
    """Something has new metadata. Undo passes over it."""

    metadata_kind: Annotated[str, about("`table`, `seat`, or a kind of the game's, as `hero`.")]
    metadata_id: Annotated[Id | None, about("Absent for the table.")] = None
    metadata: Annotated[Metadata, about("All that it has now.")]

    def apply(self, state: TableState) -> TableState:
        place = self.metadata_kind, self.metadata_id or ""
        return replace(state, metadata=with_metadata(state.metadata, *place, self.metadata))


class SetMetadata(TableAction):
    """Keep your program's own data, such as a portrait's address, on the table, a seat, a God, a
    Hero, a character or a place. Every seat sees it, as `metadata` on that thing in the view.

    A seat writes on itself and on what it holds, and the host and the GM on anything. It is not
    part of the story, and undo passes over it.
    """

    action = "set-metadata"
    label = "Set an integration's data"
    verb = "Set"
    help = "For programs that keep their own data here. It is not part of the story."
    who = Who.ANY_SEAT
    ends_absence = False
    example = {"id": "seat-1", "metadata": {"portrait": "https://example.com/mara.png"}}

    id: Annotated[
        Id | None,
        about("What to write on. The table's id, or none, is the table."),
        asked("On", blank="The table"),
    ] = None
    metadata: Annotated[
        Metadata,
        about("Strings, under keys of your choice. An empty string is no value."),
        asked("Data"),
    ]
    merge: Annotated[
        bool,
        about("True changes only the keys given. Otherwise they replace all that it has."),
        asked("Keep its other data"),
    ] = False
    kind: Annotated[
        Name | None,
        about("Where two things share the id: `seat`, `god`, `hero`, `place` or `character`."),
        asked("Kind of thing"),
    ] = None

    @classmethod
    def game_constraints(
        cls, game: Game[Any], table: TableState, actor: Actor
    ) -> Mapping[str, Constraint]:
        kinds = _things(game, table)
        writable = [
            thing
            for kind, things in kinds.items()
            for thing in things.values()
            if _may_write(actor, kind, thing) and sum(thing.id in t for t in kinds.values()) == 1
        ]
        needs_id = not _may_write(actor, TABLE, table)
        return {"id": replace(among(writable), required=needs_id), "kind": OMIT}

    def perform(self, table: TableState, ctx: TableActionContext) -> Events:
        kind, thing = self._named(table, ctx)
        if not _may_write(ctx.actor, kind, thing):
            raise NotYours(None, f"The metadata on {thing.name} is not yours to set. Ask the GM.")
        id_ = "" if kind == TABLE else thing.id
        old = table.metadata.get(kind, {}).get(id_, {})
        given = {**old, **self.metadata} if self.merge else self.metadata
        new = {key: value for key, value in given.items() if value}
        _check_limits(ctx.actor.limits, table.metadata, old, new)
        return [_event(f"{ctx.actor.name} sets metadata on {thing.name}", kind, id_, new)]

    def _named(self, table: TableState, ctx: TableActionContext) -> tuple[str, Any]:
        kinds = {TABLE: {ctx.table_id: table}, **_things(ctx.game, table)}
        if self.kind is not None:
            if (kind := match_key(self.kind)) not in kinds:
                raise BadField("kind", f"Must be one of {', '.join(kinds)}.")
            kinds = {kind: kinds[kind]}
        if self.id is None and TABLE not in kinds:
            raise BadField("id", "This field is required with that kind.")
        id_ = self.id or ctx.table_id
        found = {kind: things[id_] for kind, things in kinds.items() if id_ in things}
        if not found:
            known = [each for things in kinds.values() for each in things]
            raise UnknownId("id", " or ".join(kinds), id_, known)
        if len(found) > 1 and self.id:
            detail = f"'{id_}' is the id of a {' and of a '.join(found)}. Say which."
            raise BadField("kind", detail, code="ambiguous_id")
        return next(iter(found.items()))


def copied_metadata(game: Game[Any], source: MetadataByKind, state: Any) -> Iterator[MetadataSet]:
    """For a new table with this state: what its things had at the table that they came from."""
    for kind in game.metadata_kinds:
        for id_, metadata in source.get(kind.name, {}).items():
            if thing := kind.things(state).get(id_):
                yield _event(f"The metadata on {thing.name} is copied", kind.name, id_, metadata)


def _event(summary: str, kind: str, id_: str, metadata: Metadata) -> MetadataSet:
    return MetadataSet(
        summary=summary, silent=True, metadata_kind=kind, metadata_id=id_ or None, metadata=metadata
    )


def _things(game: Game[Any], table: TableState) -> dict[str, Mapping[str, Any]]:
    of_game = {kind.name: kind.things(table.game) for kind in game.metadata_kinds}
    return {SEAT: by_id(table.roster.seats), **of_game}


def _may_write(actor: Actor, kind: str, thing: Any) -> bool:
    holder = thing.id if kind == SEAT else getattr(thing, "seat_id", None)
    return actor.is_host or actor.may_edit(holder)


def _check_limits(limits: Limits, held: MetadataByKind, old: Metadata, new: Metadata) -> None:
    """A change that shrinks it is always accepted, so a table past a limit can be trimmed."""
    was, size = _bytes([old]), _bytes([new])
    total = _bytes(each for of_kind in held.values() for each in of_kind.values())
    for limit, before, after, what in (
        ("metadata_keys", len(old), len(new), "keys of metadata on one thing"),
        ("metadata_bytes", was, size, "bytes of metadata on one thing"),
        ("table_metadata_bytes", total, total - was + size, "bytes of metadata at a table"),
    ):
        if after > max(before, most := getattr(limits, limit)):
            raise OverLimit(limit, most, what, field="metadata")


def _bytes(maps: Iterable[Metadata]) -> int:
    return sum(len(text.encode()) for each in maps for text in (*each, *each.values()))
