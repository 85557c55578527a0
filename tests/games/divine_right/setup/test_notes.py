import json
from datetime import UTC, datetime

import pytest

from theurgy.core.problems import NotYours
from theurgy.dice.sources import EnteredDice
from theurgy.games.contract import ActionContext
from theurgy.games.divine_right.setup.copied_cast import copy_cast


@pytest.mark.parametrize(
    "body",
    [
        {"notes": "The table's"},
        {"character_id": "bo", "notes": "Another's"},
        {"character_id": "ada", "gm_notes": "The GM's"},
    ],
)
def test_a_player_writes_only_her_own_characters_open_notes(group, body):
    with pytest.raises(NotYours):
        group.act("write-notes", group.jun, **body)


def test_with_no_gm_the_gms_notes_are_the_hosts(no_gm):
    no_gm.act("write-notes", character_id="ada", notes="Tall", gm_notes="A changeling")
    assert no_gm.character("ada")["gm_notes"] == "A changeling"
    assert no_gm.character("ada", no_gm.jun)["notes"] == "Tall"
    assert "changeling" not in json.dumps([no_gm.view(no_gm.jun), no_gm.events(no_gm.jun)])


def test_only_the_gms_copy_of_a_cast_has_her_notes_and_they_stay_secret(group):
    group.act("write-notes", character_id="ada", gm_notes="A changeling")
    for seat, audiences in ((group.mara, [()]), (group.jun, [])):
        ctx = ActionContext(group.actor(), EnteredDice(()), 1, datetime(2030, 1, 1, tzinfo=UTC))
        events = copy_cast(group.state, group.actor(seat), ctx)
        assert [each.audience for each in events if "changeling" in repr(each)] == audiences
