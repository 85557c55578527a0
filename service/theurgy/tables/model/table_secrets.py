"""What a table knows and its log must not: tokens, the join code, live seeds, a script."""

import hashlib
import re
import secrets
from collections.abc import Collection
from datetime import datetime
from functools import cached_property

from theurgy.core.problems import Forbidden
from theurgy.core.records import Record, replace
from theurgy.core.text_matching import match_key
from theurgy.dice.roll import Stream

COPIES_PER_TOKEN = 16
OLD_JOIN_CODES = 50

# Crockford's base 32, which has no letters that are read as digits.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_TYPED = str.maketrans("OIL", "011")
# Punctuation, and the parameters that a chat added to the link that the code was copied from.
_NOT_THE_CODE = re.compile(r"[?&]\w+=.*|[\W_]")


class SeatToken(Record):
    """One of a seat's tokens. Each retry of the request that made it adds a copy to `hashes`."""

    id: str
    seat_id: str
    name: str | None = None
    created_at: datetime
    hashes: tuple[str, ...]
    givers: tuple[str, ...] = ()
    """The other seats that were handed this token, or one that it was made with."""


class Push(Record):
    """A webhook or a Discord mention."""

    token_ids: tuple[str, ...]
    """Revoking any of these ends it.

    It is the token that set it up or, where that was not recorded, each one that may have.
    """


class Webhook(Push):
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


class DiscordUser(Push):
    id: str


class TopUp(Record, array_like=True):
    """What `add-faces` did to a script, so that a fork from before it can take it back."""

    version: int
    position: int
    """Where its faces began, counting from the table's first face."""
    dropped: tuple[int, ...] = ()


class TableSecrets(Record, dict=True):
    join_code: str
    old_join_codes: tuple[str, ...] = ()
    """So that an old invitation can say that it was replaced."""
    seat_tokens: tuple[SeatToken, ...] = ()
    """Oldest first."""
    external_ids: dict[str, str] = {}
    """By seat id: an app's own names for its users."""
    seeds: dict[Stream, str] = {}
    phrase: str | None = None
    """The text that a seeded table derives its seeds from."""
    script: tuple[int, ...] = ()
    script_start: int = 0
    """How many faces the table had used when `script` was last written."""
    top_ups: tuple[TopUp, ...] = ()
    webhooks: tuple[Webhook, ...] = ()
    discord_users: dict[str, DiscordUser] = {}
    """By seat id: whom Discord messages mention on that seat's move."""

    @cached_property
    def tokens(self) -> dict[str, str]:
        """Seat ids by the hash of a token."""
        return {digest: each.seat_id for each in self.seat_tokens for digest in each.hashes}

    def token(self, digest: str) -> SeatToken:
        return next(each for each in self.seat_tokens if digest in each.hashes)

    def tokens_of(self, seat_id: str) -> list[SeatToken]:
        return [each for each in self.seat_tokens if each.seat_id == seat_id]

    def with_token(
        self, token: str, at: datetime, token_id: str | None = None, name: str | None = None
    ) -> "TableSecrets":
        digest = hash_token(token)
        new = SeatToken(
            id=token_id or f"token-{digest[:12]}",
            seat_id=seat_of(token),
            name=name,
            created_at=at,
            hashes=(digest,),
        )
        return replace(self, seat_tokens=(*self.seat_tokens, new))

    def with_copy(self, token: str, original_hash: str) -> "TableSecrets":
        """For a retry. Past the cap, the first copy and the latest ones are kept."""
        original = self.token(original_hash)
        first, *later = *original.hashes, hash_token(token)
        return self._with_changed(replace(original, hashes=(first, *later[1 - COPIES_PER_TOKEN :])))

    def noting_givers(self, token: str, *seat_ids: str) -> "TableSecrets":
        """Records that these seats may have a copy of a token, so that it ends if one leaves."""
        held = self.token(hash_token(token))
        return self._with_changed(replace(held, givers=tuple(sorted({*seat_ids} - {held.seat_id}))))

    def _with_changed(self, changed: SeatToken) -> "TableSecrets":
        tokens = (changed if each.id == changed.id else each for each in self.seat_tokens)
        return replace(self, seat_tokens=tuple(tokens))

    def without_tokens(self, revoked: Collection[SeatToken]) -> "TableSecrets":
        """Also drops the webhooks and mentions that those tokens set up."""
        ids = {each.id for each in revoked}
        users = self.discord_users.items()
        return replace(
            self,
            seat_tokens=tuple(each for each in self.seat_tokens if each.id not in ids),
            webhooks=tuple(each for each in self.webhooks if ids.isdisjoint(each.token_ids)),
            discord_users={seat: user for seat, user in users if ids.isdisjoint(user.token_ids)},
        )

    def without_seat(self, seat_id: str) -> "TableSecrets":
        """Drops all that the seat had, and all that it added."""
        revoked = [each for each in self.seat_tokens if seat_id in (each.seat_id, *each.givers)]
        return replace(
            self,
            webhooks=tuple(each for each in self.webhooks if each.seat_id != seat_id),
            discord_users={s: user for s, user in self.discord_users.items() if s != seat_id},
            external_ids={s: name for s, name in self.external_ids.items() if s != seat_id},
        ).without_tokens(revoked)

    def with_new_join_code(self) -> "TableSecrets":
        old = (*self.old_join_codes, self.join_code)[-OLD_JOIN_CODES:]
        return replace(self, join_code=new_join_code(), old_join_codes=old)

    def require_join_code(self, typed: str) -> None:
        code = _NOT_THE_CODE.sub("", match_key(typed)).upper().translate(_AS_TYPED)
        if secrets.compare_digest(code.encode(), self.join_code.encode()):
            return
        if code in self.old_join_codes:
            detail = "That join code has been replaced. Ask the host for a new invitation."
            raise Forbidden("join_code_replaced", detail)
        raise Forbidden("wrong_join_code", "That is not the join_code. Ask the host for it.")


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
