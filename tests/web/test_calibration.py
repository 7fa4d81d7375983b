"""Calibration from a phone, off the straight path."""

import re
import subprocess
import sys

import pytest

from sonarbox.box.config import Config, LedChain
from sonarbox.files.config import read_config
from sonarbox.rig.diagnosis import cures
from sonarbox.rules.reef import SLOTS
from sonarbox.web.page_cures import on_the_page, parts_to_calibrate
from tests.support.bench import lane
from tests.support.service import eventually
from tests.web.test_setup import MOCK_PI, answer, box_of, next_prompt


def calibrate(served, *parts):
    begun = served.call("POST", "/api/setup", {"task": "calibrate", "parts": parts})
    assert begun.status_code == 201


def table_of(served):
    return served.call("GET", "/api/table").json()


def test_the_box_knows_what_is_left_also_after_a_restart(serve):
    served = serve(*MOCK_PI)
    assert table_of(served)["to_calibrate"] == ["wiring", "pins", "cord"]
    calibrate(served, "cord")
    assert next_prompt(served)["left"] == ["wiring", "pins"]
    served.stop()
    table = table_of(serve(*MOCK_PI))
    assert (table["uncalibrated"], table["to_calibrate"]) == (True, ["wiring", "pins"])


def test_a_phone_makes_a_new_box_a_lane_and_calibrates_it(serve):
    served = serve(*MOCK_PI)
    saved = served.call("PATCH", "/api/settings", {"layout": "lane", "fitted": {"lid": False}})
    assert saved.json()["fitted"] == dict.fromkeys(("strike", "markers", "winch", "lid"), False)
    table = table_of(served)
    assert table["to_calibrate"] == ["leds", "wiring", "pins"]
    assert table["layout"]["servos"] == list(SLOTS[:4])
    calibrate(served)
    starts = next_prompt(served)["prompt"]["about"][1:]
    for text in (str(starts.index("bottom-right vertical") + 1), "n", *[""] * 16):
        answer(served, text)
    assert (next_prompt(served)["error"], next_prompt(served)["left"]) == (None, [])
    served.stop()
    config = read_config(serve.data / "box.toml")
    assert (config.format, config.layout, set(config.pins)) == (3, "lane", set(SLOTS[:4]))
    assert (
        config.leds
        == lane(leds={"chain": "snake", "corner": "bottom-right", "direction": "vertical"}).leds
    )
    again = serve(*MOCK_PI)
    assert table_of(again)["to_calibrate"] == []
    assert again.call("POST", "/api/workshop", {"pin": "r2s1"}).status_code == 400
    assert again.call("PATCH", "/api/settings", {"layout": "full"}).json()["fitted"]["strike"]


def test_a_pin_that_is_skipped_or_taken_back_costs_no_other_step(serve):
    served = serve(*MOCK_PI)
    calibrate(served, "r1s1", "r1s2", "cord")
    for text in ("+", "", "", "", "b"):
        answer(served, text)
    prompt = next_prompt(served)["prompt"]
    assert (prompt["about"], prompt["step"]) == (["stop", "r1s1", "half", "1510"], [1, 2])
    for text in ("+", "", "b", "", "", "", "s"):
        answer(served, text)
    run = next_prompt(served)
    assert run["error"] == "Skipped: r1s2. Free each pin, and calibrate r1s2"
    assert run["left"] == ["wiring", *SLOTS[1:]]
    assert read_config(serve.data / "box.toml").pin("r1s1").half == 1520


def test_a_wrong_tap_and_a_pin_that_does_not_move_lose_no_answer(serve):
    served = serve(*MOCK_PI)
    calibrate(served, "wiring")
    for text in ("r4s4", "b", "r1s2", "n"):
        answer(served, text)
    assert next_prompt(served)["prompt"]["step"] == [3, 16]
    for slot in SLOTS[2:]:
        answer(served, slot)
    run = next_prompt(served)
    assert (run["error"][:26], run["left"][0]) == ("No pin moves on channel 1.", "wiring")
    config = read_config(serve.data / "box.toml")
    assert [config.channel(slot) for slot in SLOTS] == [1, 0, *range(2, 16)]


@pytest.mark.parametrize(
    ("fault", "config"),
    [*((one, Config()) for one in cures._CURES), *((one, lane()) for one in cures._ON_A_LANE)],
)
def test_no_cure_on_the_page_needs_a_terminal(fault, config):
    cure = cures.cure(fault, config, "r2s3")
    assert not re.search(r"sonarbox|toml", on_the_page(cure))
    assert bool(parts_to_calibrate(cure, config)) == ("sonarbox calibrate" in cure)


def test_the_brightness_changes_and_a_heard_reef_stays(at_the_box):
    served = at_the_box(*MOCK_PI)
    game = served.new_game("reefs")
    served.act(game, do="dive")
    eventually(lambda: box_of(served)["phase"] == "armed")
    served.act(game, do="pull")
    heard = table_of(served)["game"]["challenge"]
    assert served.call("PATCH", "/api/settings", {"brightness": 1}).status_code == 200
    assert (box_of(served)["lost"], table_of(served)["game"]["challenge"]) == (None, heard)


def test_at_the_lowest_brightness_a_dim_light_is_still_lit():
    assert LedChain(brightness=0.01).dimmed(bytes([0, 0, 24])) == bytes([0, 0, 1])


def test_an_exhibit_asks_for_its_marker_sensors(serve):
    serve.data.mkdir(exist_ok=True)
    (serve.data / "box.toml").write_text("[exhibit]\n[fitted]\nmarkers = false\n")
    served = serve()
    assert "needs the marker sensors" in table_of(served)["warnings"][0]
    assert served.call("PATCH", "/api/settings", {"fitted": {"markers": False}}).status_code == 400


def test_reading_the_configs_keys_loads_no_detector_of_code_pages(tmp_path):
    (tmp_path / "box.toml").write_text("# Käthe's box\n[pins.r1s1]\nup = 1900\n", "utf-8")
    code = (
        "import pathlib, sys; from sonarbox.web.calibrated import Calibrated, Config;"
        "left = Calibrated(pathlib.Path('box.toml')).left(Config());"
        "print('r1s1' in left, 'r1s2' in left, 'chardet' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == ["False", "True", "False"]
