"""Events for a type checker: an event's `type` says which parts it has."""

from typing import TYPE_CHECKING, overload

if TYPE_CHECKING:
    from theurgy_client.generated.divine_right_events import KnownDivineRightEvent
    from theurgy_client.generated.enemy_gods_events import KnownEnemyGodsEvent
    from theurgy_client.generated.shapes import DivineRightEvent, EnemyGodsEvent


# One dict could fit both flat types, but neither type fits the other, so a call has one match.
@overload
def known(event: "EnemyGodsEvent") -> "KnownEnemyGodsEvent": ...  # type: ignore[overload-overlap]
@overload
def known(event: "DivineRightEvent") -> "KnownDivineRightEvent": ...
def known(event: object) -> object:
    """The same dict, typed as one of the game's events, so that a test of its `type` narrows it.

    A newer service may send a type that is not among them, so ignore what matches none.
    """
    return event
