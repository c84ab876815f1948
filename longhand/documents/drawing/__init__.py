"""Draws a Chart as SVG. It knows no statistics."""

from longhand.documents.drawing.page import svg

__all__ = ["svg"]
