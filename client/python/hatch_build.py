"""Generates pith_client.v1 from the protos whenever the package is built."""

import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def generate(protos: Path, package: Path) -> None:
    """Writes the stubs into `package`. protoc would have them under `pith`, a stranger's name."""
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir()
    (package / "__init__.py").write_text('"""The messages and stubs of pith.v1."""\n')
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [
            f"--{kind}_out={scratch}" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")
        ]
        sources = sorted(protos.glob("pith/v1/*.proto"))
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{protos}"]
        subprocess.run([*protoc, *outputs, *sources], check=True)
        for stub in Path(scratch).rglob("*.py*"):
            code = stub.read_text(encoding="utf-8")
            code = re.sub(r"\bpith\.v1(?= import|\.\w+_pb2)", "pith_client.v1", code)
            (package / stub.name).write_text(code, encoding="utf-8")


class Stubs(BuildHookInterface):  # type: ignore[type-arg]  # They vary by release.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "pith_client", "v1")
        generate(Path(self.root, "proto"), package)
        build_data["dependencies"] += requirements(package)


def requirements(package: Path) -> list[str]:
    """Generated code refuses a runtime that is older than its generator."""
    messages = (package / "summaries_pb2.py").read_text(encoding="utf-8")
    protobuf = re.findall(r"Protobuf Python Version: (\S+)", messages)[0]
    return [f"protobuf>={protobuf}", f"grpcio>={version('grpcio-tools')}"]
