"""What the cases share."""

import math
import sys
import tempfile
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from samples import Sample, Size
from timing import Timing, Work, measure, output_of

OWN_CAP = 15


@dataclass
class Race:
    """One job, through each door that offers it and by a peer."""

    peer_name: str
    peer: Work
    command: Work | None = None
    python: Work | None = None
    #: Beside the command, the peer is a script, which first imports these and reads this table.
    imports: str = ""
    table: Path | None = None
    #: Races with one key have the same peer, which is timed once.
    peer_key: Hashable = None
    #: The loss of an answer. Ours must not be worse than the peer's.
    loss: Callable[[Any], float] | None = None


@dataclass
class Bench:
    build: Path
    tables: Path
    scratch: Path
    cap: int
    _timings: dict[Hashable, Timing] = field(default_factory=dict)

    @property
    def program(self) -> Path:
        return self.build / "bin/lawsmith"

    def lawsmith(self, *arguments: object) -> str:
        return output_of(self.program, *arguments)

    def sample(self, law: str, size: Size, digits: int = 6) -> Sample:
        sample = Sample(law, size, self.tables, digits)
        _ = sample.y  # Now, and not while something is timed.
        return sample

    def new_run(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch), "run")

    def time(self, work: Work, key: Hashable = None, cap: int = OWN_CAP) -> Timing:
        known = None if key is None else self._timings.get(key)
        if known is None or (known.is_over and known.seconds < cap):
            known = self._timings[key] = measure(work, cap)
        return known

    def time_peer(self, race: Race, ours: Timing) -> Timing:
        """A peer always gets twice as long as Lawsmith took."""
        return self.time(race.peer, race.peer_key, max(self.cap, math.ceil(2 * ours.seconds)))

    def script_overhead(self, race: Race) -> float:
        seconds = 0.0
        if race.imports:
            imports = f"import {race.imports}" + (", pandas" if race.table else "")
            seconds += self.time(partial(output_of, sys.executable, "-c", imports), imports).seconds
        if race.table:
            seconds += self.time(partial(pd.read_csv, race.table), race.table).seconds
        return seconds


@dataclass(frozen=True)
class Feature:
    name: str
    sizes: list[Size]
    race: Callable[[Bench, Size], Race]
