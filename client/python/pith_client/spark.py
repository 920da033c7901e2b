"""Summaries as a column of an Apache Spark DataFrame.

The packages `pith` and `pith_client` share this file.
"""

# Some annotations name what is not imported, and inspect.signature would evaluate them.
from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import TYPE_CHECKING, Any, Unpack

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.types import StringType, StructField, StructType

from ._fields import Options

if TYPE_CHECKING:
    from pith_client import Access


def with_summary(
    frame: DataFrame,
    address: str | None = None,
    *,
    column: str = "text",
    output: str = "summary",
    access: Access | None = None,
    **options: Unpack[Options],
) -> DataFrame:
    """`frame` with two more columns: `output`, the summary of `column`, and `output`_error.

    Each task calls the replicas at `address` through `pith_client` or, without an address,
    summarizes in its own process through `pith`.

    In each row one of the two is null. A bad row does not fail the job. Wrong options do, and so
    does finding no replica at `address`, after the retries of the client and of Spark. `column`
    holds strings, or arrays of them for one summary of several texts.
    """
    names, added = frame.columns, [output, f"{output}_error"]
    if column not in names:
        raise ValueError(f"the frame has no column {column!r}; name one of {names}")
    if names.count(column) > 1:
        raise ValueError(f"the frame has several columns {column!r}; rename all but one")
    if taken := [name for name in names if name.lower() in map(str.lower, added)]:
        raise ValueError(f"the frame already has a column {taken[0]!r}; name another output")
    # Spark gives each task one core.
    many: dict[str, Any] = {"return_errors": True} | ({} if address else {"calls": 1})
    # mapInArrow looks each column up by its name, and takes a dot for a field of a struct.
    inner = [f"c{place}" for place in range(len(names) + len(added))]

    def summarize(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        with _summarizer(address, access) as summarizer:
            summarizer.summarize("", **options)  # Fails for wrong options.
            for batch in batches:
                texts = batch.column(names.index(column))
                results = list(summarizer.summarize_many(texts, **many, **options))
                summaries = [None if isinstance(r, Exception) else r.summary for r in results]
                errors = [str(r) if isinstance(r, Exception) else None for r in results]
                new = (pyarrow.array(cells, pyarrow.string()) for cells in (summaries, errors))
                yield pyarrow.RecordBatch.from_arrays([*batch.columns, *new], inner)

    renamed = frame.toDF(*inner[: len(names)])
    fields = [StructField(name, StringType()) for name in inner[len(names) :]]
    schema = StructType([*renamed.schema.fields, *fields])
    return renamed.mapInArrow(summarize, schema).toDF(*names, *added)


def _summarizer(address: str | None, access: Access | None) -> AbstractContextManager[Any]:
    if not address:
        return nullcontext(import_module("pith"))
    # A replica that hangs must fail its task, for Spark to run it again.
    client: AbstractContextManager[Any] = import_module("pith_client").Client(
        address, **{"timeout": 300, **(access or {})}
    )
    return client
