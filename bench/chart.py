"""Draws throughput against latency."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from bench.figures import P50, P99, RATE, Figures
from bench.ours.server import THEURGY
from bench.scenarios.curve import CLIENTS


def draw(curves: Figures, path: Path) -> None:
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    for axes, latency in zip(figure.subplots(1, 2, sharey=True), (P50, P99), strict=True):
        for (name, curve), marker in zip(curves.items(), "os^D", strict=False):
            label = f"{name}, every action synced" if name == THEURGY else name
            (line,) = axes.plot(curve[RATE], curve[latency], marker=marker, label=label)
            for clients, *point in zip(curve[CLIENTS], curve[RATE], curve[latency], strict=True):
                axes.annotate(
                    f"{clients:g}",
                    point,
                    xytext=(6, -3),
                    textcoords="offset points",
                    fontsize=8,
                    color=line.get_color(),
                )
        axes.set(xlabel="actions per second", ylabel=f"latency, {latency}", yscale="log")
        axes.set_xlim(0, axes.get_xlim()[1] * 1.04)
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
    figure.suptitle("Lower and further right is better. Each point gives its number of clients.")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
