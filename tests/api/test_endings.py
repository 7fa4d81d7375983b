"""However a script ends, and whatever it does with signals and processes, the box is left safe."""

import os
import signal
import sys

import pytest

from sonarbox.assembly import box_lock
from sonarbox.box.config import Config
from sonarbox.rules.errors import BadInput
from sonarbox.system.power import POWER_OFF
from tests.support.script import has_ended
from tests.support.service import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, and reads /proc")


def test_a_forked_child_cannot_use_the_box_or_keep_it_alive(scripts):
    script = scripts("""
        import multiprocessing, os, time

        def child():
            try:
                box.show()
            except BoxError as error:
                print(os.getpid(), error)
            box.close()
            time.sleep(60)

        with SonarBox(mock=True) as box:
            multiprocessing.get_context("fork").Process(target=child).start()
            input()
            box.show(["r1s1"])
            print(box._link.process.pid, *box.lit)
            input()
    """)
    child, _, refusal = script.line().partition(" ")
    try:
        assert refusal.startswith("Only the process that opened the box")
        script.go_on()
        box, lit = script.line().split()
        assert lit == "r1s1"
        script.process.terminate()
        eventually(lambda: has_ended(box), 30)
    finally:
        os.kill(int(child), signal.SIGKILL)


def test_a_signals_handler_uses_and_closes_the_box_in_the_middle_of_a_call(scripts):
    script = scripts("""
        import signal

        def handler(*_):
            global handled
            handled += 1
            assert box.markers == set()
            if handled == 50:
                box.close()
            else:
                signal.setitimer(signal.ITIMER_REAL, 0.003)

        handled = 0
        with SonarBox(mock=True) as box:
            box.show(["r1s1"])
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, 0.003)
            try:
                while True:
                    assert box.lit == {"r1s1"}
            except BoxError as error:
                print(handled, error)
    """)
    assert script.process.wait(60) == 0
    assert script.line().startswith("50 The box is closed")


def test_the_rail_is_cut_when_the_boxs_own_process_is_killed_while_pins_move(scripts, tmp_path):
    rail = tmp_path / "rail"
    (scripts.data / "box.toml").write_text('box = "pi"\n[servos]\nat_once = 1\nstep_seconds = 0.5')
    code = """
        with SonarBox() as box:
            try:
                SonarBox()
            except BoxError as error:
                print(error)
            box.set_reef()
            print(box._link.process.pid)
            input()
            try:
                box.wait_for_pull()
            except BoxError as error:
                print(error)
    """
    script = scripts(code, RAIL_FILE=str(rail))
    assert script.line().startswith("This program has the box open already")
    box = int(script.line())
    named = pytest.raises(BadInput, match=f"box: my_game.py, process {box}. Let it finish")
    with named, box_lock(Config(box="pi"), mock=False):
        pass
    eventually(lambda: rail.read_text().endswith("1"))
    # The script can do nothing for the box meanwhile.
    script.process.send_signal(signal.SIGSTOP)
    try:
        os.killpg(box, signal.SIGKILL)
        eventually(lambda: rail.read_text().endswith("0"), 30)
    finally:
        script.process.send_signal(signal.SIGCONT)
    script.go_on()
    assert script.line() == "The box's process has ended. Open the box again."
    with box_lock(Config(box="pi"), mock=False):
        pass


@pytest.mark.parametrize(
    ("variable", "cure"),
    [(POWER_OFF, "sudo systemctl stop sonarbox"), ("PYTEST_XDIST_WORKER", "without -n")],
)
def test_the_cure_for_a_box_in_use_fits_its_holder(monkeypatch, variable, cure):
    monkeypatch.setenv(variable, "something")
    config = Config(box="pi")
    named = pytest.raises(BadInput, match=f"process {os.getpid()}.*{cure}")
    with box_lock(config, mock=False), named, box_lock(config, mock=False):
        pass
