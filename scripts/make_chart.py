"""Draws docs/benchmarks.svg from the table of trees in docs/benchmarks.md. It needs Matplotlib."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path

from matplotlib import pyplot

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"
COLORS = {"Public program": "#2a6fb0", "Yardstick": "#a9b4bf"}


def comparisons() -> Iterator[tuple[str, str, float]]:
    """Yield each row's job, the other program, and how many times as fast our process is."""
    lines = dropwhile(
        lambda line: not line.startswith("| Job"), PAGE.read_text("utf-8").splitlines()
    )
    job = ""
    for line in list(takewhile(bool, lines))[2:]:
        cells = [cell.strip().replace("`", "") for cell in line.strip("|").split("|")]
        job = cells[0] or job
        if cells[-1]:
            yield job, cells[-3], float(cells[-1].split(",")[0])


def main() -> None:
    """Draw the chart."""
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "pegwise", "font.size": 9})
    rows = sorted(comparisons(), key=lambda row: row[2])
    figure, axes = pyplot.subplots(figsize=(8, 0.3 * len(rows) + 0.8), layout="constrained")
    for kind, color in COLORS.items():
        places = [
            n for n, row in enumerate(rows) if (row[1] == "Yardstick") == (kind == "Yardstick")
        ]
        ratios = [rows[n][2] for n in places]
        bars = axes.barh(places, [ratio - 1 for ratio in ratios], left=1, color=color, label=kind)
        axes.bar_label(bars, [f"{ratio:g}" for ratio in ratios], padding=3)
    axes.set_yticks(range(len(rows)), [f"{job}  ·  {other}" for job, other, _ in rows])
    axes.set(xscale="log", xlim=(min(1, rows[0][2] / 2), 2 * rows[-1][2]))
    axes.set_xlabel("pegwise is this many times as fast: whole process, one thread")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(PAGE.with_suffix(".svg"), metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
