"""Where each webhook has got to, and who may send for it now. Progress is opaque bytes here."""

import time
from collections.abc import Sequence
from typing import Any

from theurgy.store import formats, keys
from theurgy.store.formats import binary
from theurgy.store.keys import TableKeys
from theurgy.store.redis.connection import Connection
from theurgy.store.redis.scripts import Script

_TAKE = Script("notify_relays", "webhook_lease", "webhook_lease_take")
_RENEW = Script("webhook_lease", "webhook_lease_renew")
_RELEASE = Script("notify_relays", "webhook_lease", "webhook_lease_release")


class DeliveryStore:
    """A webhook is named by the key of its scheduled job in the outbox."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def progress(self, table_id: str, job_keys: Sequence[str]) -> list[bytes]:
        """Each webhook's. It is empty for one that has made no attempt."""
        if not job_keys:
            return []
        stored = self._connection.call("HMGET", TableKeys(table_id).deliveries, *job_keys)
        return [formats.unpack(each) if each else b"" for each in stored]

    def take(self, table_id: str, key: str, sender: str, seconds: float) -> bytes | None:
        """Lease a webhook and give its progress, unless it is leased, backing off or gone."""
        stored = self._run(_TAKE, table_id, key, sender, seconds, format=formats.FORMAT)
        return stored and formats.unpack(stored)

    def renew(self, table_id: str, key: str, sender: str, seconds: float, progress: bytes) -> bool:
        """Store progress and lease the webhook afresh. False if it is no longer this sender's."""
        packed = binary(formats.pack(progress))
        return bool(self._run(_RENEW, table_id, key, sender, seconds, progress=packed))

    def release(
        self, table_id: str, key: str, sender: str, pause: float, sent_version: int | None
    ) -> None:
        """No one may send for `pause` seconds. With no version, nothing is left to send, ever."""
        self._run(_RELEASE, table_id, key, sender, pause, sent_version=sent_version)

    def forget(self, table_id: str, key: str) -> None:
        """For a webhook that is deleted. It also ends the lease, and so stops the sender."""
        table = TableKeys(table_id)
        self._connection.call_all(
            [
                ("HDEL", table.deliveries, key, f"{key} sender", f"{key} until"),
                ("ZREM", keys.outbox(table.shard), keys.job(table_id, key)),
            ]
        )

    def _run(
        self, script: Script, table_id: str, key: str, sender: str, seconds: float, **more: Any
    ) -> bytes | None:
        table = TableKeys(table_id)
        reply: bytes | None = self._connection.run(
            script,
            (table.deliveries, table.head, table.log, keys.outbox(table.shard)),
            webhook=key,
            job=keys.job(table_id, key),
            sender=sender,
            seconds=seconds,
            time=time.time(),
            **more,
        )
        return reply
