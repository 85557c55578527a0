import copy
import json
import re
from itertools import groupby

import pytest

from tests.clients.python.stories import in_session
from tests.support.stories import ROLL
from theurgy_client import TheurgyError
from theurgy_client.verifier import verify
from theurgy_client.verifier.document import checksum

FIVE = {"hero_id": "isa", "base_dice": 5}
SEEDED = {
    "name": 'Zoë\x7f\u2028 "🎲"',
    "host_name": "Mara",
    "dice": {"mode": "seeded", "seed": "x"},
}


@pytest.fixture(scope="module")
def exports(theurgy_client):
    """The GM's and a player's, of a table whose open seed changes while its secret seed stays."""
    gm = in_session(theurgy_client.enemy_gods.create(**SEEDED))
    jun = theurgy_client.enemy_gods.join(gm.table_id, join_code=gm.join_code, name="Jun")
    gm.roll(**FIVE, text="tab\t, escape\x1b")
    shown = gm.roll(**FIVE, secret=True)["events"][0]["roll"]["id"]
    jun.add_entropy(entropy="naïve 🎲")
    gm.roll(**FIVE)
    gm.roll(**FIVE)
    gm.undo()
    gm.roll(**FIVE, secret=True)
    gm.reveal_roll(roll_id=shown)
    gm.reveal_seed()
    gm.roll(hero_id="isa", base_dice=0)
    gm.roll(**FIVE, secret=True)
    gm.roll(**FIVE)
    midway = {"midway": gm.export(), "player midway": jun.export()}
    gm.reveal_seed(include_secrets=True)
    return {**midway, "gm": gm.export(), "player": jun.export()}


def rolls(events):
    return [e for e in events if e["type"] == "hero_rolled" and "audience" not in e]


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def forged(export, change):
    """Changed by one who then renumbers the events and recomputes the checksum."""
    export = copy.deepcopy(export)
    events, new_ids = export["events"], {}
    change(events)
    entries = [list(group) for _, group in groupby(events, lambda event: event["version"])]
    for version, entry in enumerate(entries, start=1):
        for nth, event in enumerate(entry):
            new_ids[event["id"]] = f"{version}-{nth}"
            event.update(id=f"{version}-{nth}", version=version)
            if "secret_event_id" in event:
                event["secret_event_id"] = new_ids.get(event["secret_event_id"], "0-0")
    return export | {
        "version": len(entries),
        "event_count": len(events),
        "checksum": checksum(events),
    }


@pytest.mark.parametrize("whose", ["gm", "player"])
def test_an_honest_table_checks_out_in_full(exports, whose):
    found = verify(exports[whose])
    assert (found.faults, found.unchecked) == ([], [])
    assert (found.rolls, found.verified_rolls, found.verified_dice) == (8, 8, 35)
    assert verify(forged(exports[whose], lambda events: None)) == found


def test_it_says_what_it_could_not_check(exports):
    found = verify(exports["player midway"])
    assert (found.ok, found.complete, found.verified_rolls) == (True, False, 4)
    assert [sentence.partition(".")[0] for sentence in found.unchecked] == [
        "1 open roll: seed 3 is not revealed yet",
        "1 secret roll: seed 2 is not revealed yet",
        "2 secret events: hidden from this seat",
    ]


def change_a_face(events):
    die = rolls(events)[1]["roll"]["dice"][0]
    die["value"] = (die["value"] + 1) % 6 + 1


def swap_two_rolls(events):
    one, other = rolls(events)[1:3]
    one["roll"], other["roll"] = other["roll"], one["roll"]


def swap_only_their_dice(events):
    one, other = (event["roll"] for event in rolls(events)[1:3])
    for part in ("dice", "successes"):
        one[part], other[part] = other[part], one[part]


def repeat_a_roll(events):
    original = rolls(events)[1]
    again = copy.deepcopy(original) | {"version": -1}
    again["roll"]["id"] = "roll-again"
    events.insert(events.index(original) + 1, again)


def drop_a_die(events):
    roll = rolls(events)[1]["roll"]
    roll["successes"] -= roll["dice"].pop()["kept"]


def swallow_a_roll(events):
    kept, gone = rolls(events)[1:3]
    kept["roll"]["proof"]["next_counter"] = gone["roll"]["proof"]["next_counter"]
    events.remove(gone)


def mask_an_open_roll(events):
    event = rolls(events)[1]
    event["type"] = "secret"
    del event["roll"]


FORGERIES = {
    change_a_face: "its seed gives",
    swap_two_rolls: "out of order",
    swap_only_their_dice: "its seed gives",
    repeat_a_roll: "repeated",
    drop_a_die: "more counters than its dice",
    swallow_a_roll: "more counters than its dice",
    mask_an_open_roll: "a roll is missing",
    lambda events: events.remove(rolls(events)[0]): "a roll is missing",
    lambda events: events.remove(rolls(events)[-1]): "is retired at counter 20",
    lambda events: rolls(events)[0]["roll"].pop("proof"): "has no proof",
    lambda events: rolls(events)[0]["roll"].update(successes=9): "counts 9 successes",
    lambda events: rolls(events)[0]["roll"]["dice"][0].update(sides=8): "not a d6's",
    lambda events: rolls(events)[0]["roll"]["proof"].update(stream="secret"): "wrong stream",
    lambda events: rolls(events)[0]["roll"].update(dice="many"): "malformed",
    lambda events: first(events, "seed_revealed")["seed"].update(value="0" * 64): "not the seed",
    lambda events: first(events, "seed_revealed")["seed"].update(value="z" * 64): "not the seed",
    lambda events: events.remove(first(events, "seed_revealed")): "without being revealed",
    lambda events: first(events, "entropy_added").update(entropy="other"): "its seed gives",
    lambda events: events.remove(first(events, "entropy_added")): "its seed gives",
    lambda events: first(events, "roll_revealed")["roll"]["dice"].reverse(): "not the one|gives",
}


