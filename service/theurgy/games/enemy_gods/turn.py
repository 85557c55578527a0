"""An action of several steps, each of which must see what the one before did."""

from collections.abc import Iterable

from theurgy.games.enemy_gods.world import World
from theurgy.games.events import Event
from theurgy.games.play import Play

Events = list[Event[World]]


class Turn:
    """The events so far, and the world that they lead to."""

    def __init__(self, world: World, play: Play, events: Iterable[Event[World]] = ()) -> None:
        self.world = world
        self.play = play
        self.events: Events = []
        self.record(*events)

    def record(self, *events: Event[World]) -> None:
        for event in events:
            self.world = event.apply(self.world)
            self.events.append(event)
