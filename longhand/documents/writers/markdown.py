"""Markdown whose mathematics renders on GitHub and in Jupyter.

GitHub reads the text as Markdown before it looks for mathematics. So our TeX has no backslash before punctuation,
which would be eaten, and no *, <, >, | or [. Jupyter looks for mathematics both before and after, so a $ or a
backslash in the user's text is set in an element of its own, where it can pair with no other.
"""

import re
from functools import lru_cache

from longhand.documents.blocks import (
    Block,
    Bullets,
    Code,
    Document,
    Equation,
    Figure,
    Heading,
    Inline,
    NewPage,
    Paragraph,
    Space,
    Strong,
    Table,
)
from longhand.documents.maths import Number, Sign, Words, once
from longhand.documents.writers import Rendered, breaking, figures, tables
from longhand.documents.writers.linear import LINEAR
from longhand.documents.writers.spelling import clean, label, slashed
from longhand.documents.writers.tex import TeX
from longhand.documents.writers.widths import typeset

_ROOM = 84
_SPECIAL = re.compile(r"[\\$@`*_\[\]<>&|~#]|:(?=//|[\w+-]+:)|(?<=www)\.")
_APART = {"$": "<span>\\$</span>", "\\": "<span>&#92;</span>", "@": "<span>@</span>", ":": "<span>:</span>"}
_APART |= {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_OPENS_BLOCK = re.compile(r"[-+=]|\d+(?=[.)](?: |$))")
_IN_MATHS = {
    "_": r"\underline{\enspace}",
    "\\": r"{\backslash}",
    "{": r"\lbrace ",
    "}": r"\rbrace ",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
    "<": r"{\lt}",
    ">": r"{\gt}",
    "|": r"\vert ",
    "*": r"{\ast}",
    "~": r"{\sim}",
    "&": r"{\And}",
    "^": r"{}^{\wedge}",
    ":": "{:}",
    # These have no spelling that every renderer takes, so their full-width forms stand in.
    **{sign: f"\\text{{{wide}}}" for sign, wide in zip("%#$`@", "％＃＄｀＠", strict=True)},
}


def write(document: Document, stem: str) -> Rendered:
    page = _Markdown(document.decimal_comma, stem)
    parts = [_heading(document.title, 1), *map(page.block, document.blocks)]
    return Rendered("\n\n".join(filter(None, parts)) + "\n", page.files)


@lru_cache(maxsize=1024)
def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _APART.get(found[0]) or f"\\{found[0]}", clean(text))


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    pieces = re.split(r"([_\\{}\[\]<>|*~&^:%#$`@]|(?<=www)\.)", clean(text))
    return "".join(_IN_MATHS.get(piece) or f"\\text{{{piece}}}" for piece in pieces if piece) or "{}"


_SIGNS = {"<": "\\lt ", ">": "\\gt ", "%": _IN_MATHS["%"], "[": _IN_MATHS["["], "]": _IN_MATHS["]"]}
_TEX = {comma: TeX(comma, _words, _SIGNS, "\\thinspace ", " \\cr ") for comma in (False, True)}


def _heading(text: str, level: int) -> str:
    return f"{'#' * level} {_escaped(text).strip()}" if text else ""


def _strong(text: str) -> str:
    """Asterisks make bold only where they touch a letter or a digit."""
    if text[:1].isalnum() and text[-1:].isalnum():
        return f"**{text}**"
    return f"<strong>{text}</strong>" if text else ""


def _bold(text: str) -> str:
    """For a whole label or cell, which has a space on either side."""
    text = text.strip()
    if text[:1] == "$" or "**" in text:  # GitHub sees no mathematics straight after an asterisk.
        return f"<strong> {text}</strong>"
    return text and f"**{text}**"


