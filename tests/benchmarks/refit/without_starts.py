#!/usr/bin/env python3
"""Tries refit with no start on simulated laws."""

import argparse
import io
from collections.abc import Callable
from typing import Any

import numpy as np
from nist import refit

NAMES = "abcdfg"
# A formula, its true constants, and the range of x.
LAWS: list[tuple[str, list[float], tuple[float, float]]] = [
    ("a*exp(-b*x) + c", [5, 0.7, 1], (0, 8)),
    ("a*exp(-(x - b)**2/(2*c**2)) + d + f*x", [40, 656.3, 1.2, 10, 0.01], (640, 680)),
    ("a*exp(-b*x)*cos(c*x + d)", [2, 0.3, 11, 0.8], (0, 10)),
    ("a*sin(2*pi*b*x + c) + d", [3e-3, 4.4e4, 1, 1e-3], (0, 1e-3)),
    ("a + (b - a)/(1 + (c/x)**d)", [0.1, 2, 3e-7, 1.8], (1e-8, 2e-6)),
    ("a*exp(-b/(8.314*x))", [1e13, 9e4], (300, 380)),
    ("a/(x**5*(exp(b/x) - 1))", [3.7e-16, 2.5e-6], (2e-7, 3e-6)),
    ("a/(1 + ((x - b)/c)**2) + d/(1 + ((x - f)/g)**2)", [4, 1350, 25, 7, 1590, 15], (1e3, 2e3)),
    ("a*(x - b)**c", [2, 9.5, 0.35], (10, 20)),
    ("a/(1 + exp(-b*(x - c)))", [9e8, 0.3, 2005], (1980, 2025)),
    ("a*x/sqrt((b**2 - x**2)**2 + (c*x)**2)", [50, 6300, 400], (1e3, 1e4)),
    ("a*exp(-x/b) + c*exp(-x/d)", [900, 2e-9, 200, 1.5e-8], (0, 6e-8)),
]


def function_of(formula: str) -> Callable[..., Any]:
    code = compile(formula, "formula", "eval")
    known = {name: getattr(np, name) for name in ("exp", "sin", "cos", "sqrt", "pi")}
    return lambda x, *values: eval(code, known, {"x": x, **dict(zip(NAMES, values, strict=False))})


def simulate(law: int, rows: int) -> tuple[Any, Any, str]:
    """With noise of 2% of the law's spread."""
    formula, values, (low, high) = LAWS[law]
    source = np.random.default_rng(law)
    x = source.uniform(low, high, rows)
    y = function_of(formula)(x, *values)
    y += source.normal(0, 0.02 * y.std(), rows)
    table = io.StringIO()
    table.write("x,y\n")
    table.writelines(f"{a!r},{b!r}\n" for a, b in zip(x.tolist(), y.tolist(), strict=True))
    return x, y, table.getvalue()


def try_without_start(program: str, law: int, seeds: int) -> None:
    formula, values, _ = LAWS[law]
    x, y, table = simulate(law, 300)
    true_loss = np.mean((function_of(formula)(x, *values) - y) ** 2)
    results = [refit(program, formula, table, "--seed", str(seed)) for seed in range(seeds)]
    hits = sum(result["loss"] <= true_loss for result in results)
    print(f"{formula}: {hits} of {seeds} with no start, {1e3 * results[0]['seconds']:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/bin/lawsmith")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for law in range(len(LAWS)):
        try_without_start(options.program, law, options.seeds)


if __name__ == "__main__":
    main()
