"""From the problem as the page holds it to a call of one of longhand's calculations."""

import csv
import io
import re
from binascii import a2b_base64, crc32
from collections.abc import Sequence

from longhand.browser.calculations import calculation_called
from longhand.browser.columns import Column, settled
from longhand.browser.fields import PRINTOUT, READING, Choices, Field, Json, NotYet, as_list, chosen, course_fields
from longhand.browser.offers import Summary
from longhand.core.errors import InputError, quoted
from longhand.data.reading import ReadOptions, Table, Upload, read_table
from longhand.data.typed import Typed, as_typed, parse_pairs

OTHER_FIGURES = Field("other", "Anything else that it gives", example="name=value")


class Posed:
    """`problem` is the page's: a calculation, a source, the data of that source, and the choices made."""

    def __init__(self, problem: Json) -> None:
        self.problem = problem
        self.choices: Json = dict(problem.get("choices", {}))
        self.calculation = calculation_called(problem.get("calculation", ""))
        summaries = self.calculation.summaries
        self.summary: Summary | None = None
        if problem.get("source") == "figures":
            self.summary = next((each for each in summaries if each.name == problem.get("form")), summaries[0])
        self.fields = self.summary.options if self.summary else self.calculation.fields

    def upload(self) -> Upload:
        source = self.problem.get("source")
        if source == "file":
            return _file(self.problem.get("file"))
        text = _grid_as_text(self.problem.get("grid", [])) if source == "grid" else self.problem.get("text", "")
        if not text.strip():
            raise NotYet(f"{'Type' if source == 'grid' else 'Paste'} your data, and the working will appear here.")
        return Upload("", text.encode(errors="replace"))

    def reading(self) -> Json:
        options = chosen(READING, self.choices)
        if "header" in options:
            options["header"] = options["header"] == "yes"
        if self.problem.get("source") != "file":
            options.pop("sheet", None)
        return options | {"separator": "tab", "header": True} if self.problem.get("source") == "grid" else options

    def table(self) -> Table:
        return read_table(self.upload(), options=ReadOptions(**self.reading()))

    def choose_columns(self, columns: Sequence[Column]) -> Json:
        """Keep the chosen columns that the data still have, and guess the rest. Gives the changes."""
        before = self.choices
        self.choices = settled(self.fields, before, columns)
        return {name: choice for name, choice in self.choices.items() if choice != before.get(name, "")}

    def arguments(self) -> Json:
        """Keywords for the calculation's function."""
        course, own = chosen(course_fields(), self.choices), chosen(self.fields, self.choices)
        if self.summary:
            return {"given": self.figures(self.summary), **self.summary.fixed, **own, **course}
        return {"data": self.upload(), **self.calculation.arguments(own), **course, **self.reading()}

    def figures(self, summary: Summary) -> dict[str, Typed]:
        typed = self.problem.get("figures", {})
        figures = {
            key: as_typed(as_list(text) if key in summary.lists else text, key, key)
            for key in summary.figures
            if (text := typed.get(key, "").strip())
        }
        for name, value in parse_pairs(typed.get(OTHER_FIGURES.name, "").strip() or (), OTHER_FIGURES.name):
            if name in figures:
                raise InputError(f"{quoted(name)} is given twice. Give it once.", OTHER_FIGURES.name)
            figures[name] = value
        if not figures:
            raise NotYet("Enter the figures that the problem gives, and the working will appear here.")
        return figures

    def fingerprint(self) -> str:
        """The same for as long as the steps and their answers are."""
        arguments = {name: value for name, value in self.arguments().items() if name != "round"}
        data = arguments.pop("data").content if "data" in arguments else b""
        return f"{self.calculation.name} {crc32(repr(arguments).encode(errors='replace') + data):08x}"

    def layout(self) -> Json:
        return chosen(PRINTOUT, self.choices)

    def place_of(self, error: InputError) -> str | None:
        """The page's field for the option that the engine blames."""
        if error.field == "given" and self.summary:
            named = {
                name if name in self.summary.figures else OTHER_FIGURES.name
                for name in self.figures(self.summary)
                if re.search(rf"(?<!\w){re.escape(name)}[=”]|^{re.escape(name)} ", str(error))
            }
            return named.pop() if len(named) == 1 else "data"
        if error.field == "model" and not self.choices.get("model"):
            columns = [f for f in self.fields if f.takes_columns and not f.options and f.is_offered(self.choices)]
            return columns[-1].name if columns else "data"
        case = next((field.value(self.choices) for field in self.fields if field.kind == "case"), None)
        return f"predict:{next(iter(case))}" if error.field == "predict" and case else error.field


def in_words(table: Table) -> str:
    rows, columns = len(table.rows), len(table.names)
    return f"Read {rows:,} row{'s' * (rows != 1)} of {columns:,} column{'s' * (columns != 1)}."


def as_pasted(columns: Choices) -> str:
    return tabbed([list(columns), *zip(*(column.split() for column in columns.values()), strict=True)])


def _file(file: Json | None) -> Upload:
    if not file:
        raise NotYet("Choose a file, and the working will appear here.")
    if not file.get("base64"):
        raise NotYet("Your data were too large to keep through a reload. Choose or paste them again.")
    try:
        return Upload(file["name"], a2b_base64(file["base64"]))
    except ValueError:
        raise InputError("The file is damaged. Choose it again.", "data") from None


def _grid_as_text(grid: list[list[str]]) -> str:
    """Without the columns that hold no values, and empty if none does."""
    width = max(map(len, grid), default=0)
    columns = zip(*([*map(str.strip, row), *[""] * (width - len(row))] for row in grid), strict=True)
    return tabbed(list(zip(*(column for column in columns if any(column[1:])), strict=True)))


def tabbed(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
