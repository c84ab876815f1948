"""Class packs, and a fresh problem to practise on, which is drawn as one student's sheet would be."""

from longhand.browser.columns import columns_of
from longhand.browser.fields import PACK, READING, Choices, Json, chosen
from longhand.browser.offers import Summary
from longhand.browser.problems import Posed, as_pasted, tabbed
from longhand.browser.regression import REGRESSION
from longhand.browser.showing import as_download, file_stem
from longhand.core.errors import InputError
from longhand.data.reading import Upload
from longhand.solution import Solution
from longhand.worksheets import worksheet
from longhand.worksheets.setting import Setter
from longhand.worksheets.spec import spec_for_data
from longhand.worksheets.tasks import Variant, rows_of
from longhand.worksheets.workers import Progress

_COLUMNS = "model", "column", "x", "y", "first", "second"
_NOT_FOR_SHEETS = "round", "without"
_MOST_ROWS_BY_HAND, _ROWS_BY_HAND = 40, 20


def _for_a_sheet(posed: Posed) -> tuple[object, list[str], Json]:
    """The data, the model or the columns, and the settings."""
    settings = {name: value for name, value in posed.arguments().items() if name not in _NOT_FOR_SHEETS}
    named = [settings.pop(name) for name in _COLUMNS if name in settings]
    columns = [column for each in named for column in (each if isinstance(each, list) else [each])]
    data = settings.pop("data", None)
    return data, columns, settings | {"calculation": posed.calculation.function}


def class_pack(posed: Posed, choices: Choices, progress: Progress | None) -> Json:
    data, columns, settings = _for_a_sheet(posed)
    own = chosen(PACK, choices)
    class_field = "roster" if "roster" in own else "students"
    if "roster" in own:
        own["students"] = Upload("", own.pop("roster").encode(errors="replace"))
    elif not own.get("students", "").isdecimal():
        raise InputError("Type how many students there are, such as 30.", "students")
    look = {name: value for name, value in posed.layout().items() if name in ("paper", "decimal_comma")}
    try:
        pack = worksheet(data, columns, progress=progress, processes=1, **settings, **look, **own)
    except InputError as error:
        raise InputError(str(error), class_field if error.field == "students" else error.field) from None
    count = len(pack.students)
    made = f"Made {count:,} sheet{'s' * (count != 1)} with keys. Hand out only what is in the students folder."
    download = as_download(f"{file_stem(own.get('title', 'class pack'))}.zip", pack.to_zip())
    return download | {"description": " ".join([made, *pack.notes])}


def fresh_problem(posed: Posed, solution: Solution, seed: str) -> Json:
    """A problem for the page, like `posed` but with other numbers."""
    reading = {field.name for field in READING}
    choices = {name: choice for name, choice in posed.choices.items() if name not in reading}
    problem = {"calculation": posed.calculation.name, "choices": choices}
    if posed.summary:
        return problem | {
            "source": "figures",
            "form": posed.summary.name,
            "figures": _fresh_figures(posed, posed.summary, seed),
        }
    fewer = {"n": _ROWS_BY_HAND} if len(solution.problem.rows) > _MOST_ROWS_BY_HAND else {}
    data = _drawn(posed, seed, fewer).data
    rows = [[cell if isinstance(cell, str) else f"{cell:f}" for cell in row] for row in rows_of(data)]
    choices.pop("without", None)
    return problem | {"source": "paste", "text": tabbed([list(data), *rows])}


def _fresh_figures(posed: Posed, summary: Summary, seed: str) -> dict[str, str]:
    """Figures that summarise real data cannot contradict each other."""
    calculation = posed.calculation
    like = summary.drawn_from or calculation.drawn_from or calculation.example
    *predictors, outcome = like
    model = {"outcome": outcome, "predictors": predictors} if calculation is REGRESSION else {}
    choices = {**summary.example_choices, **summary.fixed, **model}
    raw = Posed({"calculation": calculation.name, "source": "paste", "text": as_pasted(like), "choices": choices})
    raw.choose_columns(columns_of(raw.table()))
    keys = [key for key in posed.figures(summary) if key in summary.figures]
    # An equation alone leaves nothing to ask, so the new case goes with it.
    settings = {"give": keys, "predict": posed.arguments().get("predict"), "reference": None}
    try:
        return dict(zip(keys, _drawn(raw, seed, settings).given.values(), strict=True))
    except InputError:
        raise InputError(
            "Fresh numbers cannot be drawn for figures of this kind. Change them by hand.", "fresh"
        ) from None


def _drawn(posed: Posed, seed: str, more: Json) -> Variant:
    data, columns, settings = _for_a_sheet(posed)
    (problem,) = spec_for_data(data, columns, {k: v for k, v in (settings | more).items() if v is not None}).problems
    return Setter(problem, "", for_a_class=True).exercise(seed, "", 0).variant
