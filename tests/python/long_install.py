"""The package as a user installs it. tests/long/python-install runs this."""

import sys
from pathlib import Path

import pytest

from programs import ROOT, output_of, run_the_manual

# Prints the oldest versions of gRPC and protobuf that the installed package allows.
OLDEST = """
from importlib.metadata import requires
for line in requires("pith-client"):
    if line.startswith(("grpcio>", "protobuf>")):
        print(line.replace(">=", "=="))
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_fresh_environment_runs_the_manual(source: str, tmp_path: Path) -> None:
    output_of(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    # Nothing on this PATH but git, and so no protoc.
    (tmp_path / "path").mkdir()
    (tmp_path / "path/git").symlink_to(output_of("which", "git").strip())
    pip = ("env", f"PATH={tmp_path / 'path'}", python, "-m", "pip", "--quiet")
    if source == "wheel":
        output_of(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT / "client/python")
        url = next(tmp_path.glob("*.whl")).as_uri()
    else:
        url = f"git+{ROOT.as_uri()}#subdirectory=client/python"
    output_of(*pip, "install", "--no-compile", url, "pandas")

    if source == "wheel":
        oldest = output_of(python, "-c", OLDEST).split()
        assert len(oldest) == 2, oldest
        output_of(*pip, "install", "--no-compile", "pytest", *oldest)
        tests = ROOT / "tests/python/test_client.py"
        output_of(
            python,
            "-m",
            "pytest",
            "-p",
            "no:cacheprovider",
            "-k",
            "not manual",
            tests,
            cwd=tmp_path,
        )

    (tmp_path / "work").mkdir()
    run_the_manual(python, tmp_path / "work", "clients.md")
