"""One stream of dice, followed through the log: its seed, its entropy and its counter."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from theurgy_client.plurals import pluralize
from theurgy_client.verifier import algorithm
from theurgy_client.verifier.findings import Findings

Json = dict[str, Any]


@dataclass
class _CommittedSeed:
    number: int
    commitment: str
    entropy: str = ""
    rolls: list[tuple[Json, str]] = field(default_factory=list)
    """Each with the entropy that it was rolled under."""


class DiceStream:
    def __init__(self, name: str, findings: Findings) -> None:
        self.name = name
        self.may_have_advanced = False
        """Whether a redacted event may have used counters since the last one that we saw."""
        self._findings = findings
        self._seed: _CommittedSeed | None = None
        self._counter = 0

    def commit(self, seed: Json, *, on_import: bool) -> None:
        if self._seed and not on_import:
            self._fault(f"Seed {self._seed.number} was replaced without being revealed.")
        self.mark_unchecked(
            "was left behind by an import, a fork or a restore, and will never be revealed"
        )
        self._check_counter(f"Seed {seed['number']} starts", seed["counter"])
        self._seed = _CommittedSeed(seed["number"], seed["commitment"])

    def add_entropy(self, text: str) -> None:
        if self._seed:
            self._seed.entropy = algorithm.mix_entropy(self._seed.entropy, text)

    def roll(self, roll: Json) -> None:
        first, after = roll["proof"]["counter"], roll["proof"]["next_counter"]
        self._check_counter(f"{roll['id']} starts", first)
        self._counter = after
        if after - first < len(roll["dice"]):
            self._fault(f"{roll['id']} has more dice than it used counters.")
        if self._seed is None:
            self._fault(f"{roll['id']} was rolled with no seed committed.")
        elif not roll["dice"] and after == first:
            # It needs no seed, and a seed that gave no faces may never be revealed.
            self._findings.verified_rolls += 1
        else:
            self._seed.rolls.append((roll, self._seed.entropy))

    def reveal(self, seed: Json) -> None:
        committed, self._seed = self._seed, None
        if committed is None or committed.number != seed["number"]:
            return self._fault(f"Seed {seed['number']} is revealed, but is not the one in use.")
        self._check_counter(f"Seed {committed.number} is retired", seed["counter"])
        if not _matches_commitment(seed["value"], committed.commitment):
            return self._fault(f"Seed {committed.number} is not the seed that was committed to.")
        if seed["commitment"] != committed.commitment:
            self._fault(f"Seed {committed.number} is revealed under another commitment.")
        for roll, entropy in committed.rolls:
            self._recompute(roll, seed["value"], entropy)
        return None

    def mark_unchecked(self, why: str) -> None:
        """Report that the rolls of the current seed cannot be recomputed."""
        if self._seed and self._seed.rolls:
            rolls = pluralize(len(self._seed.rolls), f"{self.name} roll")
            self._findings.unchecked.append(f"{rolls}: seed {self._seed.number} {why}.")

    def _check_counter(self, what: str, counter: int) -> None:
        where = f"{what} at counter {counter} of the {self.name} stream, not {self._counter}"
        if counter < self._counter:
            self._fault(f"{where}: a roll is repeated or out of order.")
        elif counter > self._counter and not self.may_have_advanced:
            self._fault(f"{where}: a roll is missing or out of order.")
        self._counter, self.may_have_advanced = counter, False

    def _recompute(self, roll: Json, seed: str, entropy: str) -> None:
        dice, proof = roll["dice"], roll["proof"]
        sides = dice[0]["sides"] if dice else 1
        drawn = list(
            islice(algorithm.faces_from(seed, entropy, proof["counter"], sides), len(dice))
        )
        shown, expected = [die["value"] for die in dice], [face for face, _ in drawn]
        if shown != expected:
            self._fault(f"{roll['id']} shows {shown}, and its seed gives {expected}.")
        elif proof["next_counter"] != (drawn[-1][1] if drawn else proof["counter"]):
            self._fault(f"{roll['id']} used more counters than its dice account for.")
        else:
            self._findings.verified_rolls += 1
            self._findings.verified_dice += len(dice)

    def _fault(self, message: str) -> None:
        self._findings.faults.append(message)


def _matches_commitment(seed: str, commitment: str) -> bool:
    try:
        return len(seed) == 64 and algorithm.commitment_to(seed) == commitment
    except ValueError:
        return False
