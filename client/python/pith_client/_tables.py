"""Tables, columns and cells of pandas, Arrow and Polars, without importing those.

The packages `pith` and `pith_client` share this file, so it imports neither.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any, Protocol


class Tabular(Protocol):
    """A table or a column, to a type checker."""

    @property
    def shape(self) -> tuple[int, ...]: ...


def is_table(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "shape")


def is_list(value: object) -> bool:
    """Whether it is a list, an array or a column. An open file, though iterable, is not."""
    if isinstance(value, str | bytes | bytearray | Mapping) or is_table(value):
        return False
    return hasattr(type(value), "__len__") and hasattr(type(value), "__getitem__")


def is_row(value: Any) -> bool:
    """Whether it is a row of pandas that has a text. A column has the same type."""
    is_series = hasattr(value, "to_dict") and is_list(value)
    return is_series and ("text" in value or "documents" in value)


def plain(cell: Any) -> Any:
    """The Python value of a cell or row of Arrow's; anything else as it is."""
    return cell.as_py() if hasattr(cell, "as_py") else cell


def rows_of(table: Any, keys: Container[str]) -> Iterable[Any]:
    """The rows of a table as dicts; any other iterable as it is.

    Only the columns among `keys` are read. Others may be costly, as embeddings are.
    """
    if isinstance(table, str | bytes | Mapping):
        raise TypeError(
            f"expected many texts, not one {type(table).__name__}; put it in a list, "
            "or use summarize"
        )
    if not is_table(table):
        rows: Iterable[Any] = table
        return rows
    given = list(getattr(table, "column_names", table.columns))
    names = [name for name in given if name in keys]
    if "text" not in names and "documents" not in names:
        raise ValueError(
            f'the table has no column "text" among {given}; rename one, or pass that column alone'
        )
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f'the table has several columns "{repeated[0]}"; keep one of them')
    return (
        {name: plain(cell) for name, cell in zip(names, cells, strict=True)}
        for cells in zip(*(table[name] for name in names), strict=True)
    )
