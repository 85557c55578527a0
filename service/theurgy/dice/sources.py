"""Where faces come from. A source lives for one action, so a refused action uses up no dice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from theurgy.core.problems import FacesWanted, Refusal, WrongFaces
from theurgy.dice import fairness
from theurgy.dice.roll import Proof, Stream


class DiceSource:
    def expect(self, rolls: Iterable[tuple[str, int]], sides: int) -> None:
        """Told before they are drawn: the label and count of each roll that is made at once."""

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], Proof | None]:
        """The next `count` faces."""
        raise NotImplementedError


class StreamStart(Protocol):
    """Where a stream of faces stands before an action."""

    @property
    def counter(self) -> int: ...

    @property
    def entropy(self) -> str: ...


class SeededDice(DiceSource):
    """Faces computed from seeds, for `fair` and `seeded` tables."""

    def __init__(self, seeds: Mapping[Stream, str], starts: Mapping[Stream, StreamStart]) -> None:
        self._seeds = seeds
        self._starts = starts
        self._counters: dict[Stream, int] = {}

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], Proof]:
        start = self._starts[stream]
        first = self._counters.get(stream, start.counter)
        faces, self._counters[stream] = fairness.draw(
            self._seeds[stream], start.entropy, first, count, sides
        )
        return faces, Proof(stream=stream, counter=first, next_counter=self._counters[stream])


class ScriptedDice(DiceSource):
    """Faces from the list that a harness gave. No error reveals what is left in it."""

    def __init__(self, faces: Sequence[int], used: int) -> None:
        self._faces = faces
        self._used = used

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], None]:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            raise Refusal(
                None,
                "script_exhausted",
                f"The script of faces has run out: this roll needs {count}d{sides}. "
                "Top it up with add-faces.",
                message="The scripted dice have run out. Ask the host to add more.",
            )
        if any(face > sides for face in faces):
            raise Refusal(
                None,
                "script_face_too_high",
                f"The script's next faces include one that a d{sides} does not have. "
                "Use add-faces, and turn on `replace`.",
                message="The next scripted face is not on this die. Ask the host to replace it.",
            )
        self._used += count
        return faces, None


class EnteredDice(DiceSource):
    """Faces that were rolled by hand and came with the action."""

    def __init__(self, faces: Sequence[int], rolled_for: Sequence[FacesWanted] = ()) -> None:
        self._faces = faces
        self._rolled_for = rolled_for
        self._wanted: list[FacesWanted] = []
        self._used = 0

    def expect(self, rolls: Iterable[tuple[str, int]], sides: int) -> None:
        first = len(self._wanted)
        new = [FacesWanted(label=label, count=n, sides=sides) for label, n in rolls if n]
        self._wanted += new
        total = self._used + sum(each.count for each in new)
        changed = any(a != b for a, b in zip(new, self._rolled_for[first:], strict=False))
        if changed or len(self._faces) < total:
            listed = ", then ".join(f"{each.count}d{sides} for {each.label}" for each in new)
            detail = f"Roll {listed}, and send the action again with {total} faces in all."
            why = "The rolls have changed. " if changed else ""
            raise WrongFaces("faces_needed", why + detail, self._wanted)

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], None]:
        faces = self._faces[self._used : self._used + count]
        if max(faces, default=1) > sides:
            raise WrongFaces("invalid_field", f"A d{sides} has no {max(faces)}.", self._wanted)
        self._used += count
        return faces, None

    def require_all_used(self) -> None:
        if self._used < len(self._faces):
            detail = f"Too many faces came: {len(self._faces)}, where the roll takes {self._used}."
            raise WrongFaces("too_many_faces", detail, self._wanted)
