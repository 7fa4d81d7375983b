"""`serve --fault` breaks a part of the model."""

import subprocess
import sys

import pytest

from tests.support.bench import REEF
from tests.support.service import eventually


def test_a_stuck_pin_stays_silent_in_the_served_game(serve):
    served = serve("--fault", "pin-stuck-down:r1s1")
    served.act(served.new_game("reefs"), do="dive", reef=REEF)
    eventually(lambda: served.call("GET", "/api/table").json()["box"]["phase"] == "armed")
    with served.events() as events:
        served.call("POST", "/api/hands", {"cord": 2000})
        assert next(data for name, data in events if name == "ring") == {"slot": "r1s3"}


@pytest.mark.parametrize(
    "options", [["--fault=nonsense"], ["--box=pi", "--fault=pin-stuck-down:r1s1"]]
)
def test_a_fault_that_cannot_be_had_is_refused_before_anything_is_made(tmp_path, options):
    command = [sys.executable, "-m", "sonarbox", "serve", "--port=0", f"--data={tmp_path / 'new'}"]
    run = subprocess.run([*command, *options], capture_output=True, text=True, timeout=60)
    assert (run.returncode, "fault" in run.stderr, list(tmp_path.iterdir())) == (2, True, [])
