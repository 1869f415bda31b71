"""Reads an infix formula, and evaluates it with exact derivatives by its real constants."""

import ast
import math
from collections.abc import Callable
from typing import Any

import numpy as np

Array = Any  # a NumPy array or scalar, of double or extended precision
Dual = tuple[Array, Array]  # values by row, and slopes by constant and row (None for no slope)


def special(name: str) -> Callable[[Array], Array]:
    def call(x: Array) -> Array:
        import scipy.special  # slow to load, and seldom needed

        return getattr(scipy.special, name)(np.asarray(x, float))

    return call


def sinc(x: Array) -> Array:
    return np.sinc(x / np.pi)


def gaussian(x: Array) -> Array:
    return 2 / math.sqrt(math.pi) * np.exp(-x * x)


# Each function of one argument, with its derivative.
UNARY: dict[str, tuple[Callable, Callable]] = {
    "neg": (np.negative, lambda x: -1),
    "inv": (np.reciprocal, lambda x: -1 / x**2),
    "square": (np.square, lambda x: 2 * x),
    "cube": (lambda x: x**3, lambda x: 3 * x**2),
    "sqrt": (np.sqrt, lambda x: 0.5 / np.sqrt(x)),
    "cbrt": (np.cbrt, lambda x: 1 / (3 * np.cbrt(x) ** 2)),
    "exp": (np.exp, np.exp),
    "log": (np.log, np.reciprocal),
    "log2": (np.log2, lambda x: 1 / (x * math.log(2))),
    "log10": (np.log10, lambda x: 1 / (x * math.log(10))),
    "log1p": (np.log1p, lambda x: 1 / (1 + x)),
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda x: -np.sin(x)),
    "tan": (np.tan, lambda x: 1 / np.cos(x) ** 2),
    "asin": (np.arcsin, lambda x: 1 / np.sqrt(1 - x * x)),
    "acos": (np.arccos, lambda x: -1 / np.sqrt(1 - x * x)),
    "atan": (np.arctan, lambda x: 1 / (1 + x * x)),
    "sinc": (sinc, lambda x: (np.cos(x) - sinc(x)) / x),
    "sinh": (np.sinh, np.cosh),
    "cosh": (np.cosh, np.sinh),
    "tanh": (np.tanh, lambda x: 1 / np.cosh(x) ** 2),
    "asinh": (np.arcsinh, lambda x: 1 / np.sqrt(x * x + 1)),
    "acosh": (np.arccosh, lambda x: 1 / np.sqrt(x * x - 1)),
    "atanh": (np.arctanh, lambda x: 1 / (1 - x * x)),
    "erf": (special("erf"), gaussian),
    "erfc": (special("erfc"), lambda x: -gaussian(x)),
    "gamma": (special("gamma"), lambda x: special("gamma")(x) * special("digamma")(x)),
    "abs": (np.abs, np.sign),
    "relu": (lambda x: np.maximum(x, 0), lambda x: x > 0),
    "sign": (np.sign, np.zeros_like),
    "floor": (np.floor, np.zeros_like),
    "ceil": (np.ceil, np.zeros_like),
}


def slope_by_exponent(x: Array, y: Array) -> Array:
    # The exponent of a negative base cannot move without leaving the domain.
    return 0 if np.any(x < 0) else x**y * np.log(x)


# Each function: its value, then its derivative by each argument.
FUNCTIONS: dict[str, tuple[Callable, ...]] = {
    **UNARY,
    "add": (np.add, lambda x, y: 1, lambda x, y: 1),
    "sub": (np.subtract, lambda x, y: 1, lambda x, y: -1),
    "mul": (np.multiply, lambda x, y: y, lambda x, y: x),
    "div": (np.divide, lambda x, y: 1 / y, lambda x, y: -x / y / y),
    "pow": (np.power, lambda x, y: y * x ** (y - 1), slope_by_exponent),
    "min": (np.minimum, lambda x, y: x <= y, lambda x, y: x > y),
    "max": (np.maximum, lambda x, y: x >= y, lambda x, y: x < y),
}
INFIX = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
ALIASES = {"ln": "log", "arcsin": "asin", "arccos": "acos", "Abs": "abs"}
NAMED = {"pi": math.pi, "E": math.e}


