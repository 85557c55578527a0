"""Checks the dice in an export, offline, by the algorithm in docs/games/dice.md."""

from theurgy_client.verifier.findings import Findings
from theurgy_client.verifier.log import verify

__all__ = ["Findings", "verify"]
