"""Theurgy: the rules and game-state service for Divine Right and Enemy Gods."""

__version__ = "0.3.0"
