"""Times the Python package: its start, and predict beside NumPy. Put it on PYTHONPATH first."""

import time
import timeit
from collections.abc import Callable

import numpy as np
from sklearn.utils import check_array


def best(action: Callable[[], object], calls: int) -> float:
    return min(timeit.repeat(action, timer=time.process_time, number=calls, repeat=7)) / calls


def main() -> None:
    import sklearn.base  # noqa: F401

    X = np.random.default_rng(0).uniform(1, 5, (1_000_000, 3))
    few = X[:100]
    laws = {
        "2.5*a^1.5/b": lambda a, b, c: 2.5 * a**1.5 / b,
        "a*b": lambda a, b, c: a * b,
        "3*a*exp(-b/c) + sin(a)": lambda a, b, c: 3 * a * np.exp(-b / c) + np.sin(a),
    }
    wall, processor = time.perf_counter(), time.process_time()
    from lawsmith import SymbolicRegressor

    model = SymbolicRegressor().fit(few, laws["2.5*a^1.5/b"](*few.T))
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"import and first fit: {wall:.3f} s, {processor:.3f} s of CPU; {model.formula_}")
    print(
        f"predict on 100 rows: {best(lambda: model.predict(few), 500) * 1e6:.0f} us; "
        f"check_array alone: {best(lambda: check_array(few), 500) * 1e6:.0f} us"
    )

    def compare(text: str, law: Callable[..., np.ndarray]) -> None:
        model = SymbolicRegressor(guesses=[text], feature_names=["a", "b", "c"])
        model.fit(few, law(*few.T))
        np.testing.assert_allclose(model.predict(X), law(*X.T), atol=1e-12)
        ours, numpy = best(lambda: model.predict(X), 3), best(lambda: law(*X.T), 3)
        print(f"{text} on a million rows: {ours * 1e3:.1f} ms; NumPy {numpy * 1e3:.1f} ms")

    for text, law in laws.items():
        compare(text, law)


if __name__ == "__main__":
    main()
