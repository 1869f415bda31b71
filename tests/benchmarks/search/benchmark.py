"""Runs Lawsmith and Operon on the search benchmark. Unknown arguments go to lawsmith."""

import os

# BLAS reads these as NumPy loads.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import argparse
import json
import shlex
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import report
import run_lawsmith
from report import Record
from scoring import score
from suites import Problem, problems

# Each suite, with the step between the problems that --quick takes from it.
QUICK_STEPS = {
    "feynman": 4,
    "applied-tune": 2,
    "applied-held": 2,
    "empirical": 1,
    "blackbox": 3,
    "noise-30": 20,
    "noise-1000": 20,
}
TAKES_NOISE = ("feynman", "applied-tune", "applied-held")
Run = tuple[Problem, Record]


def names(text: str) -> list[str]:
    return text.split(",")


def numbers(text: str) -> list[float]:
    return [float(each) for each in names(text)]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="holds feynman/, empirical/ and blackbox/")
    add("--lawsmith", default="lawsmith", help="the program")
    add("--tools", type=names, default=["lawsmith"], help="lawsmith (default), operon")
    add("--suites", type=names, help=f"{', '.join(QUICK_STEPS)}; applied and noise mean both")
    add("--noise", type=numbers, help="levels for feynman and applied (default 0,0.01,0.1)")
    add("--time", type=numbers, help="budgets in seconds (default 10, and 30 for empirical)")
    add("--seed", type=int, default=1, help="for the tables and the search")
    add("--only", type=names, help="names of laws or tables")
    add("--units", action="store_true", help="tell lawsmith the units of feynman's columns")
    add("--jobs", type=int, default=1, help="runs at a time")
    add("--quick", action="store_true", help="a fixed subset, at 1 s and noise 0,0.01")
    add("--results", type=Path, default=Path("results.jsonl"), help="the file to append to")
    add("--resume", action="store_true", help="skip the runs that the file already has")
    add("--snapshots", action="store_true", help="also judge Operon at 0.1, 0.3, 1, 3 and 10 s")
    add("--show-held", action="store_true", help="list the misses of applied-held too")
    options, extra = parser.parse_known_args()
    options.extra = [each for each in extra if each != "--"]

    if unknown := set(options.tools) - {"lawsmith", "operon"}:
        parser.error(f"no such tool: {', '.join(unknown)}")
    if "lawsmith" in options.tools and not shutil.which(options.lawsmith):
        parser.error(f"cannot run '{options.lawsmith}'; name the program with --lawsmith")
    if options.units and not (options.data / "feynman" / "units.csv").exists():
        parser.error("--units needs feynman/units.csv in the data folder")
    wanted = options.suites or [s for s in QUICK_STEPS if not options.quick or s != "applied-held"]
    options.suites = []
    for name in wanted:
        matches = [suite for suite in QUICK_STEPS if name in (suite, suite.split("-")[0])]
        options.suites += matches or parser.error(f"no such suite: {name}")
    options.noise = options.noise or ([0.0, 0.01] if options.quick else [0.0, 0.01, 0.1])
    options.time = options.time or ([1.0] if options.quick else None)
    return options


def plan(options: argparse.Namespace) -> Iterator[Run]:
    for suite in options.suites:
        chosen = list(problems(suite, options.data))
        if options.only:
            chosen = [problem for problem in chosen if problem.name in options.only]
        elif options.quick:
            chosen = chosen[:: QUICK_STEPS[suite]]
        levels = options.noise if suite in TAKES_NOISE else [0.0]
        budgets = options.time or [30.0 if suite == "empirical" else 10.0]
        # Operon's front has no chosen formula, which is all that pure noise tests.
        tools = [t for t in options.tools if t == "lawsmith" or not suite.startswith("noise")]
        for noise, budget, problem, tool in product(levels, budgets, chosen, tools):
            given = ["--units"] * (options.units and bool(problem.units)) + options.extra
            arguments = shlex.join(given) if tool == "lawsmith" else ""
            heading = {"tool": tool, "suite": suite, "law": problem.name, "noise": noise}
            yield problem, heading | {"time": budget, "seed": options.seed, "arguments": arguments}


def perform(options: argparse.Namespace, run: Run) -> list[Record]:
    problem, heading = run
    tables = problem.tables(options.seed, heading["noise"])
    task = (tables.training, heading["time"], options.seed)
    if heading["tool"] == "lawsmith":
        units = ["--set", f"data.units={json.dumps(problem.units)}"]
        extra = units + options.extra if options.units and problem.units else options.extra
        outcomes = [run_lawsmith.search(options.lawsmith, extra, *task)]
    else:
        import run_operon  # so that Lawsmith's runs need no pyoperon

        outcomes = run_operon.search(*task, options.snapshots)
    return [
        heading
        | {"time": outcome.budget, "stopped": outcome.stopped}
        | {"seconds": round(outcome.seconds, 4), "cpu_seconds": round(outcome.cpu_seconds, 4)}
        | score(tables, outcome)
        | outcome.details
        for outcome in outcomes
    ]


def main() -> None:
    options = read_options()
    try:
        runs = list(plan(options))
    except OSError as error:
        sys.exit(f"cannot read the data: {error}")
    if unknown := set(options.only or ()) - {problem.name for problem, _ in runs}:
        sys.exit(f"not in the chosen suites: {', '.join(sorted(unknown))}")

    options.results.touch()
    done = report.read_results([options.results]) if options.resume else {}
    keys = [report.identity(heading) for _, heading in runs]
    pending = [run for run, key in zip(runs, keys, strict=True) if key not in done]
    with ProcessPoolExecutor(options.jobs) as pool, options.results.open("a") as file:
        for index, records in enumerate(pool.map(partial(perform, options), pending), 1):
            file.write("".join(json.dumps(record) + "\n" for record in records))
            file.flush()
            done[report.identity(records[-1])] = records[-1]
            if sys.stderr.isatty():
                print(f"{index} of {len(pending)}", end="\r", file=sys.stderr)

    records = [done[key] for key in keys]
    report.print_misses([each for each in records if each["tool"] == "lawsmith"], options.show_held)
    report.print_summary(records)


if __name__ == "__main__":
    main()
