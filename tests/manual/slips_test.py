"""What a reader of the manual may write from memory is taken, or answered with the right form."""

import json
import re
import unittest

from pages import scratch_copy, shell


def attempt(experiment: str, flags: str = "", command: str = "check") -> tuple[int, str]:
    """Tries these lines after a `data` key, in a file that is not in the working folder."""
    with scratch_copy() as folder:
        (folder / "examples/e.yaml").write_text(f"data: {{file: tables/welds.csv}}\n{experiment}\n")
        outcome = shell(f"lawsmith {command} examples/e.yaml {flags}", folder)
    return outcome.returncode, outcome.stdout


class Slips(unittest.TestCase):
    def refusal(self, experiment: str, flags: str = "") -> str:
        status, message = attempt(experiment, flags)
        self.assertEqual(status, 2, message)
        return message

    def held_out(self, experiment: str, flags: str = "") -> int:
        status, text = attempt(experiment, f"{flags} --evaluations 100 --json 2>/dev/null", "run")
        self.assertEqual(status, 0)
        return json.loads(text)["test_rows"]

    def test_a_components_name_points_to_its_key(self) -> None:
        for slip, form in {
            "denoise: true": "preprocess: [denoise]",
            "screen: 3": "preprocess: [{screen: {above: 30}}]",
            "huber: {delta: 2}": "loss: {huber: {delta: 1}}",
            "lsrf5: true": "fitters: [lsrf5]",
            "accuracy: true": "select: accuracy",
        }.items():
            with self.subTest(slip):
                message = self.refusal(slip)
                self.assertIn("e.yaml:2:1: an experiment has no key", message)
                self.assertIn(form, re.findall("`(.*?)`", message))
                self.assertEqual(attempt(form)[0], 0)
        self.assertIn("`values: complex`", self.refusal("complex: true"))
        self.assertIn("`operators: [..., erf]`", self.refusal("erf: true"))
        self.assertIn("`fitters: [lsrf5]`", self.refusal("", "--set lsrf5.max_terms=2"))

    def test_a_misspelt_key_still_gets_the_nearest(self) -> None:
        self.assertIn("Did you mean 'fitters'?", self.refusal("fiters: []"))
        self.assertIn("Did you mean 'validation.share'?", self.refusal("validation: {shar: 0.2}"))

    def test_validation_takes_a_share_or_a_file(self) -> None:
        self.assertEqual(self.held_out("validation: 0.2"), 24)
        self.assertEqual(self.held_out("validation: tables/welds.csv"), 120)
        self.assertEqual(self.held_out("validation: tables/welds.csv", "--set validation=.25"), 30)
        for share in ("20", "20%", "0"):
            self.assertIn("2:13: validation.share must be", self.refusal(f"validation: {share}"))
        self.assertIn("such as 0.2, or a file", self.refusal("validation: true"))

    def test_labels_among_the_inputs_point_to_the_category(self) -> None:
        flags = "--set data.file=examples/tables/wires.csv --set 'data.inputs=[Shot, length]'"
        self.assertRegex(self.refusal("", flags), r"line 6, column 'Shot'.* set data\.category")
