import pytest

from tests.games.enemy_gods.shorthand import refused


@pytest.mark.parametrize(("kind", "its_id"), [("god", "ember"), ("hero", "isa")])
def test_eg2_a_seat_renames_what_it_holds_and_the_gm_anything(seated, kind, its_id):
    def rename(seat, name):
        return seated.act(f"rename-{kind}", seat, name=name, **{f"{kind}_id": its_id})[0]

    with refused("not_your_move", "EG-2"):
        rename(seated.kit, "Fool")
    assert seated.offers(f"rename-{kind}", seated.jun)[0]["name"]["initial"] == its_id.title()
    rename(seated.jun, "Ash")
    assert rename(seated.host, "Cinder")["changed"] == [
        {"field": "name", "old": "Ash", "new": "Cinder"}
    ]
    seated.act("undo")
    assert getattr(seated, kind)(its_id)["name"] == "Ash"
