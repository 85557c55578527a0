"""One table is driven to every limit at once while other tables act, with memory capped.

It gets 64 seats, 32 Gods, 200 living Heroes among 1,000 sheets, 1,000 places, 1,000 curses, 5,000
Moments that owe 200,000 dice, 100 secret rolls of 1,000 dice, all the metadata and state that it
may have, and then a full log, from the largest batches of contests. All of its seats then view it
at once, and it is paid and exported, and goes on in a new table.

Each of Theurgy's processes has its data segment capped (RLIMIT_DATA), so that an allocation past
the cap fails the run.
"""

import resource
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bench.figures import Figures, TargetCheck, add_round, without_target
from bench.http_calls import call, fetch
from bench.ours.other_tables import SLOWEST, meanwhile, no_stall
from bench.ours.server import TheurgyServer, theurgy_server
from bench.ours.tables import BRIEF, GAME, BatchItem, BenchTable, seated_table
from bench.plan import BenchError, Plan
from bench.processes import wait_for
from theurgy.core.limits import Limits
from theurgy.games.enemy_gods.limits import MOST_PLACES

LIMITS = Limits()
CAP_MB = 512
ALL, PEAK, SECONDS = "all of it", "largest process, peak MB", "seconds"

_REASON = {"reason": "Bench"}
_NOTE = "".join(chr(ord("a") + n * n % 10_007 % 26) for n in range(LIMITS.text_chars))
_POOLS = {side: {"base_dice": LIMITS.pool_dice} for side in ("pool", "opponent_pool")}


def _send(table: BenchTable, items: Sequence[BatchItem]) -> str | None:
    """The detail of the batch's refusal, if it is past a limit."""
    try:
        table.act_in_batches(items)
    except BenchError as error:
        if "THEURGY_MAX_" not in str(error):
            raise
        return str(error)
    return None


def _until_refused(table: BenchTable, setting: str, item: BatchItem, *sizes: int) -> None:
    for size in sizes:
        while (refusal := _send(table, [item] * size)) is None:
            pass
        if setting not in refusal:
            raise BenchError(f"The table stopped short of {setting}. {refusal}")


def _fill_state(table: BenchTable) -> None:
    heroes = LIMITS.heroes
    curse = {"god_id": "g0", "strength": 1, "doom": "Cold", **_REASON}
    table.act_in_batches(
        [{"lay-curse": {"hero_id": f"h{n % (heroes - 1)}", **curse}} for n in range(LIMITS.curses)]
    )
    moment = {"value": LIMITS.payout_dice // LIMITS.unpaid_moments, **_REASON}
    table.act_in_batches(
        [
            {"add-moment": {"hero_id": f"h{n % (heroes - 1)}", **moment}}
            for n in range(LIMITS.unpaid_moments)
        ]
    )
    for n in range(LIMITS.table_metadata_bytes // LIMITS.metadata_bytes):
        metadata = {"k": _NOTE[: LIMITS.metadata_bytes - 1]}
        table.act_in_batches([{"set-metadata": {"id": f"p{n}", "metadata": metadata}}])
    for n in range(0, MOST_PLACES, 10):
        notes = [{"write-notes": {"place_id": f"p{n + k}", "notes": _NOTE}} for k in range(10)]
        if refusal := _send(table, notes):
            if "STATE_BYTES" in refusal:
                return
            raise BenchError(refusal)
    raise BenchError("The table stopped short of THEURGY_MAX_STATE_BYTES.")


def _fill_sheets(table: BenchTable) -> None:
    items: list[BatchItem] = []
    for n in range(LIMITS.sheets - LIMITS.heroes):
        items += [{"add-npc": {"id": f"n{n}", "name": "Guard"}}]
        items += [{"record-death": {"hero_id": f"n{n}", **_REASON}}]
    table.act_in_batches(items)
    _until_refused(table, "MAX_HEROES", {"add-npc": {"name": "Guard"}}, 1)


def _fill_log(table: BenchTable) -> None:
    secret: BatchItem = {"roll-dice": {"count": LIMITS.pool_dice, "sides": 6, "secret": True}}
    table.act_in_batches([secret] * LIMITS.batch_actions)
    contest: BatchItem = {"start-contest": {"hero_id": "h100", "opponent_id": "h101", **_POOLS}}
    _until_refused(table, "BATCH_BYTES", contest, LIMITS.batch_actions)
    _until_refused(table, "IMPORT_BYTES", contest, 24, 1)


def _wind_up(seats: Sequence[BenchTable], table: BenchTable) -> None:
    with ThreadPoolExecutor(len(seats)) as threads:
        list(
            threads.map(
                lambda seat: fetch(seat.port, seat.path + BRIEF, headers=seat.headers), seats
            )
        )
    if table.get(BRIEF)["fullness"]["percent"] != 100:
        raise BenchError("The table is not full.")
    fetch(table.port, table.path, headers={**table.headers, "Accept-Encoding": "gzip"})
    payout = table.end_story()
    wait_for("a payout", lambda: table.is_paid(payout), every=0.5)
    if len(table.export()) > LIMITS.largest_export:
        raise BenchError("The table's export is too large to import.")
    source = {"table_id": table.id, "token": table.token}
    call(table.port, f"{GAME}/tables", {"name": "Next", "host_name": "Host", "cast_from": source})


def _cap_memory(server: TheurgyServer) -> None:
    for process in server.process_tree.processes():
        if "redis" not in process.name():
            process.rlimit(resource.RLIMIT_DATA, (CAP_MB * 2**20,) * 2)


def _peak_megabytes(server: TheurgyServer) -> float:
    statuses = (Path(f"/proc/{each.pid}/status") for each in server.process_tree.processes())
    return max(int(each.read_text().split("VmHWM:")[1].split()[0]) for each in statuses) / 1024


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(plan: Plan) -> Figures:
    """One round, whatever the plan: it is the worst wait that counts, and a round is long."""
    figures: Figures = {}
    with theurgy_server() as server:
        _cap_memory(server)
        processes = server.process_tree.processes()
        server.run_round(4, plan.warm_up_seconds / 2)
        seat = partial(seated_table, server.port, LIMITS.gods, LIMITS.heroes - 1, MOST_PLACES)
        (table, *players), others = meanwhile(server, partial(seat, LIMITS.seats - 1))
        add_round(figures, "seats, Gods, Heroes and places", others)
        steps: dict[str, Callable[[BenchTable], None]] = {
            "sheets": _fill_sheets,
            "state": _fill_state,
            "log": _fill_log,
            "views, payout, export and new table": partial(_wind_up, players),
        }
        for name, step in steps.items():
            seconds, others = meanwhile(server, partial(_timed, partial(step, table)))
            add_round(figures, name, {**others, SECONDS: seconds})
        if not all(process.is_running() for process in processes):
            raise BenchError(f"A process did not survive under a cap of {CAP_MB} MB.")
        slowest = max(each[SLOWEST][0] for each in figures.values())
        add_round(figures, ALL, {SLOWEST: slowest, PEAK: _peak_megabytes(server)})
    return figures


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    name = f"a table at every limit, each process capped at {CAP_MB} MB"
    yield no_stall(name, figures[ALL])
    yield without_target(f"{name}: the largest process", figures[ALL][PEAK], " MB")
