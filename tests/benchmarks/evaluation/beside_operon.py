"""Times evaluation and Jacobians beside Operon; docs/evaluation-speed.md has the method."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyoperon as operon
from numpy.typing import NDArray

BINARY = ["add", "sub", "mul", "div"]
UNARY = ["sin", "cos", "exp", "log", "sqrt", "square"]
INPUTS = 5
PASSES = 5
TREES_BY_ROWS = {100: 10_000, 1_000: 4_000, 100_000: 100}

Postfix = list[str]
Floats = NDArray[np.float32]


@dataclass
class Case:
    name: str
    unary: list[str]
    jacobians: bool
    targets: tuple[int, int, int]


CASES = [
    Case("Arithmetic", [], False, (4, 3, 2)),
    Case("Functions", UNARY, False, (2, 2, 2)),
    Case("Jacobian", UNARY, True, (2, 2, 2)),
]


def random_tree(size: int, unary: list[str], rng: random.Random) -> Postfix:
    """Each operator that fits is equally likely, and a leaf is an input or a constant."""
    if size == 1:
        is_input = rng.random() < 0.5
        return [f"x{rng.randrange(INPUTS)}" if is_input else f"{rng.gauss(0, 2):.4f}"]
    name = rng.choice(unary + BINARY if size > 2 else unary)
    if name in unary:
        return [*random_tree(size - 1, unary, rng), name]
    left = rng.randrange(1, size - 1, 1 if unary else 2)
    return [*random_tree(left, unary, rng), *random_tree(size - 1 - left, unary, rng), name]


def operon_tree(words: Postfix, inputs: list[Any]) -> Any:
    stack: list[list[Any]] = []
    for word in words:
        if word in BINARY or word in UNARY:
            node = operon.Node(getattr(operon.NodeType, word.capitalize()))
        elif word.startswith("x"):
            node = operon.Node(operon.NodeType.Variable)
            node.HashValue = inputs[int(word[1:])].Hash
            node.Value = 1
            node.Optimize = False
        else:
            node = operon.Node(operon.NodeType.Constant)
            node.Value = float(word)
        # Operon keeps an operator's first argument nearest to it.
        stack.append([*(part for _ in range(node.Arity) for part in stack.pop()), node])
    return operon.Tree(stack.pop()).UpdateNodes()


def fastest_seconds(run: Callable[[], object], passes: int = PASSES) -> float:
    times = []
    for _ in range(passes):
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return min(times)


def descent(trees: list[Any], dataset: Any, rows: int, steps: int) -> tuple[float, int]:
    """The seconds of some steps of gradient descent, and the nodes of the Jacobians they take."""
    problem = operon.Problem(dataset)
    problem.TrainingRange = problem.TestRange = operon.Range(0, rows)
    problem.Target = dataset.Variables[0]
    table = operon.DispatchTable()
    rule = operon.ConstantUpdateRule(0, 1e-3)
    solver = operon.SGDOptimizer(table, problem, rule, "gaussian", steps, rows)
    optimizer = operon.CoefficientOptimizer(solver)
    rng = operon.RandomGenerator(1)
    nodes: dict[int, int] = {}

    def run() -> None:
        for index, tree in enumerate(trees):
            nodes[index] = optimizer(rng, tree)[1].JacobianEvaluations * tree.Length

    return fastest_seconds(run, passes=2), sum(nodes.values())


def jacobian_seconds(trees: list[Any], dataset: Any, rows: int) -> float:
    """pyoperon has no call for a Jacobian alone, so this times what further steps add."""
    short_seconds, short_nodes = descent(trees, dataset, rows, steps=1)
    long_seconds, long_nodes = descent(trees, dataset, rows, steps=3)
    nodes: int = sum(tree.Length for tree in trees)
    return (long_seconds - short_seconds) / (long_nodes - short_nodes) * nodes


def time_operon(case: Case, words: list[Postfix], table: Floats) -> tuple[float, Floats]:
    """The seconds of one pass, and each tree's value on the first row."""
    rows = table.shape[1]
    dataset = operon.Dataset(table.T)
    inputs = sorted(dataset.Variables, key=lambda variable: variable.Index)
    trees = [operon_tree(tree, inputs) for tree in words]
    values = np.zeros(len(trees) * rows, dtype=np.float32)
    seconds = fastest_seconds(
        lambda: operon.EvaluateTrees(trees, dataset, operon.Range(0, rows), values, 1)
    )
    if case.jacobians:
        seconds = jacobian_seconds(trees, dataset, rows)
    return seconds, values[::rows]


def time_lawsmith(
    program: str, case: Case, words: list[Postfix], table: Floats, instruction_set: str
) -> tuple[str, float, Floats]:
    """The instruction set that ran, and then what `time_operon` gives."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trees").write_text("".join(" ".join(tree) + "\n" for tree in words))
        table.tofile(Path(folder, "table"))
        work = "jacobians" if case.jacobians else "values"
        used, seconds, *values = subprocess.check_output(
            [program, folder, str(table.shape[1]), work, str(PASSES)],
            env=os.environ | {"LAWSMITH_INSTRUCTION_SET": instruction_set},
            text=True,
        ).split()
    return used, float(seconds), np.array(values, dtype=np.float32)


def compare(program: str, case: Case, rows: int, target: int) -> bool:
    """Prints one line of the table, and says whether the target is met."""
    rng = random.Random(rows)
    sizes = [rng.randrange(15, 41, 2) for _ in range(TREES_BY_ROWS[rows])]
    words = [random_tree(size, case.unary, rng) for size in sizes]
    table = np.random.default_rng(rows).uniform(-5, 5, (INPUTS, rows)).astype(np.float32)
    work = sum(sizes) * rows / 1e9
    peer_seconds, peer_values = time_operon(case, words, table)
    cells = [case.name, f"{rows:,}", f"{work / peer_seconds:.1f}"]
    ratios = []
    for instruction_set in ("avx512", "avx2"):
        used, seconds, values = time_lawsmith(program, case, words, table, instruction_set)
        finite = np.isfinite(values)
        # Rounding alone changes some random formulas entirely, such as the sine of a huge number.
        agreement = np.isclose(values[finite], peer_values[finite], rtol=1e-2).mean()
        if agreement < 0.9:
            sys.exit(f"{case.name}: only {agreement:.0%} of the values agree with Operon's")
        ratios.append(peer_seconds / seconds)
        cells.append(f"{work / seconds:.1f} ({ratios[-1]:.1f}x, {used})")
    print("|", " | ".join([*cells, f"{target}x"]), "|", flush=True)
    return min(ratios) >= target


def main(program: str) -> int:
    print("Operon was built with", *re.findall(r"-march=\S+", operon.Version()))
    print("Billions of nodes x rows per CPU second, in single precision:\n")
    print("| Case | Rows | Operon | Lawsmith | Lawsmith held to AVX2 | Target |")
    print("|---|---|---|---|---|---|")
    met = [
        compare(program, case, rows, target)
        for case in CASES
        for rows, target in zip(TREES_BY_ROWS, case.targets, strict=True)
    ]
    print(f"\n{sum(met)} of {len(met)} targets are met.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
