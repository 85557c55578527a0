"""The breaks that were made on purpose. A test fails on any other, and on one that is not found."""

import tomllib
from pathlib import Path

BREAKS = tomllib.loads(Path(__file__).with_name("intended_breaks.toml").read_text())


def intended(kind):
    return {found for kinds in BREAKS.values() for found in kinds.get(kind, ())}
