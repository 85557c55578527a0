"""The join links that the web table gives out."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import unquote

from theurgy_client.errors import TheurgyError
from theurgy_client.pasted_text import plain_text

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
        before, mark, fragment = text.partition("#/")
        if not (found := _JOIN_LINK.search(plain_text(before + mark + unquote(fragment)))):
            raise TheurgyError("This is not a table's join link. Copy the whole of it again.")
        return cls(*found.groups())
