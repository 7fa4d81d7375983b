"""A lane's config, and the readouts on its matrix."""

from itertools import product
from typing import get_args

import pytest

from sonarbox.assembly import assemble
from sonarbox.box import matrix
from sonarbox.box.config import LedChain
from sonarbox.box.pinout import DAMAGE_LEDS, HOURGLASS_LEDS, SLOT_LED, STATUS_LED
from sonarbox.box.readouts import Frame
from sonarbox.box.signals import Leds
from sonarbox.box.signs import WHITE
from sonarbox.files.config import parse_config
from sonarbox.mock.chain import LedsAsBuilt
from sonarbox.rig.calibrate import leds
from sonarbox.rig.hands import InputSources
from sonarbox.rig.operator import StandIn
from sonarbox.rig.rig import Rig
from sonarbox.rules.errors import BadInput
from sonarbox.store.config_file import changed, template
from sonarbox_firmware.lights import Lights
from tests.support.bench import lane

MATRICES = [
    {"chain": chain, "corner": corner, "direction": direction}
    for chain, corner, direction in product(
        ("rows", "snake"), get_args(matrix.Corner), get_args(matrix.Direction)
    )
]


def opened(config):
    box, hands, model = assemble(config, mock=True)
    rig = Rig.alone(box, InputSources(box, StandIn(hands, model), guided=True))
    return rig, model


@pytest.mark.parametrize("driver", ["sim", "pi", "pico"])
@pytest.mark.parametrize(
    ("built", "lit"),
    [
        # The first damage LED, the status LED, r2s1 and the last of the hourglass, counted by hand.
        (("rows", "top-left", "horizontal"), [0, 7, 26, 63]),
        (("snake", "top-left", "horizontal"), [0, 7, 29, 56]),
        (("snake", "bottom-right", "vertical"), [56, 7, 43, 0]),
        (("rows", "top-right", "vertical"), [56, 0, 43, 7]),
        (("strip", "top-left", "horizontal"), [16, 31, 7, 30]),
    ],
)
def test_each_readout_has_its_place_along_the_wire(driver, built, lit):
    keys = dict(zip(("chain", "corner", "direction"), built, strict=True))
    rig, model = opened(lane(driver, leds=keys))
    rig.open()
    shown = (DAMAGE_LEDS[0], STATUS_LED, SLOT_LED["r2s1"], HOURGLASS_LEDS[-1])
    for led, place in zip(shown, lit, strict=True):
        frame = Frame(0)
        frame.led(led, WHITE)
        rig.light(bytes(frame.rgb))
        rig.wait(lambda: False, 0.1)
        assert [at for at, red in enumerate(model.chain.on_the_wire[::3]) if red] == [place]


@pytest.mark.parametrize("driver", ["sim", "pi", "pico"])
def test_a_matrix_keeps_the_cap_on_current(driver):
    rig, model = opened(lane(driver, leds={"brightness": 1, "max_milliamps": 300}))
    rig.open()
    rig.box.send(Leds(b"\xff" * 192, as_wired=True))
    rig.wait(lambda: False, 0.1)
    assert all(model.chain.on_the_wire)
    assert sum(model.chain.on_the_wire) * 20 / 255 <= 300


@pytest.mark.parametrize("believed", ["rows", "strip"])
@pytest.mark.parametrize("built", [*MATRICES, {"chain": "strip"}])
def test_two_questions_find_how_the_leds_are_wired_and_turned(built, believed):
    config = lane(leds={"chain": believed})
    rig, model = opened(config)
    model.chain = LedsAsBuilt(LedChain(**built))
    rig.open()
    (found,) = leds.orientation(rig)
    assert changed(config, found).leds == lane(leds=built).leds
    assert not any(model.chain.on_the_wire)


def test_a_firmware_that_knows_no_matrix_is_told_to_be_flashed(monkeypatch):
    def as_released(self, max_milliamps, order):
        if order not in ("GRB", "RGB"):
            raise ValueError

    monkeypatch.setattr(Lights, "set_up", as_released)
    for chain, cure in (("rows", "Run sonarbox flash"), ("strip", None)):
        box = assemble(lane("pico", leds={"chain": chain}), mock=True).box
        box.open()
        box.run_until(lambda box=box: box.ready or box.lost, 5)
        assert cure in box.lost.cure if cure else box.ready


def test_the_template_becomes_a_lanes_by_one_word():
    config = parse_config(template("pi").replace('layout = "full"', 'layout = "Lane"'))
    assert (config.fitted.strike, config.fitted.markers, config.leds.count) == (False, False, 64)
    assert config.leds.max_milliamps == 350
    assert set(config.lines) == {"home", "end", "lid", "go", "repair"}


def test_a_lane_leaves_the_channels_and_lines_of_a_full_box_free():
    config = parse_config('layout = "lane"\n[pins.r1s1]\nchannel = 15\n[gpio]\ngo = 17')
    assert (config.channel("r1s1"), config.lines["go"]) == (15, 17)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('layout = "lane"\n[fitted]\nstrike = true', "line 3.*no strike sensor"),
        ('layout = "lane"\n[fitted]\nmarkers = true', "line 3.*no marker sensors"),
        ('layout = "lane"\n[fitted]\nwinch = true', "line 3.*no winch"),
        ('layout = "lane"\n[pins.r2s1]\nup = 1900', "line 2.*r1s1 to r1s4"),
        ("[fitted]\nlid = false", "line 2.*only a lane"),
        ('[leds]\nchain = "snake"', "line 2.*only a lane"),
        ('layout = "line"', 'Did you mean "lane"'),
        ('[fitted]\nlayout = "lane"', "belongs at the top"),
    ],
)
def test_a_mixture_of_parts_is_refused_with_its_cause(text, words):
    with pytest.raises(BadInput, match=words):
        parse_config(text)


@pytest.mark.parametrize("fault", ["pin-stuck-down:r2s3", "strike-dead", "marker-dead:r1s1"])
def test_a_part_that_a_lane_lacks_cannot_be_broken(fault):
    with pytest.raises(BadInput, match="lane"):
        assemble(lane(), faults=[fault])
