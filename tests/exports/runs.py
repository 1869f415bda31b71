"""Run folders that hold given formulas, and the program's commands on them."""

import csv
import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

Row = list[float | complex | str]


@dataclass
class Suite:
    """Formulas of the same inputs, and the rows to try them on."""

    name: str
    formulas: list[str]
    rows: list[Row]
    inputs: list[str] = field(default_factory=lambda: ["a", "b", "c"])
    definitions: dict[str, str] = field(default_factory=dict)
    # The subformulas of those formulas that can be ill-conditioned or undefined inside.
    parts: dict[str, list[str]] = field(default_factory=dict)
    # With labels, each row ends with one.
    category: str = ""
    labels: list[str] = field(default_factory=list)
    constants: dict[str, list[float]] = field(default_factory=dict)
    values: str = "real"
    target: str = "y"


@dataclass
class Program:
    build: Path
    folder: Path

    def run(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        plugin = self.build / "tests/exports/plugin.so"
        command = [self.build / "bin/lawsmith", *words, "--plugin", plugin]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=60, check=False
        )

    def output(self, *words: str | Path) -> str:
        outcome = self.run(*words)
        assert outcome.returncode == 0, f"{words}: {outcome.stderr}"
        return outcome.stdout

    def save(self, suite: Suite, formulas: list[str]) -> Path:
        """A run with one target for each formula."""
        constants = [{"name": name, "by_category": v} for name, v in suite.constants.items()]
        shared: dict[str, object] = {"inputs": [{"name": n} for n in suite.inputs], "chosen": 0}
        if suite.labels:
            shared["category"] = {"name": suite.category, "labels": suite.labels}
        result = {
            "format": 1,
            "values": suite.values,
            "operators": ["add", "sub", "mul", "div", "pow"],
            "definitions": [{"head": h, "formula": f} for h, f in suite.definitions.items()],
            "targets": [
                {"name": f"{suite.target}{i}", "front": [{"formula": f, "constants": constants}]}
                | shared
                for i, f in enumerate(formulas)
            ],
        }
        (self.folder / "result.json").write_text(json.dumps(result))
        return self.folder

    def export(self, suite: Suite, formula: str, *flags: str) -> str:
        return self.output("export", self.save(suite, [formula]), "--to", *flags)

    def predict(self, suite: Suite, formulas: list[str]) -> dict[str, list[complex]]:
        table = self.folder / "table.csv"
        with table.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(suite.inputs + [suite.category] * bool(suite.labels))
            for row in suite.rows:
                writer.writerow(str(v).strip("()") if isinstance(v, complex) else v for v in row)
        lines = self.output("predict", self.save(suite, formulas), table).splitlines()
        cells = [line.split(",") for line in lines[-len(suite.rows) :]]
        return {
            formula: [complex(row[i].replace("i", "j").replace("jnf", "inf")) for row in cells]
            for i, formula in enumerate(formulas)
        }