class Formula:
    """A tree of tuples: (function, *arguments), or one of the leaves ("column", index),
    ("integer", value), ("named", name) and ("real", index into `constants`).

    Columns are called x0, x1, ... Raises ValueError for text that is no such formula.
    """

    def __init__(self, text: str) -> None:
        self.constants: list[float] = []
        self.exponents: set[int] = set()  # the real constants that make up a constant exponent
        self.column_uses = 0
        try:
            self.tree = self._read(ast.parse(text.strip().replace("^", "**"), mode="eval").body)
        except SyntaxError as error:
            raise ValueError(f"cannot read '{text}'") from error

    def _read(self, node: ast.expr) -> tuple:
        match node:
            case ast.Constant(value=float(value)):
                self.constants.append(value)
                return ("real", len(self.constants) - 1)
            case ast.Constant(value=int(value)):
                return ("integer", value)
            case ast.Name(id=name) if name in NAMED:
                return ("named", name)
            case ast.Name(id=name) if name[0] == "x" and name[1:].isdigit():
                self.column_uses += 1
                return ("column", int(name[1:]))
            case ast.UnaryOp(op=ast.USub()):
                return self._call("neg", [node.operand])
            case ast.BinOp() if type(node.op) in INFIX:
                return self._call(INFIX[type(node.op)], [node.left, node.right])
            case ast.Call(func=ast.Name(id=name)):
                return self._call(ALIASES.get(name, name), node.args)
        raise ValueError(f"cannot read '{ast.unparse(node)}'")

    def _call(self, name: str, arguments: list[ast.expr]) -> tuple:
        if len(FUNCTIONS.get(name, ())) != len(arguments) + 1:
            raise ValueError(f"no function '{name}' of {len(arguments)} arguments")
        leading = [self._read(argument) for argument in arguments[:-1]]
        constants, column_uses = len(self.constants), self.column_uses
        last = self._read(arguments[-1])
        if name == "pow" and self.column_uses == column_uses:
            self.exponents.update(range(constants, len(self.constants)))
        return (name, *leading, last)

    def values(self, inputs: Array, constants: Array = None) -> Array:
        """One value per row of `inputs`, in their precision."""
        return self._evaluate(inputs, self.constants if constants is None else constants, False)[0]

    def slopes(self, inputs: Array, constants: Array) -> Array:
        """The Jacobian, with one column per real constant."""
        slopes = self._evaluate(inputs, constants, True)[1]
        # 0 * inf arises where a factor has underflowed, and the true slope is 0 there.
        slopes = 0.0 if slopes is None else np.nan_to_num(slopes, posinf=0, neginf=0)
        return np.broadcast_to(slopes, (len(constants), len(inputs))).T

    def _evaluate(self, inputs: Array, constants: Array, with_slopes: bool) -> Dual:
        number = inputs.dtype.type
        seeds = np.eye(len(constants))[:, :, None]

        def visit(node: tuple) -> Dual:
            match node:
                case ("column", index):
                    return inputs[:, index], None
                case ("integer", value):
                    return number(value), None
                case ("named", name):
                    return number(NAMED[name]), None
                case ("real", index):
                    return number(constants[index]), seeds[index] if with_slopes else None
            function, *derivatives = FUNCTIONS[node[0]]
            arguments, slopes = zip(*map(visit, node[1:]), strict=True)
            terms = [
                derivative(*arguments) * slope
                for derivative, slope in zip(derivatives, slopes, strict=True)
                if slope is not None
            ]
            return function(*arguments), sum(terms) if terms else None

        with np.errstate(all="ignore"):
            values, slopes = visit(self.tree)
        return np.broadcast_to(values, len(inputs)), slopes
