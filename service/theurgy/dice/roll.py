"""A roll, as the log keeps it and as a VTT animates it."""

from typing import Annotated, Literal

from theurgy.core.records import Id, Record, about


class Die(Record, gc=False):
    """One die of a roll."""

    sides: int
    value: int
    kept: Annotated[bool, about("Whether the die counts. Where dice succeed or fail: a success.")]


Stream = Literal["open", "secret"]


class Proof(Record):
    """Where a roll's faces stand in the sequence that a seed gives."""

    stream: Annotated[Stream, about("Secret rolls have a seed and a counter of their own.")]
    counter: Annotated[int, about("The first counter that the roll used.")]
    next_counter: Annotated[int, about("The first counter that it left unused.")]


class Roll(Record):
    """Dice thrown together."""

    id: Id
    dice: tuple[Die, ...]
    successes: Annotated[int | None, about("In games that count successes.")] = None
    proof: Annotated[Proof | None, about("Absent when the faces were scripted or entered.")] = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.value for die in self.dice)
