"""The tables and the chart of docs/performance.md: each workload against its best peer."""

import re
import statistics
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

import report
from timing import Row, speed_up

# Other tools, by how their names start. Other rows compare Gladder with itself or the hardware.
TOOL_COLOURS = {
    "bgolly": "#2a6fb0",
    "lifelib": "#e08a1e",
    "CaDiCaL": "#a0522d",
    "qfind": "#17a2a8",
    "textbook C++": "#3b9a64",
    "igraph": "#8a5cb8",
    "networkx": "#c2455a",
    "SciPy": "#6b7280",
    "symscan": "#b5a000",
    "UMI-tools": "#d063b8",
}


def against_best_peers(rows: list[Row]) -> list[Row]:
    by_work: dict[str, list[Row]] = {}
    for row in rows:
        if row["peer"].startswith(tuple(TOOL_COLOURS)):
            by_work.setdefault(row["work"], []).append(row)
    return [min(rivals, key=speed_up) for rivals in by_work.values()]


def table(rows: list[Row]) -> str:
    """A section that races no other tool has all its rows, and a run with no rival always shows."""
    best = against_best_peers(rows) or rows
    lines = [
        "| Work | Against | Gladder | The other | Speed-up | Peak MB, ours / theirs |",
        "| --- | --- | --: | --: | --: | --: |",
        *(
            f"| {' | '.join(report.cells(row))} |"
            for row in rows
            if row in best or not row["theirs"]
        ),
    ]
    if means := [f"{report.times(mean)} {peer}" for peer, mean, _ in report.means(rows)]:
        lines += ["", f"Geometric means: {', '.join(means)}."]
    return "\n".join(lines)


def cost_table(rows: list[Row]) -> str:
    """For rows that compare one job with a cheaper one."""
    lines = (
        f"| {row['work']} | {row['peer']} | {report.times(1 / speed_up(row))} |" for row in rows
    )
    return "\n".join(["| Work | Against | Takes as long |", "| --- | --- | --: |", *lines])


def frame_table(rows: list[Row]) -> str:
    lines = (
        f"| {row['work']} | {1 / statistics.median(row['ours']):.1f} | {1 / row['renewed']:.1f} |"
        for row in rows
    )
    header = ["| Work | Frames a second | With a new picture |", "| --- | --: | --: |"]
    return "\n".join([*header, *lines])


def write_page(page: Path, texts: dict[str, str]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`, if they are there."""
    text = page.read_text()
    for name, content in texts.items():
        before, marker, rest = text.partition(f"<!-- {name} -->")
        if marker:
            after = rest.split(f"<!-- /{name} -->")[1]
            text = f"{before}{marker}\n{content}\n<!-- /{name} -->{after}"
    page.write_text(text)


def races_on(page: Path) -> list[tuple[str, str, float]]:
    """The work, the tool and the speed-up of each row that was run against another tool."""
    text = "".join(
        body for _, body in re.findall(r"(?s)<!-- (\w+) -->(.*?)<!-- /\1 -->", page.read_text())
    )
    races = []
    for line in text.splitlines():
        match [cell.strip() for cell in line.split("|")[1:-1]]:
            case [work, peer, _, _, ratio, _] if (
                peer.startswith(tuple(TOOL_COLOURS)) and "×" in ratio
            ):
                races.append((work.replace("`", ""), peer, float(re.sub(r"[^\d.]", "", ratio))))
    return races


def write_chart(path: Path, page: Path) -> None:
    """Draws what the page says, so the two agree even after a run of some sections only."""
    works, peers, ratios = zip(*races_on(page), strict=True)
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gladder", "font.size": 9})
    figure = Figure(figsize=(10, 1.2 + 0.24 * len(works)), layout="constrained")
    axes = figure.subplots()
    for tool, colour in TOOL_COLOURS.items():
        if places := [place for place, peer in enumerate(peers) if peer.startswith(tool)]:
            axes.scatter(
                [ratios[place] for place in places], places, color=colour, label=tool, zorder=3
            )
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", ylim=(len(works) - 0.5, -0.5), xlabel="Times as fast as the best peer")
    axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,g}×")
    axes.set_yticks(range(len(works)), works)
    axes.grid(color="#dddddd")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
