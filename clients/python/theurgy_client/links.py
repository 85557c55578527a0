"""The join links that the web table gives out."""

import re
from dataclasses import dataclass
from typing import Self

from theurgy_client.errors import TheurgyError

_JOIN_LINK = re.compile(r"(https?://[^\s#?]+?)/?(?:\?[^\s#]*)?#/join/([\w-]+)/(\w+)/([\w-]+)")


@dataclass(frozen=True)
class JoinLink:
    url: str
    """The service's address, with any path prefix."""
    game: str
    table_id: str
    join_code: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a link, with whatever words or punctuation were copied along with it."""
        if not (found := _JOIN_LINK.search(text)):
            raise TheurgyError("This is not a table's join link. Copy the whole of it again.")
        return cls(*found.groups())
