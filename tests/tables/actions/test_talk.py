import msgspec
import pytest

from tests.support.playing import PureTable
from tests.support.random_play import check_replay
from theurgy.core.problems import Invalid, NotYours, UnknownId
from theurgy.game_registry import rulebooks
from theurgy.tables.actions.talk import AMENDABLE

CAST = {
    "enemy-gods": ("add-god", {"sphere": "rivers"}),
    "divine-right": ("add-character", {"concept": "Ferrywoman", "risks": ["Boat", "Trust"]}),
}


@pytest.fixture(params=CAST)
def seated(request):
    table = PureTable(rulebooks()[request.param].game)
    jun, pia, sam = table.join("Jun"), table.join("Pia"), table.join("Sam", "spectator")
    if request.param == "divine-right":
        table.act("set-dilemma", theme="Debt", dilemma="The flood", total=6)
    action, body = CAST[request.param]
    table.act(action, jun, id="ada", name="Ada", **body)
    return table, jun, pia, sam


def forms(table, seat, action):
    return [
        {each["name"]: each for each in entry["inputs"]}
        for entry in table.view(seat)["legal_actions"]
        if entry["action"] == action
    ]


def test_a_seat_speaks_as_what_it_holds_and_the_gm_as_anyone(seated):
    table, jun, pia, sam = seated
    for seat in (jun, table.host):
        (said,) = table.act("say", seat, text="Hold on!", as_id="ada")
        assert (said["speaker"], said["prose"]) == ("Ada", "Hold on!")
        assert "Hold on" not in said["summary"]
        assert forms(table, seat, "say")[0]["as_id"]["choices"] == [
            {"value": "ada", "label": "Ada"}
        ]
    assert "as_id" not in forms(table, pia, "say")[0]
    with pytest.raises(NotYours, match="Ada is not yours"):
        table.act("say", pia, text="Hi", as_id="ada")
    with pytest.raises(NotYours):
        table.act("say", sam, text="Hi")
    assert table.events(sam)[-1]["prose"] == "Hold on!"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": " \n"}, "blank"),
        ({"as_id": "adda"}, "'ada'"),
        ({"to_seat_ids": []}, "to_seat_ids"),
        ({"to_seat_ids": ["seat-99"]}, "seat-99"),
        ({"to_seat_ids": ["seat-1", "seat-1"]}, "twice"),
    ],
)
def test_bad_input_names_its_cause(seated, body, cause):
    with pytest.raises(Invalid, match=cause):
        seated[0].act("say", **{"text": "Hi", **body})


def test_talk_changes_no_game_and_undo_passes_over_it(seated):
    table, jun, _, _ = seated
    added, before = table.table.version, table.state
    speech_id = table.act("say", jun, text="Hold in!")[0]["speech_id"]
    table.act("correct-speech", jun, speech_id=speech_id, text="Hold on!")
    assert table.state is before
    assert table.act("undo")[0]["undone"] == {"version": added}
    assert forms(table, jun, "correct-speech")[0]["text"]["initial"] == "Hold on!"
    check_replay(table)


def test_the_author_or_the_gm_amends_and_a_whisper_stays_one(seated):
    table, jun, pia, sam = seated
    whisper = {"speech_id": table.act("say", jun, text="Psst", to_seat_ids=[pia])[0]["speech_id"]}
    with pytest.raises(NotYours):
        table.act("withdraw-speech", pia, **whisper)
    for outsider in (table.join("Kit"), table.host):
        with pytest.raises(UnknownId):
            table.act("withdraw-speech", outsider, **whisper)
        assert table.events(outsider)[-2]["type"] == "secret"
    with pytest.raises(Invalid, match="blank"):
        table.act("correct-speech", jun, text=" ", **whisper)
    table.act("withdraw-speech", speech_id=table.act("say", jun, text="Boo")[0]["speech_id"])
    table.act("correct-speech", jun, text="Hush", **whisper)
    table.act("withdraw-speech", jun, **whisper)

    heard = [(each["type"], each.get("prose")) for each in table.events(pia)[-2:]]
    assert heard == [("speech_corrected", "Hush"), ("speech_withdrawn", None)]
    assert [each["type"] for each in table.events(sam)[-2:]] == ["secret", "secret"]
    with pytest.raises(UnknownId):
        table.act("correct-speech", jun, text="Back", **whisper)


def test_the_state_does_not_grow_with_what_is_said(seated):
    table, jun, _, _ = seated

    def talk():
        ids = [table.act("say", jun, text="x" * 500)[0]["speech_id"] for _ in range(AMENDABLE)]
        return ids[0], len(msgspec.json.encode(table.table))

    (too_old, _), (_, size), (oldest, later_size) = talk(), talk(), talk()
    assert later_size == size < 30_000
    table.act("withdraw-speech", jun, speech_id=oldest)
    with pytest.raises(UnknownId, match="latest 100"):
        table.act("withdraw-speech", jun, speech_id=too_old)
