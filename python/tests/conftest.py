import json
import os
import subprocess
from pathlib import Path

import pytest

import karst

BUILD = Path(os.environ["KARST_BUILD"])
for plugin in "pig", "frogs", "bats":
    karst.load(BUILD / f"{plugin}.so")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def program():
    """Runs the karst program, and gives what it printed; with --json, its first line's value."""

    def run(words):
        command = [BUILD / "karst", "--load", BUILD / "frogs.so", *words.split()]
        output = subprocess.check_output(command, text=True, stdin=subprocess.DEVNULL)
        return json.loads(output.splitlines()[0]) if "--json" in words else output

    return run
