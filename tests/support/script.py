"""A maker's script in a process of its own, with its page on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import httpx
import pytest

from tests.support.service import HOST_KEY, QUICK_BOX, Served

SITE = str(Path(__file__).with_name("site"))


class RunningScript(Served):
    """The script's output can be read line by line. After `find_page` it is called as a service."""

    def __init__(self, file, **env):
        self.process = subprocess.Popen(
            [sys.executable, "-u", file],
            env={**os.environ, "SONARBOX_KEY": HOST_KEY, "PYTHONPATH": SITE, **env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.http = httpx.Client(timeout=30, trust_env=False, verify=False)
        self.log = None

    def line(self):
        return self.process.stdout.readline().strip()

    def go_on(self):
        """Answer the script's `input()`."""
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def find_page(self):
        self.greeting = self.line()
        found = re.search(r"http://127.0.0.1:\d+", self.greeting)
        assert found, self.stop()
        self.url = self.http.base_url = found[0]
        return self

    def table(self, key=HOST_KEY):
        return self.call("GET", "/api/table", key=key).json()


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    """Starts scripts from their text. `SonarBox` is imported for them."""
    data, started = tmp_path / "data", []
    data.mkdir(exist_ok=True)
    (data / "box.toml").write_text(QUICK_BOX)
    monkeypatch.setenv("SONARBOX_DATA", str(data))

    def start(code, **env):
        file = tmp_path / "my_game.py"
        file.write_text(f"from sonarbox import BoxError, SonarBox\n{dedent(code)}", "utf-8")
        started.append(RunningScript(file, **env))
        return started[-1]

    start.data = data
    yield start
    logs = [script.stop() for script in started]
    assert not any("Traceback" in log for log in logs), logs


def has_ended(pid):
    try:
        return not Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return True
