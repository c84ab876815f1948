"""Mathematics in MathML Core, which every current browser draws and screen readers speak."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from unicodedata import lookup, name

from longhand.documents.maths import Brackets, Grid, Letters, Maths, Number, Over, Root, Row, Scripts, Sign, Words
from longhand.documents.writers.spelling import ADDING, breakable, clean, is_prefix, need_gap, number_parts, slashed

_SIGNS = {sign: f'<mo stretchy="false">{sign}</mo>' for sign in "()[]→←"} | {
    **{sign: f'<mi mathvariant="normal">{sign}</mi>' for sign in "Σ%√/∣⋮⋱"},
    **{sign: f'<mo form="infix">{sign}</mo>' for sign in ADDING},
    "<": "<mo>&lt;</mo>",
    ">": "<mo>&gt;</mo>",
    "|": '<mo stretchy="false" lspace=".2em" rspace=".2em">|</mo>',
    "·": '<mo lspace=".12em" rspace=".12em">⋅</mo>',
    "∂": "<mi>∂</mi>",
    "…": "<mo>⋯</mo>",
    "′": '<mo lspace="0" rspace="0">′</mo>',
    "*": '<mo lspace="0" rspace="0">*</mo>',
}
# The font's own bar is short and close, and X̄ must never be mistaken for X.
_ACCENTS = {"bar": '<mo class="lh-over" stretchy="false">‾</mo>', "hat": '<mo class="lh-over" stretchy="false">ˆ</mo>'}


@lru_cache(maxsize=1024)
def escaped(text: str) -> str:
    return breakable(clean(text)).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


@lru_cache(maxsize=1024)
def _letters(text: str, accent: str, bold: bool) -> str:
    markup = f"<mi>{escaped(''.join(map(_bold, text)) if bold else text)}</mi>"
    if not accent:
        return markup
    return f'<mover accent="true">{markup}{_ACCENTS[accent]}</mover>'


def _bold(letter: str) -> str:
    """MathML Core has no bold style: Unicode has a bold alphabet for it."""
    try:
        _, case, _, which = name(letter).split()
        return lookup(f"MATHEMATICAL BOLD {case} {which}")
    except (KeyError, ValueError):
        return letter


class MathML:
    def __init__(self, decimal_comma: bool) -> None:
        self.mark = "," if decimal_comma else "."
        self.signs = _SIGNS | ({",": "<mo>;</mo>"} if decimal_comma else {})
        self.kinds: dict[type, Callable[[Any], str]] = {
            Number: self.number,
            Letters: lambda letters: _letters(letters.text, letters.accent, letters.bold),
            Words: lambda words: f"<mtext>{escaped(words.text).replace(' ', '&#160;')}</mtext>",
            Sign: lambda sign: self.sign(sign.text),
            Row: self.row,
            Over: lambda over: f"<mfrac>{self.maths(over.top)}{self.maths(over.bottom)}</mfrac>",
            Root: lambda root: f"<msqrt>{self.maths(root.body)}</msqrt>",
            Scripts: self.scripts,
            Brackets: self.brackets,
            Grid: self.grid,
        }

    def maths(self, maths: Maths) -> str:
        """Always one element."""
        return self.kinds[type(maths)](maths)

    def sign(self, text: str) -> str:
        return self.signs.get(text) or f"<mo>{escaped(text)}</mo>"

    def number(self, number: Number) -> str:
        text = number.text
        if "e" not in text and "-" not in text:
            return f"<mn>{text.replace('.', self.mark)}</mn>"
        digits, power = number_parts(text, self.mark)
        if not power:
            return f"<mn>{digits}</mn>"
        return f"<mrow><mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup></mrow>"

    def row(self, row: Row) -> str:
        line = "<mrow>"
        before: Maths | None = None
        for at, part in enumerate(row.parts):
            if type(part) is Sign:
                prefix = part.text in ADDING and is_prefix(row.parts, at)
                line += f'<mo form="prefix">{part.text}</mo>' if prefix else self.sign(part.text)
                before = None
                continue
            if before and need_gap(before, part):
                line += '<mspace width=".17em"></mspace>'
            line += self.kinds[type(part)](part)
            before = part
        return line + "</mrow>"

    def scripts(self, scripts: Scripts) -> str:
        base, below, above = (
            self.maths(scripts.base),
            scripts.below and slashed(scripts.below),
            scripts.above and slashed(scripts.above),
        )
        if type(above) is Sign and above.text in "′*":  # The font draws these already raised.
            base = f"<msub>{base}{self.maths(below)}</msub>" if below else base
            return f"<mrow>{base}{self.maths(above)}</mrow>"
        if below and above:
            return f"<msubsup>{base}{self.maths(below)}{self.maths(above)}</msubsup>"
        if below:
            return f"<msub>{base}{self.maths(below)}</msub>"
        return f"<msup>{base}{self.maths(above)}</msup>" if above else base

    def brackets(self, brackets: Brackets) -> str:
        body = self.maths(brackets.body)
        tall = "<mfrac" in body or "<mtable" in body or "<msqrt" in body
        opening = "<mo>" if tall else '<mo stretchy="false">'
        return f"<mrow>{opening}{brackets.pair[0]}</mo>{body}{opening}{brackets.pair[1]}</mo></mrow>"

    def grid(self, grid: Grid) -> str:
        starts = ['<mtd class="lh-bar">' if 0 < at == grid.bar else "<mtd>" for at in range(len(grid.rows[0]))]
        rows = (
            "".join(f"{start}{self.maths(cell)}</mtd>" for start, cell in zip(starts, row, strict=True))
            for row in grid.rows
        )
        table = "".join(f"<mtr>{row}</mtr>" for row in rows)
        return f'<mrow><mo>[</mo><mtable columnalign="right">{table}</mtable><mo>]</mo></mrow>'
