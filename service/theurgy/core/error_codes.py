"""The `code` of every problem that a table of any game can give. Each game lists its own too.

The spec's list is made from these. A test fails on a code that is raised and not listed.
"""

from collections.abc import Mapping

ErrorCodes = Mapping[int, Mapping[str, str]]
"""What each code means, under its HTTP status."""

ERROR_CODES: ErrorCodes = {
    400: {
        "incomplete_body": "The body did not arrive whole.",
        "malformed_encoding": "The body is not what its `Content-Encoding` says.",
        "malformed_json": "The body is not JSON.",
        "malformed_request": "The URL or a header cannot be read. It is 414 or 431 if too long.",
    },
    401: {
        "api_key_required": "The API key or create key is missing, wrong or revoked.",
        "invalid_ticket": "The stream ticket is unknown, or has expired.",
        "invalid_token": "The token is not this table's, or was revoked.",
        "missing_token": "No bearer token was sent.",
    },
    403: {
        "join_code_replaced": "That was the table's join code, and has been replaced.",
        "not_an_app": "Only an app that hosts the table may do this for another seat.",
        "not_the_host": "Only the host may do this.",
        "not_your_move": "This is another seat's to do.",
        "operator_only": "With no key, only the server's own computer may do this.",
        "wrong_join_code": "That is not the table's join code.",
    },
    404: {
        "needs_a_server": "A table in the caller's own process has no such route.",
        "not_found": "There is no such route.",
        "table_not_found": "This game has no table with that id.",
        "token_not_found": "The seat has no token with that id.",
        "unknown_action": "The game has no such action.",
        "webhook_not_found": "There is no webhook with that id.",
    },
    405: {
        "method_not_allowed": "The route does not take this method.",
    },
    409: {
        "cannot_undo": "There is no action that undo can reach.",
        "host_must_stay": "The host must hand over before leaving.",
        "last_token": "It would revoke a seat's only token, or end the host's last.",
        "no_gm": "The table plays without a GM.",
        "no_longer_open": "What the answer names, such as a contest, is no longer the open one.",
        "no_seed": "A scripted table has no seed.",
        "no_test_clock": "Only a seeded or scripted table's clock can be advanced.",
        "not_scripted": "Only a scripted table takes more faces.",
        "part_taken": "That ready part is not free.",
        "script_exhausted": "The script of faces has run out.",
        "script_face_too_high": "The script's next face is not on the die.",
        "secret_from_host": "The fork would hold a move that is a secret from the host.",
        "token_revoked": "The token that this request first gave has been revoked.",
    },
    412: {
        "stale_version": "The table is not at the version that was expected.",
    },
    413: {
        "state_full": "The table holds all the sheets and notes that it can.",
        "table_full": "The table's log is full.",
        "too_large": "The body is past its size limit.",
        "view_too_large": "The legal actions are too many for one answer.",
    },
    415: {
        "unsupported_encoding": "The body's `Content-Encoding` is not gzip or deflate.",
    },
    422: {
        "ambiguous_id": "Two things have that id, so `kind` is needed.",
        "damaged_export": "The export is not whole, or does not add up.",
        "faces_needed": "The table's dice are entered, and more faces are needed.",
        "idempotency_key_reused": "The key was first sent with another request.",
        "invalid_field": "A field is wrong. `errors` says which.",
        "invalid_token": "The token in the body is not valid at the table that it names.",
        "newer_format": "A newer release wrote the export.",
        "over_limit": "A limit would be passed.",
        "partial_export": "The export lacks a secret move. Import it at an earlier version.",
        "repeated_id": "The id is taken, or is named twice.",
        "roll_before_the_end": "With fair dice, a batch can roll only in its last action.",
        "secret_before_the_end": "A playing host's batch goes on after acting for another seat.",
        "target_not_allowed": "Webhooks cannot be sent to that address.",
        "too_many_faces": "More faces came than the action rolls dice.",
        "unknown_action": "A field names an action that the game does not have.",
        "unknown_cursor": "That is not a cursor of this table.",
        "unknown_id": "A field names something that is not there.",
        "unknown_version": "The table never had that version.",
        "wrong_game": "The export is of another game.",
    },
    429: {
        "rate_limited": "A rate limit was reached.",
        "too_many_guesses": "The join code was missed too often.",
        "too_many_streams": "The seat has too many streams and waiting requests open.",
        "wrote_too_much": "The seat has written its share of the table's log for now.",
    },
    500: {
        "internal_error": "A fault of the service.",
    },
    503: {
        "busy_forking": "Other forks are under way.",
        "busy_importing": "Other imports are under way.",
        "newer_format": "A newer release wrote the table.",
        "shutting_down": "This process is stopping.",
        "store_unavailable": "The store is not answering.",
        "table_busy": "The table has too many requests waiting.",
        "too_many_waiting": "This process holds too many waiting requests.",
    },
}
