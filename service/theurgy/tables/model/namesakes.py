"""Telling apart things that share a name: "Jun" and "jun" are worded as "Jun (1)" and "jun (2)".

Stored names stay as they were typed. Forms and summaries are worded from a copy of the table in
which namesakes are numbered, so no rule has to know of them.
"""

from collections import Counter
from functools import cache, lru_cache
from operator import attrgetter
from typing import Annotated, Any

from theurgy.core.records import Id, Record, about, replace
from theurgy.core.text_matching import match_key
from theurgy.games.contract.game import Game
from theurgy.games.contract.seats import Actor
from theurgy.tables.model.metadata import SEAT
from theurgy.tables.model.state import TableState

_Named = tuple[str, str, str]
"""A kind, an id and a name."""

_name = attrgetter("name")


class Namesake(Record):
    """A thing whose name another has too."""

    kind: Annotated[str, about("Such as `seat` or `hero`.")]
    id: Id
    label: Annotated[str, about("Its name with a number, as forms and new summaries give it.")]


_latest: tuple[TableState | None, tuple[Namesake, ...]] = None, ()
"""A view asks about one table once for each action, and the next move asks again."""


def namesakes(game: Game[Any], table: TableState) -> tuple[Namesake, ...]:
    """A player may share a name with their own character, so each group is numbered by itself."""
    global _latest
    if (latest := _latest)[0] is table:
        return latest[1]
    found: tuple[Namesake, ...] = ()
    if _has_repeats(tuple(map(_name, _all_named(game, table)))):
        found = _numbered(tuple([(SEAT, seat.id, seat.name) for seat in table.roster.seats]))
        for group in game.named:
            things = ((kind, getattr(table.game, field).values()) for kind, field in group.items())
            found += _numbered(tuple([(kind, t.id, t.name) for kind, each in things for t in each]))
    _latest = table, found
    return found


def told_apart(
    game: Game[Any], table: TableState, actor: Actor
) -> tuple[TableState, Actor, dict[str, str]]:
    """The table and the actor with namesakes numbered, and the stored name for each label."""
    if not (shared := namesakes(game, table)):
        return table, actor, {}
    labels = {(each.kind, each.id): each.label for each in shared}
    stored = {}

    def renamed(kind: str, thing: Any) -> Any:
        if (label := labels.get((kind, thing.id))) is None:
            return thing
        stored[label] = thing.name
        return replace(thing, name=label)

    roster = replace(table.roster, seats=tuple([renamed(SEAT, s) for s in table.roster.seats]))
    fields = {
        field: {key: renamed(kind, each) for key, each in getattr(table.game, field).items()}
        for group in game.named
        for kind, field in group.items()
    }
    table = replace(table, roster=roster, game=replace(table.game, **fields))
    return table, replace(actor, seat=roster.find(actor.seat_id), roster=roster), stored


def names_by_id(game: Game[Any], table: TableState) -> dict[str, str]:
    return {each.id: each.name for each in _all_named(game, table)}


@cache
def named_fields(game: Game[Any]) -> tuple[str, ...]:
    """The fields of a game's state that hold named things."""
    return tuple(field for group in game.named for field in group.values())


def _all_named(game: Game[Any], table: TableState) -> list[Any]:
    named: list[Any] = list(table.roster.seats)
    for field in named_fields(game):
        named += getattr(table.game, field).values()
    return named


@lru_cache(maxsize=2048)
def _has_repeats(names: tuple[str, ...]) -> bool:
    return len(set(map(match_key, names))) < len(names)


@lru_cache(maxsize=2048)
def _numbered(group: tuple[_Named, ...]) -> tuple[Namesake, ...]:
    keys = [match_key(name) for _, _, name in group]
    # Two with one id and one name are one figure in the story, such as a Hero who became a God.
    counts = Counter(key for key, _ in set(zip(keys, (id_ for _, id_, _ in group), strict=True)))
    found, last = [], Counter[str]()
    for (kind, id_, name), key in zip(group, keys, strict=True):
        if counts[key] > 1:
            last[key] += 1
            while f"{key} ({last[key]})" in counts:
                last[key] += 1
            found.append(Namesake(kind=kind, id=id_, label=f"{name} ({last[key]})"))
    return tuple(found)
