"""`simulate --compare` and `bots`."""

import csv
import signal
import subprocess
import sys

import pytest

from tests.support.processes import clean_environment

COMPARE = ("simulate", "divine-right", "--local", "--games", 4, "--total", 4, "--processes", 1)


def test_compare_gives_the_same_differences_as_json_csv_a_table_and_a_chart(terminal):
    words = (*COMPARE, "--option", "under-pressure", "--compare", "mortal_dilemma")
    found = terminal.json(*words)
    compared, deaths = found["compare"], found["compare"]["differences"]["deaths"]
    alone = terminal.json(*COMPARE, "--option", "under_pressure", "--option", "mortal_dilemma")
    assert (compared["options"], compared["games"]) == ({"mortal_dilemma": True}, alone["games"])
    changes = [
        b["deaths"] - a["deaths"] for a, b in zip(found["games"], alone["games"], strict=True)
    ]
    assert deaths["difference"] == sum(changes) / 4 > 0
    rows = csv.DictReader(terminal.run(*words, "--csv").stdout.splitlines())
    listed = {row.pop("outcome"): {k: float(v) for k, v in row.items()} for row in rows}
    assert listed == compared["differences"]
    table, chart = (line for line in terminal.run(*words).stdout.splitlines() if " deaths " in line)
    assert f" {deaths['difference']:g} │" in table
    assert chart.rindex("●" if "●" in chart else ">") > len("eventful losses  ") + 20


def test_an_option_that_changes_nothing_makes_no_difference(terminal):
    found = terminal.json(*COMPARE, "--compare", "mortal_dilemma=false")["compare"]
    assert {(row["low"], row["high"]) for row in found["differences"].values()} == {(0, 0)}


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("divine-right --compare mortal_dilema", 1, "Did you mean 'mortal_dilemma'"),
        ("enemy-gods --compare shrine_cost=-1", 1, "options.shrine_cost"),
        ("divine-right --total huge", 2, "short, typical or long"),
        ("divine-right --total 0", 1, "at least 1"),
        ("enemy-gods --total 9", 2, "--total is for Divine Right"),
        ("enemy-gods --no-gm", 2, "--no-gm is for Divine Right"),
        ("enemy-gods --strategy 4=random", 2, "0, the host, to 3"),
        ("enemy-gods --strategy wise", 1, "no strategy called 'wise'"),
        ("enemy-gods --compare 4=random", 2, "0, the host, to 3"),
        ("enemy-gods --compare nowhere:Bold", 1, "cannot be loaded"),
        ("enemy-gods --outcome curses", 1, "Give MODULE:FUNCTION"),
        ("enemy-gods --save 1", 2, "from 0 to 0"),
        ("divine-right --total 1 --save most:joy", 1, "no game has an outcome called 'joy'"),
        ("enemy-gods --csv --json", 2, "Choose one"),
    ],
)
def test_simulate_names_a_mistake(terminal, words, code, cause):
    result = terminal.run("simulate", *words.split(), "--local", "--games", 1, code=code)
    assert cause in result.stderr


def test_a_strategy_is_found_in_the_current_folder(terminal, tmp_path, monkeypatch):
    source = "from theurgy_client.bots.strategies import RandomStrategy as Mine"
    (tmp_path / "my_strategy.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    own, built_in = (
        terminal.json(*COMPARE, "--strategy", s) for s in ("my_strategy:Mine", "random")
    )
    assert own["summary"] == built_in["summary"]


def link_to(url, gm):
    return f"{url}/#/join/{gm.game}/{gm.table_id}/{gm.join_code}"


def test_bots_leave_a_table_at_which_they_cannot_play(terminal, theurgy_url, theurgy_client):
    gm = theurgy_client.enemy_gods.create(name="T", host_name="Mara", dice={"mode": "entered"})
    assert "real dice" in terminal.fails("bots", link_to(theurgy_url, gm))
    assert len(gm.brief_view()["seats"]) == 1
    assert "not a table's join link" in terminal.fails("bots", theurgy_url)


def heed_ctrl_c():
    """A shell's background job, which a test run may be, passes on an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.slow
def test_bots_play_from_a_join_link_outlast_a_removal_and_leave_on_ctrl_c(
    theurgy_url, theurgy_table
):
    gm = theurgy_table("enemy-gods")
    command = [
        sys.executable,
        "-m",
        "theurgy_client",
        "bots",
        link_to(theurgy_url, gm),
        "--pause=0",
    ]
    with (
        gm.live() as table,
        subprocess.Popen(
            command, env=clean_environment(), stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c
        ) as process,
    ):
        try:
            view = table.wait_until(lambda view: len(view["heroes"]) == 3, timeout=60)
            gm.remove_seat(seat_id=view["seats"][1]["id"])
            version = gm.start_session()["version"]
            table.wait_for_version(version + 2, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        assert b"joins the pantheon" in process.communicate(timeout=60)[0]
    assert (process.returncode, len(gm.brief_view()["seats"])) == (0, 1)
