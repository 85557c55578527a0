"""Theurgy measured beside boardgame.io. docs/performance.md gives the method."""
