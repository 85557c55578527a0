import json
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.receivers import Receiver, answer
from theurgy_client.cli.simulation_report import histogram_bins

CREATE = ("create", "enemy-gods", "--name", "Friday", "--host-name", "Mara")
NASTY = "[blink]a[/x] :smile: \x1b]0;t\x07\x9b2J\u202eb"


@pytest.fixture
def rolled(terminal):
    """A table with one roll, whose seed is revealed."""
    terminal.run(*CREATE)
    for words in ("add-npc id=wolf name=Zoë", "start-session", "roll hero_id=wolf base_dice=4"):
        terminal.run("act", *words.split())
    terminal.run("act", "reveal-seed")
    terminal.run("export", "table.json")
    assert Path("table.json").stat().st_mode & 0o077 == 0
    return Path("table.json")


def test_seats_are_remembered_in_private_files(terminal, tmp_path):
    made = terminal.json(*CREATE)
    code = made["join_code"].lower()
    terminal.run("join", "Enemy Gods", made["table_id"], code[:4], code[4:], "--name", "Jun")
    assert terminal.json("view")["you"]["name"] == "Jun"
    assert terminal.json("view", "--seat", "mara")["you"]["name"] == "Mara"
    terminal.run(*CREATE)
    assert terminal.json("view", "--seat", made["seat"])["table_id"] == made["table_id"]
    files = list((tmp_path / "home" / "seats").iterdir())
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
    assert (
        made["token"] not in terminal.run("seats").stdout + terminal.run("seats", "--json").stdout
    )
    assert [seat["name"] for seat in terminal.json("seats", "--forget", "Jun")] == ["Mara"] * 2
    assert "No seat is called 'Jun'" in terminal.fails("view", "--seat", "Jun")


def test_the_list_of_seats_says_whose_move_it_is_and_outlasts_a_service(terminal, tmp_path):
    terminal.run("create", "divine-right", "--name", "Sunday", "--host-name", "Lee")
    terminal.run(*CREATE)
    assert [seat["summary"]["your_move"] for seat in terminal.json("seats")] == [False, True]
    assert "Your move" in terminal.run("seats").stdout

    with Receiver(then=answer(404)) as too_old:
        for file in (tmp_path / "home" / "seats").iterdir():
            file.write_text(json.dumps({**json.loads(file.read_text()), "url": too_old.url}))
        assert terminal.run("seats").stdout.count("No answer") == 2


def test_the_printed_invitation_works_and_a_seat_can_be_handed_back(terminal):
    invitation = terminal.run(*CREATE).stdout.splitlines()[-1]
    guest = terminal.json(*invitation.split()[1:])
    terminal.run("act", "new-token", "--seat", "Mara")
    handed = terminal.json("act", "new-token", "--seat", "Mara", "--for", guest["seat_id"])
    terminal.fails("view")
    terminal.run("join", "enemy-gods", guest["table_id"], "--token", handed["token"])
    assert terminal.json("view")["you"]["id"] == guest["seat_id"]


def test_a_second_device_is_added_listed_and_revoked(terminal):
    first = terminal.json(*CREATE)
    joining = terminal.run("tokens", "--add", "Laptop").stdout.splitlines()[-1]
    terminal.run(*joining.split()[1:])
    assert re.search(r"token-2 +Laptop .* in use here", terminal.run("tokens").stdout)
    terminal.run("tokens", "--revoke", "token-2")
    terminal.fails("view")
    terminal.run("join", "enemy-gods", first["table_id"], "--token", first["token"])
    assert [each["current"] for each in terminal.json("tokens")] == [True]


def test_metadata_is_set_as_json_and_is_no_line_of_the_log(terminal):
    terminal.run(*CREATE)
    terminal.run("act", "set-metadata", 'metadata={"scene": "Harbour"}')
    terminal.run("act", "say", "text=Hello")
    assert terminal.json("view")["metadata"] == {"scene": "Harbour"}
    assert "Hello" in terminal.run("watch", "--after", "1", "--count", "1").stdout


def test_values_are_read_as_their_fields_need(terminal):
    terminal.run(*CREATE, "--faces", "2, 3")
    terminal.run("act", "Add_God", "id=7", "name=true", "sphere=craft")
    devotion = 'devotion={"god_id": "7", "rank": 3}'
    words = ("id=isa", "name=a=b, c", "patron-id=7", "hubris=2", devotion)
    hero = terminal.json("act", "add-hero", *words)["events"][0]["hero"]
    assert (hero["name"], hero["hubris"], hero["devotion"][0]["rank"]) == ("a=b, c", 2, 3)
    terminal.run("act", "add-faces", "faces=4,2 2,2,2,2,2", "replace=no")
    terminal.run("act", "start-session")
    roll = ("act", "roll", "hero_id=isa", "devotion_god_id=7", "secret", "--key", "once")
    assert "[2] (3) [4]  roll-6  secret" in terminal.run(*roll).stdout
    assert terminal.json(*roll)["version"] == 6
    terminal.run("act", "reveal-roll", "roll_id=roll-6")
    terminal.run("act", "mark-moment", "roll_id=roll-6")
    assert re.search(r"^7 earns \d  \[2\]", terminal.run("act", "end-story", "--wait").stdout, re.M)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_work_however_they_were_saved(terminal, rolled, encoding):
    indented = json.dumps(json.loads(rolled.read_bytes()), indent=4, ensure_ascii=False)
    rolled.write_text(indented, encoding, newline="\r\n")
    assert terminal.json("verify", rolled)["verified_dice"] == 4
    terminal.run("import", rolled)
    assert terminal.json("view")["npcs"][0]["name"] == "Zoë"
    body = '{"text": "Zoë"}'.encode(encoding)
    assert terminal.json("act", "set-laws", "--body", "-", input=body)["events"][0]["text"] == "Zoë"


