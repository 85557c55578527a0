from tests.support.stories import EMBER, INSPIRE, ISA, ROLL


def in_session(gm):
    gm.batch([{"add-god": EMBER}, {"add-hero": ISA}, {"start-session": {}}])
    return gm


def with_a_moment(gm):
    in_session(gm).inspire(**INSPIRE)
    gm.mark_moment(roll_id=gm.roll(**ROLL)["events"][0]["roll"]["id"])
    return gm


def faces(answer):
    return [die["value"] for die in answer["events"][0]["roll"]["dice"]]
