"""To scikit-learn, a row of weight 3 and three copies of that row are the same data."""

import numpy as np

from . import _core
from ._columns import Columns, unused_name
from ._settings import set_key
from ._training import WEIGHTS, Training


def merge_copies(document: _core.Document, training: Training) -> Columns:
    """Give both forms as one table: sorted, with each row once, and its copies in its weight.

    Other data stay as they are, and so give the front that the command finds. So do data in which
    equal inputs have different targets: there, equal rows are separate measurements.
    """
    columns = training.columns
    keys = document.written()
    data = {name: each for name, each in columns.by_name.items() if name != training.weights}
    has_own_weights = "data.sigma" in keys or ("data.weights" in keys and not training.weights)
    if has_own_weights or "data.time" in keys or any(v.dtype != np.float64 for v in data.values()):
        return columns

    weights = columns.by_name[training.weights] if training.weights else np.ones(columns.rows)
    are_counts = weights.max() > 1 and not (weights % 1).any()
    # The targets come last, and are the likeliest to have no value twice.
    distinct = (len(np.unique(each)) == columns.rows for each in reversed(data.values()))
    if not are_counts and any(distinct):
        return columns

    rows = np.array(list(data.values()))[:, weights > 0]
    order = np.lexsort(rows[::-1])
    rows = rows[:, order]
    differs = rows[:, 1:] != rows[:, :-1]
    is_new = differs.any(axis=0)
    has_replicates = (is_new & ~differs[: len(training.features)].any(axis=0)).any()
    if has_replicates or (is_new.all() and not are_counts) or np.isnan(rows).any():
        return columns

    firsts = np.flatnonzero(np.r_[True, is_new])
    merged = Columns(len(firsts), dict(zip(data, rows[:, firsts], strict=True)))
    name = training.weights or unused_name(WEIGHTS, data)
    merged.add_numbers(name, np.add.reduceat(weights[weights > 0][order], firsts))
    set_key(document, "data.weights", name, "sample_weight")
    return merged
