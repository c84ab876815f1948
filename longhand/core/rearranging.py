"""Turns a formula round, to find one of its inputs from its result."""

from longhand.core.expressions import Expression, Negative, Operation, Power, called
from longhand.core.functions import exp, ln, sqrt
from longhand.core.quantities import Quantity


def solved_for(unknown: Quantity, formula: Expression, result: Expression) -> Expression | None:
    """`unknown` in terms of the rest, given that formula = result. None unless it stands once and has one answer."""
    while not isinstance(formula, Quantity):
        holders = [part for part in formula.operands if any(source.key == unknown.key for source in part.inputs)]
        if len(holders) != 1:
            return None
        inner = holders[0]
        if isinstance(formula, Operation):
            result = _undone(formula, inner is formula.left, result)
        elif isinstance(formula, Negative):
            result = -result
        elif isinstance(formula, Power) and formula.exponent == 2 and _never_negative(inner):
            result = sqrt(result)
        elif called(formula, "sqrt"):
            result = result**2
        elif called(formula, "ln", "exp"):
            result = (exp if called(formula, "ln") else ln)(result)
        else:
            return None
        formula = inner
    return result


def _undone(operation: Operation, in_left: bool, result: Expression) -> Expression:
    other = operation.right if in_left else operation.left
    match operation.sign:
        case "+":
            return result - other
        case "*":
            return result / other
        case "-":
            return result + other if in_left else other - result
    return result * other if in_left else other / result


def _never_negative(formula: Expression) -> bool:
    return isinstance(formula, Quantity) and formula.within.lowest is not None and formula.within.lowest >= 0
