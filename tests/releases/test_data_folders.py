"""A data folder that a release was running on is taken over, with all that it owed."""

import json
import os
import tarfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import jsonpatch
import pytest

from tests.support.http import DIVINE_RIGHT, ENEMY_GODS, Http, Seat
from tests.support.processes import ROOT, eventually
from tests.support.serving import Serve, path_of
from tests.support.stories import by_the_service, earned, of_type


@pytest.mark.slow
@pytest.mark.parametrize(
    "recorded", sorted(Path(__file__).parent.glob("*-data-folder")), ids=lambda path: path.name
)
def test_its_payout_is_paid_and_its_deadlines_are_enforced(recorded, tmp_path):
    told = json.loads((recorded / "told.json").read_text())
    with tarfile.open(recorded / "data.tar.gz") as archive:
        for file in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / file.name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file.name).write_bytes(archive.extractfile(file).read())
    # Servers that cannot read it have been installed since.
    path = path_of("redis-6.2", "redis-7.2", "redis-8.8")

    # The upgrade is made a second before the vote's deadline.
    (opened,) = of_type(told["vote"]["events"], "vote_opened")
    deadline = datetime.fromisoformat(opened["vote"]["deadline"]).timestamp()
    (clock := tmp_path / "clock").touch()
    os.utime(clock, (deadline - 1,) * 2)
    stopped = {"PYTHONPATH": ROOT / "tests/support/stopped_clock", "CLOCK_FILE": clock}

    with (
        Serve(tmp_path, tmp_path / "data", PATH=path, **stopped) as serve,
        closing(Http(serve.url)) as http,
    ):
        games = {"story": ENEMY_GODS, "vote": DIVINE_RIGHT, "window": ENEMY_GODS}
        hosts = {name: Seat(http, game, told[name]["seated"]) for name, game in games.items()}
        story, vote, window = hosts.values()

        assert story.paid(told["payout_id"])["moments"][0]["roll"]["successes"] == 4
        assert [each["deadline"] for each in vote.view()["votes"]] == [opened["vote"]["deadline"]]
        assert by_the_service(window) == []

        os.utime(clock, (deadline + 5,) * 2)
        eventually(lambda: vote.view()["votes"] == [])
        (rolled,) = [e for e in eventually(lambda: by_the_service(window)) if "roll" in e]
        assert rolled["roll"]["successes"] == 2
        assert (earned(story), len(of_type(story.events(), "moment_paid"))) == (4, 1)
        for name, host in hosts.items():
            before, now = told[name]["events"], host.events()
            assert len(now) > len(before)
            # Later releases add fields, and change none.
            changes = jsonpatch.make_patch(before, now[: len(before)])
            assert [change for change in changes if change["op"] != "add"] == []
            host.act("rename-seat", name="Mara, later")
        assert '"level":"warning"' not in serve.output()
