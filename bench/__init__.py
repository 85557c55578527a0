"""Theurgy measured beside boardgame.io. docs/operating/performance.md has the results.

Every server listens on loopback, keeps its data under /var/tmp, and is stopped and deleted
afterwards. Each module's docstring gives its part of the method.
"""
