import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def source():
    return Path(__file__).parents[2]


@pytest.fixture
def law():
    """Inputs, and a target that the first fitter finds at once."""
    X = pd.DataFrame(np.random.default_rng(0).uniform(1, 5, (60, 2)), columns=["a", "flow rate"])
    return X, 2.5 * X["a"] ** 1.5 / X["flow rate"]


@pytest.fixture
def noisy():
    """Data on which no search ends early."""
    random = np.random.default_rng(1)
    X = random.uniform(1, 5, (80, 2))
    return X, np.sin(X[:, 0] * X[:, 1]) + X[:, 0] + random.normal(0, 0.1, 80)


@pytest.fixture
def command():
    def run(*words):
        words = [sys.executable, "-m", "lawsmith", *map(str, words)]
        return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout

    return run
