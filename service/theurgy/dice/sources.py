"""Where faces come from. A source lives for one action, so a refused action uses up no dice."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from theurgy.core.problems import BadField, Refusal
from theurgy.dice import fairness
from theurgy.dice.roll import Proof, Stream


class DiceSource(Protocol):
    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], Proof | None]:
        """The next `count` faces."""


class SeededDice:
    """Faces computed from seeds, for `fair` and `seeded` tables."""

    def __init__(
        self, seeds: Mapping[Stream, str], entropy: Mapping[Stream, str], at: Mapping[Stream, int]
    ) -> None:
        self._seeds = seeds
        self._entropy = entropy
        self._counters = dict(at)

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], Proof]:
        first = self._counters[stream]
        faces, self._counters[stream] = fairness.draw(
            self._seeds[stream], self._entropy[stream], first, count, sides
        )
        return faces, Proof(stream=stream, counter=first, next_counter=self._counters[stream])


class ScriptedDice:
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
            )
        if any(face > sides for face in faces):
            raise Refusal(
                None,
                "script_face_too_high",
                f"The script's next faces include one that a d{sides} does not have. "
                "Send add-faces with replace set to true.",
            )
        self._used += count
        return faces, None


class EnteredDice:
    """Faces that were rolled by hand and came with the action."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def draw(self, count: int, sides: int, stream: Stream) -> tuple[Sequence[int], None]:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            raise BadField(
                "faces",
                f"Roll {count - len(faces)}d{sides} and send the action again with "
                f"{self._used + count} faces in all.",
                code="faces_needed",
            )
        if max(faces, default=1) > sides:
            raise BadField("faces", f"A d{sides} has no {max(faces)}.")
        self._used += count
        return faces, None

    def require_all_used(self) -> None:
        if self._used < len(self._faces):
            detail = f"This action rolls {self._used} dice, and {len(self._faces)} faces came."
            raise BadField("faces", detail, code="too_many_faces")
