"""Runs Operon on one table, within a budget of CPU seconds."""

import math
import re
import time
from dataclasses import replace

import numpy as np
import pyoperon as op
from formula import Array
from outcome import Outcome
from refit import rms

SNAPSHOT_SECONDS = (0.1, 0.3, 1.0, 3.0, 10.0)
SYMBOLS = [
    "Add",
    "Sub",
    "Mul",
    "Div",
    "Sin",
    "Cos",
    "Exp",
    "Log",
    "Sqrt",
    "Square",
    "Constant",
    "Variable",
]
POPULATION, MAX_LENGTH, MAX_DEPTH, FITTING_STEPS = 1000, 50, 10, 5
UNLIMITED = 10**12
SINGLE_PRECISION = 1e-6


class Operon:
    """NSGA-II on R2 and length, set up as pyoperon's SymbolicRegressor does, which offers no
    callback. Operon's parts hold bare pointers to each other, so each is kept as an attribute."""

    def __init__(self, table: Array, seed: int, fitting_steps: int = FITTING_STEPS) -> None:
        self.fitting_steps = fitting_steps
        self.target = table[:, -1]
        self.columns = np.asfortranarray(table, np.float32)
        self.dataset = op.Dataset(self.columns)
        *inputs, target = sorted(self.dataset.Variables, key=lambda variable: variable.Index)
        self.names = {variable.Hash: f"x{variable.Index}" for variable in inputs}
        self.rows = op.Range(0, len(table))
        self.problem = op.Problem(self.dataset)
        self.problem.TrainingRange = self.problem.TestRange = self.rows
        self.problem.Target = target
        self.problem.InputHashes = list(self.names)
        self.problem.ConfigurePrimitiveSet(sum(int(getattr(op.NodeType, s)) for s in SYMBOLS))
        self.dispatch = op.DispatchTable()
        self._set_up_variation()
        self._set_up_selection()
        self.config = op.GeneticAlgorithmConfig(
            generations=UNLIMITED,
            max_evaluations=UNLIMITED,
            local_iterations=fitting_steps,
            population_size=POPULATION,
            pool_size=POPULATION,
            p_crossover=1.0,
            p_mutation=0.25,
            p_local=float(fitting_steps > 0),
            p_lamarck=1.0,
            epsilon=1e-5,
            seed=seed,
            max_time=UNLIMITED,
        )
        self.sorter = op.RankSorter()
        self.algorithm = op.NSGA2Algorithm(
            self.config,
            self.problem,
            self.trees,
            self.coefficients,
            self.generator,
            self.reinserter,
            self.sorter,
        )

    def _set_up_variation(self) -> None:
        self.primitives = self.problem.PrimitiveSet
        self.creator = op.BalancedTreeCreator(self.primitives, list(self.names), 0.0)
        self.trees = op.UniformLengthTreeInitializer(self.creator)
        self.trees.ParameterizeDistribution(2, 10)
        self.trees.MinDepth, self.trees.MaxDepth = 1, 1000
        self.coefficients = op.NormalCoefficientInitializer()
        perturbations = [op.NormalOnePointMutation(), op.NormalMultiPointMutation()]
        for normal in (self.coefficients, *perturbations):
            normal.ParameterizeDistribution(0, 1)
        discrete = op.DiscretePointMutation()
        for constant in op.Math.Constants:
            discrete.Add(constant, 1.0)
        self.mutations = [
            *perturbations,
            discrete,
            op.ChangeVariableMutation(list(self.names)),
            op.ChangeFunctionMutation(self.primitives),
            op.InsertSubtreeMutation(self.creator, self.coefficients, MAX_DEPTH, MAX_LENGTH),
            op.ReplaceSubtreeMutation(self.creator, self.coefficients, MAX_DEPTH, MAX_LENGTH),
            op.RemoveSubtreeMutation(self.primitives),
        ]
        self.mutation = op.MultiMutation()
        for mutation in self.mutations:
            self.mutation.Add(mutation, 1.0)
        self.crossover = op.SubtreeCrossover(0.9, MAX_DEPTH, MAX_LENGTH)

    def _set_up_selection(self) -> None:
        self.objectives = [
            op.Evaluator(self.problem, self.dispatch, op.R2(), True),
            op.LengthEvaluator(self.problem),
        ]
        self.evaluator = op.MultiEvaluator(self.problem)
        for objective in self.objectives:
            self.evaluator.Add(objective)
        for evaluator in (self.evaluator, *self.objectives):
            evaluator.Budget = UNLIMITED
        self.comparison = op.CrowdedComparison()
        self.selector = op.TournamentSelector(self.comparison)
        self.selector.TournamentSize = 5
        self.reinserter = op.KeepBestReinserter(self.comparison)
        self.solver = op.LMOptimizer(self.dispatch, self.problem, self.fitting_steps, 0)
        self.fitter = op.CoefficientOptimizer(self.solver)
        self.generator = op.BasicOffspringGenerator(
            self.evaluator, self.crossover, self.mutation, self.selector, self.selector, self.fitter
        )

    def scaled(self, tree: op.Tree) -> tuple[float, str]:
        """A tree's RMS error and text, with the scale and offset that its fitness assumes."""
        values = op.Evaluate(self.dispatch, tree, self.dataset, self.rows).astype(float).ravel()
        if not np.isfinite(values).all():
            return math.inf, ""
        centred = values - values.mean()
        scale = centred @ self.target / (centred @ centred) if centred.any() else 0.0
        offset = self.target.mean() - scale * values.mean()
        # Operon prints a fixed number of decimals, and a tiny constant needs many.
        text = op.InfixFormatter.Format(tree, self.names, 50)
        text = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):#.9g}", text)
        return rms(scale * values + offset - self.target), f"{scale:#.9g}*({text}) + {offset:#.9g}"

    def front(self) -> list[str]:
        scored = {self.scaled(member.Genotype) for member in self.algorithm.BestFront}
        return [text for _, text in sorted(scored) if text]

    def is_exact(self) -> bool:
        best = min(self.algorithm.BestFront, key=lambda member: member.GetFitness(0))
        return self.scaled(best.Genotype)[0] < SINGLE_PRECISION * rms(self.target)


def search(table: Array, budget: float, seed: int, snapshots: bool) -> list[Outcome]:
    """The front at the end of the generation that passes each budget."""
    budgets = [each for each in SNAPSHOT_SECONDS if snapshots and each < budget] + [budget]
    outcomes: list[Outcome] = []
    operon = Operon(table, seed)
    started, cpu_started = time.monotonic(), time.process_time()
    exact_at = math.inf

    def after_generation() -> None:
        nonlocal cpu_started, exact_at
        entered = time.process_time()
        used = entered - cpu_started
        if exact_at == math.inf and operon.is_exact():
            exact_at = used
        # An exact formula gets as long again to shrink.
        finished = used >= 2 * exact_at
        if due := [each for each in budgets[len(outcomes) :] if finished or each <= used]:
            stopped = "exact" if finished else "budget"
            outcome = Outcome(budget, time.monotonic() - started, used, stopped, operon.front())
            outcomes.extend(replace(outcome, budget=each) for each in due)
        if len(outcomes) == len(budgets):
            operon.evaluator.Budget = 0
        cpu_started += time.process_time() - entered

    operon.algorithm.Run(op.RandomGenerator(seed), after_generation, 1)
    return outcomes
