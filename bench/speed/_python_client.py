"""Prints the elapsed and processor seconds of summarize_many on JSON Lines already in memory."""

import json
import sys
import time
from pathlib import Path

from pith_client import Client


def main(address: str, corpus: str) -> None:
    with Path(corpus).open("rb") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    with Client(address) as client:
        client.summarize("")
        start, used = time.perf_counter(), time.process_time()
        summaries = [result.summary for result in client.summarize_many(texts)]
        print([time.perf_counter() - start, time.process_time() - used])
    assert all(summaries)


if __name__ == "__main__":
    main(*sys.argv[1:])
