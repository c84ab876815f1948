"""The whole SVG: ground, axes, marks and key."""

import numpy as np

from longhand.documents.charts import Chart
from longhand.documents.drawing import flat, lettering, marks, space, styles
from longhand.documents.drawing.key import Key

WIDTH = 400


def svg(chart: Chart, decimal_comma: bool = False) -> str:
    """One line of self-contained SVG. It has no ids and no style sheet, so a page can hold any number of them."""
    axes, plots, height = (space if chart.depth else flat).frame(chart, WIDTH, decimal_comma)
    key = Key()
    with np.errstate(all="ignore"):
        drawn = "".join(
            marks.draw(panel.marks, plot, key, decimal_comma) for panel, plot in zip(chart.panels, plots, strict=True)
        )
    legend, legend_height = key.draw(height, WIDTH, decimal_comma)
    height = round(height + legend_height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}pt" height="{height}pt" viewBox="0 0 {WIDTH} {height}"'
        f' {lettering.FONT} fill="{styles.INK}" stroke-linejoin="round">'
        f'<rect width="{WIDTH}" height="{height}" fill="#ffffff"/>{axes}{drawn}{legend}</svg>'
    )
