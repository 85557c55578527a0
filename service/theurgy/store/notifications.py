"""What a commit publishes to the processes that are waiting on its table."""

from collections.abc import Sequence

import msgspec

MOST_CARRIED_BYTES = 4096


class Notification(msgspec.Struct, array_like=True, gc=False):
    write_id: bytes
    follows: bytes
    """The id of the write before it."""
    sender: bytes = b""
    """So that a process can ignore its own."""
    scope: tuple[int, int] = (0, 0)
    """The stored format, and the database's number. Redis's databases share their channels."""
    log_bytes: int = 0
    entries: Sequence[bytes] = ()
    """Present only if they are small, are all that changed, and need no replica's confirmation."""
    snapshot_bytes: int = 0
    """The size of the snapshot that was stored with them, if one was."""


_decoder = msgspec.msgpack.Decoder(Notification)


def decode(message: bytes) -> Notification | None:
    """`None` for any other message, such as a deletion's, which says only "read again"."""
    try:
        return _decoder.decode(message)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def latest_write_id(notifications: Sequence[Notification | None]) -> bytes | None:
    """The write that all the others led to, if they show that. They may be out of order."""
    if len(notifications) == 1 and notifications[0]:
        return notifications[0].write_id
    known = [each for each in notifications if each]
    last = {each.write_id for each in known} - {each.follows for each in known}
    return last.pop() if len(last) == 1 and len(known) == len(notifications) else None
