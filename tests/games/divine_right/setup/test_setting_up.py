import pytest

from tests.games.divine_right.group import Group, not_yours, refused, types
from theurgy.core.limits import Limits
from theurgy.core.problems import Invalid, OverLimit, RepeatedId


def test_dr2_a_game_passes_through_its_four_phases():
    group = Group("Jun")
    phases = [group.phase, group.start(total=1).phase]
    group.sacrifice(group.jun, "ada", "small", 20)
    phases.append(group.phase)
    group.act("resolve-dilemma")
    assert [*phases, group.phase] == ["setup", "play", "final_scene", "ended"]


def test_dr2_each_phase_refuses_the_moves_of_the_others(group):
    with refused("DR-2", "wrong_phase"):
        group.agree()
    with refused("DR-2", "wrong_phase"):
        group.act("set-up-again")
    early = Group("Jun").agree()
    early.make(early.jun, "ada")
    with refused("DR-2", "wrong_phase"):
        early.roll(early.jun, "ada", "small", 1)


def test_dr2_characters_carry_over_with_only_their_mortal_losses():
    group = Group("Jun", "Kit").start(total=14)
    group.fall(group.kit, "bo")
    group.sacrifice(group.jun, "ada", "mortal", 19, out_of_play=False)
    group.sacrifice(group.jun, "ada", "eventful", 14)
    group.sacrifice(group.jun, "ada", "small", 11, resolves=True)
    assert group.losses("ada") == ["mortal", "eventful", "small"]

    group.act("set-up-again")
    view = group.view()
    assert (view["phase"], view["session"], view["total_history"]) == ("setup", 2, [])
    assert not {"theme", "dilemma", "dilemma_total", "resolution"} & view.keys()
    assert group.losses("ada") == ["mortal"]
    assert group.character("bo")["status"] == "out_of_play"

    group.agree(total=7).act("start-session")
    assert (group.phase, group.total) == ("play", 7)
    assert "propose-from-beyond" in group.legal(group.kit)


def test_dr3_the_gm_enters_what_the_group_agreed():
    group = Group("Jun")
    with not_yours("DR-3"):
        group.act("set-dilemma", group.jun, theme="Mine", dilemma="Mine")
    view = group.agree().view(group.jun)
    assert (view["theme"], view["dilemma"]) == ("What is owed?", "The flood")
    with refused("DR-3", "already_agreed"):
        group.act("roll-off", faces=[1, 2])


@pytest.mark.parametrize(
    ("faces", "rollers", "theme", "dilemma"),
    [
        ([3, 17, 9, 1], "mara jun kit lee", "jun", "kit"),
        ([20, 2, 2, 5], "mara jun kit lee", "mara", "lee"),
        ([18, 18, 17, 1, 2, 3], "mara jun kit lee mara jun", "jun", "mara"),
        ([9, 19, 9, 1, 4, 20], "mara jun kit lee mara kit", "jun", "kit"),
        (
            [7, 7, 7, 1, 5, 5, 6, 3, 3, 1, 2],
            "mara jun kit lee mara jun kit" + " mara jun" * 2,
            "kit",
            "jun",
        ),
    ],
    ids=["clear", "tie for third", "tie for first", "tie for second", "tie after tie"],
)
def test_dr3_the_roll_off_picks_two_writers(faces, rollers, theme, dilemma):
    group = Group("Jun", "Kit", "Lee")
    group.join("Onlooker", "spectator")
    *rolls, chosen = group.act("roll-off", faces=faces)
    assert [each["roller_seat_id"] for each in rolls] == [
        getattr(group, name) for name in rollers.split()
    ]
    assert [each["roll"]["dice"] for each in rolls] == [
        [{"sides": 20, "value": face, "kept": True}] for face in faces
    ]
    assert chosen["authors"] == {
        "theme_seat_id": getattr(group, theme),
        "dilemma_seat_id": getattr(group, dilemma),
    }


def test_dr3_the_winners_write_the_theme_and_then_the_dilemma():
    group = Group("Jun", "Kit")
    with refused("DR-3", "no_roll_off"):
        group.act("write-theme", group.jun, theme="Too soon")
    group.act("roll-off", faces=[3, 17, 9])
    with refused("DR-3", "already_rolled_off"):
        group.act("roll-off", faces=[20, 1, 2])
    with not_yours("DR-3"):
        group.act("write-theme", group.kit, theme="Not mine")
    with refused("DR-3", "no_theme"):
        group.act("write-dilemma", group.kit, dilemma="Too soon")
    assert group.waiting_on() == [group.jun]
    group.act("write-theme", group.jun, theme="Is mercy owed?")
    assert group.waiting_on() == [group.kit]
    group.act("write-dilemma", group.kit, dilemma="A siege")
    assert (group.view()["theme"], group.view()["dilemma"]) == ("Is mercy owed?", "A siege")


