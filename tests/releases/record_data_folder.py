"""Records the data folder of a release that is killed while it owes a payout and has deadlines.

    .venv/bin/python -m tests.releases.record_data_folder NAME CHECKOUT

CHECKOUT is that release's source, which is run with this environment's libraries. The result is
in NAME-data-folder: the folder as it was left, and what each host had been told. Never edit it.
"""

import json
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.http import DIVINE_RIGHT, UncheckedHttp
from tests.support.serving import Serve
from tests.support.stories import with_a_moment, with_a_window

HERE = Path(__file__).parent


def _play(serve, http):
    (worker,) = (child for child in serve.family() if "worker" in child.cmdline())
    worker.suspend()
    story, voters = with_a_moment(http), http.create(DIVINE_RIGHT)
    payout_id = story.act("end-story")["payout_id"]
    jun, _ = voters.join("Jun"), voters.join("Pia")
    jun.act("open-vote", id="v", question="Go on?", deadline_seconds=5)
    jun.act("cast-ballot", vote_id="v", option="yes")
    window = with_a_window(http.create(faces=[2, 4]), deadline_seconds=5)
    hosts = {"story": story, "vote": voters, "window": window}
    told = {name: {"seated": host.seated, "events": host.events()} for name, host in hosts.items()}
    return {**told, "payout_id": payout_id}


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def kill_all(serve):
    family = serve.family()
    serve.pause()
    for child in family:
        child.kill()
    serve.kill()


def record(release, checkout):
    result = HERE / f"{release}-data-folder"
    result.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        data_dir = Path(name) / "data"
        serve = Serve(Path(name), data_dir, PYTHONPATH=Path(checkout).resolve() / "service").start()
        try:
            with closing(UncheckedHttp(serve.url)) as http:
                told = _play(serve, http)
        finally:
            kill_all(serve)
        with tarfile.open(result / "data.tar.gz", "x:gz") as archive:
            archive.add(data_dir, "data", filter=anonymous)
    (result / "told.json").write_text(json.dumps(told) + "\n")


if __name__ == "__main__":
    record(*sys.argv[1:])
