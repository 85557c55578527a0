"""Records random games, and the states that they reached, with an earlier release's own code.

Run it by its path, in a checkout of that release:

    PYTHONPATH=.:service python PATH/record_games.py GAMES > OUT.json.gz

GAMES is how many of each game to play, or `evening` for one set piece, which needs 0.2.0.
"""

import gzip
import sys

import msgspec

from tests.games.divine_right import test_random_games as divine_right
from tests.games.enemy_gods import test_random_campaigns as enemy_gods

STEPS, STATE_EVERY = 200, 25


def recorded(slug, table, step):
    states = {}
    for nth in range(1, STEPS + 1):
        step()
        if nth % STATE_EVERY == 0:
            states[table.table.version] = table.state
    return {"game": slug, "log": table.log, "states": states}


def games(count):
    for seed in range(count):
        campaign = enemy_gods.Campaign(seed)
        yield recorded("enemy-gods", campaign.story, campaign.step)
        game = divine_right.RandomGame(*divine_right.TABLES[5 * seed % len(divine_right.TABLES)])
        yield recorded("divine-right", game.group, game.step)


def evening():
    """A Shrine has yielded, Cai is poisoned, Isa's ordeal has its Moment, and Gale is killing Bram,
    whose patron is owed a payout."""
    story = enemy_gods.Story(dice={"mode": "seeded", "seed": "evening"})
    story.add_god("gale")
    story.add_god("moss")
    story.add_hero("cai", "gale", {"gale": 3}, place_id="gate")
    story.start(gale=20, frost=5, moss=1)
    story.act("call-flaw", id="dare", god_id="frost", hero_id="isa")
    story.act("add-moment", hero_id="cai", value=0, place_id="gate", reason="On paper")
    story.act("add-moment", hero_id="bram", value=40, reason="On paper")
    story.act("build-shrine", god_id="gale", place_id="gate")
    story.act("poison", hero_id="cai", amount=1, unit="months")
    story.act("spring-flaw", call_id="dare")
    story.act("mark-moment", roll_id=story.roll("isa", None, base_dice=3)["roll"]["id"])
    story.act("end-story")
    story.kill("gale", "bram", 2)
    return [{"game": "enemy-gods", "log": story.log, "states": {len(story.log): story.state}}]


if __name__ == "__main__":
    played = evening() if sys.argv[1] == "evening" else list(games(int(sys.argv[1])))
    sys.stdout.buffer.write(gzip.compress(msgspec.json.encode(played)))
