"""Figures, for the writers that show them."""

import re

from longhand.documents.blocks import Figure


def drawn(figure: Figure, decimal_comma: bool) -> str:
    """The figure as SVG. Drawing is imported here, since most documents have no figure."""
    from longhand.documents.drawing import svg

    return svg(figure.chart, decimal_comma)


def size(svg: str) -> tuple[float, float]:
    """A drawing's width and height in points."""
    width, height = (float(re.findall(rf'\s{side}="([\d.]+)pt"', svg[:1000])[0]) for side in ("width", "height"))
    return width, height
