"""The examples in `openapi.yaml` can be played."""

from tests.games.divine_right.group import Group
from tests.support.playing import PureTable
from theurgy.games.contract.actions import Action, Who
from theurgy.games.contract.game import declared_in
from theurgy.games.contract.queries import Query
from theurgy.games.divine_right.game import GAME

ACTIONS = {
    each.action: each for each in declared_in(GAME.topics, Action) if each.who is not Who.SERVICE
}


def test_every_example_is_played():
    played = set()

    def play(group, action, seat=None, faces=None):
        played.add(action)
        return group.act(action, seat, faces, **ACTIONS[action].example)

    first = Group("Jun")
    play(first, "set-dilemma")
    play(first, "add-character", first.jun)
    play(first, "start-session")
    play(first, "roll-sacrifice", first.jun, [14])
    play(first, "narrate", first.jun)
    play(first, "edit-character", first.jun)
    play(first, "start-scene")
    play(first, "offer-sacrifice", first.jun)
    first.sacrifice(first.jun, "ada", "eventful", 20)
    play(first, "resolve-dilemma", first.jun)
    play(first, "set-up-again")

    second = Group("Jun", "Kit", under_pressure=True)
    play(second, "roll-off", faces=[1, 20, 10])
    play(second, "redo-roll-off", faces=[1, 20, 10])
    play(second, "write-theme", second.jun)
    play(second, "write-dilemma", second.kit)
    play(second, "set-total")
    play(second, "add-character", second.jun)
    second.make(second.kit, "bo")
    play(second, "start-session")
    play(second, "draw-player", faces=[2])
    play(second, "redo-draw", faces=[2])
    second.fall(second.kit, "bo")
    play(second, "offer-sacrifice", second.jun)
    play(second, "withdraw-offer", second.jun)
    for ending in ("withdraw-threat", "carry-out-threat"):
        play(second, "announce-threat")
        play(second, ending)
    play(second, "lend-character", second.jun)
    play(second, "end-loan", second.jun)
    play(second, "open-vote")
    play(second, "cast-ballot", second.jun)
    second.vote(second.jun, "crossing", "no")
    play(second, "close-vote")
    play(second, "open-vote")
    play(second, "close-vote")
    play(second, "break-tie")
    play(second, "propose-from-beyond", second.kit)
    play(second, "add-npc")
    play(second, "remove-npc")
    play(second, "add-npc")
    play(second, "take-over-npc", second.kit)

    ready = PureTable(GAME, starter="winter-guests")
    play(ready, "pick-part", ready.join("Jun"))

    third = Group("Jun").start(total=6)
    third.roll(third.jun, "ada", "eventful", 4)
    play(third, "reassign-narration")
    play(third, "narrate", third.jun)
    for action in (
        "correct-narration", "correct-loss", "add-loss", "correct-total", "correct-dilemma",
        "set-options", "write-notes", "correct-character", "abandon-dilemma",
    ):  # fmt: skip
        play(third, action)
    play(third, "retire-character", third.jun)
    play(third, "remove-character")

    assert played == set(ACTIONS)
    for query in declared_in(GAME.topics, Query):
        assert second.ask(query.path, **query.example)
