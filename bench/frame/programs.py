"""Pith's own programs: building them, and a daemon on a scratch store."""

import functools
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.frame.corpora import Corpora, Json, Part

ROOT = Path(__file__).resolve().parents[2]
Argument = str | int | float | Path
ROOM_TO_TRAIN = ("--max-training-text", "400MiB")  # All the corpora, without sampling.


def install(*packages: str) -> None:
    """Installs those of these Debian packages that are missing."""
    subprocess.run([ROOT / "scripts" / "install", *packages], check=True)


@functools.cache
def program(target: str) -> Path:
    """Builds `pith`, `pithd` or `bench_NAME`, and says where it is."""
    subprocess.run([ROOT / "scripts" / "build", target], check=True)
    return ROOT / os.environ.get("PITH_BUILD", "build") / target


def output_of(*command: Argument) -> str:
    """Standard output of a command that must succeed."""
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@dataclass(frozen=True)
class Daemon:
    address: str
    http: str  # The address for HTTP.
    pid: int
    scratch: Path  # A folder that goes with the daemon.

    def pith(self, *arguments: Argument) -> Json:
        """What `pith --json` prints for these arguments."""
        command = (program("pith"), "--server", self.address, "--json", *arguments)
        return dict(json.loads(output_of(*command)))

    def import_corpus(self, corpora: Corpora, name: str, part: Part) -> str:
        """Stores one part of a corpus with its budget, and returns the name that it has there."""
        stored = f"{name}-{part}"
        path, words = corpora.path(name, part), corpora.budget(name)
        self.pith("corpus", "import", stored, path, *(["--words", str(words)] if words else []))
        return stored

    def train(self, corpora: Sequence[str], *flags: Argument) -> str:
        """Trains on all the cases of these stored corpora, and returns the model as a method."""
        options = ("--labels", "oracle", "--hold-back", 0, *flags)
        version = self.pith("train", "trial", "--corpus", *corpora, *options)["version"]
        return f"hmm:model=trial@{version}"


@contextmanager
def daemon(*flags: str) -> Iterator[Daemon]:
    """A pithd on a free loopback port and an empty store, ready for calls."""
    with tempfile.TemporaryDirectory(prefix="pith-bench-") as folder:
        scratch = Path(folder)
        ports = _free_ports(2)
        address, http = (f"127.0.0.1:{port}" for port in ports)
        command = [str(program("pithd")), "--listen", address, "--http", http]
        command += ["--db", f"{folder}/pith.db", *flags]
        log = scratch / "pithd.log"
        with log.open("wb") as errors, subprocess.Popen(command, stderr=errors) as process:
            try:
                while not all(map(_listening, ports)):
                    if process.poll() is not None:
                        raise RuntimeError(f"pithd did not start: {log.read_text()}")
                    time.sleep(0.01)
                yield Daemon(address, http, process.pid, scratch)
            finally:
                process.terminate()


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        probes = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [int(probe.getsockname()[1]) for probe in probes]


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
