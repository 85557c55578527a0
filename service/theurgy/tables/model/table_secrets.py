"""What a table knows and its log must not: tokens, the join code, live seeds, a script."""

import hashlib
import re
import secrets
from collections.abc import Collection
from datetime import datetime

from theurgy.core.records import Record, replace
from theurgy.core.text_matching import match_key
from theurgy.dice.roll import Stream

COPIES_PER_TOKEN = 16

# Crockford's base 32, which has no letters that are read as digits.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_TYPED = str.maketrans("OIL", "011")
# Punctuation, and the parameters that a chat added to the link that the code was copied from.
_NOT_THE_CODE = re.compile(r"[?&]\w+=.*|[\W_]")


class Webhook(Record):
    id: str
    url: str
    format: str
    secret: str
    created_at: datetime
    after_version: int
    """Deliveries start with the events that follow this version."""
    seat_id: str | None = None
    """Set on a seat's own, which is sent only that seat's moves."""
    added_by: str | None = None
    """The host's seat, if it added this one for another seat."""


class SeatToken(Record):
    """One of a seat's tokens. Each retry of the request that made it adds a copy to `hashes`."""

    id: str
    name: str | None = None
    created_at: datetime | None = None
    hashes: tuple[str, ...] = ()


class TopUp(Record, array_like=True):
    """What `add-faces` did to a script, so that a fork from before it can take it back."""

    version: int
    position: int
    """Where its faces began, counting from the table's first face."""
    dropped: tuple[int, ...] = ()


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
    top_ups: tuple[TopUp, ...] = ()
    webhooks: tuple[Webhook, ...] = ()
    added_tokens: tuple[SeatToken, ...] = ()
    """Those from `add-token`. A seat's other hashes are all copies of the token it began with."""
    seat_webhooks: tuple[Webhook, ...] = ()
    """Apart from the table's, which release 0.1.0 shows to the host and sends every event to."""
    discord_users: dict[str, str] = {}
    """By seat id: whom Discord messages mention on that seat's move."""

    @property
    def all_webhooks(self) -> tuple[Webhook, ...]:
        return self.webhooks + self.seat_webhooks

    def without_seat(self, seat_id: str) -> "TableSecrets":
        return replace(
            self.without_tokens(seat_id).without_seat_webhooks(seat_id),
            discord_users={s: user for s, user in self.discord_users.items() if s != seat_id},
        )

    def without_seat_webhooks(self, seat_id: str) -> "TableSecrets":
        """Drops the seat's own, and those that it added for others."""
        kept = (each for each in self.seat_webhooks if seat_id not in (each.seat_id, each.added_by))
        return replace(self, seat_webhooks=tuple(kept))

    def tokens_of(self, seat_id: str) -> list[SeatToken]:
        """Oldest first."""
        added = [each for each in self.added_tokens if self.tokens.get(each.hashes[0]) == seat_id]
        known = {digest for each in added for digest in each.hashes}
        rest = tuple(d for d, holder in self.tokens.items() if holder == seat_id and d not in known)
        return [SeatToken(id=f"token-{rest[0][:12]}", hashes=rest), *added] if rest else added

    def with_token(self, token: str, added: SeatToken | None = None) -> "TableSecrets":
        digest = hash_token(token)
        new = (replace(added, hashes=(digest,)),) if added else ()
        tokens = {**self.tokens, digest: seat_of(token)}
        return replace(self, tokens=tokens, added_tokens=(*self.added_tokens, *new))

    def with_copy(self, token: str, original_hash: str) -> "TableSecrets":
        """For a retry. Past the cap, the first copy and the latest ones are kept."""
        (original,) = (t for t in self.tokens_of(seat_of(token)) if original_hash in t.hashes)
        copied = replace(original, hashes=(*original.hashes, hash_token(token)))
        added = tuple(copied if each is original else each for each in self.added_tokens)
        dropped = copied.hashes[1:2] if len(copied.hashes) > COPIES_PER_TOKEN else ()
        return replace(self.with_token(token), added_tokens=added).without_hashes(dropped)

    def without_tokens(self, seat_id: str) -> "TableSecrets":
        return self.without_hashes({d for d, holder in self.tokens.items() if holder == seat_id})

    def without_hashes(self, gone: Collection[str]) -> "TableSecrets":
        kept = {digest: holder for digest, holder in self.tokens.items() if digest not in gone}
        added = tuple(
            replace(each, hashes=hashes)
            for each in self.added_tokens
            if (hashes := tuple(digest for digest in each.hashes if digest in kept))
        )
        return replace(self, tokens=kept, added_tokens=added)

    def opens_to(self, typed_code: str) -> bool:
        code = _NOT_THE_CODE.sub("", match_key(typed_code)).upper().translate(_AS_TYPED)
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
