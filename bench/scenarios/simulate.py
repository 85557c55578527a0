"""`simulate --local` on all cores, against the same games over HTTP, and beside boardgame.io.

- The games are those that 0.1.0 simulated: random bots, three players and a `length` of 2. A turn
  over HTTP plays as many as it has time for. The local turn repeats those, and must get the same
  outcomes. It includes starting its processes, and neither includes Python's own start.
- Against an earlier commit, each runs its own `theurgy-client simulate --local` with the default
  settings, and so its own sensible bots. That includes Python's start.
- boardgame.io's `Simulate` is one Node process, whose `RandomBot` plays the benchmark's game for
  as many moves as a game of Enemy Gods has. That game has one move, and no rules, log or views.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import requests

from bench.figures import TIMES, Figures, TargetCheck, add_round, at_least, ratios, without_target
from bench.ours.baseline import COMMIT, baseline_path
from bench.ours.server import TheurgyServer, theurgy_server
from bench.plan import BenchError, Plan
from bench.processes import LOOPBACK, ROOT, TIMEOUT_SECONDS, plain_environment
from theurgy_client.bots.outcomes import Outcome
from theurgy_client.bots.simulation import Simulated, cores, played_locally
from theurgy_client.client import GAMES, Client

PEER = "boardgame.io's `Simulate`"
GAMES_A_SECOND, MOVES_A_SECOND, CPU = "games/s", "moves/s", "CPU µs/move"

_LEAST, _AIM = 20, 100
_EXPECTED_RATIO = 40
"""So many local games for each one over HTTP make the two turns about as long."""
_PEER_MOVES = 60
_DEFAULT_GAMES_A_SECOND = {"divine-right": 200, "enemy-gods": 70}
"""With these, starting Python is a small part of a turn."""


def _timed(
    play: Callable[[], list[Outcome]], server: TheurgyServer | None = None
) -> tuple[list[Outcome], dict[str, float]]:
    def cpu_seconds() -> float:
        return sum(os.times()[:4]) + (server.process_tree.cpu_seconds() if server else 0)

    start, cpu = time.perf_counter(), cpu_seconds()
    outcomes = play()
    seconds, moves = time.perf_counter() - start, sum(each["moves"] for each in outcomes)
    figures = _rates(moves, seconds, cpu_seconds() - cpu)
    return outcomes, {GAMES_A_SECOND: len(outcomes) / seconds, **figures}


def _rates(moves: float, seconds: float, cpu_seconds: float) -> dict[str, float]:
    return {MOVES_A_SECOND: moves / seconds, CPU: cpu_seconds / moves * 1e6}


def _locally(games: Sequence[Simulated]) -> list[Outcome]:
    with played_locally(games, cores()) as outcomes:
        return [each.outcome for each in outcomes]


def _both_ways(
    server: TheurgyServer, game: str, seed: str, seconds: float
) -> dict[str, dict[str, float]]:
    games: list[Simulated] = []

    def over_http() -> list[Outcome]:
        session, outcomes, deadline = requests.Session(), [], time.monotonic() + seconds
        session.trust_env = False  # As the command has it.
        with Client(f"http://{LOOPBACK}:{server.port}", session=session) as client:
            for number in count():
                strategies = ("random",) * 4
                games.append(
                    Simulated(game=game, seed=f"{seed}/{number}", strategies=strategies, length=2)
                )
                outcomes.append(games[-1].play(client).outcome)
                if time.monotonic() > deadline:
                    break
        return outcomes

    expected, remote = _timed(over_http, server)
    outcomes, local = _timed(lambda: _locally(games * _EXPECTED_RATIO))
    if outcomes != expected * _EXPECTED_RATIO:
        raise BenchError("A game went differently in this process than over HTTP.")
    return {f"{game}, over HTTP": remote, f"{game}, local": local}


def _command(game: str, games: int, **settings: str) -> dict[str, float]:
    program = Path(sys.executable).with_name("theurgy-client")
    run = partial(
        subprocess.check_output,
        [program, "simulate", game, "--local", "--games", str(games), "--json"],
        env=plain_environment() | {"PYTHONDONTWRITEBYTECODE": "", **settings},
        timeout=TIMEOUT_SECONDS,
    )
    return _timed(lambda: json.loads(run())["games"])[1]


def _against_baseline(plan: Plan, figures: Figures) -> None:
    with baseline_path() as path:
        _command("enemy-gods", 1, PYTHONPATH=path)  # Compiles its modules.
        for _ in range(plan.rounds):
            for game in GAMES:
                games = plan.scaled(int(_DEFAULT_GAMES_A_SECOND[game] * plan.seconds))
                add_round(figures, f"{game}, the command", _command(game, games))
                add_round(figures, f"{game}, at {COMMIT}", _command(game, games, PYTHONPATH=path))


def _peer(state: object, seconds: float) -> dict[str, float]:
    printed = subprocess.check_output(
        ["node", ROOT / "bench/peer/simulate.js", str(seconds), str(_PEER_MOVES)],
        input=json.dumps(state).encode(),
        env=plain_environment() | {"NODE_ENV": "production"},
        timeout=TIMEOUT_SECONDS,
    )
    return _rates(**json.loads(printed))


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    with theurgy_server() as server:
        state = server.tables(1)[0].state()
        for game in GAMES:
            _both_ways(server, game, "warm-up", 0)
        for number in range(plan.rounds):
            for game in GAMES:
                for name, turn in _both_ways(server, game, str(number), plan.seconds).items():
                    add_round(figures, name, turn)
            if not plan.quick:
                add_round(figures, PEER, _peer(state, plan.seconds / 2))
    if not plan.quick:
        _against_baseline(plan, figures)
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    for game in GAMES:
        name, local = f"`simulate {game} --local`", figures[f"{game}, local"]
        times = ratios(local[GAMES_A_SECOND], figures[f"{game}, over HTTP"][GAMES_A_SECOND])
        check = at_least(f"{name}: games a second, against over HTTP", times, _LEAST)
        yield check._replace(target=f"{check.target}; aim for {_AIM}{TIMES}")
        yield without_target(f"{name}: moves", local[MOVES_A_SECOND], "/s")
        if then := figures.get(f"{game}, at {COMMIT}"):
            times = ratios(figures[f"{game}, the command"][MOVES_A_SECOND], then[MOVES_A_SECOND])
            yield at_least(f"{name}: moves a second, against commit {COMMIT}", times, 1)
    if PEER in figures:
        yield without_target(f"{PEER}, one process: moves", figures[PEER][MOVES_A_SECOND], "/s")
