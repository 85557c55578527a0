"""A harness author's own strategies and outcomes: the right answer, or an error that says why."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from theurgy_client import Invalid, TheurgyError
from theurgy_client.bots import Bots, Choice, SensibleEnemyGods

MINE = """
import random, collections
from theurgy_client.bots import Choice, SensibleDivineRight

class Small:
    def choose(self, turn):
        return turn.fill("roll_sacrifice", size="small")

class Mortal:
    def choose(self, turn):
        return turn.fill("roll-sacrifice", size="mortal")

class Broken:
    def choose(self, turn):
        return turn.view["nothing"]

class Refused:
    def choose(self, turn):
        return Choice("roll_sacrifice", {"character_id": "nobody", "size": "small"})

class Unseeded:
    def choose(self, turn):
        return turn.fill("roll-sacrifice", size=random.choice(["small", "eventful"]))

class Once(SensibleDivineRight):
    declared = False

    def size(self, turn):
        size, self.declared = "small" if self.declared else "mortal", True
        return size

def declared(events):
    sizes = [e["sacrifice"]["declared"] for e in events if e["type"] == "sacrifice_rolled"]
    return collections.Counter(f"Declared-{size}" for size in sizes)

def twenties(events):
    faces = [e["sacrifice"]["face"] for e in events if e["type"] == "sacrifice_rolled"]
    return collections.Counter("twenty" for face in faces if face == 20)

def count_of_twenties(events):
    return twenties(events)["twenty"]

def uneven(events):
    return dict(twenties(events))

def if_mortal(events):
    return declared(events)["Declared-mortal"] or None

figures = [None, 1]

def first_time_only(events):
    return figures.pop()

def nines(events):
    return sum(e["sacrifice"]["face"] in (9, 19) for e in events if e["type"] == "sacrifice_rolled")

def several(events):
    return {"ended": events[-1]["version"] > 1, "never": None}

def text(events):
    return "many"

def deaths(events):
    return 0
