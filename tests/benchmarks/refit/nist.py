#!/usr/bin/env python3
"""Refits NIST's nonlinear regression problems, from both of their starts and from none."""

import argparse
import json
import math
import re
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Its residuals are at rounding level, so its errors and its sum of squares have no sure digits.
AT_ROUNDING_LEVEL = "Lanczos1"


@dataclass
class Problem:
    name: str
    formula: str
    table: str
    constants: dict[str, list[float]]  # Two starts, the certified value and its error.
    squares: float


def read_problem(file: Path) -> Problem:
    text = file.read_text()
    formula = re.findall(r"^ *((?:y|log\[y\]) *=.*?)\+ *e *$", text, re.MULTILINE | re.DOTALL)[0]
    rows = [",".join(line.split()) for line in text.rsplit("Data:", 1)[1].splitlines()]
    return Problem(
        file.stem,
        " ".join(formula.split()),
        "\n".join(rows) + "\n",
        {
            name: [float(word) for word in numbers.split()]
            for name, numbers in re.findall(r"^ *(b\d+) *=(.*)$", text, re.MULTILINE)
        },
        float(re.findall(r"Residual Sum of Squares: *(\S+)", text)[0]),
    )


def refit(program: str, formula: str, table: str, *flags: str) -> Any:
    command = [program, "refit", formula, "-", "--json", *flags]
    done = subprocess.run(command, input=table, check=True, capture_output=True, text=True)
    return json.loads(done.stdout)


def digits(found: float | None, certified: float) -> float:
    return 0 if found is None else -math.log10(max(abs(found / certified - 1), 1e-11))


def from_start(program: str, problem: Problem, which: int) -> tuple[float, float, float]:
    """The fewest right digits of a constant and of an error, and the seconds."""
    start = ",".join(f"{name}={row[which]}" for name, row in problem.constants.items())
    result = refit(program, problem.formula, problem.table, "--start", start)
    values, errors = (
        min(
            digits(result["constants"][name][key], row[place])
            for name, row in problem.constants.items()
        )
        for key, place in (("value", 2), ("error", 3))
    )
    return values, errors, result["seconds"]


def from_nothing(program: str, problem: Problem, seed: int) -> tuple[bool, float]:
    """Whether it reaches the certified sum of squares, and the seconds."""
    result = refit(program, problem.formula, problem.table, "--seed", str(seed))
    squares = result["loss"] * result["rows"]
    needed = 1 if problem.name == AT_ROUNDING_LEVEL else 6
    return digits(squares, problem.squares) >= needed, result["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of NIST's .dat files")
    parser.add_argument("--program", default="build/bin/lawsmith")
    parser.add_argument("--seeds", type=int, default=1, help="for the fits without a start")
    options = parser.parse_args()
    started: list[tuple[bool, float]] = []
    unstarted: list[tuple[bool, float]] = []
    for file in sorted(options.data.glob("*.dat")):
        problem = read_problem(file)
        line = f"{problem.name:9}"
        for which in (0, 1):
            values, errors, seconds = from_start(options.program, problem, which)
            is_right = values >= 6 and (errors >= 3 or problem.name == AT_ROUNDING_LEVEL)
            started.append((is_right, seconds))
            line += f" | digits {values:4.1f}, of errors {errors:4.1f}, {1e3 * seconds:5.1f} ms"
        tries = [from_nothing(options.program, problem, seed) for seed in range(options.seeds)]
        unstarted += tries
        print(f"{line} | no start {sum(hit for hit, _ in tries)}, {1e3 * tries[0][1]:.0f} ms")
    for title, outcomes in (("From a start", started), ("With no start", unstarted)):
        times = [1e3 * seconds for _, seconds in outcomes]
        print(
            f"{title}: {sum(hit for hit, _ in outcomes)} of {len(outcomes)}; "
            f"median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms"
        )


if __name__ == "__main__":
    main()
