"""A real local Spark. tests/long/spark runs this."""

import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from pyspark.sql import SparkSession
from pyspark.sql import functions as f

import pith.spark
from pith_client import Client
from pith_client.spark import with_summary
from programs import Daemon, cases, pithd

ROWS = 100_000
PARTS = 20


@pytest.fixture(scope="module")
def spark() -> Iterator[SparkSession]:
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.driver.memory": "2g",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "2000",
    }
    # Without a second attempt at a task, so that the client's own retries must do.
    with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as session:
        yield session


def processor_seconds(pid: int) -> float:
    """Of a process and all below it."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def test_no_row_is_lost_or_doubled_when_a_replica_is_killed(
    spark: SparkSession, daemon: Daemon, client: Client, tmp_path: Path
) -> None:
    client.train("ferries", "ferry.train")
    daemon.pith("model", "export", "--all", tmp_path / "models")
    # About 4 kB each, and no two alike. One in a thousand is null.
    body = "\n\n".join(case["text"].replace(".", f" in part {case['id']}.") for case in cases(4))
    text = f.concat(f.format_string("Report %d is about the ferry. ", "id"), f.lit(body))
    frame = spark.range(ROWS, numPartitions=PARTS).withColumn(
        "text", f.when(f.col("id") % 1000 != 7, text)
    )
    output = tmp_path / "summaries"

    replica = ("--models", tmp_path / "models")
    with pithd(*replica) as doomed, pithd(*replica) as spared, ThreadPoolExecutor() as threads:
        summarized = with_summary(frame, f"ipv4:{doomed.address},{spared.address}", model="ferries")
        java = spark.sparkContext._gateway.proc.pid
        before = processor_seconds(java)
        job = threads.submit(summarized.drop("text").write.parquet, str(output))
        while (
            sum(len(files) and "task_" in folder for folder, _, files in os.walk(output))
            < PARTS / 2
        ):
            assert not job.done(), job.exception()
            time.sleep(0.05)
        served = processor_seconds(doomed.process.pid)
        assert served > 0.3  # It has had its share.
        doomed.process.kill()
        job.result()
        served += processor_seconds(spared.process.pid)
        for name, seconds in (("Spark", processor_seconds(java) - before), ("pithd", served)):
            print(f"\n{name}: {seconds / ROWS * 1e6:.0f} µs of processor time a row", end="")

    rows = sorted(spark.read.parquet(str(output)).collect())
    assert [row.id for row in rows] == list(range(ROWS))
    assert [row.id for row in rows if row.summary_error] == list(range(7, ROWS, 1000))
    texts = (f"Report {i} is about the ferry. {body}" for i in range(ROWS))
    for row, expected in zip(rows, client.summarize_many(texts, model="ferries"), strict=True):
        assert row.summary == (None if row.summary_error else expected.summary)


def test_columns_keep_names_that_have_dots(spark: SparkSession, daemon: Daemon) -> None:
    frame = spark.createDataFrame([(1, "Fine.")], ["a.`id`", "page.body"])
    [row] = with_summary(frame, daemon.address, column="page.body", output="page.gist").collect()
    assert row.asDict() == {
        "a.`id`": 1,
        "page.body": "Fine.",
        "page.gist": "Fine.",
        "page.gist_error": None,
    }


def test_without_an_address_the_executors_summarize(spark: SparkSession, client: Client) -> None:
    texts = [case["text"] for case in cases(20)]
    frame = spark.createDataFrame([(text,) for text in [*texts, None]], "text string")
    rows = pith.spark.with_summary(frame, words=20).collect()
    expected = [result.summary for result in client.summarize_many(texts, words=20)]
    assert [row.summary for row in rows] == [*expected, None]
    assert "NoneType" in rows[-1].summary_error


def test_a_bad_row_gets_an_error_and_a_wrong_option_fails_the_job(
    spark: SparkSession, daemon: Daemon
) -> None:
    frame = spark.createDataFrame([(b"Fine.",), (None,), (b"caf\xe9",)], "bytes binary")
    frame = frame.select(f.col("bytes").cast("string").alias("text"))
    rows = with_summary(frame, daemon.address).drop("text").collect()
    assert [row.summary for row in rows] == ["Fine.", None, None]
    assert [bool(row.summary_error) for row in rows] == [False, True, True]
    with pytest.raises(Exception, match="magic"):
        with_summary(frame, daemon.address, method="magic").collect()
