"""Turns a tool's outcome into the fields of a line of results."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import symbolic
from cache import cached_file
from formula import Array, Formula
from judge import Judge
from outcome import Outcome
from suites import Tables

Record = dict[str, Any]

# Part of each cached verdict's key, so that a change to the judge discards them.
JUDGE_SOURCE = b"".join(
    Path(__file__).with_name(f"{name}.py").read_bytes()
    for name in ("formula", "symbolic", "refit", "judge")
)


def verdict(tables: Tables, text: str, only_if_found: bool) -> Record:
    def decide() -> str:
        judge = Judge(tables.law, tables.fresh_inputs, tables.noisy)
        return json.dumps(asdict(judge(text, only_if_found)))

    question = repr((tables.law, tables.noisy, text, only_if_found)).encode()
    key = JUDGE_SOURCE + tables.fresh_inputs.astype(float).tobytes() + question
    return {"formula": text, **json.loads(cached_file(key, ".json", decide).read_text())}


def first_found(tables: Tables, front: list[str]) -> Record | None:
    verdicts = (verdict(tables, text, only_if_found=True) for text in front)
    return next((each for each in verdicts if each["found"]), None)


def score_law(tables: Tables, outcome: Outcome) -> Record:
    if outcome.chosen is None:
        return first_found(tables, outcome.front) or verdict(tables, outcome.front[0], False)
    record = verdict(tables, outcome.chosen, only_if_found=False)
    if not record["found"] and (other := first_found(tables, outcome.front)):
        record["on_front"] = other["formula"]
    return record


def r2(predicted: Array, target: Array) -> float | None:
    with np.errstate(all="ignore"):
        value = 1 - np.mean((predicted - target) ** 2) / target.var()
    return float(value) if np.isfinite(value) else None


def linear_r2(tables: Tables) -> float | None:
    mean = tables.training.mean(axis=0)
    training, test = tables.training - mean, tables.test - mean
    weights = np.linalg.lstsq(training[:, :-1], training[:, -1])[0]
    return r2(test[:, :-1] @ weights, test[:, -1])


def score(tables: Tables, outcome: Outcome) -> Record:
    record: Record = {"truth": tables.law} if tables.law else {}
    if tables.test is not None:
        record["linear_r2"] = linear_r2(tables)
    if not outcome.front:
        return record
    if tables.law:
        return record | score_law(tables, outcome)
    record["formula"] = outcome.chosen or outcome.front[0]
    try:
        formula = Formula(record["formula"])
    except ValueError as error:
        return record | {"why": f"the judge failed: {error}"}
    record["size"] = symbolic.size(formula)
    if tables.test is None:
        return record | {"constant": formula.column_uses == 0}
    return record | {"r2": r2(formula.values(tables.test), tables.test[:, -1])}
