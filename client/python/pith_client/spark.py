"""Summaries as a column of an Apache Spark DataFrame."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow
from pyspark.sql import DataFrame
from pyspark.sql.types import StringType, StructField, StructType
from typing_extensions import Unpack

from pith_client import Access, Client, Options, PithError


def with_summary(
    frame: DataFrame,
    address: str,
    *,
    column: str = "text",
    output: str = "summary",
    access: Access | None = None,
    **options: Unpack[Options],
) -> DataFrame:
    """`frame` with two more columns: `output`, the summary of `column`, and `output`_error.

    In each row one of the two is null. A bad row does not fail the job. Wrong options do, and so
    does finding no replica at `address`, after the retries of the client and of Spark. `column`
    holds strings, or arrays of them for one summary of several texts.
    """
    added = [output, f"{output}_error"]
    if column not in frame.columns:
        raise ValueError(f"the frame has no column {column!r}; name one of {frame.columns}")
    if taken := [name for name in frame.columns if name.lower() in map(str.lower, added)]:
        raise ValueError(f"the frame already has a column {taken[0]!r}; name another output")
    # A replica that hangs must fail its task, for Spark to run it again.
    reach: Access = {"timeout": 300, **(access or {})}

    def summarize(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        with Client(address, **reach) as client:
            client.summarize("", **options)  # Fails for wrong options.
            for batch in batches:
                results = list(
                    client.summarize_many(_texts(batch[column]), return_errors=True, **options)
                )
                summaries = [None if isinstance(r, PithError) else r.summary for r in results]
                errors = [r.message if isinstance(r, PithError) else None for r in results]
                yield pyarrow.RecordBatch.from_arrays(
                    [
                        *batch.columns,
                        pyarrow.array(summaries, pyarrow.string()),
                        pyarrow.array(errors, pyarrow.string()),
                    ],
                    [*batch.schema.names, *added],
                )

    fields = [StructField(name, StringType()) for name in added]
    return frame.mapInArrow(summarize, StructType([*frame.schema.fields, *fields]))


def _texts(cells: pyarrow.Array) -> Iterator[Any]:
    for cell in cells:
        try:
            yield cell.as_py()
        except UnicodeDecodeError:  # Spark's strings may hold any bytes.
            yield b"not UTF-8"  # Which the client refuses, as it does a null.
