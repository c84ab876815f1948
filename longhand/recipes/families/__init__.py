"""Regression for outcomes that are not normal. A family is a few formulas, and one loop fits them all."""
