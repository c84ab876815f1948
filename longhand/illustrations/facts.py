"""Draws a figure that a recipe asked for, from the values on its sheet."""

from fractions import Fraction
from typing import Any

import numpy as np

from longhand import illustrations
from longhand.core.columns import Column
from longhand.core.entries import Illustration
from longhand.core.expressions import Expression
from longhand.core.numbers import as_float
from longhand.core.sheet import Sheet
from longhand.documents.blocks import Figure


class _Unknown(Exception):
    """A figure needs a value that the sheet does not have."""


def figures_for(illustration: Illustration, sheet: Sheet) -> list[Figure]:
    try:
        facts = {name: _in_doubles(fact, sheet) for name, fact in illustration.facts.items()}
        more = illustration.more_facts() if illustration.more_facts else {}
        facts |= {name: _in_doubles(fact, sheet) for name, fact in more.items()}
    except _Unknown:
        return []
    figures: list[Figure] = getattr(illustrations, illustration.name)(**facts)
    return figures


def _in_doubles(fact: Any, sheet: Sheet) -> Any:
    if isinstance(fact, Expression):
        if not sheet.knows(*fact.inputs):
            raise _Unknown
        fact = fact.evaluate(sheet.working.value)
    if isinstance(fact, Column):
        return np.array(fact.floats())
    if isinstance(fact, Fraction):
        return as_float(fact)
    if isinstance(fact, list | tuple) and not all(type(item) is int for item in fact[:3]):
        return type(fact)(_in_doubles(item, sheet) for item in fact)
    return fact
