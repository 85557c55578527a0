"""The description of a problem's `code`: every code, with its status and what it means."""

from collections.abc import Iterable
from typing import Any

from theurgy.core.error_codes import ERROR_CODES
from theurgy.games.contract.game import Game


def described_codes(games: Iterable[Game[Any]]) -> str:
    lines = ["Stable, for programs. More may be added: treat one that is new by its status."]
    for title, codes in [("Any table", ERROR_CODES), *((g.title, g.error_codes) for g in games)]:
        lines += ["", f"{title}:", ""] if codes else []
        for status, meanings in codes.items():
            lines += [f"- `{code}` ({status}): {meaning}" for code, meaning in meanings.items()]
    return "\n".join(lines)
