"""A seat's wish to be mentioned in Discord on its move. It is a table secret, not in the log."""

import re
from typing import Annotated

from theurgy.core.problems import BadField
from theurgy.core.records import Record, about, replace
from theurgy.core.text_matching import match_key
from theurgy.tables.actions.decide import Change
from theurgy.tables.commands.caller import Caller
from theurgy.tables.commit.cache import CachedTable
from theurgy.tables.commit.group_commit import Replayed
from theurgy.tables.commit.receipts import SentKey, idempotency
from theurgy.tables.commit.repository import TableRepository
from theurgy.tables.model.table_secrets import DiscordUser
from theurgy.webhooks.formats.discord import LARGEST_ID

_USER_ID = re.compile(r"(?:<@!?)?([1-9][0-9]{14,39})>?")


class Mention(Record):
    """Whom the table's Discord messages mention when it starts to wait for this seat."""

    discord_user_id: Annotated[
        str | None, about("From Copy User ID in Discord. With none, nobody is mentioned.")
    ] = None


def set_mention(
    repository: TableRepository, caller: Caller, wanted: Mention, key: SentKey | None
) -> Mention:
    typed = match_key(wanted.discord_user_id or "")
    user_id = match[1] if (match := _USER_ID.fullmatch(typed)) else None

    def plan(cached: CachedTable) -> Change:
        seat_id = caller.actor(cached).seat_id
        if typed and not user_id:
            detail = "Must be a number, not a name. With Developer Mode on, use Copy User ID."
            raise BadField("discord_user_id", detail)
        if user_id and int(user_id) > LARGEST_ID:
            raise BadField("discord_user_id", "Is too large for a Discord id. Copy it again.")
        users = {s: user for s, user in cached.secrets.discord_users.items() if s != seat_id}
        if user_id:
            token = cached.secrets.token(caller.token_hash)
            users[seat_id] = DiscordUser(id=user_id, token_ids=(token.id,))
        return Change(cached.table, replace(cached.secrets, discord_users=users))

    once = idempotency(key, caller.key_scope)
    outcome = repository.commit(caller.table_id, plan, once, caller.token_hash)
    if isinstance(outcome, Replayed):
        caller.actor(outcome.cached)
        outcome.matching_receipt()
    return Mention(discord_user_id=user_id)
