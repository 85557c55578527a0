"""Bots that play a game to its end, choosing only from `legal_actions`."""

from theurgy_client.bots.group import Bots, Move, Stuck

__all__ = ["Bots", "Move", "Stuck"]
