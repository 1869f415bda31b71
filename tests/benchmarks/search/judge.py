"""Decides whether a formula has a law's form, is found, and is tidy. README.md has the rules."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import symbolic
from formula import Array, Formula
from refit import refit, rms

START_LIMIT = 0.05
NOISY_START_LIMIT = 0.2
END_LIMIT = 1e-10
CPU_SECONDS = 5


@dataclass
class Verdict:
    size: int | None = None
    form: bool = False
    found: bool = False
    tidy: bool = False
    why: str = ""


class OutOfTime(BaseException):
    """Not an Exception, so that no handler inside SymPy swallows it."""


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class Judge:
    """Judges formulas against one law, on fresh rows of its inputs."""

    def __init__(self, law: str, inputs: Array, noisy: bool) -> None:
        self.law = Formula(law)
        self.inputs = inputs
        self.target = self.law.values(inputs)
        self.start_limit = NOISY_START_LIMIT if noisy else START_LIMIT

    def __call__(self, text: str, only_if_found: bool = False) -> Verdict:
        """With `only_if_found`, gives up as soon as it is clear that the formula is not found."""
        verdict = Verdict()
        try:
            with cpu_limit(CPU_SECONDS), np.errstate(all="ignore"):
                verdict.why = self._examine(text, verdict, only_if_found)
        except OutOfTime:
            verdict.why = "the judge ran out of time"
        except (ValueError, ArithmeticError, RecursionError) as error:
            verdict.why = f"the judge failed: {error}"
        return verdict

    def _examine(self, text: str, verdict: Verdict, only_if_found: bool) -> str:
        """Fills in the verdict, and returns the first rule that the formula breaks."""
        formula = Formula(text)
        start = rms(formula.values(self.inputs) - self.target) / float(self.target.std())
        near = start < self.start_limit
        if near or not only_if_found:
            verdict.size = symbolic.size(formula)
        if not near or verdict.size is None:
            return f"starts at {start:.2g}" if np.isfinite(start) else "undefined on fresh rows"

        largest = 2 * symbolic.size(self.law) + 4
        too_long = f"too long: {verdict.size} nodes, over {largest}"
        if only_if_found and verdict.size > largest:
            return too_long

        error, constants = refit(formula, self.inputs, self.target, END_LIMIT)
        if not error < END_LIMIT:
            return f"wrong form: refits to {error:.1e}"
        if constants >= len(self.inputs):
            return "has a constant for every row"
        verdict.form = True
        if verdict.size > largest:
            return too_long
        verdict.found = True
        verdict.tidy = self._exponents_are_right(text, formula)
        return "" if verdict.tidy else "untidy exponent"

    def _exponents_are_right(self, text: str, formula: Formula) -> bool:
        if "exp(" in text and "log(" in text:
            formula = symbolic.with_plain_exponents(formula)
        if not formula.exponents:
            return True
        return refit(formula, self.inputs, self.target, END_LIMIT, formula.exponents)[0] < END_LIMIT
