"""What a player is told of a problem that no rule of a game raised."""

from theurgy.core import problems
from theurgy.core.problems import Problem

_MOVED_ON = "The table has moved on. Look again, then decide."
_NOT_SEATED = "This seat is no longer yours here. Ask the host for a link to it."
_OTHERWISE = "That cannot be done as it stands. Reload, and try again."

# These replace a problem's own message, which for a `BadField` is its detail.
_BY_CODE = {
    "api_key_required": "Opening a table here needs a valid key. Ask the operator for one.",
    "damaged_export": "This export is damaged. Download it again from its table.",
    "idempotency_key_reused": _MOVED_ON,
    "internal_error": "Something went wrong on the server. Try again, or tell whoever runs it.",
    "join_code_replaced": "This invitation has been replaced. Ask the host for a new one.",
    "last_token": (
        "That would leave a seat with no way in. If the host was handed theirs by the seat that "
        "is going, they must first make a new link to it."
    ),
    "invalid_token": _NOT_SEATED,
    "malformed_json": "What was sent could not be read. If it is a file, download it again.",
    "newer_format": "A newer Theurgy wrote this table. Ask whoever runs this server to upgrade it.",
    "not_an_app": "You can do that only for your own seat.",
    "not_the_host": "Only the host can do that. Ask them to.",
    "operator_only": (
        "Opening a table from this address needs a valid key. Whoever runs this server can make "
        "you one, with the command “theurgy keys add”."
    ),
    "partial_export": "This export lacks a secret move. Ask the GM for theirs.",
    "secret_from_host": "The copy would hold a secret that you may not see. Try once it is out.",
    "state_full": "The table holds all the sheets and notes that it can. Remove some first.",
    "table_full": "This table is full. End the game session, and play on at a new table.",
    "target_not_allowed": "Alerts cannot be sent to that address.",
    "token_not_found": "That device has already been signed out.",
    "token_revoked": "That device has been signed out. Add it again.",
    "too_many_guesses": "That was too many wrong invitations. Wait a little, and try again.",
    "unknown_action": "This game has no such move.",
    "unknown_id": "That is no longer at the table, or no longer open to this move.",
    "view_too_large": "There are too many choices to show at once. Start from one sheet.",
    "wrong_game": "This export is of another game.",
    "wrong_join_code": "That is not this table's invitation. Ask the host for it.",
    "wrote_too_much": "You have written a great deal today. Wait, or ask the host to move for you.",
}
_BY_KIND: dict[type, str] = {
    problems.Unauthenticated: _NOT_SEATED,
    problems.NotFound: "That is not here. The table may have been deleted, or the link cut short.",
    problems.Stale: _MOVED_ON,
    problems.TooLarge: "That is too large to send.",
    problems.Throttled: "That was too many tries at once. Wait a little, and try again.",
    problems.Unavailable: "The table cannot be reached just now. Try again in a moment.",
}


def message_of(problem: Problem) -> str:
    if message := _BY_CODE.get(problem.code) or problem.message:
        return message
    by_kind = (_BY_KIND[kind] for kind in type(problem).__mro__ if kind in _BY_KIND)
    return next(by_kind, _OTHERWISE)
