from tests.games.enemy_gods.shorthand import hits, parts, refused

HAMMER = {"id": "hammer", "name": "Hammer", "bonuses": [{"id": "b", "name": "forging", "dice": 2}]}


def test_eg22_a_gods_seat_gives_an_item_and_only_the_gm_takes_it_away(seated):
    with refused("not_your_move", "EG-22"):
        seated.act("give-advantage", seated.join("Lee"), hero_id="isa", **HAMMER)
    with refused("not_your_move"):
        seated.act("give-advantage", seated.kit, hero_id="isa", god_id="ember", **HAMMER)
    (gained,) = seated.act("give-advantage", seated.kit, hero_id="isa", magic_item=True, **HAMMER)
    assert gained["god_id"] == "frost"
    with refused("not_your_move"):
        seated.act("remove-advantage", seated.kit, hero_id="isa", advantage_id="hammer")


def test_eg22_the_gm_corrects_an_advantage(story):
    story.act("give-advantage", hero_id="isa", **HAMMER)
    new = {"name": "Maul", "bonuses": [{"id": "b", "name": "forging", "dice": 3}]}
    (corrected,) = story.act("correct-advantage", hero_id="isa", advantage_id="hammer", **new)
    assert corrected["changed"][0] == {"field": "name", "old": "Hammer", "new": "Maul"}
    rolled = story.roll("isa", hits(0, 4), base_dice=1, bonus_ids=["b"])
    assert parts(rolled) == [("number", 1), ("advantage", 3)]
