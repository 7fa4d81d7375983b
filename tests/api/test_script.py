"""A beginner's script, with the box in its own process on the real clock."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sonarbox import BoxError, Reef, Score, SonarBox
from sonarbox.assembly import box_lock
from sonarbox.files.config import read_config
from tests.support.bench import REEF
from tests.support.script import has_ended
from tests.support.service import QUICK_BOX, eventually

ROOT = Path(__file__).parents[2]
#: The config on whose mock hardware each recipe runs, and its last line.
RECIPES = {
    "one_reef.py": ("box = 'pico'", "Damage: 0"),
    "open_a_lock.py": ("box = 'pi'", "The lock opens."),
    "pearl_diver.py": ("box = 'pi'\nlayout = 'lane'", "You come home with 8 of 8 pearls."),
}


@pytest.mark.long
@pytest.mark.parametrize("recipe", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_a_recipe_runs_on_mock_hardware_and_stands_in_the_manual(recipe, tmp_path):
    config, last_line = RECIPES[recipe.name]
    (tmp_path / "box.toml").write_text(config)
    env = {**os.environ, "SONARBOX_DATA": str(tmp_path), "SONARBOX_MOCK": "1"}
    run = subprocess.run(
        [sys.executable, recipe], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=600
    )
    assert (run.returncode, run.stdout.splitlines()[-1:]) == (0, [last_line]), run.stderr
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert recipe.read_text() in manual or f"(../examples/{recipe.name})" in manual


def test_importing_the_package_loads_no_library():
    code = "import sys; from sonarbox import SonarBox; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"msgspec", "click", "asyncio", "sonarbox.box"} & set(loaded)


def test_a_simulated_player_plays_where_it_is_asked_for_and_what_is_said_is_printed(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("SONARBOX_MOCK", "1")
    (tmp_path / "box.toml").write_text(QUICK_BOX)
    with SonarBox(tmp_path / "box.toml") as box:
        began = box.now()
        box.say("Listen.")
        box.sleep(0.1)
        assert box.now() >= began + 0.1
        with pytest.raises(ValueError, match="is no picture"):
            box.show("##")
        box.set_reef(Reef.parse(REEF))
        box.simulate_markers([1, 4, 1, 3])
        assert box.wait_for_markers() == Score(damage=1, wrong_rows=(1,))
    assert capsys.readouterr().out == "Listen.\n"
    with pytest.raises(BoxError, match="closed"):
        box.set_reef()


@pytest.mark.parametrize(
    "wishes",
    [{"config": 5}, {"config": ""}, {"mock": "no"}, {"port": 70000}, {"lan": "no"}],
    ids=str,
)
def test_a_bad_argument_is_a_value_error_that_names_it(wishes, capfd):
    with pytest.raises(ValueError, match=next(iter(wishes))):
        SonarBox(**wishes)
    assert capfd.readouterr() == ("", "")


def test_a_bad_config_a_box_that_is_in_use_and_one_that_is_absent_are_named(tmp_path):
    config = tmp_path / "box.toml"
    config.write_text("bocks = 1")
    with pytest.raises(ValueError, match="line 1: unknown key"):
        SonarBox(config)
    with pytest.raises(ValueError, match='Did you mean "pico"'):
        SonarBox(box="piko")
    config.write_text(f"box = 'pico'\n[pico]\nport = '{tmp_path / 'nothing'}'")
    with box_lock(read_config(config), mock=False), pytest.raises(BoxError, match="Another sonar"):
        SonarBox(config)
    with pytest.raises(BoxError, match="There is no Pico at"):
        SonarBox(config)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_box_plays_on_while_the_script_is_frozen_and_ends_when_it_is_killed():
    code = """if True:
        import os, signal, sonarbox
        box = sonarbox.SonarBox(box="pico", mock=True)
        box.set_reef()
        while not box.wait_for_pull(timeout=0) and len(box.lit) != 1:
            pass
        print(box._link.process.pid, flush=True)
        os.kill(os.getpid(), signal.SIGSTOP)
        print(box.wait_for_pull(timeout=0), flush=True)
        input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as script:
        try:
            pid = int(script.stdout.readline())
            time.sleep(8)
            script.send_signal(signal.SIGCONT)
            assert script.stdout.readline() == "True\n"
        finally:
            script.kill()
    eventually(lambda: has_ended(pid))
