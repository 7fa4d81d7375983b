"""Whatever a script asks for, the box keeps its promises. These run on the virtual clock."""

import pytest

from sonarbox.api.scripted import ScriptedBox
from sonarbox.box.config import Config
from sonarbox.box.pinout import SERVO_CHIP
from sonarbox.rules.reef import Reef
from tests.support.bench import GAPS, REEF

PINS = Reef.parse(REEF).pins


@pytest.fixture
def bench(benches):
    bench = benches(config=Config(box="pi"))
    bench.script = ScriptedBox(bench.runtime)
    bench.runtime.step()
    return bench


def test_a_reef_waits_for_the_lid_and_comes_back_after_a_peek_and_after_a_fault(bench):
    bench.lid(False)
    bench.script.set_reef(REEF)
    bench.wait(5)
    assert not bench.model.standing
    for shut in (True, False, True):
        bench.lid(shut)
    assert bench.model.standing == PINS
    bench.pull()
    bench.box.driver.header.bus.unplug(SERVO_CHIP)
    bench.wait(5)
    bench.box.driver.header.bus.plug(SERVO_CHIP)
    bench.wait(5)
    assert (bench.model.standing, bench.script.take_pull()) == (PINS, None)


def test_reefs_that_are_set_in_a_tight_loop_move_no_more_servos_than_the_supply_can(bench):
    for turn in range(200):
        bench.script.set_reef(None)
        bench.wait(turn % 7 * 0.03)
    bench.script.set_reef(REEF)
    bench.rest()
    assert (bench.model.standing, bench.model.rail_on) == (PINS, False)
    assert bench.model.servos.most_moving == 4


def test_what_happens_while_the_script_sleeps_is_kept_for_it(bench):
    script = bench.script
    script.set_reef(REEF)
    bench.rest()
    bench.pull()
    bench.pull()
    bench.place(*GAPS)
    bench.press("go")
    bench.wait(20)
    assert (bench.lit, bench.model.standing) == (set(GAPS), frozenset())
    assert [script.take_pull() for _ in range(3)] == [True, True, False]
    assert script.score() == (0, (), ())


def test_the_buttons_go_to_the_script_and_start_nothing(bench):
    bench.press("go")
    assert (bench.script.take_button(), bench.script.take_button()) == ("go", None)
    bench.press("repair", 4)
    assert (bench.script.take_button(), bench.game.actions) == ("repair", 0)
