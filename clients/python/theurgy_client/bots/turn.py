"""What a strategy is shown when its seat may move, and what it answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import TypeVar
from zlib import crc32

from theurgy_client.bots.actions import action_named
from theurgy_client.bots.agendas import AWAITED, TABLE_TALK, Agenda, Stage, View
from theurgy_client.bots.inputs import InputFiller, allowed_numbers, first_that_fits
from theurgy_client.errors import TooLarge
from theurgy_client.generated.shapes import ActionInput, LegalAction, Waiting
from theurgy_client.reader import Reader
from theurgy_client.seat import AnySeat

Body = Mapping[str, object]
T = TypeVar("T")

# A deadline would make a game depend on the clock, and the rest would hand things to other seats.
_NEVER_FILLED = frozenset({"deadline_seconds", "faces", "id", "seat_id"})
_OPTIONAL_CHANCE = 0.25
_PASS = ""
_SUBJECTS = ("hero_id", "god_id", "character_id")


@dataclass(frozen=True, slots=True)
class Choice:
    """An action to take, and its body."""

    action: str
    body: Body = field(default_factory=dict)
    fallbacks: Iterable[Body] = ()
    """Bodies to try in turn if it is refused. The last refusal is raised."""


class Turn:
    """One seat's chance to move. It sees what that seat may see, and reads only what is asked."""

    def __init__(
        self,
        seat: AnySeat,
        read: Callable[[], Reader],
        agenda: Agenda,
        stage: Stage,
        rng: Random,
        awaited: list[Waiting],
        may_play: bool,
    ) -> None:
        self.seat = seat
        """For queries, such as the odds. A strategy takes no action with it."""
        self.rng = rng
        """The bots' seeded generator. With no other source of chance, a seed repeats its game."""
        self.awaited = awaited
        """The moves in play that the table is waiting for from this seat."""
        self.may_play = may_play
        """False when the seat is asked only because the table is waiting for it."""
        self._read = read
        self._agenda = agenda
        self._stage = stage
        self._view: View | None = None

    @property
    def view(self) -> View:
        """The seat's view as a plain dict, less `legal_actions` and `waiting_on`."""
        if self._view is None:
            self._view = self._read().view()
        return self._view

    def subjects(self, action: str) -> list[str]:
        """The action's `subject_ids`, which cost less than its entries. Empty if it is illegal."""
        entry = self._read().brief_entry(action_named(self.seat.game, action))
        return list(entry["subject_ids"]) if entry else []

    def entries(self, action: str, subject_id: str | None = None) -> list[LegalAction]:
        """The ways to take an action now, with their inputs. There are none if it is not legal."""
        return self._entries(
            self._read().legal_actions, action_named(self.seat.game, action), subject_id
        )

    def fill(self, action: str, **chosen: object) -> Choice | None:
        """The action with these inputs, and its other required ones at random.

        It gives `None` if the action is not legal now, or not with these ids and numbers.
        """
        action = action_named(self.seat.game, action, chosen)
        inputs = self._fitting(action, chosen, strictly=False)
        return None if inputs is None else self._filled(action, inputs, False, chosen)

    def amounts(self, action: str, name: str, /, **chosen: object) -> range:
        """What a number, such as `spend`, may be with these inputs. Empty if they are not legal."""
        action = action_named(self.seat.game, action, (name, *chosen))
        inputs = self._fitting(action, chosen, strictly=True) or ()
        return next((allowed_numbers(each) for each in inputs if each["name"] == name), range(0))

    def chance(self, probability: float) -> bool:
        """True this often, by `rng`."""
        return self.rng.random() < probability

    def at_random(
        self, *, only_awaited: bool = False, optional_inputs: bool = False, passing: float = 0
    ) -> Choice | None:
        """Any move that suits the game's stage, by its weight. `passing` is the weight of none."""
        stage, weights = self._stage, dict[str, float]()
        if not only_awaited:
            if stage.plays:
                weights = dict.fromkeys(self._read().actions_in("play"), 1)
                weights |= dict.fromkeys(TABLE_TALK, 0)
            weights |= stage.likes
        if only_awaited or stage.answers:
            for wait in self.awaited:
                weights[wait["action"]] = AWAITED * (stage.likes.get(wait["action"]) or 1)
        # Were every follower to pass, nothing would prompt the GM to go on.
        weights[_PASS] = 0 if stage.follows else passing
        for action in _weighted_order(weights, self.rng):
            if action == _PASS:
                break
            forms = self._entries(self._read().forms, action, None)
            if any(shares := [stage.weight(action, group, awaited) for group, awaited, _ in forms]):
                _, _, draw = self.rng.choices(forms, shares)[0]
                return self._filled(action, draw(), optional_inputs, {})
        return None

    def _fitting(self, action: str, chosen: Body, *, strictly: bool) -> list[ActionInput] | None:
        subject_id = next((str(chosen[name]) for name in _SUBJECTS if chosen.get(name)), None)
        forms = self._entries(self._read().forms, action, subject_id)
        self.rng.shuffle(forms)
        return first_that_fits(forms, chosen, strictly=strictly)

    def _entries(
        self, read: Callable[[str, str | None], list[T]], action: str, subject_id: str | None
    ) -> list[T]:
        """All of an action's entries or, if they are too large, those of one of its subjects."""
        try:
            return read(action, subject_id)
        except TooLarge:
            brief = self._read().brief_entry(action)
            if subject_id or brief is None:
                raise
            ids = [*brief.get("subject_ids", ()), *brief.get("other_ids", ())]
            for each in self.rng.sample(ids, len(ids)):
                with suppress(TooLarge):
                    return read(action, each)
            raise

    def _filled(
        self, action: str, inputs: list[ActionInput], optional_inputs: bool, chosen: Body
    ) -> Choice:
        bodies = self._bodies(action, inputs, optional_inputs, chosen)
        return Choice(action, next(bodies), bodies)

    def _bodies(
        self, action: str, inputs: list[ActionInput], optional_inputs: bool, chosen: Body
    ) -> Iterator[Body]:
        """The optional inputs may be refused, so the last has only the required ones."""
        rng, agenda = self.rng, self._agenda
        always, prefers = agenda.always, agenda.prefers.get(action)
        preferred = frozenset(prefers(self.view) if prefers else ())

        def at_random(name: str) -> bool:
            return name in always or (name not in _NEVER_FILLED and rng.random() < _OPTIONAL_CHANCE)

        wanted: list[Callable[[str], bool]] = [at_random, always.__contains__, lambda _: False]
        for each in wanted[not optional_inputs :]:
            body = InputFiller(rng, each, agenda.numbers, preferred).fill(inputs)
            body |= {**agenda.fixed.get(action, {}), **chosen}
            yield {name: value for name, value in body.items() if value is not None}


_DELAYS = [each.expovariate(1) for each in [Random(0)] for _ in range(4096)]


def _weighted_order(weights: Mapping[str, float], rng: Random) -> list[str]:
    """A weighted shuffle, by giving each name an exponential delay and sorting.

    The delays come from one draw and the names, so two names keep their order whichever others are
    listed. So a bot in this process, which lists illegal actions too and stops at the first legal
    one, chooses as it would over HTTP.
    """
    offset, size = rng.getrandbits(12), len(_DELAYS)
    delays = [(_DELAYS[(_hash(n) + offset) % size] / w, n) for n, w in weights.items() if w]
    return [name for _, name in sorted(delays)]


@cache
def _hash(name: str) -> int:
    """Python's own differs from one process to the next."""
    return crc32(name.encode())
