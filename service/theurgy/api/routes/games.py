"""The list of games, so that a client need not know their names."""

from typing import Annotated

from flask import Response

from theurgy.api.responses import json_response
from theurgy.api.services import Services
from theurgy.core.records import Record, about

GAMES_PATH = "/v1/games"


class GameInfo(Record):
    """A game that this service has the rules of."""

    game: Annotated[str, about("Its name in a path.")]
    title: str


class GameList(Record):
    """Every game."""

    games: tuple[GameInfo, ...]


def list_games(services: Services) -> Response:
    games = (rulebook.game for rulebook in services.rulebooks.values())
    return json_response(GameList(games=tuple(GameInfo(game=g.slug, title=g.title) for g in games)))