"""
SIMULATE = ("simulate", "divine-right", "--local", "--processes", 1)


@pytest.fixture
def mine(terminal, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    yield
    sys.modules.pop("mine", None)


class Asking:
    def __init__(self, choose):
        self.choose = choose


def test_dr8_always_small_against_45_gives_45_sacrifices_of_which_a_tenth_are_mortal(
    terminal, mine
):
    words = ("--games", 30, "--strategy", "mine:Small", "--outcome", "mine:nines")
    found = terminal.json(*SIMULATE, *words)
    rows = found["summary"]
    assert (rows["sacrifices"]["min"], rows["sacrifices"]["max"]) == (45, 45)
    # Only a 9 or a 19 makes it Mortal. A fair run misses 3.3 standard errors once in a thousand.
    assert rows["mortal_losses"] == rows["nines"]
    assert rows["nines"]["mean"] == pytest.approx(4.5, abs=3.3 * (45 * 0.1 * 0.9 / 30) ** 0.5)
    moves, fallbacks = found["strategies"]["mine:Small"].values()
    assert (moves - sum(fallbacks.values()), fallbacks["narrate"]) == (30 * 45, 30 * 45)


def test_dr7_declaring_mortal_takes_36_fewer_sacrifices_than_declaring_small(terminal, mine):
    words = (*SIMULATE, "--games", 2, "--strategy", "mine.py:Small", "--compare", "mine:Mortal")
    change = terminal.json(*words)["compare"]["differences"]["sacrifices"]
    assert (change["base"], change["variant"], change["low"], change["high"]) == (45, 9, -36, -36)
    printed = " ".join(terminal.run(*words).stdout.split())
    assert re.search(r"moves of mine:Mortal in the variant were not its own.*narrate 18", printed)
    assert "were not its own" in terminal.run(*words, "--csv").stderr


def test_compare_takes_one_seats_strategy_beside_an_option(terminal):
    run = (*SIMULATE, "--games", 2, "--total", 9)
    compared = terminal.json(*run, "--compare", "2=random", "--compare", "under_pressure")
    alone = terminal.json(*run, "--strategy", "2=random", "--option", "under_pressure")
    assert compared["compare"]["games"] == alone["games"] != compared["games"]


def test_an_outcome_may_give_several_figures(terminal, mine):
    (game,) = terminal.json(*SIMULATE, "--games", 1, "--outcome", "mine:several")["games"]
    assert (game["ended"], "never" in game) == (1, False)


def test_each_seat_has_its_own_instance_of_a_named_strategy(terminal, mine):
    words = ("--games", 3, "--total", 99, "--strategy", "mine:Once", "--outcome", "mine:declared")
    games = terminal.json(*SIMULATE, *words)["games"]
    assert [game["Declared-mortal"] for game in games] == [3, 3, 3]


def test_what_a_counter_leaves_out_is_0_and_a_dict_must_say(terminal, mine):
    run = (*SIMULATE, "--games", 8, "--total", 12, "--strategy", "mine:Small", "--outcome")
    words = ("mine:twenties", "--outcome", "mine:count_of_twenties", "--save", "least:twenty")
    found = terminal.json(*run, *words)
    rows, counts = found["summary"], [game["twenty"] for game in found["games"]]
    assert rows["twenty"] == rows["count_of_twenties"]
    assert found["saved"][0].startswith(f"divine-right-{counts.index(0)}-")
    assert "mine:uneven gives 'twenty' in some games only" in terminal.fails(*run, "mine:uneven")


def test_a_comparison_keeps_an_outcome_that_one_side_lacks(terminal, mine):
    run = (*SIMULATE, "--games", 2, "--strategy", "mine:Small", "--compare", "mine:Mortal")
    rows = terminal.json(*run, "--outcome", "mine:declared")["compare"]["differences"]
    changes = [rows[f"Declared-{size}"]["difference"] for size in ("small", "mortal")]
    assert changes == [-45, 9]
    printed = terminal.run(*run, "--outcome", "mine:if_mortal").stdout
    assert "no pair of games has both: if mortal" in printed


@pytest.mark.parametrize("name", ["Declared-small", "declared small", "Small-Losses"])
def test_save_finds_an_outcome_however_its_name_is_typed(terminal, mine, name):
    words = ("--games", 1, "--total", 2, "--strategy", "mine:Small", "--outcome", "mine:declared")
    assert len(terminal.json(*SIMULATE, *words, "--save", f"most:{name}")["saved"]) == 1


@pytest.mark.parametrize(
    ("words", "causes"),
    [
        ("--strategy 2=mine:Broken", ["for seat 2", "KeyError: 'nothing' (mine.py, line 15)"]),
        ("--strategy 1=mine:Refused", ["at move", "seat 1", "chose roll-sacrifice", "nobody"]),
        ("--strategy mine:Broken --no-gm --games 10 --processes 2", ["at move", "KeyError"]),
        ("--outcome mine:text", ["outcome mine:text failed", "must be a finite number"]),
        ("--outcome mine:deaths", ["already an outcome called 'deaths'"]),
    ],
)
def test_a_failure_says_where_and_leaves_a_table_to_open(terminal, mine, words, causes):
    error = terminal.run(*SIMULATE, "--seed", "s", *words.split(), code=1).stderr
    assert [c for c in ("In divine-right with seed s/0", *causes) if c not in error] == []
    (saved,) = Path().glob("divine-right-failed-*.json")
    terminal.run(*shlex.split(error.partition("theurgy-client ")[2]))
    export = json.loads(saved.read_text())
    assert terminal.json("view")["version"] == export["version"] + 1


def test_a_failure_is_named_even_if_its_table_cannot_be_saved(terminal, mine):
    error = terminal.fails(*SIMULATE, "--strategy", "mine:Broken", "--exports", "mine.py/games")
    assert re.search("KeyError.*could not be saved", error)


def test_a_failure_over_http_is_reported_as_it_is_in_this_process(terminal, mine):
    words = ("simulate", "divine-right", "--strategy", "mine:Broken")
    here, there = (terminal.fails(*words, *how) for how in (["--local", "--processes", 1], []))
    assert here.partition("failed-")[0] == there.partition("failed-")[0]


def test_the_longest_game_is_saved_and_opens_on_the_service(terminal, mine, theurgy_client):
    found = terminal.json(*SIMULATE, "--games", 5, "--save", "longest", "--save", 2)
    moves = [game["moves"] for game in found["games"]]
    for path, number in zip(found["saved"], (moves.index(max(moves)), 2), strict=True):
        host = theurgy_client.divine_right.import_table(Path(path).read_bytes())
        rolls = [event for event in host.events() if event["type"] == "sacrifice_rolled"]
        assert path.startswith(f"divine-right-{number}-")
        assert len(rolls) == found["games"][number]["sacrifices"]


def test_a_game_that_cannot_be_played_again_is_not_saved_as_if_it_could(terminal, mine):
    words = ("--games", 1, "--total", 150, "--strategy", "mine:Unseeded", "--save", 0)
    result = terminal.run(*SIMULATE, *words, code=1)
    assert ("turn.rng" in result.stderr, "In 1 game" in result.stdout) == (True, True)
    assert list(Path().glob("*.json")) == []


def test_a_game_that_loses_a_figure_when_played_again_is_not_saved(terminal, mine):
    words = ("--games", 1, "--total", 2, "--outcome", "mine:first_time_only", "--save", 0)
    assert "went differently" in terminal.run(*SIMULATE, *words, code=1).stderr
    assert list(Path().glob("*.json")) == []


@pytest.mark.parametrize(
    ("choose", "kind", "cause"),
    [
        (lambda turn: turn.fill("roll_sacrifce"), TheurgyError, "Did you mean 'roll-sacrifice'"),
        (lambda turn: turn.subjects("smite"), TheurgyError, "no action called 'smite'"),
        (lambda turn: turn.entries("batch"), TheurgyError, "no action called 'batch'"),
        (lambda turn: Choice("sacrifice"), TheurgyError, "no action called 'sacrifice'"),
        (lambda turn: turn.fill("break-tie", opton="a"), TheurgyError, "Did you mean 'option'"),
        (lambda turn: turn.fill("roll-sacrifice", size="smal"), Invalid, "size"),
        (lambda turn: ("start-scene", {}), TheurgyError, "must give a Choice"),
    ],
)
def test_a_mistake_in_a_strategy_is_an_error(local, choose, kind, cause):
    with pytest.raises(kind, match=cause) as raised:
        Bots.at_new_table(local, "divine-right", seed=4, strategy=Asking(choose)).play()
    (note,) = raised.value.__notes__
    assert re.match(r"In divine-right with seed 4, at move \d+, for seat \d", note)


def test_fill_takes_a_word_that_the_service_accepts_and_no_form_offers(local):
    deadly = Asking(lambda turn: turn.fill("roll-sacrifice", size="deadly"))
    host = Bots.at_new_table(local, "divine-right", total=10, strategy=deadly).play().host
    rolls = [event["sacrifice"] for event in host.events() if event["type"] == "sacrifice_rolled"]
    assert [each["declared"] for each in rolls] == ["mortal"] * 2


def test_fill_picks_an_entry_that_fits_or_gives_none(local):
    def choose(turn):
        assert turn.fill("inspire", spend=999) is turn.fill("roll", hero_id="nobody") is None
        return turn.fill("roll", base="hubris")

    bots = Bots.at_new_table(local, "enemy-gods", strategy=Asking(choose)).play()
    pools = [event["pool"] for event in bots.host.events() if event.get("action") == "roll"]
    assert (len(pools), {pool[0]["source"] for pool in pools}) == (40, {"hubris"})


def test_a_strategy_sees_the_same_in_this_process_as_over_http(local, theurgy_client):
    class Watching(SensibleEnemyGods):
        def choose(self, turn):
            assert type(turn.view) is dict
            view = turn.view | {"table_id": None, "join_code": None}
            seen[-1].append((view, turn.awaited, turn.subjects("roll"), turn.entries("inspire")))
            assert json.loads(json.dumps(view)) == view
            return super().choose(turn)

    seen = []
    for client in (local, theurgy_client):
        seen.append([])
        bots = Bots.at_new_table(client, "enemy-gods", players=2, strategy=Watching())
        for hero in bots.play(until=lambda view: view["npcs"]).host.brief_view()["heroes"]:
            bots.host.rename_hero(hero_id=hero["id"], name="Isa")
        bots.play()
    assert seen[0] == seen[1]
    assert any("Isa (2)" in wait["reason"] for _, awaited, *_ in seen[0] for wait in awaited)
