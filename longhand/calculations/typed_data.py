"""Raw data typed as lists, as in x=[1, 2, 3] y=[2, 4, 5]."""

from collections.abc import Collection, Sequence

from longhand.core.errors import InputError, quoted
from longhand.data.typed import Items, Numeral, Typed
from longhand.documents.names import plain_spelling

_SUMMARY_LISTS = ("xtx", "xty", "xtxinverse", "xtx-1", "inverse", "table", "coefficients")


def typed_columns(
    figures: Sequence[tuple[str, Typed]], data: object = None, summaries: Collection[str] = _SUMMARY_LISTS
) -> dict[str, list[object]]:
    """The lists among `figures` as columns for the reader. Empty if they are summary figures, named in `summaries`."""
    lists = [
        (name, typed) for name, typed in figures if isinstance(typed, Items) and plain_spelling(name) not in summaries
    ]
    if not lists:
        return {}
    if data is not None:
        raise InputError("Give the data either in a file or typed with --given, not both.", "given")
    columns: dict[str, list[object]] = {}
    for name, typed in figures:
        if name in columns:
            raise InputError(f"{quoted(name)} is given twice. Give it once.", "given")
        if not isinstance(typed, Items):
            raise InputError(
                f"{quoted(name)} is one figure and {quoted(lists[0][0])} is a list of data. Give either lists of raw "
                "data or summary figures, not both.",
                "given",
            )
        columns[name] = [
            item.only(name, "given").value if isinstance(item, Numeral) else item.text for item in typed.items
        ]
    return columns
