"""A search and its result as a notebook shows them."""

import sys
from html import escape
from typing import Any

_FIGURES = {
    "complexity": "complexity",
    "loss": "loss",
    "r2": "R²",
    "rmse": "RMSE",
    "test_loss": "test loss",
    "test_r2": "test R²",
}
_LEFT = ' style="text-align: left"'


def chosen_formula(target: dict[str, Any]) -> str | None:
    return None if target["chosen"] is None else target["front"][target["chosen"]]["formula"]


def as_text(result: dict[str, Any]) -> str:
    return "\n".join(_equation(target) for target in result["targets"])


def print_progress(
    seconds: float, evaluations: int, target: str, formula: str, loss: float
) -> None:
    line = f"{seconds:.1f} s, {evaluations:,} evaluations, loss {loss:.4g}: {target} = {formula}"
    print(line, file=sys.stderr, flush=True)


def print_ending(result: dict[str, Any]) -> None:
    print(*_ending(result), as_text(result), sep="\n", file=sys.stderr, flush=True)


def _ending(result: dict[str, Any]) -> list[str]:
    summary = (
        f"Stopped ({result['stopped']}) after {result['seconds']:.3g} s and "
        f"{result['evaluations']:,} evaluations, on {result['rows']:,} rows."
    )
    return [summary, *(f"Note: {note}" for note in result["notes"])]


def as_html(result: dict[str, Any]) -> str:
    # The classes keep a notebook from typesetting what stands between two $ in a name.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        + "".join(_front(target) for target in result["targets"])
        + f"<p><small>{'<br>'.join(escape(line) for line in _ending(result))}</small></p></div>"
    )


def _equation(target: dict[str, Any]) -> str:
    return f"{target['name']} = {chosen_formula(target) or '(no formula was found)'}"


def _front(target: dict[str, Any]) -> str:
    keys = [key for key in _FIGURES if any(key in row for row in target["front"])]
    head = "".join(f"<th>{_FIGURES[key]}</th>" for key in keys)
    body = ""
    for i, row in enumerate(target["front"]):
        style = ' style="font-weight: bold"' if i == target["chosen"] else ""
        figures = "".join(f"<td>{_figure(row.get(key), key)}</td>" for key in keys)
        formula = f"<td{_LEFT}><code>{escape(row['formula'])}</code></td>"
        body += f"<tr{style}><td>{'* ' if style else ''}{i}</td>{figures}{formula}</tr>"
    return (
        f"<p><b><code>{escape(_equation(target))}</code></b></p>"
        f"<table><thead><tr><th>row</th>{head}<th{_LEFT}>formula</th></tr></thead>"
        f"<tbody>{body}</tbody></table>"
    )


def _figure(value: float | None, key: str) -> str:
    return "-" if value is None else f"{value:.{6 if key.endswith('r2') else 4}g}"
