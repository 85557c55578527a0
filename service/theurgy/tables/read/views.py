"""A table as one seat may see it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import asdict

from theurgy.core.cooperative import yielding
from theurgy.core.limits import Limits
from theurgy.core.problems import TooLarge, over_limit
from theurgy.core.records import Id, Record, about, replace
from theurgy.games.contract.game import Game, Waiting
from theurgy.games.contract.metadata import ShownMetadata
from theurgy.games.contract.seats import Actor, Seat
from theurgy.games.contract.terms import BlockedActions
from theurgy.tables.actions.decide import state_for
from theurgy.tables.actions.secret_rolls import secrets_seen
from theurgy.tables.actions.undo import blocked_undo
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.room import Fullness, fullness, has_room_for, waits_with_room
from theurgy.tables.model.metadata import SEAT, TABLE
from theurgy.tables.model.namesakes import Namesake, namesakes, told_apart
from theurgy.tables.model.sight import host_sees_all
from theurgy.tables.model.state import DiceMode, Metadata, MetadataByKind, SecretRoll, Seed
from theurgy.tables.read.legal_actions import AnyAction, LegalAction, brief_entry, full_entries
from theurgy.tables.read.redaction import merged_json

_encode = msgspec.json.Encoder().encode
_NOBODY = Seat(id="", name="", role="spectator")


class DiceView(Record):
    """Where this table's faces come from."""

    mode: DiceMode
    commitment: Annotated[str | None, about("The hash of the seed in use.")] = None
    seeds: Annotated[tuple[Seed, ...], about("Each stream's seed, as it was committed.")]


class TableView(Record):
    """What the view of every table has, beside its game's own fields."""

    table_id: str
    game: str
    name: str
    version: int
    cursor: Annotated[str, about("The events after this are newer than the view.")]
    you: Seat
    seats: tuple[Seat, ...]
    namesakes: Annotated[
        tuple[Namesake, ...] | None, about("Those who share a name, each with a label to show.")
    ] = None
    host_seat_id: Id
    host_sees_all: Annotated[
        bool,
        about(
            "Whether the host can see as any seat, whispers included: it is an app, or the dice "
            "are seeded or scripted. Tell the player."
        ),
    ]
    has_gm: bool
    metadata: ShownMetadata = None
    join_code: Annotated[str | None, about("Shown to the host only.")] = None
    dice: DiceView
    clock_offset_seconds: Annotated[
        int | None, about("On a test clock: the table's time less real time. Times are by it.")
    ] = None
    fullness: Annotated[Fullness | None, about("Present from 90% of a limit on its size.")] = None
    secret_rolls: Annotated[tuple[SecretRoll, ...], about("Those that this seat could reveal.")]
    waiting_on: Annotated[tuple[Waiting, ...], about("Whose move it is. Empty in free play.")]
    legal_actions: tuple[LegalAction, ...]


class SeatPart(Record):
    """The fields of a `TableView` that can differ from seat to seat."""

    you: Seat
    seats: tuple[Seat, ...]
    join_code: str | None = None
    secret_rolls: tuple[SecretRoll, ...]
    waiting_on: tuple[Waiting, ...]
    legal_actions: tuple[LegalAction, ...]


def view(cached: CachedTable, actor: Actor, *, brief: bool, you: Seat | None = None) -> bytes:
    """An actor with no seat is shown what is public, and then `you` says who asked."""
    game, table = cached.rulebook.game, cached.table
    actions: Iterable[AnyAction] = cached.rulebook.actions.values()
    if fullness(cached):
        actions = [each for each in actions if has_room_for(cached, each, actor.seat_id)]
    entries: tuple[Any, ...]
    if brief:
        drawn = (brief_entry(game, action, state_for(action, table), actor) for action in actions)
        entries = tuple([entry for entry in yielding(drawn) if entry])
    else:
        entries = _within_limit(
            (entry for action in actions for entry in full_entries(game, action, table, actor)),
            cached.limits,
            "Ask for the brief view, with ?inputs=false, and for inputs with legal-actions.",
        )
    common = table_view(cached, actor, tuple(game.waiting(table.game, actor)), entries, you)
    return merged_json(
        common, game_view(game, table.game, actor, table.metadata, blocked_undo(table))
    )


def legal_actions(
    cached: CachedTable,
    actor: Actor,
    action: AnyAction,
    subject_id: str | None,
    subject_kind: str | None = None,
) -> tuple[msgspec.Raw, ...]:
    if not has_room_for(cached, action, actor.seat_id):
        return ()
    entries = full_entries(
        cached.rulebook.game, action, cached.table, actor, subject_id, subject_kind
    )
    advice = "Name a subject_id from the brief view, or one with fewer choices."
    return _within_limit(entries, cached.limits, advice)


