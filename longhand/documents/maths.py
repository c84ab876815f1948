"""Mathematics as it is laid out on a page, in no particular format. Every writer prints these nodes."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal


class Binding(IntEnum):
    """How tightly a piece of mathematics holds together. Every bracket is placed from this one table."""

    SUM = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


@dataclass(slots=True)
class Number:
    """`text` is as keyed in: "-28.923", "2.9e-27", ".024". Writers set the minus, the power and the decimal mark."""

    text: str


@dataclass(slots=True)
class Letters:
    """A symbol's letters, Latin or Greek. One letter is italic; several ("SS", "df") are one upright word."""

    text: str
    accent: Literal["", "bar", "hat"] = ""
    bold: bool = False


@dataclass(slots=True)
class Words:
    """Upright text inside mathematics. It may be the user's own, so it is always escaped and its spaces kept."""

    text: str


@dataclass(slots=True)
class Sign:
    """One character: + − × · / ± = ≈ ≠ < > ≤ ≥ ∼ → ← , ; : | Σ ′ * % ∂ … ⋮ ⋱.

    A "−" that opens a Row is a negative sign. Σ is a small sum with no limits. ′ and * follow what they mark.
    """

    text: str


@dataclass(slots=True)
class Row:
    parts: "list[Maths]"
    binding: Binding = Binding.ATOM


@dataclass(slots=True)
class Over:
    """A fraction. On one line it is top / bottom, with brackets where `binding` calls for them."""

    top: "Maths"
    bottom: "Maths"


@dataclass(slots=True)
class Root:
    body: "Maths"


@dataclass(slots=True)
class Scripts:
    base: "Maths"
    below: "Maths | None" = None
    above: "Maths | None" = None


@dataclass(slots=True)
class Brackets:
    body: "Maths"
    pair: Literal["()", "[]", "||"] = "()"


@dataclass(slots=True)
class Grid:
    """A matrix in square brackets. An augmented one has a bar after its first `bar` columns."""

    rows: "list[list[Maths]]"
    bar: int = 0


Maths = Number | Letters | Words | Sign | Row | Over | Root | Scripts | Brackets | Grid


def binding(maths: Maths) -> Binding:
    if isinstance(maths, Row):
        return maths.binding
    if isinstance(maths, Number):
        return Binding.SUM if maths.text[0] == "-" else Binding.PRODUCT if "e" in maths.text else Binding.ATOM
    if isinstance(maths, Over):
        return Binding.PRODUCT
    return Binding.POWER if isinstance(maths, Scripts) and maths.above else Binding.ATOM


def bracketed(maths: Maths, least: Binding) -> Maths:
    """`maths`, in brackets unless it holds together at least as tightly as `least`."""
    return maths if binding(maths) >= least else Brackets(maths)
