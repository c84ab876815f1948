"""Regression's relatives: a description of one column, a correlation, t tests and the one-way ANOVA."""
