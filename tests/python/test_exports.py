import numpy as np
import pytest
from numpy.testing import assert_allclose

from lawsmith import SymbolicRegressor


@pytest.fixture
def model(law):
    X, y = law
    return SymbolicRegressor().fit(X, y * 1.2345)


def test_text(model, command):
    model.save("run")
    assert model.export("c", row=0) == command("export", "run", "--to", "c", "--row", 0)
    assert model.latex() == command("export", "run", "--to", "latex").strip()
    with pytest.raises(ValueError, match="Did you mean 'numpy'"):
        model.export("nump")


def test_sympy(model, law):
    expression = model.sympy()
    X = law[0]
    point = {symbol: X[symbol.name][0] for symbol in expression.free_symbols}
    assert float(expression.subs(point)) == pytest.approx(model.predict(X)[0])


def test_pytorch(model, law):
    torch = pytest.importorskip("torch")
    module = model.pytorch()
    values = module(torch.tensor(law[0].to_numpy()))
    assert_allclose(values.detach(), model.predict(law[0]))
    values.sum().backward()
    (constant,) = module.parameters()
    assert constant.grad.item() == pytest.approx(law[1].sum() / 2.5)


def test_jax(model, law):
    jax = pytest.importorskip("jax")
    function, parameters = model.jax()
    X = law[0].to_numpy()
    assert_allclose(function(X, parameters), model.predict(X), rtol=1e-5)
    slopes = jax.grad(lambda each: function(X, each).sum())(parameters)
    assert_allclose(np.ravel(jax.tree.leaves(slopes)), law[1].sum() / 2.5, rtol=1e-5)
