"""The README's picture, from a real game. `make picture` puts it in the manual."""

import os

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_readmes_game_can_be_played(group, http, tmp_path):
    mara = http.create(starter="long-ebb", dice={"mode": "seeded", "seed": "the long ebb"})
    players = [mara.join(name) for name in ("Jun", "Pia", "Kit")]
    for player, part in zip(players, mara.brief()["free_parts"], strict=False):
        player.act("pick-part", part_id=part["id"])
    jun = players[0]
    mara.act("start-session")
    mara.act("say", text="The tide has been out for nine days, and something is walking in.")
    jun.act("say", text="Then I go out to meet it.", as_id="senna")
    jun.act("inspire", god_id="orrow", hero_id="senna", spend=1, in_sphere=True)
    rolled = jun.act("roll", hero_id="senna", devotion_god_id="orrow", tn=2)["events"][0]
    mara.act("mark-moment", roll_id=rolled["roll"]["id"], note="Stood her ground on the sea bed")

    screen = group.seated(jun, {"viewport": {"width": 1700, "height": 1000}})

    screen.reads("Stood her ground")
    expect(screen.button("Roll", screen.at("Senna"))).to_be_visible()
    screen.page.screenshot(path=os.environ.get("PICTURE", tmp_path / "table.png"))
