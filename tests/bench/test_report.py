import pytest

from bench.__main__ import DETAILS, PAGE
from bench.plan import BenchError, Plan
from bench.report import BEGIN, END, MAIN_MEASURES, all_details, replace_block, summary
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
    block = summary(saved(tmp_path))
    page = replace_block(f"before\n{BEGIN}\nstale\n{END}\nafter\n", block)
    assert page.startswith(f"before\n{BEGIN}")
    assert page.endswith(f"{END}\nafter\n")
    assert "stale" not in page
    assert cells(page, "against its FlatFile") == ["2.5x"]
    assert "against its memory" not in page


def test_the_manual_has_each_main_measure():
    assert [each for each in MAIN_MEASURES if f"| {each} " not in PAGE.read_text("utf-8")] == []


def test_the_details_have_each_verdict():
    page = "\n".join(all_details({"single": SINGLE}, "chart.png"))
    assert cells(page, "against its FlatFile") == ["at least 2x", "2.5x", "met"]
    assert cells(page, "against its Postgres") == ["at least 5x", "4x", "**missed**"]
    assert "`curve`: not measured" in page


def test_the_details_have_each_servers_figures():
    assert cells(
        "\n".join(all_details({"single": SINGLE}, "chart.png")), "boardgame.io, memory"
    ) == ["4,000"]


@pytest.mark.parametrize("path", [PAGE, DETAILS])
def test_each_recorded_page_has_a_block_to_rewrite(path):
    page, block = path.read_text("utf-8"), all_details({"single": SINGLE}, "chart.png")
    assert "commit abc1234" in replace_block(page, block)
    with pytest.raises(BenchError, match="needs a line"):
        replace_block(page.replace(END, ""), block)


@pytest.mark.parametrize("less", [{"rounds": 2}, {"scale": 0.5}, {"quick": True}, {"seconds": 0.5}])
def test_a_smaller_run_is_only_a_trial(less):
    assert Plan(**less).is_trial
    assert not Plan().is_trial
