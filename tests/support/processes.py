"""The testbed's processes, and where the repository is."""

from pathlib import Path

from testbed.processes import (
    THEURGY,
    Api,
    Process,
    Redis,
    Stack,
    clean_environment,
    eventually,
    free_port,
)

__all__ = [
    "ROOT",
    "THEURGY",
    "Api",
    "Process",
    "Redis",
    "Stack",
    "clean_environment",
    "eventually",
    "free_port",
]

ROOT = Path(__file__).parents[2]
