from tests.games.enemy_gods.shorthand import hits, parts, refused, the, types


def contest(story, ours, theirs, faces, **body):
    pools = {"pool": {"base_dice": ours}, "opponent_pool": {"base_dice": theirs}}
    body = {"id": "duel", "hero_id": "isa", "opponent_id": "bram", **pools, **body}
    return story.act("start-contest", faces=faces, **body)


def rolls(events):
    return [event for event in events if event["type"] == "contest_rolled"]


def sizes(events):
    return [(event["hero_id"], len(event["roll"]["dice"])) for event in rolls(events)]


def test_eg4_each_side_rolls_its_even_dice_again_until_one_has_none(story):
    events = contest(story, 4, 3, [*hits(2, 4), *hits(3, 3), *hits(0, 2), *hits(1, 3)])
    assert sizes(events) == [("isa", 4), ("bram", 3), ("isa", 2), ("bram", 3)]
    assert the("contest_won", events)["winner_id"] == "bram"
    assert story.view()["contests"] == []
    assert story.hero("isa")["wounds"] == []


def test_eg4_a_round_that_would_empty_both_sides_is_rolled_again(story):
    events = contest(story, 2, 1, [1, 1, 1, 2, 1, 1])
    assert sizes(events) == [("isa", 2), ("bram", 1)] * 2
    assert the("contest_won", events)["winner_id"] == "isa"


def test_eg4_an_empty_pool_loses_at_once_and_two_are_refused(story):
    events = contest(story, 0, 1, [])
    assert (rolls(events), the("contest_won", events)["winner_id"]) == ([], "bram")
    with refused("empty_pools", "EG-4"):
        contest(story, 0, 0, [])


def test_eg4_against_an_empty_pool_only_pools_with_dice_are_offered(story):
    story.act("wound", hero_id="bram", count=2, reason="A fall")
    story.act("start-contest", hero_id="isa", opponent_id="bram", pool={"base_dice": 0})
    (offer,) = story.offers("commit-pool")
    assert offer["base_dice"]["min"] == 3


def test_eg4_gods_can_inspire_between_rounds(story):
    story.act("wound", hero_id="isa", reason="A cut")
    first = contest(story, 3, 2, [*hits(1, 2), *hits(2, 2)], round_by_round=True)
    assert types(first)[-1] == "contest_round_ended"
    story.inspire("ember", "isa", 1)
    second = story.act("roll-contest-round", contest_id="duel", faces=[*hits(2, 4), *hits(1, 2)])
    assert parts(rolls(second)[0]) == [("kept", 1), ("inspiration", 3)]
    assert [side["dice"] for side in story.view()["contests"][0]["sides"]] == [2, 1]
    rest = story.act(
        "roll-contest-round", contest_id="duel", to_the_end=True, faces=[2, 1, 2, 2, 1]
    )
    assert the("contest_won", rest)["winner_id"] == "isa"


def test_eg4_each_side_commits_its_own_pool(seated):
    with refused("not_your_move"):
        contest(seated, 1, 0, [], seat=seated.jun)
    contest(seated, 1, 0, [], seat=seated.jun, opponent_pool=None)
    assert [each["seat_id"] for each in seated.view()["waiting_on"]] == [seated.kit]
    with refused("already_committed"):
        seated.act("commit-pool", seated.jun, hero_id="isa", base_dice=9)
    with refused("pool_not_committed"):
        seated.act("roll-contest-round", contest_id="duel")
    with refused("not_your_move"):
        seated.act("commit-pool", hero_id="bram", base_dice=0)
    events = seated.act("commit-pool", seated.kit, [1, 2, 2], hero_id="bram", base="hubris")
    assert the("contest_won", events)["winner_id"] == "bram"


def test_eg4_no_one_is_in_two_contests_or_on_both_sides(story):
    with refused("invalid_field"):
        story.act("start-contest", hero_id="isa", opponent_id="isa")
    story.add_hero("warden", None)
    story.act("start-contest", hero_id="isa", opponent_id="bram")
    with refused("contest_open"):
        story.act("start-contest", hero_id="warden", opponent_id="bram")
    with refused("contest_open"):
        story.act("end-session")


