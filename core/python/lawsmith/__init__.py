"""Lawsmith finds the formula behind a table of measurements."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._refit import Constant, Refit, refit
    from ._regressor import SymbolicRegressor

__all__ = ["PREFIX", "Constant", "Refit", "SymbolicRegressor", "refit"]

#: The folder that holds bin, lib, share and, once installed, the SDK's include.
PREFIX = os.path.dirname(os.path.abspath(__file__))


def __getattr__(name: str) -> Any:
    # These load on first use, so that the command starts without NumPy and scikit-learn.
    if name == "__version__":
        return import_module("._core", __name__).version()
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "._regressor" if name == "SymbolicRegressor" else "._refit"
    return getattr(import_module(module, __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
