"""What the run checks, and a finding that one of those promises was broken."""

from typing import Literal, NamedTuple

Kind = Literal[
    "missing",
    "repeated",
    "payout",
    "replay",
    "stream",
    "requests",
    "secrets",
    "state",
    "undo",
    "tokens",
    "summary",
    "webhook",
    "live",
    "fork",
    "stopped",
]

PROMISES: dict[Kind, str] = {
    "missing": "nothing acknowledged is missing",
    "repeated": "nothing is applied twice",
    "payout": "every ended story paid once",
    "replay": "each snapshot equals its replayed log",
    "stream": "each stream saw its log exactly",
    "requests": "each use of a feature is in the log once, or never if it was refused",
    "secrets": "no whisper or secret roll reached another seat",
    "state": "corrections, metadata and the clock stand as they were acknowledged",
    "undo": "each undo took back the action that it pinned",
    "tokens": "each added token works, and no revoked one does",
    "summary": "each summary was current, and true of its version",
    "webhook": "each seat was sent its moves in order, under one id, and missed none still awaited",
    "live": "each patched view equals the fetched one",
    "fork": "each fork holds its table's log, up to its version",
    "stopped": "every game was played to its end",
}


class Finding(NamedTuple):
    kind: Kind
    detail: str
