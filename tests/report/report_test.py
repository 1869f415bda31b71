"""Writes reports with the program named by $LAWSMITH, and uses them in a browser."""

import csv
import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from browser import Browser

SOURCE = Path(__file__).resolve().parents[2]
WELDS = SOURCE / "examples/tables/welds.csv"
PROGRAM = Path(os.environ["LAWSMITH"]).resolve()
QUICK = ["--evaluations", "20000", "--threads", "1", "--out", "run"]
HOSTILE = "</script><!--\"'><img src=x onerror=alert(1)>{}&amp;"


class ReportTest(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.here = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.here)
        self.page = self.here / "run/report.html"
        self.browser.events.clear()

    def tearDown(self) -> None:
        self.assert_no_faults()

    def assert_no_faults(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown", "Log.entryAdded"), [])

    def lawsmith(self, *words: Any, status: int = 0, stdin: str = "") -> str:
        done = subprocess.run(
            [PROGRAM, *words],
            cwd=self.here,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def table(self, header: list[str], rows: Iterable[Iterable[Any]]) -> str:
        with (self.here / "t.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return "t.csv"

    def result(self) -> Any:
        return json.loads((self.here / "run/result.json").read_text())

    def rewrite(self, result: Any) -> None:
        (self.here / "run/result.json").write_text(json.dumps(result))

    def with_front(self, rows: list[dict[str, Any]]) -> None:
        shutil.rmtree(self.here / "run", ignore_errors=True)
        table = self.table(["a", "b", "y"], [(1, 2, 3), (2, 3, 5), (4, 1, 9)])
        self.lawsmith("fit", table, "--set", "fitters=[]", *QUICK)
        result = self.result()
        front = [{"formula": "1", "complexity": i + 1} | row for i, row in enumerate(rows)]
        result["targets"][0] |= {"front": front, "chosen": 0 if rows else None}
        self.rewrite(result)

    def report(self, *flags: Any, width: int = 1280) -> str:
        """Opens the report, and returns the text that it shows."""
        self.assert_no_faults()
        self.lawsmith("report", "run", *flags)
        self.browser.open(self.page, width)
        return str(self.browser.value("document.body.innerText"))

    def example(self, name: str) -> str:
        self.lawsmith("run", SOURCE / f"examples/science/{name}.yaml", *QUICK)
        return self.report()

    def plots(self) -> list[list[dict[str, Any]]]:
        """The series of each plot of the shown formula."""
        series = "{style: s.className, x: JSON.parse(s.dataset.x), y: JSON.parse(s.dataset.y)}"
        each = f"[...e.querySelectorAll('[data-x]')].map(s => ({series}))"
        return list(self.browser.visible(".figures .plot", each))

    def choose_export(self, name: str) -> None:
        index = self.browser.visible(".exports nav button").index(name)
        self.browser.click(f".exports nav button:nth-child({index + 1})")

    def assert_close(self, actual: list[float], expected: list[float]) -> None:
        for one, other in zip(actual, expected, strict=True):
            self.assertAlmostEqual(one, other, delta=2e-3 * abs(other) + 1e-9)

    def test_choosing_shows_what_predict_gives(self) -> None:
        self.lawsmith("fit", "-", *QUICK, stdin=WELDS.read_text())
        self.assertIn("120 rows of standard input", self.report())
        target = self.result()["targets"][0]
        front = target["front"]
        measured = [float(row["depth"]) for row in csv.DictReader(WELDS.read_text().splitlines())]

        def check_shown(row: int) -> None:
            self.assertEqual(self.browser.visible(".exports pre"), [front[row]["formula"]])
            printed = self.lawsmith("predict", "run", WELDS, "--row", str(row))
            predicted = [float(line) for line in printed.split()[1:]]
            [agreement], [residuals] = self.plots()[:2]
            self.assert_close(agreement["x"], measured)
            self.assert_close(agreement["y"], predicted)
            misses = [one - other for one, other in zip(measured, predicted, strict=True)]
            self.assert_close(residuals["y"], misses)
            drawn = self.browser.visible(".figures g circle")
            self.assertEqual(len(drawn), 120 * len(self.plots()))

        check_shown(target["chosen"])
        constant = front[target["chosen"]]["constants"][0]
        value, error = self.browser.visible(".constants td")[:2]
        self.assertEqual(float(value), constant["value"])
        self.assertEqual(float(error.replace("×10−", "e-")), float(f"{constant['error']:.2g}"))
        last = len(front) - 1
        self.browser.click(f"circle[data-shows=target0-row{last}]")
        check_shown(last)
        self.browser.press("ArrowLeft")
        check_shown(last - 1)
        self.browser.click("tr[data-shows=target0-row0]")
        check_shown(0)
        self.browser.press("ArrowDown")
        check_shown(1)
        requests = self.browser.seen("Network.requestWillBeSent")
        self.assertEqual([each["request"]["url"] for each in requests], [self.page.as_uri()])

    def test_curves_hold_the_other_inputs_at_their_medians(self) -> None:
        rows = [(a, b, 3 * a * a / b) for a in range(1, 10) for b in (1, 2, 4)]
        self.lawsmith("fit", self.table(["a", "b", "y"], rows), *QUICK)
        self.report()
        along_a, along_b = self.plots()[2:]
        for series in along_a:
            self.assert_close(series["y"], [3 * a * a / 2 for a in series["x"]])
        for series in along_b:
            self.assert_close(series["y"], [75 / b for b in series["x"]])

    def test_values_over_many_decades_get_log_axes_and_relative_residuals(self) -> None:
        rows = [(10.0**i, 1e200 * 10.0**i) for i in range(-20, -10)]
        self.lawsmith("fit", self.table(["x", "y"], rows), *QUICK)
        result = self.result()
        result["targets"][0] |= {"front": [{"formula": "5e199*x"}], "chosen": 0}
        self.rewrite(result)
        self.report()
        self.assertEqual(self.browser.visible(".figures .plot", "e.dataset.xScale"), ["log"] * 3)
        self.assert_close(self.plots()[1][0]["y"], [1] * 10)
        self.assertIn("−20", self.browser.visible(".tick tspan"))

    def test_exports_are_copied(self) -> None:
        self.lawsmith("fit", WELDS, *QUICK)
        self.report()
        self.choose_export("numpy")
        self.browser.click(".copy")
        self.browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite"])
        copied = self.browser.value("navigator.clipboard.readText()")
        self.assertEqual(copied, self.lawsmith("export", "run", "--to", "numpy"))

    def test_typesetting_keeps_the_meaning_with_few_brackets(self) -> None:
        cases = {
            "a - (b - a)": "a−(b−a)",
            "a + -2.5*b": "a−2.5b",
            "a*(b + a)": "a·(b+a)",
            "-(a + b)": "−(a+b)",
            "2.5*(a + b)/(a*b)": "2.5frac[a+b|a·b]",
            "a/(b/a)": "frac[a·a|b]",
            "a/b*exp(-1/a)": "frac[a|b]·exp(−frac[1|a])",
            "a*2.5*3.5": "2.5·3.5a",
            "2.5*2.0^a": "2.5·sup[2|a]",
            "(-2.5)^a": "sup[(−2.5)|a]",
            "(a^2)^b": "sup[(sup[a|2])|b]",
            "(a/b)^(-4/3)": "sup[(frac[a|b])|−4/3]",
            "sqrt(a + b)*a^(1/2)": "sqrt[a+b]·sqrt[a]",
            "1.5e-12*log(a)": "1.5×sup[10|−12]ln(a)",
            "2*pi/3*abs(a)": "frac[2π·|a||3]",
        }
        self.with_front([{"formula": formula} for formula in cases])
        self.report()
        shown = self.browser.value("""{
          const flat = (e) => {
            const parts = e.children.length ? [...e.children].map(flat) : [e.textContent];
            const name = e.tagName.slice(1);
            return /frac|sup|sqrt/.test(name) ? `${name}[${parts.join("|")}]` : parts.join("");
          };
          [...document.querySelectorAll(".equation")].map(flat)}""")
        self.assertEqual(shown, [f"y={text}" for text in cases.values()])

    def test_text_stays_text(self) -> None:
        rows = [(i, HOSTILE + "abc"[i % 3], 2 * i) for i in range(1, 30)]
        table = self.table([HOSTILE + "x", "kind", HOSTILE + "y"], rows)
        self.lawsmith("fit", table, "--set", "data.category=kind", *QUICK)
        result = self.result()
        result |= dict.fromkeys(["version", "failure", "instruction_set"], HOSTILE)
        result |= {"stopped": "failed", "notes": [HOSTILE + "\0"], "operators": [HOSTILE]}
        result["plugins"] = [dict.fromkeys(["kind", "name", "library"], HOSTILE)]
        target = result["targets"][0]
        target |= {"unit": HOSTILE, "selector": HOSTILE, "dropped_inputs": [HOSTILE]}
        target["front"][0] |= {"formula": HOSTILE, "fitter": HOSTILE}
        target["front"][target["chosen"]] |= {
            "constants": [{"name": HOSTILE, "unit": HOSTILE}],
            "parts": [{"head": HOSTILE, "formula": HOSTILE}],
        }
        self.rewrite(result)
        self.assertIn(f"Note: {HOSTILE}\\x00", self.report())
        self.assertEqual(self.browser.visible("math .name"), [HOSTILE + "x"])
        self.assertIn(HOSTILE + "x", self.browser.visible("svg text"))
        markup = self.page.read_text()
        self.assertEqual([markup.count(tag) for tag in ("</script", "<!--", "<img")], [1, 0, 0])
        self.assert_no_faults()

        # Had any markup got through, the policy would stop it.
        self.page.write_text(markup.replace("<main>", "<main><script>window.ran = 1</script>"))
        self.browser.open(self.page)
        self.assertIsNone(self.browser.value("window.ran"))
        self.assertIn("Content Security Policy", str(self.browser.seen("Log.entryAdded")))
        self.browser.events.clear()

    def test_every_loss_has_a_point(self) -> None:
        fronts: list[list[float | None]] = [[None, 1e300, 1e-300, 0], [5, 0, -70], [None], [0]]
        for losses in fronts:
            self.with_front([{"loss": loss} for loss in losses])
            self.report()
            heights = self.browser.visible("circle[data-shows]", "e.cy.baseVal.value")
            self.assertEqual(len(set(heights)), len(losses))
            self.assertEqual(heights, sorted(heights))

    def test_empty_front(self) -> None:
        self.with_front([])
        self.assertIn("No formula was found for y", self.report())

    def test_categories_have_their_own_curves_and_constants(self) -> None:
        text = self.example("categories")
        labels = self.result()["targets"][0]["category"]["labels"]
        self.assertEqual(self.browser.visible(".legend .key"), labels)
        curves = [series for series in self.plots()[2] if series["style"].startswith("line")]
        self.assertEqual(len({curve["y"][-1] for curve in curves}), len(labels))
        self.assertIn(f"{labels[0]}\t", text)

    def test_held_out_rows_are_marked(self) -> None:
        self.example("validation")
        result = self.result()
        counts = {series["style"].split()[0]: len(series["x"]) for series in self.plots()[0]}
        self.assertEqual(counts, {"points": result["rows"], "rings": result["test_rows"]})

    def test_each_rate_has_a_tab(self) -> None:
        self.example("dynamics")
        names = [target["name"] for target in self.result()["targets"]]
        self.assertEqual(self.browser.visible("main > nav button"), names)
        self.browser.click("[data-shows=target1]")
        self.assertIn(f"measured {names[1]}", self.browser.visible("svg text"))

    def test_parts_of_a_template_are_typeset(self) -> None:
        self.example("template")
        heads = self.browser.visible(".equation > math:first-child mi")
        self.assertEqual(heads, ["rate", "prefactor(substrate, catalyst)", "barrier(field)"])

    def test_other_value_types_have_no_plots(self) -> None:
        self.lawsmith("run", SOURCE / "examples/objectives/impedance.yaml", *QUICK)
        self.assertIn("the values are of the type 'complex'", self.report())
        self.assertEqual(len(self.browser.visible(".equation")), 1)
        self.choose_export("excel")
        self.assertIn("real numbers", self.browser.visible(".exports .warning")[0])

    def test_a_phone_does_not_scroll_sideways(self) -> None:
        self.with_front([{"formula": "*".join(["sin(a + b)"] * 9)}])
        self.report(width=360)
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)

    def test_a_folder_without_a_sample_reads_an_unchanged_table(self) -> None:
        shutil.copytree(SOURCE / "tests/runs/format_1", self.here / "run")
        with (self.here / "run/experiment.yaml").open("a") as experiment:
            experiment.write("plugins: [absent.so]\n")  # Loading it would be an error.
        self.report()
        self.assertTrue(self.plots())

        table = self.here / "run/table.csv"
        shutil.copy(table, self.here / "moved.csv")
        table.write_text(table.read_text().rstrip() + "1\n")
        self.assertIn("does not hold the data of this run", self.report())
        self.assertIn("'y' differs", self.lawsmith("report", "run", "--data", table, status=2))
        table.unlink()
        self.assertIn("table was not found", self.report())
        self.report("--data", "moved.csv")
        self.assertTrue(self.plots())

    def test_a_result_alone_makes_a_report(self) -> None:
        shutil.copytree(SOURCE / "tests/host/format_1", self.here / "run")
        self.assertIn("There are no plots", self.report())
        rows = [(1 + i % 9, 1 + i % 5, i) for i in range(24)]
        self.report("--data", self.table(["a", "b", "y"], rows))
        self.assertTrue(self.plots())
        self.assertIn("no result.json", self.lawsmith("report", ".", status=2))
        self.assertIn("--out", self.lawsmith("report", "run", "--out", "no/a.html", status=2))

    def test_a_damaged_sample_is_named(self) -> None:
        self.with_front([{}])
        sample = self.here / "run/sample"
        sample.write_bytes(sample.read_bytes()[:-1])
        self.assertIn("sample is damaged", self.report())

    def test_a_million_rows_make_a_small_page(self) -> None:
        block = "".join(f"{i},{3 * i}\n" for i in range(1, 1001))
        self.lawsmith("fit", "-", *QUICK, stdin="x,y\n,1\n" + block * 1000)
        text = self.report()
        self.assertIn("Shown: 2,000 of the 1,000,000 rows", text)
        self.assertIn("1 row with a missing value or a weight of 0: line 2", text)
        self.assertLess(self.page.stat().st_size, 3e6)

    def test_long_fronts_of_many_wide_targets_make_a_small_page(self) -> None:
        draw = random.Random(1).random
        targets = [f"y{i}" for i in range(30)]
        inputs = [f"x{i}" for i in range(200)]
        table = self.table(inputs + targets, ([draw() for _ in range(230)] for _ in range(400)))
        settings = ["--set", f"data.target={targets}", "--set", "preprocess=[]"]
        self.lawsmith("fit", table, *settings, "--set", "fitters=[]", *QUICK)
        result = self.result()
        front = [{"formula": "+".join(inputs[: i + 1]), "complexity": i} for i in range(30)]
        for target in result["targets"]:
            target |= {"front": front, "chosen": 14}
        self.rewrite(result)
        self.assertIn("the page only lists", self.lawsmith("report", "run"))
        self.assertLess(self.page.stat().st_size, 3e6)
        self.browser.open(self.page)
        self.browser.click("[data-shows=target29]")
        self.assertEqual(len(self.plots()), 2 + 12)
        self.assertIn("numpy", self.browser.visible(".exports nav button"))
        self.assertNotIn("only lists", self.lawsmith("report", "run", "--target", "y7"))


if __name__ == "__main__":
    unittest.main()
