import pytest

from tests.games.divine_right.group import Group, refused, types
from theurgy.core.problems import Problem

FACES = [1, 9, 14, 19, 20]
"""Between them: both narrators, and every result of an Eventful declaration."""


def all_that_is_known(group, seat, sacrifice):
    """What a seat can learn by looking, asking and being refused."""
    refusals = []
    for action, body in [
        ("narrate", {"sacrifice_id": sacrifice["id"], "out_of_play": True, "resolves": True}),
        ("resolve-dilemma", {}),
        ("reveal-roll", {"roll_id": sacrifice["roll_id"]}),
        ("roll-sacrifice", {"character_id": "ada", "size": "small"}),
    ]:
        with pytest.raises(Problem) as caught:
            group.act(action, seat, **body)
        refusals.append((caught.type, caught.value.code, caught.value.detail))
    return group.view(seat), group.events(seat), group.ask("odds/sacrifice", seat), refusals


@pytest.mark.parametrize("total", [3, 25])
@pytest.mark.parametrize("then", [None, "start-scene", "roller leaves", "new gm"])
def test_outsiders_cannot_tell_one_secret_face_from_another(total, then):
    known = []
    for face in FACES:
        group = Group("Jun", "Kit", "Lee").start(total)
        onlooker = group.join("Onlooker", "spectator")
        sacrifice = group.roll(group.jun, "ada", "eventful", face, secret=True)
        if then == "roller leaves":
            group.act("leave", group.jun)
        elif then == "new gm":
            group.act("hand-over", role="gm", seat_id=group.lee)
        elif then in group.legal():
            group.act(then)
        known.append([all_that_is_known(group, seat, sacrifice) for seat in (group.kit, onlooker)])
    assert all(each == known[0] for each in known)


def test_the_declaration_and_the_total_are_public(group):
    sacrifice = group.roll(group.jun, "ada", "eventful", 19, secret=True)
    masked, declared = group.events(group.kit)[-2:]
    assert masked["type"] == "secret"
    assert (declared["size"], declared["points"], declared["dilemma_total"]) == ("eventful", 3, 22)
    assert group.view(group.kit)["owed_narrations"] == [
        {
            "sacrifice_id": sacrifice["id"],
            "character_id": "ada",
            "roller_seat_id": group.jun,
            "declared": "eventful",
            "points": 3,
            "roll_id": sacrifice["roll_id"],
            "secret": True,
        }
    ]


def test_the_gm_and_the_roller_see_a_secret_roll(group):
    group.roll(group.jun, "ada", "eventful", 9, secret=True)
    for seat in (group.mara, group.jun):
        (owed,) = group.view(seat)["owed_narrations"]
        assert (owed["face"], owed["result"]) == (9, "mortal")
        assert (group.losses("ada", seat), group.waiting_on(seat)) == (["mortal"], [group.mara])


def test_with_no_gm_a_sacrifice_cannot_be_secret(no_gm):
    with refused("DR-1", "cannot_be_secret"):
        no_gm.roll(no_gm.jun, "ada", "eventful", 9, secret=True)
    rolls = [e for e in no_gm.view(no_gm.jun)["legal_actions"] if e["action"] == "roll-sacrifice"]
    assert [[each["name"] for each in roll["inputs"]] for roll in rolls] == [
        ["character_id", "size", "session_number"]
    ]


def test_a_gm_who_hands_over_the_role_hands_over_the_secret(group):
    group.roll(group.jun, "ada", "eventful", 9, secret=True)
    group.act("hand-over", role="gm", seat_id=group.kit)
    assert "face" not in group.view(group.mara)["owed_narrations"][0]
    assert group.view(group.kit)["owed_narrations"][0]["narrator_seat_id"] == group.kit


def test_revealing_the_roll_shows_its_result(group):
    sacrifice = group.roll(group.jun, "ada", "eventful", 14, secret=True)
    group.act("reveal-roll", group.jun, roll_id=sacrifice["roll_id"])
    (owed,) = group.view(group.kit)["owed_narrations"]
    assert (owed["secret"], owed["result"]) == (False, "eventful")
    assert types(group.narrate(sacrifice)) == ["sacrifice_narrated"]


def test_the_narration_reveals_the_roll(group):
    group.narrate(group.roll(group.jun, "ada", "eventful", 14, secret=True))
    revealed, narrated = group.events(group.kit)[-2:]
    assert revealed["roll"]["dice"][0]["value"] == 14
    assert narrated["sacrifice"]["result"] == "eventful"
    assert group.losses("ada", group.kit) == ["eventful"]


def test_dr17_a_roll_that_the_final_scene_would_give_away_cannot_be_secret():
    group = Group("Jun", mortal_dilemma=True).start(total=3)
    assert "secret" not in group.inputs("roll-sacrifice", group.jun)
    with refused("DR-17", "cannot_be_secret"):
        group.roll(group.jun, "ada", "eventful", 14, secret=True)
    assert group.roll(group.jun, "ada", "small", 19, secret=True)["result"] == "mortal"
