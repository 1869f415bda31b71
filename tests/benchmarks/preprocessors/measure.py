"""Measures the preprocessors on simulated tables; see docs/preprocessors.md."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass
class Case:
    """A law in x0, x1, ... The noise is a share of the target's standard deviation."""

    law: str
    low: float = 1
    high: float = 5
    noise: float = 0
    rows: int = 1000
    width: int = 200
    correlation: float = 0

    def draw(self, seed: int) -> tuple[Array, Array]:
        random = np.random.default_rng(seed)
        x = random.uniform(self.low, self.high, (self.width, self.rows))
        if self.correlation:
            shared = random.uniform(self.low, self.high, (10, self.rows))
            own, common = np.sqrt(1 - self.correlation), np.sqrt(self.correlation)
            x = (own * x + common * shared[np.arange(self.width) % 10]) / (own + common)
        y = values(self.law, x)
        return x, y + self.noise * y.std() * random.normal(size=self.rows)

    def __str__(self) -> str:
        shape = f"{self.rows}x{self.width} noise {self.noise} correlation {self.correlation}"
        return f"{self.law[:36]:36} {shape:44}"


def values(formula: str, x: Array) -> Array:
    names = vars(np) | {f"x{i}": column for i, column in enumerate(x)}
    return np.asarray(eval(formula.replace("^", "**"), names) + 0 * x[0])


def inputs_of(formula: str) -> set[str]:
    return set(re.findall(r"x\d+", formula))


def linear(count: int) -> str:
    return "+".join(f"{0.85**i:.3f}*x{i}" for i in range(count))


WIDE = [
    Case("x7*x21*x43", -2, 2),
    Case("x7*x21*x43", -2, 2, noise=0.1),
    Case("5+x7*x21*x43", -2, 2, noise=0.01),
    Case("sin(x7*x21*x43)", -1.5, 1.5),
    Case("exp(x7*x21*x43)", -1, 1),
    Case("x7*sin(2*x21)+0.1*x43^2", -2, 2),
    Case("x7*x21+0.01*x43", noise=0.001),
    Case("x7/x21^3+0.001*x43", 0.1, 5),
    Case("x7*exp(-x21/x43)", noise=0.05),
    Case("sqrt(x7^2+x21^2+x43^2)", -3, 3),
    Case("x7/(1+x21*x43^2)", correlation=0.9),
    Case("x7*cos(x21)+log(x43)", noise=0.02, correlation=0.97),
    Case("x7*cos(x21*x43)", 1, 3),
    Case("x7+0.3*sin(5*x21)*x43"),
    Case("tanh(x7*x21)+0.05*x43", -2, 2, noise=0.01),
    Case("exp(-(x7-x21)^2/x43)"),
]
AWKWARD = [
    Case(linear(25), width=60),
    Case(linear(25), width=60, noise=0.05),
    Case(linear(25), noise=0.01),
    Case("+".join(f"x{i}" for i in range(25)), rows=150, width=60, noise=0.1),
    Case("*".join(f"x{i}" for i in range(25)), width=60),
    Case("x0*x1*x2/(x3*x4^2)*(1/x5-1/x6)+0.1*x7"),
    Case("9*x0+" + "+".join(f"x{i}" for i in range(1, 20)), rows=50),
    Case("x7*x21/x43", rows=100, width=10_000),
    Case("x7*x21+sin(x43)", rows=100_000, noise=0.1),
]
SMOOTH = [
    ("2.5*x0^1.5/x1", 2),
    ("3*exp(-x0/2)*cos(2*x0)", 1),
    ("x0*x1+sin(x2)", 3),
    ("x0/(1+x1^2)", 2),
    ("x0*exp(-x1/x2)", 3),
    ("sqrt(x0^2+x1^2)", 2),
]


def apply(build: Path, name: str, x: Array, y: Array) -> tuple[float, set[str], Array]:
    command = [str(build / "tests/time_preprocessor"), name, str(len(y))]
    done = subprocess.run(command, input=x.tobytes() + y.tobytes(), capture_output=True, check=True)
    seconds, kept, _, target = done.stdout.decode().split("\n")
    return float(seconds), set(kept.split()), np.array(target.split(), dtype=float)


def fit(build: Path, x: Array, y: Array, flags: list[str]) -> tuple[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        header = ",".join([*(f"x{i}" for i in range(len(x))), "y"])
        np.savetxt(f"{folder}/t.csv", np.vstack([x, y]).T, "%.17g", ",", header=header, comments="")
        command = [str(build.resolve() / "bin/lawsmith"), "fit", "t.csv", "--json", "--threads=1"]
        done = subprocess.run(command + flags, cwd=folder, capture_output=True, check=True)
    result = json.loads(done.stdout)
    target = result["targets"][0]
    return target["front"][target["chosen"]]["formula"], result


def error(estimate: Array, truth: Array) -> float:
    return float(np.sqrt(np.mean((estimate - truth) ** 2)) / truth.std())


def selection(options: argparse.Namespace) -> None:
    """Which of a law's inputs are lost, and how many inputs are kept."""
    for name, cases in (("screen", WIDE + AWKWARD), ("select_features", WIDE)):
        for case in cases:
            runs = [apply(options.build, name, *case.draw(seed)) for seed in range(options.seeds)]
            lost = [len(inputs_of(case.law) - kept) for _, kept, _ in runs]
            counts = [len(kept) for _, kept, _ in runs]
            print(name, case, f"lost {lost} kept {counts} {max(run[0] for run in runs):.3f} s")


def search(options: argparse.Namespace) -> None:
    """The chosen formula of a wide table."""
    for case in WIDE:
        formula, result = fit(options.build, *case.draw(100), options.flags)
        print(case, f"{result['stopped']:9} {result['seconds']:.2f} s  {formula}", flush=True)


def process(options: argparse.Namespace) -> None:
    """The mean of `denoise` beside scikit-learn's, each with its distance from the law."""
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    for law, width in SMOOTH[:3]:
        for rows in (100, 400, 1000, 100_000):
            case = Case(law, noise=0.1, rows=rows, width=width)
            x, y = case.draw(0)
            seconds, _, mean = apply(options.build, "denoise", x, y)
            line = f"{case} {seconds:.3f} s error {error(mean, values(law, x)):.4f}"
            if rows <= 1000:
                kernel = kernels.ConstantKernel() * kernels.RBF([1] * width) + kernels.WhiteKernel()
                start = time.process_time()
                other = GaussianProcessRegressor(kernel, normalize_y=True).fit(x.T, y).predict(x.T)
                line += f" | scikit-learn {time.process_time() - start:.3f} s"
                line += f" error {error(other, values(law, x)):.4f} apart {error(mean, other):.1e}"
            print(line, flush=True)


def benefit(options: argparse.Namespace) -> None:
    """The chosen formula's distance from the law on new rows, without and with `denoise`."""
    for law, width in SMOOTH:
        for noise in (0.05, 0.3):
            case = Case(law, noise=noise, rows=200, width=width)
            fresh, _ = case.draw(1)
            for steps in ("[]", "[denoise]"):
                flags = [*options.flags, "--set", f"preprocess={steps}"]
                formula, result = fit(options.build, *case.draw(0), flags)
                distance = error(values(formula, fresh), values(law, fresh))
                print(f"{law:24} {noise:4} {steps:9} {distance:.4f} {result['stopped']:9}", end="")
                print(f" {result['seconds']:.2f} s  {formula}", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (selection, search, process, benefit)}
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to lawsmith fit.")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=3)
    options, flags = parser.parse_known_args()
    options.flags = flags
    parts[options.part](options)


if __name__ == "__main__":
    main()
