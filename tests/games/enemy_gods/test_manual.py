import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

from tests.support.http import ok
from tests.support.playing import PureTable
from theurgy.games.enemy_gods.game import GAME

HERE = Path(__file__).parent
PAGE = (HERE.parents[2] / "docs/games/enemy-gods.md").read_text(encoding="utf-8")
STORY = re.findall(r"^\| `(.*?)` \| `(\{.*?)` \| (\d+) \|$", PAGE, re.M)


def test_the_short_story_goes_as_the_manual_says():
    table = PureTable(GAME, **json.loads(re.search(r"POST /v1/enemy-gods/tables +(.*)", PAGE)[1]))
    for action, body, dice in STORY:
        table.send(action, json.loads(body))
        table.run_jobs()
        assert table.view()["gods"][0]["divinity"]["total"] == int(dice)
    assert table.view()["gods"][0]["divinity"] == {"session": 2, "earned": 4, "total": 6}


def test_the_manuals_queries_for_odds_are_answered(http):
    host = http.create()
    for action, body, _ in STORY[:3]:
        host.act(action, **json.loads(body))
    host.act(
        "add-hero",
        id="bram",
        name="Bram",
        patron_id="ember",
        devotion=[{"god_id": "ember", "rank": 1}],
    )
    queries = re.findall(r"^\| `(odds/\w+)` \| `(.*?)` \|", PAGE, re.M)
    odds = {path: ok(host.get(f"/{path}", params=parse_qsl(query))) for path, query in queries}
    assert odds["odds/roll"]["chance"] == {"probability": 0.5, "fraction": "1/2"}
    assert odds["odds/contest"]["hero"]["chance"]["fraction"] == "1/3"
    assert odds["odds/intervention"]["chance"]["fraction"] == "29/128"
    assert odds["odds/smiting"]["chance"]["fraction"] == "1/8"
    assert odds["odds/payout"]["gods"][0]["odds"]["dice"] == 0
