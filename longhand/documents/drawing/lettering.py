"""Text in a figure: how wide it is, how it is made to fit, and its SVG."""

import unicodedata
from functools import lru_cache

from longhand.documents.charts import Italic, Label

_FAMILIES = "'Libertinus Serif','Linux Libertine','Times New Roman',Times,'Liberation Serif',serif"
FONT = f'font-family="{_FAMILIES}" style="font-size-adjust:ch-width 0.5"'
"""The adjustment makes a browser shrink a wide stand-in, such as DejaVu Serif, to the widths assumed below."""
SIZE = 10.0
SMALL = 9.0
LEADING = 1.2

# Widths in ems, a little generous for Libertinus and Times alike, since the reader's font is unknown.
_WIDTHS = {
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789_$#*?", 0.5),
    **dict.fromkeys(" .,:;'|ijl\u2009", 0.27),
    **dict.fromkeys('frtI()[]-/\\!"', 0.35),
    **dict.fromkeys("−+=<>×", 0.57),
    **dict.fromkeys("mw%&", 0.8),
    **dict.fromkeys("MW@…—", 1.0),
}
_LONGEST = 400
"""No more characters than this could fit anywhere."""
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _em(character: str) -> float:
    if known := _WIDTHS.get(character):
        return known
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        # Typst sets the whole line in the wider font that has this character, so allow extra.
        return 1.25
    return 0.73 if character.isupper() else 0.58


@lru_cache(maxsize=1024)
def width(text: str, size: float) -> float:
    return size * sum(map(_em, text))


def tidy(text: str) -> str:
    """One line, without the control characters that XML forbids."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text)
    return text


def _count_that_fits(text: str, room: float, size: float) -> int:
    for count, character in enumerate(text):
        room -= size * _em(character)
        if room < 0:
            return count
    return len(text)


def shorten(text: str, room: float, size: float) -> str:
    """Cuts from the middle, because long names often differ only at the end."""
    if len(text) <= _LONGEST and width(text, size) <= room:
        return text
    room -= size
    head = _count_that_fits(text[:_LONGEST], room * 0.65, size)
    tail = _count_that_fits(text[::-1][:_LONGEST], room * 0.35, size)
    return text[:head].rstrip() + "…" + text[len(text) - tail :].lstrip()


def wrap(text: str, room: float, size: float) -> list[str]:
    """One line or two."""
    fits = _count_that_fits(text[:_LONGEST], room, size)
    if fits == len(text):
        return [text]
    space = text.rfind(" ", fits // 3, fits + 1)
    cut = space if space > 0 else fits
    return [text[:cut], shorten(text[cut:].lstrip(), room, size)]


def signs(number: str, decimal_comma: bool) -> str:
    number = number.replace(",", "\u2009").replace("-", "−")
    return number.replace(".", ",") if decimal_comma else number


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _rounded(number: float, decimal_comma: bool) -> str:
    if 1e4 <= abs(number) < 1e9:
        return signs(f"{number:,.0f}", decimal_comma)
    # The nudge sends a half away from zero, as students round.
    digits, _, exponent = f"{number * (1 + 1e-14) + 0.0:.4g}".replace("inf", "∞").partition("e")
    return signs(digits, decimal_comma) + (f" × {power_of_ten(int(exponent))}" if exponent else "")


def spell(label: Label, room: float, size: float, decimal_comma: bool) -> tuple[str, float]:
    """A label on one line, as markup, and its width."""
    if isinstance(label, str):
        plain = shorten(tidy(label), room, size)
        return escape(plain), width(plain, size)
    parts = [part if isinstance(part, str) else _rounded(part, decimal_comma) for part in label]
    markup = (f'<tspan font-style="italic">{escape(p)}</tspan>' if isinstance(p, Italic) else escape(p) for p in parts)
    return "".join(markup), width("".join(parts), size)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def text(x: float, y: float, markup: str, anchor: str = "middle", size: float = SMALL, angle: float = 0) -> str:
    place = f'transform="translate({x:.1f} {y:.1f}) rotate({angle:.1f})"' if angle else f'x="{x:.1f}" y="{y:.1f}"'
    return f'<text {place} text-anchor="{anchor}" font-size="{size:g}">{markup}</text>'