def table_view(
    cached: CachedTable,
    actor: Actor,
    waiting: tuple[Waiting, ...],
    entries: tuple[Any, ...],
    you: Seat | None = None,
) -> TableView:
    """Each entry is a `LegalAction`, or one that is already encoded."""
    public = public_view(cached, namesakes(cached.rulebook.game, cached.table))
    return joined(public, seat_part(public, cached, actor, waiting, entries, you))


def joined(public: TableView, own: SeatPart) -> TableView:
    return replace(public, **asdict(own))


def public_view(cached: CachedTable, shared_names: tuple[Namesake, ...] | None) -> TableView:
    """What is the same for every seat. The fields of `SeatPart` are left blank."""
    table = cached.table
    seeds = tuple([in_use.seed for in_use in table.seeds.values()])
    commitment = seeds[0].commitment if seeds else None
    return TableView(
        table_id=cached.table_id,
        game=cached.rulebook.game.slug,
        name=table.name,
        version=table.version,
        cursor=str(table.version),
        you=_NOBODY,
        seats=(),
        namesakes=shared_names or None,
        host_seat_id=table.roster.host_id,
        host_sees_all=host_sees_all(table),
        has_gm=table.roster.gm is not None,
        metadata=table.metadata[TABLE].get("") if TABLE in table.metadata else None,
        dice=DiceView(mode=table.dice_mode, commitment=commitment, seeds=seeds),
        clock_offset_seconds=table.clock_offset or None,
        fullness=fullness(cached),
        secret_rolls=(),
        waiting_on=(),
        legal_actions=(),
    )


def seat_part(
    public: TableView,
    cached: CachedTable,
    actor: Actor,
    waiting: tuple[Waiting, ...],
    entries: tuple[Any, ...],
    you: Seat | None = None,
) -> SeatPart:
    table, seat, seats = cached.table, actor.seat or you, cached.table.roster.seats
    assert seat is not None
    if by_id := table.metadata.get(SEAT):
        (seat,), seats = _showing([seat], by_id), _showing(seats, by_id)
    if (users := cached.secrets.external_ids) and actor.is_app:
        seats = tuple([replace(each, external_id=users.get(each.id)) for each in seats])
    if public.namesakes and waiting:
        numbered, reader, _ = told_apart(cached.rulebook.game, table, actor)
        waiting = tuple(cached.rulebook.game.waiting(numbered.game, reader))
    return SeatPart(
        you=seat,
        seats=seats,
        join_code=(actor.is_host and cached.secrets.join_code) or None,
        secret_rolls=tuple(secrets_seen(table, actor)) if table.secret_rolls else (),
        waiting_on=waits_with_room(cached, waiting) if public.fullness else waiting,
        legal_actions=entries,
    )


def game_view(
    game: Game[Any],
    state: Any,
    actor: Actor,
    metadata: MetadataByKind,
    blocked: tuple[BlockedActions, ...],
) -> Record:
    """The game's own view, with the metadata on its things and the table's `blocked` actions."""
    shown = game.view(state, actor)
    if blocked and hasattr(shown, "blocked_actions"):
        shown = replace(shown, blocked_actions=(*(shown.blocked_actions or ()), *blocked))
    for kind in game.metadata_kinds if metadata else ():
        if by_id := metadata.get(kind.name):
            lists = {name: _showing(getattr(shown, name), by_id) for name in kind.shown_in}
            shown = replace(shown, **lists)
    return shown


def _showing(things: Iterable[Any], by_id: Mapping[str, Metadata]) -> tuple[Any, ...]:
    return tuple([replace(t, metadata=by_id[t.id]) if t.id in by_id else t for t in things])


def _within_limit(
    entries: Iterable[LegalAction], limits: Limits, advice: str
) -> tuple[msgspec.Raw, ...]:
    """Each is encoded as it is made, so the work stops as soon as the limit is passed."""
    encoded, size = [], 0
    for entry in yielding(entries):
        encoded.append(msgspec.Raw(data := _encode(entry)))
        if (size := size + len(data)) > limits.legal_actions_bytes:
            most = limits.legal_actions_bytes
            limit = over_limit("legal_actions_bytes", most, "bytes of legal actions in one answer")
            raise TooLarge("view_too_large", f"This seat has too many choices. {limit} {advice}")
    return tuple(encoded)
