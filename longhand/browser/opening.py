"""What the build writes into the page, so that it can be read and filled in before the engine has loaded."""

import longhand
from longhand.browser.calculations import CALCULATIONS
from longhand.browser.fields import PACK, PRINTOUT, READING, Field, Json, choice, course_fields
from longhand.browser.offers import Calculation, Summary
from longhand.browser.problems import OTHER_FIGURES, Posed, as_pasted
from longhand.browser.session import Session
from longhand.documents.notation import BUILT_IN, load_notation
from longhand.documents.typesetting import Typesetter
from longhand.documents.writers.html import inline, stylesheet


def opening() -> Json:
    example = example_of(CALCULATIONS[0])
    reply = Session().respond({"action": "solution", "problem": example})
    if "html" not in reply:
        raise RuntimeError(f"The opening example cannot be worked: {reply}")
    titles = {calculation.name: calculation.title for calculation in CALCULATIONS}
    setup = {
        "example": example,
        "exampleData": reply["data"],
        "calculationField": choice("calculation", "Calculation", titles).to_dict(),
        "calculations": [_described(calculation) for calculation in CALCULATIONS],
    }
    shared = {"course": course_fields(), "printout": PRINTOUT, "reading": READING, "pack": PACK}
    setup |= {name: [field.to_dict() for field in fields] for name, fields in shared.items()}
    return {
        "version": longhand.__version__,
        "stylesheet": stylesheet(font=False),
        "example": reply["html"],
        "setup": setup,
    }


def example_of(calculation: Calculation, summary: Summary | None = None) -> Json:
    problem: Json = {"calculation": calculation.name, "choices": (summary or calculation).example_choices}
    if summary:
        return problem | {"source": "figures", "form": summary.name, "figures": summary.figures}
    return problem | {"source": "paste", "text": as_pasted(calculation.example)}


def _described(calculation: Calculation) -> Json:
    return {
        "name": calculation.name,
        "fields": [field.to_dict() for field in calculation.fields],
        "example": example_of(calculation),
        "forms": [_form(calculation, summary) for summary in calculation.summaries],
    }


def _form(calculation: Calculation, summary: Summary) -> Json:
    """The boxes take their names and symbols from the worked example, so they match the solution's."""
    example = example_of(calculation, summary)
    solution = getattr(longhand, calculation.function)(**Posed(example).arguments())
    typesetters = {name: Typesetter(load_notation(name), solution.names.book) for name in BUILT_IN}

    def box(key: str) -> Json:
        if key in summary.lists:
            return Field(key, summary.lists[key], "lines" if "\n" in summary.figures[key] else "text").to_dict()
        quantity = solution.names.find(key)
        symbols = {name: inline([typesetter.symbol(quantity)]) for name, typesetter in typesetters.items()}
        return Field(key, solution[key].name, "figure").to_dict() | {"symbols": symbols}

    return {
        "name": summary.name,
        "title": summary.title,
        "hint": summary.hint,
        "figures": [*map(box, summary.figures), OTHER_FIGURES.to_dict()],
        "options": [field.to_dict() for field in summary.options],
        "example": example,
    }
