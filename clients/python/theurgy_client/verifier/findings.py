"""What a check found."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    dice_mode: str = "unknown"
    rolls: int = 0
    """All that the export shows."""
    verified_rolls: int = 0
    """Those whose every face was recomputed from a revealed seed, and matched."""
    verified_dice: int = 0
    commitments: list[str] = field(default_factory=list)
    """Compare these with the ones that you saw during play."""
    faults: list[str] = field(default_factory=list)
    """Each is proof that the export is not what an honest table would give."""
    unchecked: list[str] = field(default_factory=list)
    """What could not be checked, and why."""

    @property
    def ok(self) -> bool:
        return not self.faults

    @property
    def complete(self) -> bool:
        return not self.faults and not self.unchecked
