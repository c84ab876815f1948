"""Solutions as the page shows and saves them."""

import re
from binascii import b2a_base64
from fractions import Fraction

from longhand.browser.fields import MOST_ROWS_SHOWN, Json
from longhand.core.quantities import Quantity
from longhand.documents.blocks import Inline
from longhand.documents.printable import Printable
from longhand.documents.writers import FORMATS
from longhand.documents.writers.html import fragment, inline
from longhand.documents.writers.mathml import escaped
from longhand.solution import Solution

_AT_A_GLANCE = 8


def solution_html(solution: Solution, layout: Json) -> str:
    """The whole working, with its main results under the title."""
    if len(solution.problem.rows) > MOST_ROWS_SHOWN:  # laying them all out would freeze the page
        layout = layout | {"all_rows": False}
    before, end_of_title, after = fragment(solution.document(**layout)).partition("</h2>")
    return before + end_of_title + _glance(solution, layout.get("decimal_comma", False)) + after


def _glance(solution: Solution, decimal_comma: bool) -> str:
    from longhand.core.entries import text

    def result(quantity: Quantity) -> Inline:
        is_number = isinstance(solution.sheet.value(quantity), Fraction)
        return solution.sentences.inline(text("{it:is}" if is_number else "{it:value}", it=quantity))

    sheet = solution.sheet
    main = [each for each in dict.fromkeys(sheet.headline) if isinstance(sheet.value(each), Fraction | str)]
    items = "".join(
        f"<div><dt>{escaped(solution[each.key].name)}</dt><dd>{inline(result(each), decimal_comma)}</dd></div>"
        for each in main[:_AT_A_GLANCE]
    )
    return f'<dl class="glance">{items}</dl>' if items else ""


def saved(printable: Printable, format: str, title: str, layout: Json) -> Json:
    """One file, so Markdown goes without its figures."""
    content = printable.rendered(format, **layout).content
    return as_download(f"{file_stem(title)}{FORMATS[format]}", content)


def as_download(name: str, content: str | bytes) -> Json:
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "base64": b2a_base64(data, newline=False).decode()}


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "solution"
