import pytest

from tests.clients.python.stories import faces, in_session, with_a_moment
from tests.support.stories import EMBER, ROLL, STORY_FACES
from theurgy_client import (
    Client,
    Forbidden,
    Invalid,
    NotFound,
    Refused,
    Stale,
    StillPending,
    TheurgyError,
    TooLarge,
    Unauthenticated,
)


def test_a_payout_is_waited_for_and_says_so_when_it_cannot_be_rolled(theurgy_table):
    gm = with_a_moment(theurgy_table("enemy-gods", faces=STORY_FACES[:6]))
    payout_id = gm.end_story()["payout_id"]
    with pytest.raises(StillPending, match="still pending"):
        gm.wait_for_payout(payout_id, timeout=0)
    gm.add_faces(faces=STORY_FACES[6:])
    (moment,) = gm.wait_for_payout(payout_id)["moments"]
    assert (moment["value"], moment["roll"]["successes"]) == (6, 4)


def test_each_kind_of_refusal_has_its_own_error(theurgy_table, theurgy_client):
    gm = in_session(theurgy_table("enemy-gods"))
    jun = theurgy_table.join(gm, "Jun")
    with pytest.raises(Refused) as refusal:
        gm.start_session()
    assert refusal.value.rule.startswith("EG-")
    assert refusal.value.rule in str(refusal.value)
    with pytest.raises(Invalid) as invalid:
        gm.roll(hero_id="isaa", base_dice=1)
    assert (invalid.value.code, list(invalid.value.errors)) == ("unknown_id", ["hero_id"])
    with pytest.raises(Forbidden):
        jun.end_session()
    with pytest.raises(Stale):
        gm.roll(**ROLL, expected_version=0)
    with pytest.raises(TooLarge):
        gm.set_laws(text="x" * 300_000)
    with pytest.raises(Unauthenticated):
        theurgy_client.enemy_gods.seat(gm.table_id, "seat-1.wrong").view()
    with pytest.raises(TypeError, match="hero"):
        gm.roll(**ROLL, hero="isa")


@pytest.mark.parametrize("name", ["nope", "..", "../export", "a?b#c", "\ud800"])
def test_a_name_stays_one_part_of_the_path(theurgy_table, name):
    with pytest.raises(NotFound):
        theurgy_table("enemy-gods").get_payout(name)


def test_the_host_acts_for_a_seat(theurgy_table):
    gm = theurgy_table("enemy-gods")
    jun = theurgy_table.join(gm, "Jun")
    version = gm.view()["version"]
    answer = gm.for_seat(jun.seat_id).add_god(
        **EMBER, client_ref="mine", expected_version=version, include_table=True
    )
    (event,) = answer["events"]
    assert (event["seat_id"], event["by_seat_id"]) == (jun.seat_id, gm.seat_id)
    assert (event["client_ref"], answer["table"]["you"]["name"]) == ("mine", "Jun")
    assert gm.view()["you"]["name"] == "Host"


def test_a_batch_is_all_or_nothing(theurgy_table):
    gm = theurgy_table("enemy-gods")
    with pytest.raises(Invalid) as invalid:
        gm.batch([{"add-god": EMBER}, {"add-god": EMBER}])
    assert (invalid.value.batch_index, gm.view()["gods"]) == (1, [])


def test_questions_take_numbers_switches_and_lists(theurgy_table):
    gm = in_session(theurgy_table("enemy-gods"))
    bonuses = [{"id": each, "dice": 1, "name": each} for each in ("rope", "boots")]
    gm.give_advantage(hero_id="isa", name="Gear", bonuses=bonuses)
    assert gm.get_roll_odds(**ROLL, tn=2, bonus_ids=["rope", "boots"])["dice"] == 5


def test_only_a_seats_own_new_token_replaces_the_one_that_it_uses(theurgy_table, theurgy_client):
    gm = theurgy_table("divine-right")
    jun, first = theurgy_table.join(gm, "Jun"), gm.token
    token = gm.for_seat(jun.seat_id).new_token()["token"]
    assert gm.token == first
    assert theurgy_client.divine_right.seat(gm.table_id, token).seat_id == jun.seat_id
    assert gm.new_token()["token"] == gm.token != first
    assert gm.new_join_code()["join_code"] == gm.join_code == gm.view()["join_code"]
    assert gm.token not in repr(gm)


def test_a_seat_goes_on_with_an_added_token_only_if_that_replaces_its_own(theurgy_table):
    gm = theurgy_table("enemy-gods")
    first, added = gm.token, gm.add_token(name="Tablet")
    gm.add_token(replaces_id=added["events"][0]["token_id"])
    assert gm.token == first
    own, tablet = gm.list_tokens()["tokens"]
    assert gm.add_token(replaces_id=own["id"])["token"] == gm.token
    gm.revoke_token(tablet["id"])
    assert [each["current"] for each in gm.list_tokens()["tokens"]] == [True]


def test_a_table_is_exported_imported_told_and_deleted(theurgy_table, theurgy_client):
    gm = in_session(theurgy_table("enemy-gods", name="Zoë's 🎲"))
    copies = [theurgy_client.enemy_gods.import_table(gm.export(), seed="again") for _ in range(2)]
    assert copies[0].view()["heroes"] == gm.view()["heroes"]
    assert faces(copies[0].roll(**ROLL)) == faces(copies[1].roll(**ROLL))
    assert gm.transcript().startswith("# Zoë")
    gm.delete()
    with pytest.raises((NotFound, Unauthenticated)):
        gm.view()


def test_the_operators_key_creates_and_imports(service):
    api = service.api(THEURGY_API_KEY="a-key-of-some-length", THEURGY_OPEN_CREATION=0)
    try:
        with Client(api.url) as client, pytest.raises(Unauthenticated, match="API key"):
            client.enemy_gods.create(name="Friday", host_name="Mara")
        with Client(api.url, api_key="a-key-of-some-length\n") as client:
            gm = client.enemy_gods.create(name="Friday", host_name="Mara")
            assert client.enemy_gods.import_table(gm.export()).view()["name"] == "Friday"
    finally:
        api.kill()


@pytest.mark.parametrize("url", ["", "ftp://127.0.0.1", "http://127.0.0.1:port", "http://[::1"])
def test_a_bad_address_is_named(url):
    with pytest.raises(TheurgyError, match="is not an address"):
        Client(url)


def test_an_address_may_lack_its_scheme_and_a_netrc_does_not_replace_the_token(
    theurgy_url, tmp_path, monkeypatch
):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password mine")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with Client(f" {theurgy_url.removeprefix('http://')}/ ") as client:
        assert client.divine_right.create(name="A", host_name="B").view()["name"] == "A"
