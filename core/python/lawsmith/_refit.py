"""Fitting the constants of a known formula."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from . import _core
from ._settings import KEYS, make_document, set_key
from ._training import assemble


class Constant(NamedTuple):
    value: float
    error: float | None  #: The standard error, if the data give one.


@dataclass(frozen=True)
class Refit:
    """The fields of `lawsmith refit --json`."""

    target: str
    formula: str
    constants: dict[str, Constant]
    loss: float | None
    confounded: list[list[str]]
    inputs: list[str]
    rows: int
    converged: bool
    seconds: float
    evaluations: int
    notes: list[str]


def _unmentioned(names: Sequence[str], text: str) -> set[str]:
    """Those that the text cannot mean. Only plain names are sure to be spelt in it as they are."""
    return {name for name in names if name.isascii() and name.isidentifier() and name not in text}


def refit(
    formula: str,
    X: Any,
    y: Any = None,
    *,
    sample_weight: Any = None,
    start: Mapping[str, float] | None = None,
    feature_names: Sequence[str] | None = None,
    **parameters: Any,
) -> Refit:
    """Fit the names in a formula that are not columns or pi, with their standard errors.

    X is an array, a data frame or the path of a table. Without y, the target is one of its columns:
    that on the formula's left side, or `target`, or else the last. `start` says where to start some
    or all constants. The other parameters are those of SymbolicRegressor.
    """
    if unknown := parameters.keys() - {*KEYS, "settings", "random_state"}:
        raise TypeError(f"refit() got an unexpected keyword argument {min(unknown)!r}")
    left, equals, _ = formula.partition("=")
    if y is not None and equals and left.strip().isidentifier():
        parameters.setdefault("target", left.strip())
    document = make_document(parameters)
    table = None
    if not isinstance(X, str | os.PathLike):
        keys = document.written()
        training = assemble(document, X, y, sample_weight, feature_names)
        unread = set() if y is None else _unmentioned(training.features, f"{formula} {keys}")
        table = training.columns.to_table(unread)
        if "data.category" not in keys:
            document.erase("data.category")
    elif y is None and sample_weight is None:
        set_key(document, "data.file", X, "X")
    else:
        raise ValueError("with a file for X, name its columns in `target` and `settings`.")
    record = json.loads(_core.refit(document, table, formula, dict(start or {})))
    record["constants"] = {name: Constant(**each) for name, each in record["constants"].items()}
    return Refit(**{each.name: record[each.name] for each in fields(Refit)})
