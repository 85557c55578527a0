"""What the table waits for."""


def test_eg12_a_window_waits_for_each_god_until_its_deadline(seated):
    seated.intervene("ember", 1, seated.jun, deadline_seconds=60)
    view = seated.view()
    assert view["waiting_on"] == [
        {
            "seat_id": seated.kit,
            "reason": "to answer or pass for Frost",
            "action": "answer-intervention",
            "subject_id": "frost",
            "deadline": view["intervention"]["deadline"],
        }
    ]


def test_eg18_a_dead_hero_waits_to_be_replaced_unless_its_seat_is_away(seated):
    seated.set_pools(ember=0).act("record-death", hero_id="isa", reason="A fall")
    (wait,) = seated.view()["waiting_on"]
    assert (wait["seat_id"], wait["action"], wait["subject_id"]) == (
        seated.jun,
        "add-hero",
        "ember",
    )
    seated.act("set-away", seated.jun, away=True)
    assert seated.view()["waiting_on"] == []
    seated.act("add-hero", seated.jun, name="Oru", patron_id="ember")
    assert seated.view()["waiting_on"] == []
