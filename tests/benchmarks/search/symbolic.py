"""A formula as SymPy holds it, after its automatic rewrites and nothing more."""

import operator
from collections.abc import Callable

import sympy
from formula import Formula

BUILDERS: dict[str, Callable] = {
    **{name: getattr(operator, name) for name in ["add", "sub", "mul", "pow", "neg"]},
    **{
        name: getattr(sympy, name)
        for name in [
            "sqrt",
            "cbrt",
            "exp",
            "log",
            "sin",
            "cos",
            "tan",
            "asin",
            "acos",
            "atan",
            "sinh",
            "cosh",
            "tanh",
        ]
    },
    "div": operator.truediv,
    "inv": lambda x: 1 / x,
    "square": lambda x: x**2,
    "cube": lambda x: x**3,
}


def to_sympy(formula: Formula) -> sympy.Expr:
    def visit(node: tuple) -> sympy.Expr:
        match node:
            case ("column", index):
                return sympy.Symbol(f"x{index}")
            case ("integer", value):
                return sympy.Integer(value)
            case ("named", name):
                return getattr(sympy, name)
            case ("real", index):
                return sympy.Float(formula.constants[index])
        build = BUILDERS.get(node[0]) or sympy.Function(node[0])
        return build(*map(visit, node[1:]))

    return visit(formula.tree)


def size(formula: Formula) -> int:
    return sum(1 for _ in sympy.preorder_traversal(to_sympy(formula)))


def with_plain_exponents(formula: Formula) -> Formula:
    """Rewrites exp(1.97*log(x)) as x^1.97, so that the exponent is seen to be one."""
    return Formula(str(to_sympy(formula).replace(sympy.exp, split_powers)))


def split_powers(exponent: sympy.Expr) -> sympy.Expr:
    powers, rest = sympy.S.One, sympy.S.Zero
    for term in sympy.Add.make_args(exponent):
        coefficient, factor = term.as_coeff_Mul()
        if isinstance(factor, sympy.log):
            powers *= factor.args[0] ** coefficient
        else:
            rest += term
    return powers * sympy.exp(rest)
