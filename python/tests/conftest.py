"""The command is the oracle: `HENCE` names it, or else the workspace's last dev build serves."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def run():
    program = os.environ.get("HENCE", ROOT / "target/debug/hence")
    return lambda *arguments: subprocess.run(
        [program, "--lang", "en", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.fixture
def command(run):
    """The objects that the command writes."""
    return lambda *arguments: [
        json.loads(line) for line in run(*arguments, "--format", "json").stdout.splitlines()
    ]
