"""The memory of 10,000 streams with patches: every seat of 2,000 tables like those of `live`.

50 of the tables play for a turn, and each of the others makes one roll, so that every stream has
carried a patch. The memory is then read as in `streams`.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from bench.figures import Figures, TargetCheck, add_round, under
from bench.http_calls import parallel_map
from bench.ours.live_tables import ROLLS, LiveTable, live_tables, open_streams
from bench.ours.server import TheurgyServer, theurgy_server
from bench.ours.streams import check_open
from bench.ours.tables import PLAYERS, ROLL, BenchTable, seated_table
from bench.plan import TABLES, Plan
from bench.processes import temporary_folder
from bench.scenarios.streams import MEMORY, STREAMS

PATCHED = "streams with patches"


def measure(plan: Plan) -> Figures:
    figures: Figures = {}
    count = plan.scaled(STREAMS // (PLAYERS + 1) - TABLES)
    with temporary_folder() as folder:
        with theurgy_server(folder) as server:
            quiet = parallel_map(lambda _: seated_table(server.port), range(count))
        for _ in range(plan.rounds):
            # A new server, since closed streams and freed memory stay in the old one.
            with theurgy_server(folder) as server:
                quiet = [
                    [replace(seat, port=server.port, version=seats[1].version) for seat in seats]
                    for seats in quiet
                ]
                add_round(figures, PATCHED, _round(plan, server, quiet))
    return figures


def _round(plan: Plan, server: TheurgyServer, quiet: list[list[BenchTable]]) -> dict[str, float]:
    playing = live_tables(server.port, plan.scaled(TABLES))
    with ExitStack() as stack:
        streams = [stream for seats in quiet for stream in open_streams(stack, seats)]
        parallel_map(lambda seats: seats[1].act_in_batches([{"roll": ROLL}]), quiet)
        for stream in streams:
            stream.wait_for_patch()
        live = [LiveTable(stack, seats, ROLLS) for seats in playing]
        measured = server.timed(live, plan.seconds)
        memory = server.process_tree.pss_bytes() / 1e6
        for table in live:
            table.check()
            streams += table.streams
        for stream in streams:
            check_open(stream)
    return {**measured, MEMORY: memory, "streams": len(streams)}


def check_targets(figures: Figures) -> Iterator[TargetCheck]:
    yield under(f"{STREAMS:,} {PATCHED}: memory in all", figures[PATCHED][MEMORY], 700, " MB")
