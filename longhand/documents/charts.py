"""A figure as data, in no particular format."""

from dataclasses import dataclass


@dataclass(slots=True)
class Chart:
    x_label: str
    y_label: str
