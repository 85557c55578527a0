import pytest

from bench.plan import BenchError, Plan
from bench.processes import ROOT
from bench.report import BEGIN, END, recorded
from bench.results import Result, save, saved

RATES = {"Theurgy": 1000, "boardgame.io, memory": 4000}
RATES |= {"boardgame.io, FlatFile": 400, "boardgame.io, Postgres": 250}
FIGURES = {name: {"actions/s": [rate] * 3} for name, rate in RATES.items()}
SINGLE = Result(FIGURES, Plan(), "2027-01-01", "abc1234", "2 cores")


def cells(page, measure):
    (line,) = [line for line in page.splitlines() if measure in line]
    return [cell.strip().replace("\N{MULTIPLICATION SIGN}", "x") for cell in line.split("|")[2:-1]]


def test_saved_results_replace_only_the_block(tmp_path):
    save(tmp_path, "single", SINGLE)
    page = recorded(f"before\n{BEGIN}\nstale\n{END}\nafter\n", saved(tmp_path), "chart.png")
    assert page.startswith(f"before\n{BEGIN}")
    assert page.endswith(f"{END}\nafter\n")
    assert "stale" not in page
    assert cells(page, "against its FlatFile") == ["at least 2x", "2.5x", "met"]
    assert cells(page, "against its Postgres") == ["at least 5x", "4x", "**missed**"]
    assert "`curve`: not measured" in page


def test_the_manual_has_a_block_to_rewrite():
    manual = (ROOT / "docs" / "performance.md").read_text("utf-8")
    assert "commit abc1234" in recorded(manual, {"single": SINGLE}, "chart.png")
    with pytest.raises(BenchError, match="needs a line"):
        recorded(manual.replace(END, ""), {"single": SINGLE}, "chart.png")


@pytest.mark.parametrize("less", [{"rounds": 2}, {"scale": 0.5}, {"quick": True}, {"seconds": 0.5}])
def test_a_smaller_run_is_only_a_trial(less):
    assert Plan(**less).is_trial
    assert not Plan().is_trial
