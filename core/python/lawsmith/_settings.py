"""Between keyword parameters and the keys of an experiment. The host checks every value."""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core

#: The parameters that stand for one key each.
KEYS = {
    "time": "budget.seconds",
    "evaluations": "budget.evaluations",
    "seed": "seed",
    "threads": "threads",
    "fitters": "fitters",
    "operators": "operators",
    "define": "define",
    "loss": "loss",
    "complexity": "complexity",
    "max_size": "constraints.max_size",
    "select": "select",
    "guesses": "guesses",
    "template": "template",
    "preprocess": "preprocess",
    "target": "data.target",
    "inputs": "data.inputs",
    "category": "data.category",
    "units": "data.units",
    "plugins": "plugins",
}


def as_list(value: Any) -> list[Any]:
    """As in an experiment, a lone value counts as a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def set_key(document: _core.Document, path: str, value: Any, origin: str) -> None:
    def plain(item: Any) -> Any:
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if isinstance(item, Mapping):
            return dict(item)
        if hasattr(item, "tolist"):
            return item.tolist()
        raise ValueError(f"{origin}: an experiment cannot hold a {type(item).__name__}.")

    document.set(path, json.dumps(value, ensure_ascii=False, default=plain), origin)


def make_document(parameters: Mapping[str, Any]) -> _core.Document:
    """Apply the named parameters, and then the key paths in `settings`."""
    document = _core.Document()
    for name, path in KEYS.items():
        if parameters.get(name) is not None:
            set_key(document, path, parameters[name], name)
    settings = parameters.get("settings") or {}
    if not isinstance(settings, Mapping):
        raise TypeError("settings must be a dict such as {'constraints.max_depth': 5}.")
    for path, value in settings.items():
        set_key(document, str(path), value, "settings")
    if (seed := parameters.get("random_state")) is not None:
        if isinstance(seed, np.random.RandomState):
            seed = seed.randint(2**31 - 1)
        set_key(document, "seed", seed, "random_state")
    return document


def parameters_of(document: _core.Document) -> dict[str, Any]:
    """The inverse of `make_document`."""
    keys = {path: _typed(value) for path, value in document.written().items()}
    named = {name: keys.pop(path) for name, path in KEYS.items() if path in keys}
    return {**named, "settings": keys or None}


def _typed(value: Any) -> Any:
    """To the host every scalar is text. One becomes a number only if that writes the same text."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    try:
        number = json.loads(value)
    except (TypeError, ValueError):
        return value
    return number if isinstance(number, int | float) and json.dumps(number) == value else value
