"""Versions of Redis and of its fork Valkey, and which can read whose files."""

import re
from typing import Literal, NamedTuple, Self


class Version(NamedTuple):
    """Patch releases share a file format, so they are not told apart."""

    major: int
    minor: int

    @classmethod
    def of(cls, text: str) -> Self:
        """The first in the text, or 0.0."""
        found = re.search(r"(\d+)\.(\d+)", text)
        return cls(*map(int, found.groups())) if found else cls(0, 0)

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"


OLDEST = Version(6, 2)
_FORKED_AT = Version(7, 2)
_VALKEY_FORMAT_SINCE = Version(9, 0)


class Release(NamedTuple):
    product: Literal["Redis", "Valkey"]
    version: Version

    def can_read(self, writer: "Release") -> bool:
        """Each reads its own product's older files, and the format that they had at the fork."""
        if self.product == writer.product:
            return self.version >= writer.version
        if self.product == "Valkey":
            return writer.version <= _FORKED_AT
        return self.version >= _FORKED_AT and writer.version < _VALKEY_FORMAT_SINCE

    def __str__(self) -> str:
        return f"{self.product} {self.version}"
