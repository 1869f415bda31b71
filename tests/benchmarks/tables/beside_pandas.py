#!/usr/bin/env python3
"""Times the table reader beside pandas, and measures the memory of a default search."""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

COLUMNS = 10
PANDAS = """
import sys, time, pandas
start = time.process_time()
table = pandas.read_csv(sys.argv[1])
print(time.process_time() - start, len(table))
"""
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def write_table(file: Path, rows: int, digits: int) -> None:
    """A noisy law. A block of rows repeats, since writing each anew would take most of the time."""
    source = random.Random(1)
    lines = []
    for _ in range(rows // 50):
        row = [source.uniform(1, 5) for _ in range(COLUMNS - 1)]
        row.append(row[0] * row[1] / (row[2] + row[3]) + source.gauss(0, 0.1))
        lines.append(",".join(f"{value:.{digits}g}" for value in row) + "\n")
    with file.open("w") as out:
        out.write(",".join(f"c{column}" for column in range(COLUMNS)) + "\n")
        for _ in range(50):
            out.writelines(lines)


def output_of(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the target time_reading")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--seconds", default="30", help="how long the search runs")
    options = parser.parse_args()
    met = True
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for digits in (6, 17):
            write_table(file, options.rows, digits)
            ours, rows = output_of(options.build / "tests/time_reading", file)
            theirs, their_rows = output_of(sys.executable, "-c", PANDAS, file)
            print(f"{digits} digits: {float(ours):.2f} s, pandas {float(theirs):.2f} s")
            met &= rows == their_rows and float(ours) < options.rows / 1e6
        program = options.build / "bin/lawsmith"
        flags = ["--time", options.seconds, "--out", f"{folder}/run"]
        peak = 1024 * int(output_of(sys.executable, "-c", PEAK, program, "fit", file, *flags)[0])
    ratio = peak / (8 * COLUMNS * options.rows)
    print(f"search: {peak / 1e6:.0f} MB at the peak, {ratio:.2f} times the numbers")
    return 0 if met and ratio <= 3 else 1


if __name__ == "__main__":
    sys.exit(main())
