from collections.abc import Iterator

import pytest

from pith_client import Client
from programs import Daemon, cases, pithd


@pytest.fixture(scope="session")
def daemon() -> Iterator[Daemon]:
    """Has the corpora ferry.train and ferry.test."""
    with pithd("--max-message", "1MiB") as daemon:
        with Client(daemon.address) as client:
            client.import_corpus("ferry", cases(60))
            client.split_corpus("ferry", test=0.25)
        yield daemon


@pytest.fixture
def client(daemon: Daemon) -> Iterator[Client]:
    with Client(daemon.address) as client:
        yield client
