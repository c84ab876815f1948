"""The key. It stands below the plot, where it can never cover the data."""

from longhand.documents.charts import Area, Label, Line, Points, Rule
from longhand.documents.drawing import lettering, points, styles
from longhand.documents.drawing.lettering import SMALL
from longhand.documents.drawing.paths import path

_ROW = 13.0
_GAP = 13.0
_WIDEST = 165.0


class Key:
    def __init__(self) -> None:
        self.entries: dict[Label, list[Points | Line | Area | Rule]] = {}
        self.repeats = 0
        self.cloud = False

    def add(self, mark: Points | Line | Area | Rule) -> None:
        """Marks with the same label share one entry."""
        if mark.label:
            self.entries.setdefault(mark.label, []).append(mark)

    def add_crowding(self, drawn: points.Drawn) -> None:
        self.repeats = max(self.repeats, drawn.repeats)
        self.cloud = self.cloud or drawn.cloud

    def draw(self, top: float, page_width: float, decimal_comma: bool) -> tuple[str, float]:
        """The markup, in centred rows, and its height."""
        items = [
            (*_sample(marks), *lettering.spell(label, _WIDEST, SMALL, decimal_comma))
            for label, marks in self.entries.items()
        ]
        remarks = []
        if self.repeats > 1:
            remarks.append(("Larger markers: repeated points (up to ", float(self.repeats), ")"))
        items += [("", 0, *lettering.spell(remark, page_width, SMALL, decimal_comma)) for remark in remarks]
        if self.cloud:
            items.append(("", 0, *lettering.spell("Darker grey: more points", page_width, SMALL, decimal_comma)))
        rows: list[list[tuple[str, float, str, float]]] = []
        widths: list[float] = []
        for item in items:
            needed = item[1] + item[3] + _GAP
            if not rows or widths[-1] + needed > page_width - 8:
                rows.append([])
                widths.append(-_GAP)
            rows[-1].append(item)
            widths[-1] += needed
        out = []
        for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
            x, y = (page_width - width) / 2, top + (number + 0.65) * _ROW
            for sample, indent, markup, text_width in row:
                if sample:
                    out.append(f'<g transform="translate({x:.1f} {y:.1f})">{sample}</g>')
                out.append(lettering.text(x + indent, y + 2.8, markup, "start"))
                x += indent + text_width + _GAP
        return "".join(out), (len(rows) + 0.25) * _ROW if rows else 0


def _sample(marks: list[Points | Line | Area | Rule]) -> tuple[str, float]:
    """A small copy of the marks, and the room that it takes."""
    length = 20 if any(not isinstance(mark, Points) for mark in marks) else 9
    parts: dict[str, None] = {}
    for mark in sorted(marks, key=lambda mark: isinstance(mark, Points)):
        if isinstance(mark, Points):
            part = path(f"M{length / 2} 0" + styles.outline(mark.shape, points.RADIUS), styles.paint(mark.shape))
        elif isinstance(mark, Area):
            part = path(f"M0 -4h{length}v8H0z", f'fill="{styles.FILLS[mark.shade]}"')
        else:
            part = path(f"M0 0h{length}", styles.pen(mark.stroke))
        parts[part] = None
    return "".join(parts), length + 4
