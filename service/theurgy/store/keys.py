"""Key names. The hash tag puts a table and its shard's outbox in one Redis Cluster slot."""

import re
import secrets

SHARDS = 64
"""It can never change, since a table's shard is computed from its id."""

CREATE_KEYS = "theurgy:{0}:create_keys"
"""Each create key's record, by its hash."""

DAY = 86_400
_TABLE_ID = re.compile("[0-9a-f]{24}")


def is_table_id(text: str) -> bool:
    return _TABLE_ID.fullmatch(text) is not None


def new_table_id(creation_key: str | None = None) -> str:
    """In the idempotency key's shard, if any, so that one script writes the table and receipt."""
    return (creation_key or secrets.token_hex(1))[:2] + secrets.token_hex(11)


def shard_of(hex_id: str) -> int:
    return int(hex_id[:2], 16) % SHARDS


def outbox(shard: int) -> str:
    """Scheduled jobs, scored by when the relay should next queue them."""
    return f"theurgy:{{{shard}}}:outbox"


def pending(shard: int) -> str:
    """Jobs that were due at once, such as payouts, scored by when they were first added."""
    return f"theurgy:{{{shard}}}:owed"


def index(shard: int) -> str:
    """Table ids, scored by the time of their last write."""
    return f"theurgy:{{{shard}}}:tables"


def creation(key: str) -> str:
    """The receipt of a create or import that came with an idempotency key."""
    return f"theurgy:{{{shard_of(key)}}}:founding:{key}"


def address_rates(digest: str) -> str:
    """The rate limit of an address that has no table yet."""
    return f"theurgy:{{{shard_of(digest)}}}:rates:{digest}"


def channel(subject: str) -> str:
    """For notifications about a table, by its id, or about an outbox, by its key."""
    return f"theurgy:notice:{subject}"


def job(table_id: str, key: str) -> str:
    """A scheduled job's name in the outbox."""
    return f"{table_id}:{key}"


class TableKeys:
    """Every key that belongs to one table."""

    __slots__ = ("head", "log", "prefix", "rates", "shard", "shard_keys")

    def __init__(self, table_id: str) -> None:
        self.shard = shard_of(table_id)
        self.shard_keys = outbox(self.shard), pending(self.shard), index(self.shard)
        self.prefix = f"theurgy:{{{self.shard}}}:{table_id}:"
        self.head = self.prefix + "head"
        self.log = self.prefix + "log"
        self.rates = self.prefix + "rates"

    @property
    def tickets(self) -> str:
        return self.prefix + "tickets"

    @property
    def deliveries(self) -> str:
        """Each webhook's progress and lease."""
        return self.prefix + "deliveries"

    @property
    def summaries(self) -> str:
        """A cache of each token's summary of the table."""
        return self.prefix + "summaries"

    def receipts(self, now: float) -> tuple[str, str, str]:
        """Idempotency receipts: today's, yesterday's and, in case of clock skew, tomorrow's."""
        day = int(now // DAY)
        stem = self.prefix + "receipts:"
        return f"{stem}{day}", f"{stem}{day - 1}", f"{stem}{day + 1}"

    def everything(self, now: float) -> tuple[str, ...]:
        others = self.rates, self.tickets, self.deliveries, self.summaries
        return self.head, self.log, *others, *self.receipts(now)


def receipts_expire(now: float) -> int:
    """The end of tomorrow, so that every receipt lasts for at least 24 hours."""
    return (int(now // DAY) + 2) * DAY
