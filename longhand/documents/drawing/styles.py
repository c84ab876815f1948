"""How each kind of mark looks. Colour only repeats what a dash, a shape or a depth of grey already says."""

from longhand.documents.charts import SERIES, Shade, Shape, Stroke

INK = "#1a1a1a"
AXIS = f'fill="none" stroke="{INK}" stroke-width="0.6"'
HALO = 'fill="none" stroke="#ffffff" stroke-width="2.8" stroke-opacity="0.8"'
_BLUE = "#17518f"
_RED = "#b8392b"
_SERIES_COLOURS = (_BLUE, _RED, "#1f7a4d", "#6b3f94", "#a86a00", "#333333")
_SERIES_DASHES = ("", "6 2.5", "1.4 1.8", "7 2 1.4 2", "3 2.5", "11 2.5")

_STROKES: dict[Stroke, tuple[str, float, str]] = {
    "main": (_BLUE, 1.5, ""),
    "plain": (_BLUE, 0.6, ""),
    "dashed": ("#444444", 0.8, "4 2.5"),
    "dotted": ("#444444", 0.9, "1 2"),
    "accent": (_RED, 0.9, ""),
    "heavy": (_RED, 2.6, ""),
    "solid": (INK, 1.1, ""),
    "faint": ("#a8a8a8", 0.5, ""),
    "mesh": ("#9db6d3", 0.4, ""),
}
FILLS: dict[Shade, str] = {"light": "#e9eff7", "mid": "#bfd1e6", "accent": "#d9877d"}
CLOUD = ("#969696", "#868686", "#757575", "#636363", "#515151", "#3f3f3f")
"""From a lone point to the most crowded place."""
MUTED_CLOUD = ("#adadad", "#a3a3a3", "#999999", "#8f8f8f", "#858585", "#7b7b7b")

# Outlines of radius 1, as steps from the centre.
_POLYGONS = {
    "square": (-0.88, -0.88, 1.76, 0, 0, 1.76, -1.76, 0),
    "triangle": (0, -1.3, 1.15, 2, -2.3, 0),
    "diamond": (0, -1.25, 1.25, 1.25, -1.25, 1.25, -1.25, -1.25),
    "plus": (-0.2, -1, 0.4, 0, 0, 0.8, 0.8, 0, 0, 0.4, -0.8, 0, 0, 0.8, -0.4, 0, 0, -0.8, -0.8, 0, 0, -0.4, 0.8, 0),
}
_SERIES_OUTLINES = ("circle", "square", "triangle", "circle", "diamond", "triangle")
_SHAPES: dict[Shape, tuple[str, float, str, str]] = {
    "dot": ("circle", 1, INK, "#ffffff"),
    "muted": ("circle", 0.9, "#808080", "#ffffff"),
    "open": ("circle", 0.9, "#ffffff", INK),
    "cross": ("plus", 2.1, _RED, "#ffffff"),
    "diamond": ("diamond", 1.4, _RED, "#ffffff"),
    "ring": ("circle", 1.6, "none", _RED),
}
EMPHASISED = ("cross", "diamond", "ring")
"""Shapes that point something out. They keep their size however many rows there are."""


def pen(stroke: Stroke) -> str:
    if isinstance(stroke, int):
        colour, width, dash = _SERIES_COLOURS[stroke % SERIES], 1.4, _SERIES_DASHES[stroke % SERIES]
    else:
        colour, width, dash = _STROKES[stroke]
    return f'fill="none" stroke="{colour}" stroke-width="{width}"' + (f' stroke-dasharray="{dash}"' if dash else "")


def _look(shape: Shape) -> tuple[str, float, str, str]:
    if not isinstance(shape, int):
        return _SHAPES[shape]
    outline, colour = _SERIES_OUTLINES[shape % SERIES], _SERIES_COLOURS[shape % SERIES]
    return (outline, 0.9, "#ffffff", colour) if shape % 2 else (outline, 1, colour, "#ffffff")


def paint(shape: Shape) -> str:
    _, _, fill, edge = _look(shape)
    return f'fill="{fill}" stroke="{edge}" stroke-width="{0.4 if edge == "#ffffff" else 0.7}"'


def outline(shape: Shape, radius: float) -> str:
    """Path commands that draw the shape around the pen's position."""
    name, size, _, _ = _look(shape)
    r = round(radius * size, 1)
    if name == "circle":
        return f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"
    return "m" + " ".join(f"{step * r:.2f}" for step in _POLYGONS[name]) + "z"