class _Markdown:
    def __init__(self, decimal_comma: bool, stem: str) -> None:
        self.decimal_comma, self.stem = decimal_comma, stem
        self.linear, self.tex = LINEAR[decimal_comma], _TEX[decimal_comma]
        self.files: dict[str, bytes] = {}

    def block(self, block: Block) -> str:
        match block:
            case Equation():
                return self.equation(block)
            case Paragraph():
                return f"> {self.prose(block.runs)}" if block.callout else self.prose(block.runs)
            case Heading():
                return _heading(block.text, block.level + 1)
            case Table():
                return self.table(block)
            case Bullets():
                return "\n".join(f"- {self.prose(item)}" for item in block.items)
            case Figure():
                return self.figure(block)
            case Space():
                answer = [self.prose(block.answer) + " " + "\\_" * 20] if block.answer else []
                return "\n\n".join(["&nbsp;"] * block.lines + answer)
            case NewPage():
                return f"---\n\n{_heading(block.title, 1)}".rstrip()

    def prose(self, runs: Inline) -> str:
        text = self.inline(runs).strip()
        if opening := _OPENS_BLOCK.match(text):
            at = opening.end() if text[0].isdigit() else 0
            return f"{text[:at]}\\{text[at:]}"
        return text

    def inline(self, runs: Inline) -> str:
        line = ""
        for at, run in enumerate(runs):
            if isinstance(run, str):
                line += _escaped(run)
            elif type(run) is Number:
                line += self.linear.number(run)
            elif isinstance(run, Strong):
                line += _strong(_escaped(run.text))
            elif isinstance(run, Code):
                text = clean(run.text)
                line += f"`{text}`" if text and not {*text} & {*"`|"} else f"<code>{_escaped(text)}</code>"
            else:
                # GitHub sees mathematics only after a space or a bracket, and not straight before a letter.
                after = runs[at + 1] if at + 1 < len(runs) else ""
                apart = line[-1:] in " (" and isinstance(after, str) and not after[:1].isalnum()
                if apart and type(run) not in (Words, Sign):
                    line += f"${once(self.tex.maths, slashed(run)).strip()}$"
                else:
                    line += _escaped(self.linear.maths(run))
        return line

    def equation(self, equation: Equation) -> str:
        name = _bold(self.inline(label(equation))) if equation.label else ""
        lead = f"{name} {self.prose(equation.explanation)}".strip()
        lines = self.tex.rows(breaking.lines(equation, _ROOM, typeset))
        maths = lines[0] if len(lines) == 1 else "\\begin{aligned}\n" + " \\cr\n".join(lines) + "\n\\end{aligned}"
        if maths[0] in "-+=" or "\n-" in maths or "\n+" in maths:
            maths = re.sub(r"(?m)^([-+=]) *", r"{\1}", maths)
        maths = maths.replace("  ", " ")
        return "\n\n".join(filter(None, (lead, f"$$\n{maths}\n$$", self.prose(equation.remark))))

    def table(self, table: Table) -> str:
        body, number = tables.body(table), self.linear.number
        numeric = [tables.is_numeric(column) for column in zip(*body, strict=True)] or [False] * len(table.header)
        rows = [[number(c[0]) if len(c) == 1 and type(c[0]) is Number else self.inline(c) for c in row] for row in body]
        if table.totals:
            rows[-1] = list(map(_bold, rows[-1]))
        if table.fill_in:
            rows = [[cell or "&emsp;" * 4 for cell in row] for row in rows]
        header = list(map(self.inline, table.header)) or [""] * len(numeric)
        rule = ["---:" if right else ":---" for right in numeric]
        # A bar in an augmented matrix's columns would end the cell.
        grid = "\n".join([f"| {' | '.join(row)} |" for row in (header, rule, *rows)]).replace("r|r", "r\\|r")
        return "\n\n".join(filter(None, (self.prose(table.caption), grid, self.prose(table.note))))

    def figure(self, figure: Figure) -> str:
        from urllib.parse import quote

        name = f"{self.stem}-figures/{figure.name}.svg"
        self.files[name] = figures.drawn(figure, self.decimal_comma).encode()
        alt = _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", clean(figure.alt))
        return f"![{alt}]({quote(name, errors='surrogateescape')})\n\n{self.prose([figure.caption])}"