def test_verify_fails_on_a_fault_and_if_asked_on_a_gap(terminal, rolled):
    rolled.write_bytes(rolled.read_bytes().replace(b'"successes":', b'"successes":1'))
    assert "Fault: " in terminal.run("verify", rolled, code=1).stdout
    terminal.run("act", "roll", "hero_id=wolf", "base_dice=1")
    piped = terminal.run("export").stdout
    assert "Not checked: 1 open roll" in terminal.run("verify", "-", input=piped).stdout
    assert "Not everything" in terminal.fails("verify", "-", "--complete", input=piped)


def test_watch_gives_one_event_to_a_line(terminal, rolled):
    log = json.loads(rolled.read_bytes())["events"]
    printed = terminal.run("watch", "--after", log[1]["id"], "--count", 3, "--json").stdout
    assert [json.loads(line) for line in printed.splitlines()] == log[2:5]


def test_players_text_stays_text_on_a_terminal(terminal):
    terminal.runner.env |= {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "250"}
    results = [
        terminal.run("create", "divine-right", "--name", NASTY, "--host-name", NASTY),
        terminal.run("act", "set-dilemma", f"theme={NASTY}\nSeats", f"dilemma={NASTY}"),
        terminal.run("view"),
        terminal.run("seats"),
        terminal.run("watch", "--count", 4),
        terminal.run("view", "--json"),
        terminal.run("view", "--seat", f"{NASTY}?", code=1),
    ]
    assert "\x1b[1m" in results[2].output
    for result in [*results, terminal.run("export", "--transcript")]:
        uncoloured = re.sub(r"\x1b\[(0|1|2|1;36|36)m", "", result.output)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", uncoloured)
    assert all("[blink]a[/x] :smile:" in result.output for result in results)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_output_to_a_pipe_is_whole_whatever_the_console(terminal, encoding):
    name = "Caf\xe9 \u0141\xf3d\u017a \U0001f3b2 " + "long" * 20
    terminal.run("create", "divine-right", "--name", name, "--host-name", "Mara")
    terminal.run("act", "say", f"text={name} \u202b\u05e9\u202c")
    terminal.run("export", "--transcript", "story.md")
    settings = {name: value for name, value in terminal.runner.env.items() if value}
    env = {**settings, "PYTHONIOENCODING": encoding, "COLUMNS": "40"}

    def piped(*words):
        command = [sys.executable, "-m", "theurgy_client", *words]
        done = subprocess.run(command, env=env, capture_output=True, check=False)
        return done.stdout + done.stderr

    assert piped("export", "--transcript") == Path("story.md").read_bytes()
    assert name in piped("seats").decode()
    assert f"{name}?" in piped("view", "--seat", f"{name}?").decode()


def test_a_form_has_the_services_words_and_present_values(terminal):
    terminal.run(*CREATE)
    terminal.run("act", "add-npc", "id=wolf", "name=Wolf", 'counters={"name":"Fate","value":"3"}')
    form = ("view", "write-notes", "--subject", "wolf")

    (entry,) = terminal.json(*form)["legal_actions"]
    printed = terminal.run(*form).stdout

    assert '[{"name":"Fate","value":3}]' in printed
    for words in (
        entry["label"],
        entry["help"],
        *(term["text"] for term in entry.get("terms", ())),
    ):
        assert words in printed
    problem = terminal.json("act", "end-session", code=1)
    assert terminal.fails("act", "end-session") == f"{problem['message']} ({problem['rule']})"
    assert "Must be text" in terminal.fails("act", "say", "text")


def test_a_text_is_printed_once_and_in_full(terminal):
    terminal.run("create", "divine-right", "--name", "Friday", "--host-name", "Mara")
    dilemma = "The flood comes. " + "Water rises. " * 20 + "Run."
    printed = terminal.run("act", "set-dilemma", "theme=Debt", f"dilemma={dilemma}").output
    assert (printed.count("Debt"), printed.count("The flood"), dilemma in printed) == (1, 1, True)
    said = terminal.run("act", "say", "text=Hold on!\nWho goes?").output
    assert list(map(str.strip, said.splitlines())) == [
        "3-0  Mara says",
        "> Hold on!",
        "> Who goes?",
    ]


