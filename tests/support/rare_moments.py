"""Tables at which every action of a game is open to someone, those that random play misses too."""

from tests.games.enemy_gods.shorthand import Story
from tests.support.playing import PureTable
from tests.support.wandering import wander
from theurgy.game_registry import rulebooks

_SEEDED = {"mode": "seeded", "seed": "rare"}


def every_moment(slug):
    """Gives a table, a seat and its legal actions. The table then plays on."""
    for seed in (1, 2, 7):
        yield from wander(slug, seed, 300)
    for table in _enemy_gods() if slug == "enemy-gods" else _divine_right():
        for seat in table.table.roster.seats:
            yield table, seat.id, table.view(seat.id)["legal_actions"]


def _with_a_starter(slug, starter):
    table = PureTable(rulebooks()[slug].game, starter=starter)
    table.join("Jun")
    return table


def _enemy_gods():
    yield _with_a_starter("enemy-gods", "long-ebb")
    story = Story(seated=True, dice=_SEEDED).start(ember=30, frost=30)
    yield story
    story.act("call-flaw", story.kit, id="dare", god_id="frost", hero_id="isa", secret=True)
    yield story
    story.act("spring-flaw", story.kit, call_id="dare", text="A bet")
    yield story
    story = Story(seated=True, dice=_SEEDED, temples=True).start(ember=30, frost=30)
    story.act("add-moment", hero_id="isa", value=4, place_id="gate", reason="On paper")
    story.act("build-shrine", story.jun, god_id="ember", place_id="gate")
    pool = {"base": "number", "base_dice": 30}
    duel = {"hero_id": "isa", "opponent_id": "bram", "round_by_round": True, "pool": pool}
    story.act("start-contest", story.jun, **duel)
    story.act("commit-pool", story.kit, hero_id="bram", **pool)
    yield story
    story.intervene("ember", 2, story.jun)
    yield story


def _divine_right():
    yield _with_a_starter("divine-right", "winter-guests")
    table = PureTable(rulebooks()["divine-right"].game, dice=_SEEDED)
    jun, kit = table.join("Jun"), table.join("Kit")
    table.act("set-dilemma", theme="Debts", dilemma="A flood", total=30)
    table.act("add-character", jun, id="ada", name="Ada", concept="Pilot")
    table.act("add-character", kit, id="bo", name="Bo", concept="Cook")
    table.act("start-session")
    table.act("correct-character", character_id="bo", status="out_of_play", reason="On paper")
    yield table
    table.act("lend-character", jun, character_id="ada", borrower_seat_id=kit)
    yield table
