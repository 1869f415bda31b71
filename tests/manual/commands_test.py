"""Runs each `console` block of the manual, and compares what it shows with what is printed.

A page's blocks run in order, in one scratch copy. Commands that cannot run there, such as
installs, builds and benchmarks, stand in `sh` blocks instead.
"""

import json
import math
import os
import re
import unittest

from pages import PAGES, blocks, scratch_copy, shell

DECIMAL = re.compile(r"(\d+\.\d+(?:e[-+]\d+)?|\d+e[-+]\d+)")

TOLERANCE = 0.05
# These come by the clock, so only on a slow machine.
PROGRESS = re.compile(r"\d+ s, \d+ evaluations, loss ")
ROW_NUMBER = re.compile(r"(?<=^[* ]) +\d+(?= +\d+ )")
# Other rounding leads a search along another path, to other spellings of the same law. So output
# is compared on the build and instruction set that the pages show; elsewhere, the exit status.
SHOWN_BY = ("GNU-12.2.0-Release", "avx512")


def is_shown_build() -> bool:
    with scratch_copy() as folder:
        run = shell("lawsmith fit examples/tables/drag.csv --evaluations 1 --json 2>log", folder)
    return (os.environ.get("LAWSMITH_BUILD"), json.loads(run.stdout)["instruction_set"]) == SHOWN_BY


def steps(block: str) -> list[tuple[str, list[str]]]:
    """Each command after a `$`, with the lines that are shown below it."""
    parts = [part.splitlines() for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    return [(lines[0], lines[1:]) for lines in parts]


def pieces(line: str) -> list[str]:
    """Text and decimals in turn."""
    return DECIMAL.split(" ".join(ROW_NUMBER.sub("", line).split()))


def same_line(shown: str, printed: str) -> bool:
    ours, theirs = pieces(shown), pieces(printed)
    return ours[::2] == theirs[::2] and all(
        math.isclose(float(a), float(b), rel_tol=TOLERANCE)
        for a, b in zip(ours[1::2], theirs[1::2], strict=True)
    )


def same_output(shown: list[str], printed: list[str]) -> bool:
    """A line of `...` stands for any number of lines, and the last lines may be left out."""
    if not shown:
        return True
    if shown[0].strip() == "...":
        return any(same_output(shown[1:], printed[skip:]) for skip in range(len(printed) + 1))
    return bool(printed) and same_line(shown[0], printed[0]) and same_output(shown[1:], printed[1:])


class Commands(unittest.TestCase):
    def test_each_command_prints_what_its_page_shows(self) -> None:
        count = 0
        compares = is_shown_build()
        print("Output is compared." if compares else f"Output is compared only on {SHOWN_BY}.")
        for page in PAGES:
            with self.subTest(page.name), scratch_copy() as folder:
                for block in blocks(page, "console"):
                    for command, shown in steps(block):
                        count += 1
                        outcome = shell(command, folder)
                        account = f"\n$ {command}\n{outcome.stdout}"
                        is_refused = any(line.startswith("error: ") for line in shown)
                        self.assertEqual(outcome.returncode, 2 if is_refused else 0, account)
                        lines = outcome.stdout.splitlines()
                        printed = [line for line in lines if not PROGRESS.match(line)]
                        if compares:
                            self.assertTrue(same_output(shown, printed), account)
        self.assertGreater(count, 20)

    def test_no_other_block_could_be_run(self) -> None:
        for page in PAGES:
            for block in blocks(page, "sh") + blocks(page, ""):
                lines = block.splitlines()
                could_run = lines[0].startswith("$ ") or all(
                    line.startswith("lawsmith ") for line in lines
                )
                self.assertFalse(could_run, f"{page.name}: make this a `console` block:\n{block}")

    def test_other_output_is_noticed(self) -> None:
        self.assertTrue(same_output(["...", "y = 2.50*x^2"], ["a note", "y  = 2.51*x^2"]))
        for printed in (["y = 3.5*x^2"], ["y = 2.5*x^3"], ["y = 2.5*z^2"], []):
            self.assertFalse(same_output(["...", "y = 2.5*x^2"], printed), printed)
        self.assertFalse(same_output(["a", "c"], ["a", "b", "c"]))
