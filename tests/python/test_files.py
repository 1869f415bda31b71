import json
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from lawsmith import SymbolicRegressor


@pytest.fixture
def table(noisy):
    frame = pd.DataFrame({"u": noisy[0][:, 0], 'v, "=w"': noisy[0][:, 1], "y": noisy[1]})
    frame.to_csv("table.csv", index=False)
    return frame


def test_it_finds_the_front_of_the_command(table, command):
    printed = command("fit", "table.csv", "--evaluations=20000", "--seed=4", "--out=run", "--json")
    model = SymbolicRegressor(evaluations=20000, seed=4, target="y").fit(table)
    assert model.result_["targets"] == json.loads(printed)["targets"]
    loaded = SymbolicRegressor.from_run("run")
    assert_array_equal(loaded.predict(table), model.predict(table))
    assert clone(loaded).fit().result_["targets"] == model.result_["targets"]


def test_the_command_opens_a_saved_run(table, command):
    X, y = table.drop(columns="y"), table.y
    model = SymbolicRegressor(evaluations=5000).fit(X, y, np.linspace(1, 2, len(y)))
    model.save("first")
    with pytest.raises(ValueError, match=r"already holds a run.* Choose another folder\.$"):
        model.save("first")
    os.rename("first", "run")
    assert_array_equal(
        np.loadtxt(command("predict", "run", "table.csv").splitlines(), skiprows=1),
        model.predict(X),
    )
    assert json.loads(command("resume", "run", "--evaluations=9000", "--json"))["rows"] == len(y)
    loaded = SymbolicRegressor.from_run("run", warm_start=True, evaluations=5000)
    assert loaded.fit().result_["evaluations"] > 9000
    assert loaded.fit(X, y).score(X, y) > 0.5


@pytest.mark.parametrize("name", ["categories", "dynamics", "several_targets", "template", "units"])
def test_an_experiment_gives_the_same_from_yaml(name, source, command):
    file = source / "examples/science" / f"{name}.yaml"
    model = SymbolicRegressor.from_yaml(file, evaluations=10000)
    printed = json.loads(command("run", file, "--evaluations=10000", "--json"))
    assert clone(model).fit().result_["targets"] == printed["targets"]
    frame = pd.read_csv(model.settings["data.file"], comment="#")
    assert model.fit(frame).result_["targets"] == printed["targets"]
    assert len(model.predict(frame)) == len(frame)


def test_from_yaml_names_the_line_of_a_fault():
    Path("bad.yaml").write_text("seed: 1\nloss: {huber: {delt: 1}}\n")
    with pytest.raises(ValueError, match="bad.yaml:2:"):
        SymbolicRegressor.from_yaml("bad.yaml")


def test_a_sweep_is_never_taken_for_one_run(law):
    Path("sweep.yaml").write_text("sweep: {seed: [1, 2]}\n")
    with pytest.raises(ValueError, match="can do a sweep"):
        SymbolicRegressor.from_yaml("sweep.yaml", plugins=[]).fit(*law)


def test_advice_names_no_flag(law):
    Path("latin.csv").write_bytes(b"a,\xb5\n1,2\n2,4\n")
    for settings in {}, {"data.encoding": "none such"}:
        with pytest.raises(ValueError, match="the key data.encoding"):
            SymbolicRegressor(settings={"data.file": "latin.csv", **settings}).fit()
    with pytest.raises(ValueError, match=r"Choose another folder\.$"):
        SymbolicRegressor().fit(*law).save("latin.csv/run")


def test_a_saved_run_has_the_sample_of_the_command_and_a_pickle_has_none(table, command):
    command("fit", "table.csv", "--evaluations=100", "--out=run")
    model = SymbolicRegressor(evaluations=100, target="y").fit(table)
    model.save("fitted")
    SymbolicRegressor.from_run("run").save("copied")
    pickle.loads(pickle.dumps(model)).save("pickled")
    sample = Path("run/sample").read_bytes()
    assert Path("fitted/sample").read_bytes() == Path("copied/sample").read_bytes() == sample
    assert not Path("pickled/sample").exists()
    Path("run/sample").write_bytes(sample[:50])
    assert SymbolicRegressor.from_run("run").formula_ == model.formula_


@pytest.mark.parametrize("part", ["runs", "host"])
def test_a_released_run_folder_loads(part, source):
    model = SymbolicRegressor.from_run(source / "tests" / part / "format_1")
    assert np.isfinite(model.predict(np.ones((1, model.n_features_in_)))).all()


def test_a_run_folder_never_loads_a_plugin(noisy):
    plugin = shutil.copy(os.environ["LAWSMITH_TEST_PLUGIN"], "plugin.so")
    X = noisy[0]
    y = X[:, 0] / (1 + X[:, 0])
    model = SymbolicRegressor(plugins=[Path(plugin)], operators=["squash"]).fit(X, y)
    model.save("run")
    assert_allclose(pickle.loads(pickle.dumps(model)).predict(X), y)
    with pytest.raises(ValueError, match="needs the operator 'squash' from a plugin.*`plugins`"):
        SymbolicRegressor.from_run("run").predict(X)
    with pytest.raises(ValueError, match="squash"):
        SymbolicRegressor.from_run("run").fit()
    assert_allclose(SymbolicRegressor.from_run("run", plugins=plugin).predict(X), y)
