"""The limits that keep one table from hurting the others. Each is a setting."""

from theurgy.core.records import Record


class Limits(Record, cache_hash=True):
    body_bytes: int = 256 * 1024
    import_bytes: int = 64 * 1024 * 1024
    state_bytes: int = 4 * 1024 * 1024
    seat_daily_percent: int = 10
    legal_actions_bytes: int = 8 * 1024 * 1024
    json_depth: int = 32
    name_chars: int = 200
    text_chars: int = 8_000
    seats: int = 64
    gods: int = 32
    heroes: int = 200
    sheets: int = 1_000
    items: int = 10_000
    curses: int = 1_000
    unpaid_moments: int = 5_000
    payout_dice: int = 200_000
    pool_dice: int = 1_000
    batch_actions: int = 100
    batch_bytes: int = 4 * 1024 * 1024
    webhooks: int = 10
    seat_webhooks: int = 3
    tokens: int = 10
    metadata_keys: int = 32
    metadata_bytes: int = 4096
    table_metadata_bytes: int = 512 * 1024

    @property
    def largest_export(self) -> int:
        """A table is full at `import_bytes`, and can still grow as it is ended or migrated."""
        return self.import_bytes * 5 // 2


def setting_for(limit: str) -> str:
    """The environment variable that sets a limit."""
    return f"THEURGY_MAX_{limit.upper()}"
