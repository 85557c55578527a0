"""What a table knows and its log must not: tokens, the join code, live seeds, a script."""

import hashlib
import secrets
from datetime import datetime

from theurgy.core.records import Record, replace
from theurgy.dice.roll import Stream

TOKENS_PER_SEAT = 16

# Crockford's base 32, which has no letters that are read as digits.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_TYPED = str.maketrans("OIL", "011", "-")


class Webhook(Record):
    id: str
    url: str
    format: str
    secret: str
    created_at: datetime
    after_version: int
    """Deliveries start with the events that follow this version."""


class TableSecrets(Record):
    join_code: str
    tokens: dict[str, str] = {}
    """Seat ids by the hash of a token, oldest first."""
    seeds: dict[Stream, str] = {}
    phrase: str | None = None
    """The text that a seeded table derives its seeds from."""
    script: tuple[int, ...] = ()
    script_start: int = 0
    """How many faces the table had used when `script` was last written."""
    webhooks: tuple[Webhook, ...] = ()

    def with_token(self, token: str) -> "TableSecrets":
        """Past the cap, a seat keeps its first token and its latest ones."""
        seat_id = seat_of(token)
        of_seat = [digest for digest, holder in self.tokens.items() if holder == seat_id]
        dropped = of_seat[1] if len(of_seat) >= TOKENS_PER_SEAT else None
        kept = {digest: holder for digest, holder in self.tokens.items() if digest != dropped}
        return replace(self, tokens={**kept, hash_token(token): seat_id})

    def without_tokens(self, seat_id: str) -> "TableSecrets":
        kept = {digest: holder for digest, holder in self.tokens.items() if holder != seat_id}
        return replace(self, tokens=kept)

    def opens_to(self, typed_code: str) -> bool:
        code = "".join(typed_code.split()).upper().translate(_AS_TYPED)
        return secrets.compare_digest(code.encode(), self.join_code.encode())


def new_token(seat_id: str) -> str:
    """A token names its seat, so that its idempotency keys can be found before the table is."""
    return f"{seat_id}.{secrets.token_urlsafe(24)}"


def seat_of(token: str) -> str:
    return token.partition(".")[0]


def hash_token(token: str) -> str:
    """A token holds 192 random bits, so a fast hash without salt is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