def test_dr3_someone_alone_writes_both_without_a_die():
    group = Group(has_gm=False)
    (chosen,) = group.act("roll-off")
    assert set(chosen["authors"].values()) == {group.mara}


def test_dr3_agreeing_sets_the_roll_off_aside():
    group = Group("Jun")
    group.act("roll-off", faces=[3, 17])
    group.agree()
    with refused("DR-3", "no_roll_off"):
        group.act("write-theme", group.jun, theme="Too late")


@pytest.mark.parametrize("theme", ["", " \n"])
def test_dr3_a_theme_cannot_be_blank(theme):
    with pytest.raises(Invalid) as caught:
        Group().act("set-dilemma", theme=theme, dilemma="The flood")
    assert caught.value.errors[0].field == "theme"


@pytest.mark.parametrize(
    ("body", "total"),
    [
        ({"length": "short"}, 25),
        ({"length": "typical"}, 45),
        ({"length": "long"}, 75),
        ({"total": 1}, 1),
        ({"total": 999}, 999),
    ],
)
def test_dr4_the_total_is_a_number_or_a_preset(body, total):
    group = Group()
    group.act("set-total", **body)
    assert (group.total, group.view()["starting_total"]) == (total, total)


@pytest.mark.parametrize(
    "body", [{}, {"total": 0}, {"total": 1000}, {"total": 9, "length": "long"}]
)
def test_dr4_other_totals_are_refused(body):
    with pytest.raises(Invalid):
        Group().act("set-total", **body)


def test_dr5_play_waits_for_a_dilemma_a_total_and_a_character():
    group = Group("Jun", "Kit")
    with refused("DR-3", "no_dilemma"):
        group.act("start-session")
    group.act("set-dilemma", theme="What is owed?", dilemma="The flood")
    with refused("DR-4", "no_total"):
        group.act("start-session")
    group.act("set-total", total=9)
    group.act("add-npc", name="Tam", concept="A brother")
    with refused("DR-5", "no_characters"):
        group.act("start-session")
    group.make(group.jun, "ada")
    assert types(group.act("start-session")) == ["session_started"]


def test_dr5_a_player_has_one_character_and_may_join_late(group):
    with refused("DR-5", "character_in_play"):
        group.make(group.jun, "eve")
    with not_yours("DR-5"):
        group.make(group.mara, "eve")
    late = group.join("Noor")
    assert group.waiting_on() == [late]
    with pytest.raises(RepeatedId):
        group.make(late, "ada")
    group.act("add-character", late, id="eve", name="Eve", concept="A miller", risks=["Her mill"])
    assert group.character("eve") == {
        "id": "eve",
        "name": "Eve",
        "concept": "A miller",
        "risks": ["Her mill"],
        "status": "in_play",
        "losses": [],
        "seat_id": late,
    }


def test_dr5_a_character_who_exists_can_be_brought_before_the_dilemma():
    group = Group("Jun", "Kit")
    assert group.waiting_on() == [group.mara]
    assert group.make(group.jun, "ada")[0]["summary"] == "Jun brings Ada: A villager"
    group.act("add-npc", id="tam", name="Tam", concept="Ada's brother")
    group.act("take-over-npc", group.kit, character_id="tam")
    group.agree().act("start-session")
    assert group.phase == "play"


def test_dr5_her_player_or_the_gm_edits_a_character(group):
    group.act("edit-character", group.jun, character_id="ada", risks=["Her boat"])
    group.act("edit-character", character_id="ada", concept="A ghost")
    with not_yours("DR-5"):
        group.act("edit-character", group.kit, character_id="ada", name="Mud")
    ada = group.character("ada")
    assert (ada["name"], ada["concept"], ada["risks"]) == ("Ada", "A ghost", ["Her boat"])


def test_the_cast_in_play_is_limited():
    group = Group("Jun", limits=Limits(heroes=2)).start()
    group.act("add-npc", id="tam", name="Tam", concept="A brother")
    with pytest.raises(OverLimit):
        group.act("add-npc", name="Una", concept="A sister")
    group.act("remove-npc", character_id="tam")
    assert "add-npc" in group.legal()
