"""An action of several steps, each of which must see what the one before did."""

from collections.abc import Iterable

from theurgy.games.contract.context import ActionContext
from theurgy.games.contract.events import Event
from theurgy.games.enemy_gods.state import World

Events = list[Event[World]]


class Steps:
    """The events so far, and the world that they lead to."""

    def __init__(
        self, world: World, ctx: ActionContext, events: Iterable[Event[World]] = ()
    ) -> None:
        self.world = world
        self.ctx = ctx
        self.events: Events = []
        self.record(*events)

    def record(self, *events: Event[World]) -> None:
        for event in events:
            self.world = event.apply(self.world)
            self.events.append(event)
