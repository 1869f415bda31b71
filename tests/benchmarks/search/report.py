"""Summarises files of results, and plots the laws found against time."""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any

Record = dict[str, Any]
GROUP = ("suite", "noise", "tool", "arguments", "time")
IDENTITY = (*GROUP, "seed", "law")


def identity(record: Record) -> tuple:
    return tuple(record[field] for field in IDENTITY)


def read_results(paths: Iterable[Path]) -> dict[tuple, Record]:
    """The latest record of each run."""
    records = (json.loads(line) for path in paths for line in path.read_text().splitlines())
    return {identity(record): record for record in records}


def grouped(records: Iterable[Record]) -> list[tuple[tuple, list[Record]]]:
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[field] for field in GROUP)].append(record)
    return sorted(groups.items())


def count(records: list[Record], field: str) -> int:
    return sum(bool(record.get(field)) for record in records)


def held_out_r2(record: Record) -> float:
    return -math.inf if record.get("r2") is None else record["r2"]


def figures(records: list[Record]) -> str:
    if "truth" in records[0]:
        fields = ("found", "tidy", "form", "on_front")
        return "  ".join(f"{field} {count(records, field):3}" for field in fields)
    if "linear_r2" in records[0]:
        size = median(record.get("size", math.inf) for record in records)
        gap = min(held_out_r2(record) - record["linear_r2"] for record in records)
        r2 = median(map(held_out_r2, records))
        return f"median R2 {r2:.3f}  median size {size:g}  worst gap to linear {gap:+.3f}"
    return f"constant {count(records, 'constant'):3}"


def print_summary(records: list[Record]) -> None:
    print(f"{'suite':13}{'noise':>6} {'tool':9}{'time':>5}{'runs':>5}{'CPU s':>7}")
    for (suite, noise, tool, arguments, time), group in grouped(records):
        cpu = sum(record["cpu_seconds"] for record in group)
        failed = sum(record["stopped"] == "failed" for record in group)
        line = f"{suite:13}{noise:6g} {tool:9}{time:5g}{len(group):5}{cpu:7.1f}  {figures(group)}"
        print(line + (f"  FAILED {failed}" if failed else ""), arguments)


def describe_miss(record: Record) -> str | None:
    formula = record.get("formula", "")
    formula = formula if len(formula) <= 200 else formula[:197] + "..."
    if "truth" in record and not record.get("tidy"):
        lines = [record.get("why", ""), f"law    {record['truth']}", f"chose  {formula}"]
        if "on_front" in record:
            lines.append(f"front  {record['on_front']}")
        return "\n    ".join(lines)
    if record.get("why"):
        return record["why"]
    if "linear_r2" in record:
        r2, linear = held_out_r2(record), record["linear_r2"]
        return f"R2 {r2:.3f}, linear {linear:.3f}, size {record.get('size')}"
    return formula if record.get("constant") is False else None


def print_misses(records: list[Record], show_held: bool) -> None:
    for (suite, noise, tool, arguments, time), group in grouped(records):
        if suite == "applied-held" and not show_held:
            continue
        misses = [f"  {each['law']}: {text}" for each in group if (text := describe_miss(each))]
        if misses:
            print(f"{suite}, noise {noise:g}, {tool}, {time:g} s {arguments}", *misses, sep="\n")


def plot(records: list[Record], path: Path) -> None:
    from matplotlib.figure import Figure  # slow to load

    panels: dict[tuple, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    for (suite, noise, tool, arguments, time), group in grouped(r for r in records if "truth" in r):
        share = 100 * count(group, "found") / len(group)
        panels[suite, noise][f"{tool} {arguments}".strip()].append((time, share))
    columns = min(len(panels), 3)
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(4 * columns, 3.2 * rows), layout="constrained")
    labels = sorted({label for curves in panels.values() for label in curves})
    for index, ((suite, noise), curves) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, index, xscale="log", ylim=(0, 102))
        for label, points in curves.items():
            axes.plot(*zip(*points, strict=True), f"o-C{labels.index(label) % 10}", label=label)
        axes.set(xlabel="budget (seconds on one core)", ylabel="laws found (%)")
        axes.set_title(f"{suite}, {noise:.0%} noise" if noise else suite)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--suites", help="only these suites, separated by commas")
    parser.add_argument("--misses", action="store_true", help="list the misses")
    parser.add_argument("--show-held", action="store_true", help="those of applied-held too")
    parser.add_argument("--plot", type=Path, metavar="SVG")
    options = parser.parse_args()
    records = list(read_results(options.results).values())
    if options.suites:
        records = [
            each for each in records if each["suite"].startswith(tuple(options.suites.split(",")))
        ]
    if options.misses:
        print_misses(records, options.show_held)
    print_summary(records)
    if options.plot:
        if not count(records, "truth"):
            parser.error("there are no runs on laws to plot")
        plot(records, options.plot)


if __name__ == "__main__":
    main()
