"""Saving a game of a simulation as an export."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

import click

from theurgy_client.bots.outcomes import Outcome
from theurgy_client.bots.simulation import Played, Simulated
from theurgy_client.client import Client
from theurgy_client.errors import TheurgyError

_ALIASES = {"longest": "most:moves", "shortest": "least:moves"}


@dataclass(frozen=True)
class Wanted:
    """A game by its number, or the first with the `most` or the `least` of an outcome."""

    which: str
    outcome: str

    @classmethod
    def parse(cls, text: str, games: int) -> Self:
        which, _, outcome = _ALIASES.get(text.strip().lower(), text).partition(":")
        which, outcome = which.strip().lower(), outcome.strip()
        is_a_number = which.isdecimal() and int(which) < games and not outcome
        if not (is_a_number or (which in ("most", "least") and outcome)):
            raise click.UsageError(
                "--save takes longest, shortest, most:OUTCOME, least:OUTCOME or a game's number, "
                f"from 0 to {games - 1}."
            )
        return cls(which, outcome)

    def save(
        self,
        client: Client,
        planned: Sequence[Simulated],
        played: Sequence[Played],
        sides: Sequence[Sequence[Outcome]],
        folder: Path,
    ) -> Iterator[str]:
        """Play it again, since a run keeps no tables. A comparison has one for each side."""
        for side, label in enumerate(("", "-variant")[: len(sides)]):
            number = self._number(sides[side])
            index = number * len(sides) + side
            again = planned[index].play(client, export=True)
            if again.export is None or again.outcome != played[index].outcome:
                raise TheurgyError(
                    f"Game {number} went differently when it was played again, so it is not saved. "
                    "A strategy must draw only from turn.rng, and keep nothing between games."
                )
            yield str(write(again.export, folder, f"{number}{label}"))

    def _number(self, games: Sequence[Outcome]) -> int:
        if not self.outcome:
            return int(self.which)
        names = sorted({name for game in games for name in game})
        by_folded = {_folded(each): each for each in names}
        name = self.outcome if self.outcome in names else by_folded.get(_folded(self.outcome))
        if name is None:
            raise TheurgyError(f"--save: no game has an outcome called '{self.outcome}'.")
        values = {n: game[name] for n, game in enumerate(games) if name in game}
        return (max if self.which == "most" else min)(values, key=values.__getitem__)


def _folded(name: str) -> str:
    return name.casefold().replace(" ", "_").replace("-", "_")


def write(export: bytes, folder: Path, label: str) -> Path:
    """Its name has a hash, so that it never replaces another run's game."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{json.loads(export)['game']}-{label}-{sha256(export).hexdigest()[:8]}.json"
    path.write_bytes(export)
    return path
