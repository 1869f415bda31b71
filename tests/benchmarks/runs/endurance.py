"""Measures what the everyday tests cannot: many kills, time budgets, and memory.

docs/runs.md has the method and the figures.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FITTERS = ["lsrf5", "projection", "evolutionary", "lsrf5,projection,evolutionary,simplification"]
KEEP_GOING = ["--set", "budget.stop_early=false"]


def write_table(file: Path, rows: int, signal: float = 1) -> str:
    draw = random.Random(1)
    with file.open("w") as table:
        table.write("a,b,c,y\n")
        for _ in range(rows):
            a, b, c = (draw.uniform(1, 5) for _ in range(3))
            law = a * math.sin(b * c) / (1 + math.exp(c - a)) + math.log(b + c)
            table.write(f"{a:.6f},{b:.6f},{c:.6f},{signal * law + draw.gauss(0, 0.02):.6f}\n")
    return str(file)


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)


def start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def kills(program: str, work: Path) -> bool:
    """Kills runs and their resumptions. Each must still end with the front of a straight run."""
    fit = [program, "fit", write_table(work / "t.csv", 100), *KEEP_GOING, "--threads", "2"]
    fit += ["--evaluations", "200000", "--set", "checkpoint_seconds=0.005"]
    straight = json.loads(run([*fit, "--out", str(work / "straight")]).stdout)
    draw = random.Random(1)
    killed = empty = same = wrong = 0
    while killed < 100:
        folder = str(work / str(empty + same + wrong))
        for command in [[*fit, "--out", folder], *[[program, "resume", folder]] * 3]:
            process = start(command)
            time.sleep(straight["seconds"] * draw.random() ** 2 / 2)
            process.kill()
            killed += process.wait() < 0
        last = run([program, "resume", folder])
        if "nothing to resume yet" in last.stderr:
            empty += 1
        elif last.returncode == 0 and json.loads(last.stdout)["targets"] == straight["targets"]:
            same += 1
        else:
            wrong += 1
            print(last.stderr)
    print(f"{killed} kills: {same} runs ended alike, {empty} had nothing yet, {wrong} went wrong")
    return wrong == 0


def budgets(program: str, work: Path) -> bool:
    held = True
    for rows in (200, 1_000_000):
        table = write_table(work / "t.csv", rows)
        for fitters in FITTERS:
            for budget in (0.3, 1.0):
                command = [program, "fit", table, *KEEP_GOING, "--fitters", fitters]
                command += ["--time", str(budget), "--out", tempfile.mkdtemp(dir=work)]
                seconds = json.loads(run(command).stdout)["seconds"]
                print(f"{rows:>8} rows {fitters:<45} {budget} s took {seconds:.3f} s")
                held &= seconds - budget <= max(0.1, 0.05 * budget)
    return held


def memory(program: str, work: Path) -> bool:
    fit = [program, "fit", write_table(work / "t.csv", 200, signal=0), *KEEP_GOING]
    peaks = []
    for evaluations in (2_000_000, 20_000_000):
        out = str(work / str(evaluations))
        process = start([*fit, "--evaluations", str(evaluations), "--out", out])
        peaks.append(os.wait4(process.pid, 0)[2].ru_maxrss / 1024)
        print(f"{evaluations:>9} evaluations of pure noise: {peaks[-1]:.1f} MB at the peak")
    return peaks[1] < 1.5 * peaks[0]


def main() -> int:
    trials = {"kills": kills, "budgets": budgets, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--program", default="build/bin/lawsmith")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        return 0 if trials[arguments.trial](arguments.program, Path(work)) else 1


if __name__ == "__main__":
    sys.exit(main())
