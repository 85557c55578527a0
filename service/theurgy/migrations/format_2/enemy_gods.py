"""The events of Enemy Gods."""

from collections.abc import Iterator

from theurgy.migrations.documents import Json, Log


def upgrade(log: Log) -> Iterator[Json]:
    yield from log
