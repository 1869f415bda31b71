"""Runs exported code and compares it with `lawsmith predict`."""

import argparse
import cmath
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from command import check_command
from runners import RUNNERS, Values, compile_latex, load, run_trainable
from runs import Program, Suite
from suites import suites_for

TOLERANCE = 1e-12
# A random formula magnifies the last bit of its parts, and so may a cancellation to nearly 0.
RANDOM_TOLERANCE = 1e-8


def agree(value: complex, expected: complex, is_random: bool) -> bool:
    if cmath.isnan(expected):
        return cmath.isnan(value)
    if is_random:
        return cmath.isclose(value, expected, rel_tol=RANDOM_TOLERANCE, abs_tol=RANDOM_TOLERANCE)
    return cmath.isclose(value, expected, rel_tol=TOLERANCE)


def comparisons(
    format: str, suite: Suite, values: Values, program: Program
) -> Iterator[tuple[str, bool]]:
    everything = set(suite.formulas).union(*suite.parts.values())
    predicted = program.predict(suite, sorted(everything))
    for formula, column in zip(suite.formulas, values, strict=True):
        for i, (row, value) in enumerate(zip(suite.rows, column, strict=True)):
            expected = predicted[formula][i]
            parts = [predicted[part][i] for part in suite.parts.get(formula, [])]
            if any(1e6 < abs(part) < cmath.inf or 0 < abs(part) < 1e-6 for part in parts):
                continue
            if not all(map(cmath.isfinite, [expected, *parts])):
                # SymPy goes on into complex numbers, and a spreadsheet has no infinity.
                if format == "sympy":
                    continue
                if format == "excel":
                    expected = cmath.nan
            report = f"{formula[:200]} at {row[:4]} is {value}, not {expected}"
            yield report, agree(value, expected, bool(parts))


def check_gradient(format: str, program: Program) -> None:
    suite = Suite("gradient", [], [], ["a"], {"half(x)": "0.5*x"})
    names = load(program.export(suite, "2.5*half(a)^2 + a^1.5", format, "--trainable"))
    if format == "torch":
        model = names["Model"]()
        model([[4.0]]).sum().backward()
        slopes = [slope for each in model.parameters() for slope in each.grad.tolist()]
    else:
        gradient = names["jax"].grad(lambda parameters: names["model"]([[4.0]], parameters)[0])
        slopes = names["jax"].jit(gradient)(names["parameters"]).tolist()
    for slope, expected in zip(slopes, [4, 8 * cmath.log(4)], strict=True):
        assert agree(slope, expected, False), slopes


def check_format(format: str, program: Program, random_count: int) -> bool:
    outcomes: list[tuple[str, bool]] = []
    formulas = 0
    variants = [([format], RUNNERS.get(format))]
    if format in ("torch", "jax"):
        check_gradient(format, program)
        variants.append(([format, "--trainable"], run_trainable))
    for suite in suites_for(format, program, random_count):
        formulas += len(suite.formulas)
        for flags, runner in variants:
            texts = [program.export(suite, formula, *flags) for formula in suite.formulas]
            if runner is None:
                compile_latex(texts, program.folder)
            else:
                values = runner(suite, texts, program.folder)
                outcomes += comparisons(format, suite, values, program)
    failures = [report for report, is_right in outcomes if not is_right]
    for report in failures[:40]:
        print(report)
    counts = f"{len(failures)} of {len(outcomes)} values differ" if outcomes else "all compile"
    print(f"{format}: {formulas} formulas, {counts}", flush=True)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the tests")
    parser.add_argument("parts", nargs="+", choices=["command", "latex", *RUNNERS])
    parser.add_argument("--random", type=int, default=60, help="how many random formulas")
    options = parser.parse_args()
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        program = Program(options.build.resolve(), Path(folder))
        for part in options.parts:
            if part == "command":
                check_command(program)
            else:
                passed &= check_format(part, program, options.random)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
