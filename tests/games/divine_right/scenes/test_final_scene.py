from tests.games.divine_right.group import Group, refused, types


def test_dr16_the_dilemma_cannot_be_resolved_above_zero(group):
    with refused("DR-16", "total_above_zero"):
        group.act("resolve-dilemma")
    with refused("DR-16", "total_above_zero"):
        group.sacrifice(group.jun, "ada", "small", 11, resolves=True)


def test_dr16_any_seat_resolves_once_the_last_sacrifice_is_played_out():
    group = Group("Jun", "Kit").start(total=2)
    sacrifice = group.roll(group.jun, "ada", "mortal", 11)
    assert (group.phase, group.total) == ("final_scene", -3)
    with refused("DR-9", "narration_owed"):
        group.act("resolve-dilemma", group.kit)
    group.narrate(sacrifice)
    group.act("resolve-dilemma", group.kit, text="Dry land.")
    assert (group.phase, group.view()["resolution"]) == ("ended", "Dry land.")


def test_dr16_only_the_last_owed_narration_may_resolve():
    group = Group("Jun", "Kit").start(total=2)
    first = group.roll(group.jun, "ada", "small", 11)
    second = group.roll(group.kit, "bo", "small", 11)
    with refused("DR-9", "narration_owed"):
        group.narrate(second, resolves=True)
    group.narrate(second)
    events = group.narrate(first, text="Dry land.", resolves=True)
    assert types(events) == ["sacrifice_narrated", "dilemma_resolved"]
    assert (group.phase, group.view()["resolution"]) == ("ended", "Dry land.")


def test_dr16_from_beyond_opens_it_and_all_that_stands_lapses():
    group = Group("Jun", "Kit", "Lee").start(total=15)
    group.fall(group.jun, "ada")
    group.fall(group.kit, "bo")
    group.lend(group.lee, "cy", group.kit)
    group.act("offer-sacrifice", group.kit, character_id="cy", size="small")
    group.act("announce-threat", points=5)
    dispute = group.open_vote()
    group.propose(group.kit, 1)
    last = group.propose(group.jun, 5)
    group.vote(group.kit, last, "yes")
    group.vote(group.lee, last, "yes")

    view = group.view()
    assert (view["phase"], view["dilemma_total"]) == ("final_scene", 0)
    assert (view["offers"], view["loans"], view.get("threat")) == ([], [], None)
    assert [each["id"] for each in view["votes"]] == [dispute]
    for action, seat, body in [
        ("offer-sacrifice", group.lee, {"character_id": "cy", "size": "small"}),
        ("roll-sacrifice", group.lee, {"character_id": "cy", "size": "small"}),
        ("lend-character", group.lee, {"character_id": "cy", "borrower_seat_id": group.jun}),
        ("announce-threat", group.mara, {"points": 1}),
        ("propose-from-beyond", group.jun, {"points": 1}),
    ]:
        with refused("DR-16", "wrong_phase"):
            group.act(action, seat, **body)


def test_dr16_a_borrower_still_gives_the_narration_that_she_owes():
    group = Group("Jun", "Kit").start(total=6)
    group.fall(group.jun, "ada")
    group.lend(group.kit, "bo", group.jun)
    sacrifice = group.roll(group.jun, "bo", "small", 11)
    assert (group.view()["loans"], group.waiting_on()) == ([], [group.jun])
    group.narrate(sacrifice, resolves=True)
    assert group.phase == "ended"


def test_the_story_has_what_the_players_wrote_once_each():
    group = Group("Jun", has_gm=False).start(total=4)
    group.act("start-scene", text="Dusk.")
    group.act("announce-threat", points=2, text="The levee groans.")
    vote = group.act("carry-out-threat", text="It goes.")[0]["vote"]["id"]
    group.vote(group.mara, vote, "yes")
    group.vote(group.jun, vote, "yes")
    group.fall(group.jun, "ada")
    group.propose(group.jun, 1, text="They remember her.")
    group.sacrifice(group.mara, "di", "small", 11, text="Dry land.", resolves=True)
    story = [event.prose() for entry in group.log for event in entry.events if event.prose()]
    assert story == [
        "What is owed?",
        "The flood",
        "Dusk.",
        "The levee groans.",
        "It goes.",
        "They remember her.",
        "Dry land.",
    ]


def test_dr16_the_resolution_reveals_the_seed():
    group = Group("Jun", dice={"mode": "seeded", "seed": "flood"}).start(total=1)
    (rolled, _) = group.act("roll-sacrifice", group.jun, character_id="ada", size="small")
    group.narrate(rolled["sacrifice"])
    assert "seed_revealed" in types(group.act("resolve-dilemma"))
