"""Class packs: a sheet and a key for each student, and the marking of what comes back."""

from longhand.worksheets.making import Pack, worksheet

__all__ = ["Pack", "worksheet"]
