"""Self-tests of the judge and the applied suite. Run `python -m unittest` in this folder."""

import re
import unittest
from pathlib import Path

import numpy as np
from formula import FUNCTIONS, Formula
from judge import Judge, Verdict
from suites import problems

INPUTS = np.random.default_rng(0).uniform(1, 5, (300, 3))


def judge(law: str, text: str, noisy: bool = False) -> Verdict:
    return Judge(law, INPUTS, noisy)(text)


class JudgeTest(unittest.TestCase):
    def check(self, verdict: Verdict, form: bool, found: bool, tidy: bool) -> None:
        self.assertEqual((verdict.form, verdict.found, verdict.tidy), (form, found, tidy), verdict)

    def test_another_spelling_is_tidy(self) -> None:
        verdict = judge("x0*x1^2/(4*pi)", "0.0796*square(x1)*x0 + 0.001")
        self.check(verdict, True, True, True)
        self.assertEqual(verdict.size, 8)
        self.check(judge("x0^(3/2)", "pow(x0, 1.5)"), True, True, True)

    def test_a_wrong_real_exponent_is_found_but_untidy(self) -> None:
        self.check(judge("x0^2", "1.04*x0^1.97"), True, True, False)
        self.check(judge("x0^2", "1.04*exp(1.97*log(x0))"), True, True, False)

    def test_integers_and_fractions_stay_fixed(self) -> None:
        self.check(judge("x0^2", "x0^(199/100)"), False, False, False)
        self.check(judge("x0/(x1 + 2.01)", "x0/(x1 + 2)"), False, False, False)
        self.check(judge("x0/(x1 + 2.01)", "x0/(x1 + 2.0)"), True, True, True)

    def test_a_close_series_is_not_the_law(self) -> None:
        verdict = judge("1/sqrt(1 - x0^2/400)", "1 + 0.00125*x0^2 + 2.4e-6*x0^4")
        self.assertIn("wrong form", verdict.why)

    def test_the_start_may_be_further_off_after_noise(self) -> None:
        self.check(judge("x0", "x0 + 0.1"), False, False, False)
        self.check(judge("x0", "x0 + 0.1", noisy=True), True, True, True)

    def test_a_long_formula_has_only_the_form(self) -> None:
        self.check(judge("x0", "x0 + 0.001*sin(x1) + 0.001*x2"), True, False, False)

    def test_interpolating_a_small_table_does_not_count(self) -> None:
        verdict = Judge("x0^(3/2)", INPUTS[:3], True)("0.75*x0 + 0.31*x0^2")
        self.assertEqual(verdict.why, "has a constant for every row")

    def test_undefined_and_unreadable_formulas_miss(self) -> None:
        for text in ("sqrt(x0 - 2)", "mystery(x0)", "x0 +", "3.0"):
            self.check(judge("x0", text), False, False, False)

    def test_derivatives_match_differences(self) -> None:
        for name, (_, *derivatives) in FUNCTIONS.items():
            start = 1.3 if name == "acosh" else 0.13
            formula = Formula(f"{name}({', '.join([f'{start}*x0', '0.2*x1'][: len(derivatives)])})")
            constants = np.array(formula.constants)
            differences = [
                (
                    formula.values(INPUTS, constants + step)
                    - formula.values(INPUTS, constants - step)
                )
                / 2e-8
                for step in 1e-8 * np.eye(len(constants))
            ]
            slopes = formula.slopes(INPUTS, constants).T
            np.testing.assert_allclose(slopes, differences, 1e-5, 1e-6, err_msg=name)

    def test_each_applied_law_is_recovered_from_rough_constants(self) -> None:
        rng = np.random.default_rng(0)

        def roughen(number: re.Match) -> str:
            return f"{float(number[0]) * rng.uniform(0.998, 1.002):#.9g}"

        for problem in [*problems("applied-tune", Path()), *problems("applied-held", Path())]:
            with self.subTest(problem.name):
                tables = problem.tables(seed=1, noise=0.01)
                self.assertTrue(np.isfinite(tables.training).all())
                law = Judge(tables.law, tables.fresh_inputs, noisy=True)
                self.check(law(tables.law), True, True, True)
                verdict = law(re.sub(r"\d+\.\d+(e-?\d+)?", roughen, tables.law))
                self.assertTrue(verdict.found, verdict)
