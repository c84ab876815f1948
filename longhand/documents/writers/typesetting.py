"""Running Typst, which sets our PDFs and turns figures into the pictures that LaTeX and Word take."""

import re
from functools import cache
from typing import TYPE_CHECKING, Literal

from longhand.core.errors import InputError, quoted

if TYPE_CHECKING:
    from typst import Fonts


def string(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def compiled(source: str, format: Literal["pdf", "png"] = "pdf") -> bytes:
    import typst

    # PDF/A forbids the box that stands for a missing glyph, so under it Typst names the character instead.
    # Its own fonts come first: finding the system's takes time, and would make pages differ between computers.
    for system in (False, True):
        compiler = typst.Compiler(source.encode(), font_paths=_fonts(system))
        try:
            output = compiler.compile(format="pdf", pdf_standards=["a-2b"])
        except typst.TypstError as error:
            missing = re.search(r'the text `"(.+)"` (could not be displayed|contains)', error.message)
            if not missing:
                raise
            if system:
                raise _unprintable(missing[1]) from None
        else:
            break
    if format == "png":
        output = compiler.compile(format="png", ppi=220)
    assert isinstance(output, bytes)
    return output


def picture(svg: str, format: Literal["pdf", "png"]) -> bytes:
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return compiled(f'{page}\n#image(bytes({string(svg)}), format: "svg")', format)


@cache
def _fonts(system: bool) -> "Fonts":
    from typst import Fonts

    return Fonts(include_system_fonts=system)


def _unprintable(text: str) -> InputError:
    character = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), text)[0]
    return InputError(
        f"No font on this computer has the character {quoted(character)} (U+{ord(character):04X}), so it cannot be "
        "printed. Install a font that has it, such as one of the free Noto fonts, change the name that it is in, or "
        "save as .html and print from a browser.",
        "format",
    )
