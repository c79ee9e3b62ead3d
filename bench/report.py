"""The tables and the chart of docs/performance.md."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from timing import Row, speed_up

Results = dict[str, list[Row]]

# Rows against these compare Gladder with itself or with the hardware, and stay out of the chart.
CHARTED_PEERS = {
    "bgolly": "#2a6fb0",
    "lifelib": "#e08a1e",
    "textbook C++": "#3b9a64",
    "igraph": "#8a5cb8",
}


def duration(seconds: list[float]) -> str:
    """The median, and half the range as a share of it."""
    median = statistics.median(seconds)
    scale, unit = next(
        u for u in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if median * u[0] >= 1 or u[1] == "µs"
    )
    spread = f" ±{(max(seconds) - min(seconds)) / 2 / median:.0%}" if len(seconds) > 1 else ""
    return f"{median * scale:.3g} {unit}{spread}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"


def table_line(row: Row) -> str:
    peaks = [row.get(side + "_peak_mb") for side in ("ours", "theirs")]
    memory = " / ".join(f"{peak:,.0f}" if peak else "-" for peak in peaks) if any(peaks) else ""
    least = re.match(r"([\d.]+)x", row["target"])
    missed = " **missed**" if least and speed_up(row) < float(least[1]) else ""
    target = re.sub(r"(?<=\d)x", "×", row["target"]) + missed
    cells = [row["work"], row["peer"], duration(row["ours"]), duration(row["theirs"])]
    return "| " + " | ".join([*cells, times(speed_up(row)), target, memory]) + " |"


def summary(rows: list[Row]) -> Iterator[str]:
    ratios: dict[str, dict[str, float]] = {}
    for row in rows:
        if row["peer"] in ("bgolly", "lifelib"):
            ratios.setdefault(row["work"], {})[row["peer"]] = speed_up(row)
    if any("lifelib" in peers for peers in ratios.values()):
        golly = statistics.geometric_mean(peers["bgolly"] for peers in ratios.values())
        faster = statistics.geometric_mean(min(peers.values()) for peers in ratios.values())
        yield f"Geometric mean: {times(golly)} `bgolly`, {times(faster)} each row's faster peer."
    if overheads := [row["auto_over_best"] for row in rows if "auto_over_best" in row]:
        yield f"`auto` takes at most {times(max(overheads))} the time of the engine chosen by hand."


def table(rows: list[Row]) -> str:
    header = "| Work | Against | Gladder | The other | Speed-up | Target | Peak MB, ours / theirs |"
    lines = [header, "| --- | --- | --: | --: | --: | --- | --: |", *map(table_line, rows)]
    return "\n".join([*lines, "", *summary(rows)]).strip()


def write_page(page: Path, texts: dict[str, str]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    text = page.read_text()
    for name, content in texts.items():
        before, rest = text.split(f"<!-- {name} -->")
        after = rest.split(f"<!-- /{name} -->")[1]
        text = f"{before}<!-- {name} -->\n{content}\n<!-- /{name} -->{after}"
    page.write_text(text)


def write_chart(path: Path, results: Results) -> None:
    rows = [row for rows in results.values() for row in rows if row["peer"] in CHARTED_PEERS]
    works = list(dict.fromkeys(row["work"] for row in rows))
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gladder", "font.size": 9})
    figure = Figure(figsize=(10, 1.2 + 0.24 * len(works)), layout="constrained")
    axes = figure.subplots()
    for peer, colour in CHARTED_PEERS.items():
        chosen = [row for row in rows if row["peer"] == peer]
        places = [works.index(row["work"]) for row in chosen]
        axes.scatter(list(map(speed_up, chosen)), places, color=colour, label=peer, zorder=3)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", ylim=(len(works) - 0.5, -0.5), xlabel="Times as fast as the peer")
    axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,.0f}×")
    axes.set_yticks(range(len(works)), works)
    axes.grid(color="#dddddd")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
