"""Divine Right through real HTTP, Redis and the worker."""

from tests.support.http import DIVINE_RIGHT, ok, refused
from tests.support.processes import eventually
from tests.support.scenes import REASON, three_characters


def in_play(http, faces):
    """Mara is the GM, and Jun plays Ada."""
    mara = http.create(DIVINE_RIGHT, name="One-shot", faces=faces)
    jun = mara.join("Jun")
    mara.act("set-dilemma", theme="What do we owe the dead?", dilemma="The flood…", total=6)
    jun.act(
        "add-character",
        id="ada",
        name="Ada",
        concept="The last ferrywoman",
        risks=["Her boat", "Her brother's trust"],
    )
    mara.act("start-session")
    return mara, jun


def test_a_game_from_the_dilemma_to_its_resolution(http):
    mara, jun = in_play(http, faces=[14, 20])

    (rolled,) = jun.act("roll-sacrifice", character_id="ada", size="eventful")["events"]
    sacrifice = rolled["sacrifice"]
    assert rolled["type"] == "sacrifice_rolled"
    assert rolled["roll"]["dice"] == [{"sides": 20, "value": 14, "kept": True}]
    read = [sacrifice[each] for each in ("declared", "points", "result", "narrator_seat_id")]
    assert read == ["eventful", 3, "eventful", jun.id]
    jun.act("narrate", sacrifice_id=sacrifice["id"], text="The boat breaks up on the weir.")

    rolled = jun.act("roll-sacrifice", character_id="ada", size="eventful")["events"][0]
    assert rolled["sacrifice"]["result"] == "none"
    jun.act("narrate", sacrifice_id=rolled["sacrifice"]["id"], text="")
    view = mara.view()
    assert (view["phase"], view["dilemma_total"]) == ("final_scene", 0)

    jun.act("resolve-dilemma", text="The water gives them back.")
    assert jun.view()["phase"] == "ended"


def test_the_wrong_seat_gets_403_and_the_wrong_moment_409(http):
    mara, jun = in_play(http, faces=[4])
    kit = mara.join("Kit")
    body = {"character_id": "ada", "size": "small"}
    assert refused(kit.attempt("roll-sacrifice", **body), 403)["rule"] == "DR-6"
    assert refused(jun.attempt("announce-threat", points=1), 403)["rule"] == "DR-11"
    assert refused(jun.attempt("resolve-dilemma"), 409, "total_above_zero")["rule"] == "DR-16"
    sacrifice = jun.act("roll-sacrifice", **body)["events"][0]["sacrifice"]
    assert refused(jun.attempt("narrate", sacrifice_id=sacrifice["id"]), 403)["rule"] == "DR-9"


def test_dr12_the_worker_closes_a_vote_on_its_deadline(http):
    mara, jun = in_play(http, faces=[])
    mara.join("Kit")
    mara.act("open-vote", id="crossing", question="Cross tonight?", deadline_seconds=2)
    jun.act("cast-ballot", vote_id="crossing", option="yes")
    assert eventually(lambda: jun.view().get("last_verdict"))["winner"] == "yes"


def test_a_table_with_no_gm_and_a_variant_gives_its_odds(http):
    mara = http.create(DIVINE_RIGHT, has_gm=False, options={"nothing_comes_easy": True})
    assert mara.view()["you"]["role"] == "player"
    (odds,) = ok(mara.get("/odds/sacrifice", params={"size": "deadly"}))["sizes"]
    assert {each["result"]: each["probability"] for each in odds["results"]} == {
        "none": 0.05,
        "small": 0,
        "eventful": 0.45,
        "mortal": 0.5,
    }


def test_dr16_a_transcript_tells_a_corrected_ending_once(http):
    gm, jun, *_ = three_characters(http, faces=[11])
    gm.act("correct-total", total=1, **REASON)
    (rolled, *_) = jun.act("roll-sacrifice", character_id="ada", size="small")["events"]
    told = {"sacrifice_id": rolled["sacrifice"]["id"]}
    jun.act("narrate", text="First ending", resolves=True, **told)
    gm.act("correct-dilemma", resolution="Second ending", **REASON)
    jun.act("correct-narration", text="Third ending", **told, **REASON)
    transcript = gm.get("/transcript").text
    assert [transcript.count(f"{nth} ending") for nth in ("First", "Second", "Third")] == [0, 0, 1]
