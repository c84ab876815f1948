"""Text and Markdown."""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pypandoc
import pytest

from longhand.core.errors import InputError
from longhand.documents.blocks import Document, Equation, Paragraph, Table
from longhand.documents.maths import Letters, Number
from longhand.documents.writers import format_for, render
from tests.writers import samples


def width(line):
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) == "W") for c in line)


@pytest.mark.parametrize(("format", "name"), [("text", "small.txt"), ("markdown", "small.md")])
def test_the_page_reads_as_it_should(format, name):
    assert render(samples.small(), format).content == (Path(__file__).parent / "golden" / name).read_text("utf-8")


def test_an_ending_picks_its_format():
    assert [format_for(name) for name in ("a.PDF", Path("b.c.md"), "d.json")] == ["pdf", "markdown", "json"]
    with pytest.raises(InputError, match=r"\.txt, \.md, \.html, \.tex, \.pdf, \.docx or \.json"):
        format_for("key.doc")


@pytest.mark.parametrize("document", [samples.wide(), samples.wide(40), samples.naming(["x" * 200, "身高" * 70])])
def test_text_fits_eighty_columns_and_loses_no_number(document):
    text = render(document, "text").content
    assert max(map(width, text.splitlines())) < 80
    assert samples.numbers_in(document) <= set(re.findall(r"−?[\d.]+", text))


def test_wide_and_combining_characters_line_up():
    table = Table([["名"], [samples.X_BAR]], [[["身高"], [Number("1.5")]], [["e\u0301"], [Number("22.5")]]])
    assert len({width(line) for line in render(Document("", [table]), "text").content.splitlines()}) == 1


@pytest.mark.parametrize("format", ["text", "markdown", "html", "latex"])
def test_no_control_character_gets_through(format):
    page = render(samples.naming(["a\x1b[2J\x00\r\u202e\x9b\ud800b"]), format).content
    assert {c for c in page if unicodedata.category(c)[0] == "C"} == {"\n"}


@pytest.mark.parametrize("format", ["text", "markdown", "html", "latex"])
def test_decimal_commas_are_everywhere(format):
    page = render(samples.small(decimal_comma=True), format).content.split("The data")[1]
    assert not re.search(r"\d\.\d|\.(938|001)", re.sub(r"1\.\d(em|\})", "", page))
    assert re.search(r"28(,|\{,\})923", page)


def parsed(markdown):
    """The text, the mathematics and the kinds of element that an independent reader finds."""
    found = {"text": "", "maths": [], "kinds": set()}

    def walk(item):
        if isinstance(item, list):
            for part in item:
                walk(part)
        elif isinstance(item, dict):
            kind, content = item["t"], item.get("c")
            found["kinds"].add(content[1] if kind.startswith("Raw") else kind)
            found["text"] += content if kind == "Str" else content[1] if kind == "Code" else " " * (kind == "Space")
            found["maths"] += [content[1]] if kind == "Math" else []
            walk(content)

    walk(json.loads(pypandoc.convert_text(markdown, "json", "gfm"))["blocks"])
    return found


def test_names_stay_text_in_markdown():
    names = [*samples.HOSTILE, samples.CHINESE, "- a", "# b", "www.example.com", "http://example.com", "&amp;", "---"]
    found = parsed(render(samples.naming(names), "markdown").content)
    for name in names:
        assert found["text"].count(name) >= 13, name
    tags = {kind for kind in found["kinds"] if kind[0] == "<"}
    assert tags <= {f"<{end}{tag}>" for tag in ("span", "strong", "code") for end in ("", "/")}
    assert not found["kinds"] & {"Link", "Emph", "Span", "OrderedList", "HorizontalRule", "Strikeout"}
    assert len(found["maths"]) == 2 * len(names)


def test_markdown_leaves_the_mathematics_alone():
    """GitHub reads the page as Markdown first, so the TeX must come through that unchanged."""
    page = "\n".join(
        render(d, "markdown").content for d in (samples.small(), samples.wide(3), samples.naming(samples.HOSTILE))
    )
    formulas = parsed(page)["maths"]
    assert len(formulas) > 40
    read = pypandoc.convert_text(page, "plain", "gfm-tex_math_dollars", ["--wrap=none"])
    for formula in formulas:
        assert "".join(formula.split()) in "".join(read.split())


def test_markdown_sets_as_text_what_github_would_not_see_as_mathematics():
    blocks = [Paragraph(["the ", Letters("n"), "th and ", Letters("k"), "."]), Equation(Number("-1"), [])]
    assert render(Document("", blocks), "markdown").content == "the nth and $k$.\n\n$$\n{-}1\n$$\n"


def test_markdown_keeps_its_figures_beside_it():
    rendered = render(Document("", [samples.figure("a](b")]), "markdown", stem="my key")
    assert list(rendered.files) == ["my key-figures/scatter.svg"]
    assert "![a&#93;(b](my%20key-figures/scatter.svg)" in rendered.content


def test_markdown_imports_no_other_writer_and_no_library():
    code = "import sys, longhand.documents.writers.markdown; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"tabulate", "typst", "longhand.documents.drawing", "longhand.documents.writers.html"} & set(loaded)
