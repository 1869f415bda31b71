"""The benchmark's problems: training tables, and what a formula is judged against."""

import csv
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from formula import Array, Formula
from refit import rms

FRESH_ROWS = 300
PLANCK_CONSTANTS = {"h": "6.62607004e-34", "k_B": "1.38064852e-23", "c": "299792458.0"}


@dataclass
class Tables:
    """Each table has a column per input, and the target last."""

    training: Array
    law: str = ""  # over x0, x1, ...
    fresh_inputs: Array = None  # beside a law
    noisy: bool = False
    test: Array = None  # where no law is known


@dataclass
class Problem:
    suite: str
    name: str
    make: Callable[[np.random.Generator, float], Tables]
    units: dict[str, str] = field(default_factory=dict)  # by column, where they are known

    def tables(self, seed: int, noise: float) -> Tables:
        return self.make(np.random.default_rng([seed, zlib.crc32(self.name.encode())]), noise)


@dataclass
class Input:
    name: str
    low: float
    high: float
    logarithmic: bool = False

    def draw(self, rng: np.random.Generator, rows: int) -> Array:
        if self.logarithmic:
            return np.exp(rng.uniform(np.log(self.low), np.log(self.high), rows))
        return rng.uniform(self.low, self.high, rows)


def read_records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [record for record in csv.DictReader(file) if any(record.values())]


def substitute(law: str, replacements: dict[str, str]) -> str:
    return re.sub(r"\b[A-Za-z_]\w*\b(?!\()", lambda name: replacements.get(name[0], name[0]), law)


def over_columns(law: str, names: list[str]) -> str:
    return substitute(law.replace("**", "^"), {name: f"x{i}" for i, name in enumerate(names)})


def sample(law: str, inputs: list[Input], rows: int, rng: np.random.Generator) -> Tables:
    law = over_columns(law, [each.name for each in inputs])
    drawn = np.column_stack([each.draw(rng, rows + FRESH_ROWS) for each in inputs])
    training = np.column_stack([drawn[:rows], Formula(law).values(drawn[:rows])])
    return Tables(training, law, drawn[rows:])


def feynman_tables(record: dict[str, str], rng: np.random.Generator, noise: float) -> Tables:
    inputs = [
        Input(record[f"v{i}_name"], float(record[f"v{i}_low"]), float(record[f"v{i}_high"]))
        for i in range(1, int(record["# variables"]) + 1)
    ]
    tables = sample(record["Formula"], inputs, 1000, rng)
    target = tables.training[:, -1]
    target += rng.normal(0, noise * rms(target), len(target))
    tables.noisy = noise > 0
    return tables


def feynman_units(record: dict[str, str], known: list[dict[str, str]]) -> dict[str, str]:
    count = int(record["# variables"])
    columns = {f"x{i}": record[f"v{i + 1}_name"] for i in range(count)} | {"y": record["Output"]}
    bases = {"m": "m", "s": "s", "kg": "kg", "T": "K", "V": "V"}
    texts = {
        row["Variable"]: " ".join(f"{s}^{row[key]}" for key, s in bases.items() if float(row[key]))
        for row in known
    }
    return {column: texts[name] or "1" for column, name in columns.items()}


def applied_tables(record: dict[str, str], rng: np.random.Generator, noise: float) -> Tables:
    inputs = []
    for entry in record["inputs"].split():
        name, low, high, *scale = re.split("[=:]", entry)
        inputs.append(Input(name, float(low), float(high), scale == ["log"]))
    # An irrelevant column has the range of a real one, and any place among them.
    for index in rng.integers(len(inputs), size=int(record["irrelevant"])):
        inputs.append(Input("", inputs[index].low, inputs[index].high, inputs[index].logarithmic))
    shuffled = [inputs[index] for index in rng.permutation(len(inputs))]
    tables = sample(record["law"], shuffled, int(record["rows"]), rng)
    tables.training[:, -1] *= rng.normal(1, noise, len(tables.training))
    tables.noisy = noise > 0
    return tables


def empirical_tables(path: Path, law: str, *_: object) -> Tables:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    law = substitute(over_columns(law, list(read_records(path)[0])[:-1]), PLANCK_CONSTANTS)
    # The historical laws are linear in their unknown constants.
    if unknowns := sorted(set(re.findall(r"\bc\d\b", law))):
        terms = [
            Formula(substitute(law, {each: str(int(each == name)) for each in unknowns}))
            for name in unknowns
        ]
        design = np.column_stack([term.values(table) for term in terms])
        values = np.linalg.lstsq(design, table[:, -1])[0]
        law = substitute(law, {n: f"({v:#.6g})" for n, v in zip(unknowns, values, strict=True)})
    # Extended precision holds the exponentials of Planck's law, which overflow a double.
    return Tables(table, law, np.unique(table[:, :-1], axis=0).astype(np.longdouble), noisy=True)


def blackbox_tables(path: Path, *_: object) -> Tables:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    table = table[np.random.default_rng(1).permutation(len(table))]
    held_out = np.arange(len(table)) % 4 == 0
    return Tables(table[~held_out], test=table[held_out])


def noise_tables(rows: int, rng: np.random.Generator, _: float) -> Tables:
    inputs = rng.uniform(1, 5, (rows, rng.integers(2, 6)))
    return Tables(np.column_stack([inputs, rng.normal(rng.choice([0, 10]), 1, rows)]))


def problems(suite: str, data: Path) -> Iterator[Problem]:
    if suite == "feynman":
        known = data / "feynman" / "units.csv"
        unit_rows = read_records(known) if known.exists() else []
        for file in ("FeynmanEquations.csv", "BonusEquations.csv"):
            for record in read_records(data / "feynman" / file):
                units = feynman_units(record, unit_rows) if unit_rows else {}
                yield Problem(suite, record["Filename"], partial(feynman_tables, record), units)
    elif suite == "empirical":
        for record in read_records(data / "empirical" / "laws.csv"):
            path, law = (
                data / "empirical" / f"{record['name']}.csv",
                record["law_for_target_column"],
            )
            yield Problem(suite, record["name"], partial(empirical_tables, path, law))
    elif suite == "blackbox":
        for path in sorted((data / "blackbox").iterdir()):
            yield Problem(suite, path.stem, partial(blackbox_tables, path))
    elif suite.startswith("noise-"):
        for index in range(100):
            rows = int(suite.removeprefix("noise-"))
            yield Problem(suite, f"{suite}-{index}", partial(noise_tables, rows))
    else:
        records = read_records(Path(__file__).with_name("applied.csv"))
        for record in records[("applied-tune", "applied-held").index(suite) :: 2]:
            yield Problem(suite, record["name"], partial(applied_tables, record))