@pytest.mark.parametrize("whose", ["gm", "player"])
@pytest.mark.parametrize(("change", "words"), FORGERIES.items())
def test_a_forgery_is_found_though_the_checksum_was_recomputed(exports, whose, change, words):
    faults = verify(forged(exports[whose], change)).faults
    assert any(re.search(words, fault) for fault in faults), faults
    assert not any("checksum" in fault for fault in faults)


def test_damage_is_found_even_where_no_seed_is_revealed(exports):
    export = copy.deepcopy(exports["midway"])
    export["events"].pop()
    changed, short, early = verify(export).faults
    assert "checksum does not match" in changed
    assert f"should hold {export['event_count']} events" in short
    assert f"should run to version {export['version']}" in early


def test_an_export_that_another_program_saved_again_is_the_same(exports):
    saved = json.loads(json.dumps(exports["gm"], sort_keys=True), parse_int=float)
    saved["events"][0]["roll"] = None
    assert verify(saved) == verify(exports["gm"])


def test_an_import_leaves_its_last_seeds_unknown_and_goes_on_with_new_ones(exports, theurgy_client):
    gm = theurgy_client.enemy_gods.import_table(exports["midway"])
    gm.roll(**FIVE)
    gm.roll(**FIVE, secret=True)
    gm.reveal_seed(include_secrets=True)
    found = verify(gm.export())
    assert (found.faults, found.rolls, found.verified_rolls) == ([], 10, 6)
    assert ["never be revealed" in sentence for sentence in found.unchecked] == [True, True]


def test_at_an_entered_table_only_the_payout_can_be_recomputed(theurgy_client):
    gm = in_session(theurgy_client.enemy_gods.create(**SEEDED | {"dice": {"mode": "entered"}}))
    gm.mark_moment(roll_id=gm.roll(**ROLL, faces=[1, 2, 3])["events"][0]["roll"]["id"])
    gm.wait_for_payout(gm.end_story()["payout_id"])
    gm.reveal_seed()
    found = verify(gm.export())
    assert (found.faults, found.verified_rolls) == ([], 1)
    assert found.unchecked == ["1 roll: the faces were entered by hand."]


def test_a_sacrifice_must_be_judged_by_the_face_that_was_rolled(theurgy_table):
    gm = theurgy_table("divine-right", faces=[14])
    jun = theurgy_table.join(gm, "Jun")
    gm.set_dilemma(theme="A", dilemma="B", total=6)
    jun.add_character(id="ada", name="Ada", concept="C")
    gm.start_session()
    jun.roll_sacrifice(character_id="ada", size="small")
    assert verify(gm.export()).unchecked == ["1 roll: the faces came from a script."]
    export = forged(gm.export(), lambda events: events[-1]["sacrifice"].update(face=20))
    assert "its sacrifice was judged by" in verify(export).faults[0]


@pytest.mark.parametrize("change", [{"format": "x"}, {"format_version": 3}, {"events": [3]}])
def test_what_is_no_export_is_named(exports, change):
    with pytest.raises(TheurgyError, match="export"):
        verify(exports["gm"] | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": "2"}, 'text where a number belongs: format_version is "2"'),
        ({"event_count": "9"}, 'text where a number belongs: event_count is "9"'),
        ({"events": [{"version": "1"}]}, 'text where a number belongs: version is "1"'),
        ({"format_version": None}, "no valid format_version"),
        ({"game": "chess"}, 'game is "chess"'),
        ({"format_version": 3}, "Upgrade the client"),
    ],
)
def test_only_a_later_format_is_blamed_on_the_client(exports, change, cause):
    with pytest.raises(TheurgyError, match=cause) as raised:
        verify(exports["gm"] | change)
    assert ("Upgrade" in str(raised.value)) == ("Upgrade" in cause)


@pytest.mark.parametrize("game", ["enemy_gods", "divine_right"])
def test_free_rolls_are_recomputed_whatever_their_sides(theurgy_client, game):
    tables = getattr(theurgy_client, game)
    gm = tables.create(**SEEDED)
    jun = tables.join(gm.table_id, join_code=gm.join_code, name="Jun")
    jun.roll_dice(count=3, sides=100, text="Who pays?")
    gm.roll_dice(count=2, sides=8, secret=True)
    gm.reveal_seed(include_secrets=True)

    for export in (gm.export(), jun.export()):
        findings = verify(export)
        assert (findings.faults, findings.verified_rolls, findings.verified_dice) == ([], 2, 5)

    def shift(events):
        die = first(events, "dice_rolled")["roll"]["dice"][0]
        die["value"] = die["value"] % 100 + 1

    assert "its seed gives" in verify(forged(export, shift)).faults[0]
    relabelled = forged(export, lambda events: first(events, "dice_rolled").update(sides=1000))
    assert "not a d1000's" in verify(relabelled).faults[0]
