"""The benchmark's results as CSV, as a Markdown table, and as a plot."""

import csv
import itertools
import math
import statistics
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

Row = dict[str, str]

OURS, FLOOR = "cudacompat", "Floor"
# Each contender's columns, of which the best counts, and its colour.
CONTENDERS = {
    OURS: (["us"], "#0072b2"),
    "PyTorch": (["eager_us"], "#d55e00"),
    "torch.compile": (["compile_us", "autotune_us"], "#e69f00"),
    "cuDNN": (["cudnn_us"], "#009e73"),
    "QuACK": (["quack_us"], "#56b4e9"),
    "CUB": (["cub_us"], "#cc79a7"),
    FLOOR: (["floor_us"], "#777777"),
}
PEERS = [name for name in CONTENDERS if name not in (OURS, FLOOR)]


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)


def time_of(row: Row, *contenders: str) -> float:
    """The best of their times, or infinity if none of them has one."""
    times = (float(row.get(column) or "nan") for c in contenders for column in CONTENDERS[c][0])
    return min((time for time in times if time > 0), default=math.inf)


def groups(rows: list[Row]) -> list[tuple[str, list[Row]]]:
    return [(name, list(group)) for name, group in itertools.groupby(rows, lambda r: r["group"])]


def figure(value: float, digits: int) -> str:
    return f"{value:.{digits}f}" if 0 < value < math.inf else ""


def mean_over_floor(rows: list[Row], *contenders: str) -> str:
    ratios = [time_of(row, *contenders) / time_of(row, FLOOR) for row in rows]
    known = [ratio for ratio in ratios if 0 < ratio < math.inf]
    return f"{statistics.geometric_mean(known):.2f}× on {len(known)}" if known else "none"


def table(rows: list[Row]) -> Iterator[str]:
    yield f"| Work | Problem | {' | '.join(CONTENDERS)} | Ours ÷ floor | Best peer ÷ ours |"
    yield "|---|---|" + "--:|" * (len(CONTENDERS) + 2)
    for row in rows:
        ours = time_of(row, OURS)
        cells = [figure(time_of(row, name), 1) for name in CONTENDERS]
        cells += [figure(ours / time_of(row, FLOOR), 2), figure(time_of(row, *PEERS) / ours, 2)]
        yield f"| {row['name']} | `{row['problem']}` | {' | '.join(cells)} |"


def markdown(rows: list[Row], setting: str) -> str:
    lines = [f"Microseconds for one call. {setting}."]
    for name, group in groups(rows):
        means = [f"{c} {mean_over_floor(group, c)}" for c in (OURS, *PEERS)]
        means.append(f"the best peer, shape by shape, {mean_over_floor(group, *PEERS)}")
        lost = [row["name"] for row in group if time_of(row, OURS) > 1.03 * time_of(row, *PEERS)]
        lines += ["", f"### {name}", "", *table(group), ""]
        lines += [
            f"Geometric mean of time ÷ floor, and on how many shapes: {'; '.join(means)}.",
            "",
        ]
        lines += [f"More than 3% slower than the best peer: {', '.join(lost) or 'none'}."]
    return "\n".join(lines) + "\n"


PANEL_WIDTH, PANEL_HEIGHT, LEFT, TOP, BOTTOM = 380, 240, 50, 50, 70
LONGEST_POWER = 22


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{escape(words)}</text>'


def line(points: list[tuple[float, float]], colour: str, width: float) -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def bandwidth(row: Row, contender: str) -> float:
    """GB/s of input and output, so the floor here is the one that writes the output too."""
    time = float(row["floor_with_output_us"]) if contender == FLOOR else time_of(row, contender)
    return int(row["bytes"]) / time / 1000


def panel(rows: list[Row], left: float, highest: int) -> Iterator[str]:
    def x_of(length: int) -> float:
        return left + PANEL_WIDTH * math.log2(length) / LONGEST_POWER

    def y_of(speed: float) -> float:
        return TOP + PANEL_HEIGHT * (1 - speed / highest)

    middle, first = left + PANEL_WIDTH / 2, rows[0]
    elements = int(first["outer"]) * int(first["axis"]) * int(first["inner"])
    yield text(middle, TOP - 8, f"{first['operation']}, {first['dtype']}, {elements:,} elements")
    yield text(middle, y_of(0) + 32, "row length")
    for speed in range(0, highest + 1, highest // 5):
        yield line([(left, y_of(speed)), (left + PANEL_WIDTH, y_of(speed))], "#ddd", 1)
        yield text(left - 5, y_of(speed) + 4, str(speed), "end")
    for power in range(0, LONGEST_POWER + 1, 4):
        yield text(
            x_of(1 << power), y_of(0) + 16, f"{1 << power % 10}{['', 'K', 'M'][power // 10]}"
        )
    for name, (_, colour) in reversed(CONTENDERS.items()):
        speeds = [(int(row["axis"]), bandwidth(row, name)) for row in rows]
        if points := [(x_of(length), y_of(speed)) for length, speed in speeds if speed > 0]:
            yield line(points, colour, 2.5 if name == OURS else 1.3)


def plot(rows: list[Row], setting: str) -> str:
    """Bandwidth against row length, with a panel for each sweep, as SVG."""
    sweeps = groups(rows)
    fastest = max(speed for row in rows for c in CONTENDERS if (speed := bandwidth(row, c)) > 0)
    highest = math.ceil(fastest / 250) * 250
    width, height = len(sweeps) * (LEFT + PANEL_WIDTH) + 20, TOP + PANEL_HEIGHT + BOTTOM
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(width / 2, 18, f"GB/s, higher is better. {setting}"),
    ]
    for i, (_, sweep) in enumerate(sweeps):
        parts += panel(sweep, LEFT + i * (LEFT + PANEL_WIDTH), highest)
    for i, (name, (_, colour)) in enumerate(CONTENDERS.items()):
        parts.append(text(width * (i + 0.5) / len(CONTENDERS), height - 12, name, colour=colour))
    return "\n".join([*parts, "</svg>\n"])