def test_a_failure_is_one_sentence(terminal, tmp_path):
    assert "no seat yet" in terminal.fails("view")
    terminal.run(*CREATE)
    Path("cut.json").write_text('{"format": "theurgy-')
    Path("list.json").write_text("[]")
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    failures = {
        "act rol": "Did you mean 'roll'?",
        "act end-session": "(EG-",
        "act add-place name=A expected_version=x": "whole number",
        "act add-place name=A --expected-version 9": "version",
        "act add-place {}": "is not NAME=VALUE",
        "act add-place name=A name=B": "given twice",
        "act add-place --body list.json": "must be a JSON object",
        "view end-session": "not among this seat's legal actions",
        "watch --after nowhere": "after",
        "export no/such/folder.json": "no/such/folder.json: No such file or directory.",
        "import cut.json": "cut.json is not JSON, or was cut short",
        "import list.json": "not a Theurgy export",
        "verify list.json": "not a Theurgy export",
        "verify picture.png": "not text in UTF-8 or UTF-16",
        "simulate enemy-gods --option nonsense": "options.nonsense",
        "join enemy-gods t --token é": "plain ASCII",
    }
    for command, words in failures.items():
        assert words in terminal.fails(*command.split())
    assert terminal.json("act", "rol", code=1)["code"] == "unknown_action"
    assert "Choose one of" in terminal.run(*CREATE, "--seed", "a", "--entered", code=2).stderr


def test_simulate_repeats_itself_and_shows_progress_a_table_and_histograms(terminal):
    words = ("simulate", "divine-right", "--games", 3, "--length", 1, "--players", 1, "--no-gm")
    found = terminal.json(*words)
    moves = [game["moves"] for game in found["games"]]
    assert (len(moves), found["summary"]["moves"]["max"]) == (3, max(moves))
    assert len({str(game) for game in found["games"]}) > 1
    shown = terminal.run(*words, env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "3/3" in shown.stderr
    uncoloured = re.sub(r"\x1b\[[\d;]*m", "", shown.stdout)
    assert re.search(
        rf"moves +│ +{min(moves)} │ +{sorted(moves)[1]} │.* {max(moves)} │", uncoloured
    )
    assert sum(map(int, re.findall(r"█ (\d)", uncoloured))) == 6


def test_a_histogram_counts_every_value_once():
    assert histogram_bins([5, 5, 7]) == {"5": 2, "6": 0, "7": 1}
    assert histogram_bins(list(range(1, 31))) == {f"{n}-{n + 2}": 3 for n in range(1, 31, 3)}


def test_view_as_json_has_the_inputs_unless_it_is_brief(terminal):
    terminal.run(*CREATE)
    full = terminal.json("view")["legal_actions"]
    (add_god,) = terminal.json("view", "add-god")["legal_actions"]
    assert add_god["inputs"]
    assert add_god in full
    assert not any(entry["inputs"] for entry in terminal.json("view", "--brief")["legal_actions"])


def test_a_command_uses_the_proxy_in_its_environment(terminal, theurgy_relay):
    no_exceptions = {"no_proxy": None, "NO_PROXY": None}
    with Receiver(then=answer(404)) as other:
        terminal.fails(
            *CREATE, "--url", theurgy_relay.url, env=no_exceptions | {"http_proxy": other.url}
        )
    assert [post.path for post in other.posts] == [f"{theurgy_relay.url}/v1/enemy-gods/tables"]
    assert theurgy_relay.requests == []


def test_real_dice_are_asked_for_by_name(terminal, monkeypatch):
    made = terminal.json("create", "divine-right", *CREATE[2:], "--entered")
    terminal.run("join", "divine-right", made["table_id"], made["join_code"], "--name", "Jun")
    roll_off = ("act", "roll-off", "--seat", "Mara")
    listed = terminal.run(*roll_off, code=1).stderr.splitlines()
    assert listed[:2] == ["Mara in the roll-off: 1d20", "Jun in the roll-off: 1d20"]

    monkeypatch.setattr("theurgy_client.cli.real_dice._is_terminal", lambda: True)
    result = terminal.run(*roll_off, input="7\n21\n7 7\n7\n2\n19\n")
    assert "Jun to break a tie: 1d20" in result.stderr
    assert "Jun writes the Theme and Mara the Dilemma" in result.stdout


def test_an_app_signs_a_user_in_and_a_removal_ends_the_invitation(terminal):
    made = terminal.json(*CREATE, "--app")
    first = terminal.json("sign-in", "user-1", "--name", "Jun")
    _, *joining = terminal.run("sign-in", "user-1", "--name", "Jun").stdout.split()[4:]
    terminal.run(*joining)
    assert terminal.json("view")["you"]["id"] == first["seat_id"]

    removal = ("act", "remove-seat", f"seat_id={first['seat_id']}", "--seat", "Mara")
    assert "join_code" in terminal.run(*removal).stdout
    old = ("join", "enemy-gods", made["table_id"], made["join_code"], "--name", "Jun")
    assert "has been replaced" in terminal.fails(*old)