def test_eg4_once_dice_are_rolled_only_the_gm_calls_a_contest_off(seated):
    contest(seated, 1, 0, [], seat=seated.jun, opponent_pool=None, round_by_round=True)
    seated.act("commit-pool", seated.kit, [2, 2], hero_id="bram", base_dice=1)
    with refused("not_your_move"):
        seated.act("call-off-contest", seated.jun, contest_id="duel")
    assert types(seated.act("call-off-contest", contest_id="duel")) == ["contest_called_off"]


def test_eg5_a_withdrawn_challenge_gives_back_its_reserve_points(seated):
    seated.correct("isa", repartee=2)
    pool = {"base": "hubris", "repartee_points": 2}
    with refused("not_verbal", "EG-5"):
        contest(seated, 0, 0, [], seat=seated.jun, pool=pool, opponent_pool=None)
    contest(seated, 0, 0, [], seat=seated.jun, pool=pool, opponent_pool=None, kind="verbal")
    assert seated.hero("isa")["repartee"] == 0
    seated.act("call-off-contest", seated.jun, contest_id="duel")
    assert seated.hero("isa")["repartee"] == 2


def test_eg9_a_sneak_who_wins_knocks_the_target_out_until_woken(story):
    contest(story, 1, 1, [2, 1], kind="knockout")
    with refused("knocked_out", "EG-9"):
        story.roll("bram", [2])
    with refused("knocked_out", "EG-9"):
        contest(story, 1, 1, [2, 1])
    story.act("wake", hero_id="bram")
    assert story.roll("bram", [2])["roll"]["successes"] == 1


def test_eg9_a_sneak_who_loses_knocks_no_one_out(story):
    assert types(contest(story, 1, 1, [1, 2], kind="knockout"))[-1] == "contest_won"
    assert not story.hero("isa")["knocked_out"]


def test_eg13_a_contest_is_marked_by_the_heros_first_roll_in_it(story):
    first, _, second, _ = rolls(contest(story, 2, 1, [6, 4, 2, 2, 2, 1]))
    with refused("unknown_id", "EG-13"):
        story.act("mark-moment", roll_id=second["roll"]["id"])
    assert story.act("mark-moment", roll_id=first["roll"]["id"])[0]["moment"]["value"] == 10


def test_eg4_the_opponent_cannot_call_a_contest_off(seated):
    contest(seated, 1, 0, [], seat=seated.jun, opponent_pool=None)
    seats = (seated.host, seated.jun, seated.kit)
    assert [bool(seated.offers("call-off-contest", each)) for each in seats] == [True, True, False]
    with refused("not_your_move", "EG-4"):
        seated.act("call-off-contest", seated.kit, contest_id="duel")


def test_eg13_a_contest_is_marked_by_its_first_round_that_stands(story):
    events = contest(story, 1, 1, [1, 1, 4, 6, 2, 1])
    values = [each.get("moment_value") for each in events if "roll" in each]
    assert values == [None, None, 4, 6, None, None]


def test_eg4_the_gm_commits_for_a_seat_that_is_away(seated):
    seated.act(
        "start-contest", seated.jun, hero_id="isa", opponent_id="bram", pool={"base_dice": 1}
    )
    with refused("not_your_move"):
        seated.act("commit-pool", hero_id="bram", base_dice=1)
    seated.act("set-away", seated.kit, away=True)
    assert [each["seat_id"] for each in seated.view()["waiting_on"]] == [seated.host]
    assert (
        seated.act("commit-pool", faces=[2, 1], hero_id="bram", base_dice=1)[-1]["winner_id"]
        == "isa"
    )


def test_eg4_a_contest_in_which_neither_side_can_have_a_die_awaits_the_gm(seated):
    seated.act(
        "start-contest", seated.jun, hero_id="isa", opponent_id="bram", pool={"base_dice": 0}
    )
    seated.act("set-modifier", hero_id="bram", dice=-1000, reason="Bound hand and foot")
    view = seated.view()
    assert [each["seat_id"] for each in view["waiting_on"]] == [seated.host]
    assert [each["action"] for each in view["legal_actions"] if each["awaited"]] == [
        "call-off-contest"
    ]
