"""The independent check: vectorised NumPy that shares no formula with the recipes."""
