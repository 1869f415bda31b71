"""Levenberg-Marquardt on a formula's real constants, with the outer scale and offset solved for."""

from collections.abc import Collection

import numpy as np
from formula import Array, Formula

MOST_STEPS = 400
PATIENCE = 10  # steps within which the error must fall by 1%
DAMPINGS = 10.0 ** np.arange(-30, 5, 2)


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


class Fit:
    """The best scale and offset of a formula for one set of constants."""

    def __init__(self, formula: Formula, constants: Array, inputs: Array, target: Array) -> None:
        self.constants = constants
        values = formula.values(inputs, constants)
        centred = values - values.mean()
        length = np.linalg.norm(centred)
        self.direction = centred / length
        self.scale = (self.direction @ target) / length
        self.residual = target - self.scale * centred
        self.error = rms(self.residual)  # NaN outside the formula's domain


def refit(
    formula: Formula, inputs: Array, target: Array, goal: float, frozen: Collection[int] = ()
) -> tuple[float, int]:
    """The least RMS error reached, as a share of the target's standard deviation, and the number
    of independent constants that it took. Stops once the error is below `goal`."""
    target = (target - target.mean()) / target.std()
    free = [index for index in range(len(formula.constants)) if index not in frozen]
    fit = Fit(formula, np.array(formula.constants), inputs, target)
    errors = [fit.error]
    rank = level = 0
    while free and fit.error >= goal and len(errors) < MOST_STEPS:
        slopes = fit.scale * formula.slopes(inputs, fit.constants)[:, free]
        # Columns of unit length make the steps independent of each constant's magnitude.
        lengths = np.linalg.norm(slopes, axis=0)
        lengths[lengths == 0] = 1
        slopes = (slopes - slopes.mean(axis=0)) / lengths
        slopes -= np.outer(fit.direction, fit.direction @ slopes)
        left, singular, right = np.linalg.svd(np.nan_to_num(slopes.astype(float)), False)
        independent = singular > 1e-13
        rank = int(independent.sum())
        pull = independent * singular * (left.T @ fit.residual.astype(float))
        first = max(level - 2, 0)
        for level in range(first, len(DAMPINGS)):
            constants = fit.constants.copy()
            constants[free] += right.T @ (pull / (singular**2 + DAMPINGS[level])) / lengths
            trial = Fit(formula, constants, inputs, target)
            if trial.error < fit.error:
                break
        else:
            break
        fit = trial
        errors.append(fit.error)
        if len(errors) > PATIENCE and fit.error > 0.99 * errors[-1 - PATIENCE]:
            break
    return fit.error, rank + 2
