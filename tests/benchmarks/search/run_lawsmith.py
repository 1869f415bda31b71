"""Runs the lawsmith program on one table."""

import json
import resource
import subprocess
import tempfile
import time

from cache import cached_file
from formula import Array
from outcome import Outcome

GRACE_SECONDS = 60


def to_csv(table: Array) -> str:
    header = [f"x{index}" for index in range(table.shape[1] - 1)] + ["y"]
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *table.tolist()])


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def search(program: str, extra: list[str], table: Array, budget: float, seed: int) -> Outcome:
    path = cached_file(table.tobytes(), ".csv", lambda: to_csv(table))
    failure = None
    started, cpu_before = time.monotonic(), children_cpu_seconds()
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "fit", str(path), "--json", "--threads", "1", "--time", f"{budget:g}"]
        command += ["--seed", str(seed), "--out", f"{folder}/run", *extra]
        try:
            run = subprocess.run(
                command, check=False, capture_output=True, text=True, timeout=budget + GRACE_SECONDS
            )
            if run.returncode != 0:
                failure = f"exit status {run.returncode}: {run.stderr.strip()[-300:]}"
        except subprocess.TimeoutExpired:
            failure = f"still running {GRACE_SECONDS} s after its budget"
    cpu_seconds = children_cpu_seconds() - cpu_before
    if failure:
        details: dict[str, object] = {"why": failure, "table": str(path)}
        return Outcome(budget, time.monotonic() - started, cpu_seconds, "failed", details=details)

    result = json.loads(run.stdout)
    target = result["targets"][0]
    chosen = target["front"][target["chosen"]]
    return Outcome(
        budget,
        result["seconds"],
        cpu_seconds,
        result["stopped"],
        [row["formula"] for row in sorted(target["front"], key=lambda row: row["loss"])],
        chosen["formula"],
        {"fitter": chosen["fitter"], "evaluations": result["evaluations"], "table": str(path)},
    )
