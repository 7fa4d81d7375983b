"""The fixture `sim_box`, and through it each method of `SonarBox`."""

import re
import subprocess
import sys
from math import nan

import pytest

from sonarbox import BoxError, Reef, Score, SonarBox
from sonarbox.api.virtual import VirtualBox
from sonarbox.files.config import parse_config
from tests.support.bench import GAPS, REEF

MISTAKES = [
    (lambda box: box.set_reef("####"), "A reef has 4 rows"),
    (lambda box: box.set_reef(5), "A reef is text"),
    (lambda box: box.show("##"), "is no picture"),
    (lambda box: box.show(["r5s1"]), "is no slot"),
    (lambda box: box.show([[1, 1]]), "is no slot"),
    (lambda box: box.show({(1, 1): "red"}), "is no picture"),
    (lambda box: box.show(REEF, "gren"), 'Did you mean "green"'),
    (lambda box: box.show(REEF, (0, 0, 300)), "from 0 to 255"),
    (lambda box: box.show(damage=9), "from 0 to 7"),
    (lambda box: box.show(REEF, seconds="3"), "seconds is a number"),
    (lambda box: box.sleep(nan), "seconds is a number"),
    (lambda box: box.wait_for_button("5"), "timeout is a number"),
    (lambda box: box.say("x" * 5001), "up to 5000 characters"),
    (lambda box: box.simulate_markers([1, 2]), "Row 3 has no marker"),
    (lambda box: box.player.mark([1, 2, 3, 5]), "Slots are 1, 2, 3 and 4"),
    (lambda box: box.player.mark(wrong_rows=[0]), "rows from 1 to 4"),
    (lambda box: box.player.press("stop"), "is no button"),
]


def test_each_mistake_of_the_script_is_named_and_changes_nothing(sim_box):
    for mistake, cause in MISTAKES:
        with pytest.raises(ValueError, match=re.escape(cause)):
            mistake(sim_box)
    with pytest.raises(BoxError, match="Call set_reef"):
        sim_box.wait_for_pull()
    assert (sim_box.reef, sim_box.lit, sim_box.said) == (None, set(), [])


def test_a_wrong_marker_is_scored_and_shown_only_when_the_script_says_so(sim_box):
    box = sim_box
    assert isinstance(box, SonarBox)
    box.show({"r1s1", "r4s4"}, (9, 9, 9))
    assert box.lit == {"r1s1", "r4s4"}
    box.set_reef(Reef.parse(REEF))
    assert (box.wait_for_pull(timeout=0), box.wait_for_markers(timeout=0)) == (False, None)
    box.player.mark([1, 4, 1, 3])
    assert box.wait_for_markers() == Score(damage=1, wrong_rows=(1,))
    assert (box.reef, box.markers) == (Reef.parse(REEF), {"r1s1", *GAPS[1:]})
    assert [box.wait_for_pull(), box.wait_for_pull()] == [True, False]
    box.sleep(10)
    assert box.lit <= box.markers
    box.show_score(seconds=20)
    assert "r4s4" in box.lit
    box.close()
    with pytest.raises(BoxError, match="closed"):
        box.sleep(1)


def test_a_reef_that_was_heard_makes_way_for_the_next_with_all_its_repeats(sim_box):
    for reef in (REEF, ".###/.###/.###/.###"):
        sim_box.set_reef(reef)
        assert [sim_box.wait_for_pull() for _ in range(7)] == [True] * 6 + [False]
    assert sim_box.wait_for_markers() == Score(0, ())
    assert sim_box.markers == {"r1s1", "r2s1", "r3s1", "r4s1"}


def test_the_player_does_one_act_in_each_wait(sim_box):
    player = sim_box.player
    player.press("repair")
    player.idle()
    player.press("go")
    assert [sim_box.wait_for_button(timeout=60) for _ in range(3)] == ["repair", None, "go"]
    assert 60 < sim_box.now() < 61
    sim_box.set_reef(REEF)
    player.mark([1, 1, 1, 1])
    assert sim_box.wait_for_pull()
    assert not sim_box.markers
    assert sim_box.wait_for_markers().wrong_rows == (1, 2, 4)


def test_a_script_that_polls_is_played_too(sim_box):
    sim_box.set_reef(REEF)
    sim_box.player.mark(wrong_rows=[2, 3])
    while (score := sim_box.wait_for_markers(timeout=0)) is None:
        assert sim_box.now() < 60
    assert score.wrong_rows == (2, 3)


def test_a_test_that_would_hang_fails_with_the_cause(sim_box):
    sim_box.set_reef()
    sim_box.player.press("repair")
    with pytest.raises(AssertionError, match=r'for ever after the player.s press\("repair"\)'):
        sim_box.wait_for_markers()
    with pytest.raises(AssertionError, match="The game does not end"):
        all(sim_box.wait_for_button() for _ in range(1000))


def test_a_mark_with_no_reef_fails_the_test(sim_box):
    sim_box.player.mark()
    with pytest.raises(AssertionError, match="waits for a button"):
        sim_box.wait_for_button()


def test_the_marking_timer_runs_for_a_player_who_walks_away_after_the_pull():
    with VirtualBox(parse_config("[rules]\nmarking_seconds = 900")) as box:
        box.set_reef(REEF)
        box.wait_for_pull()
        box.player.idle()
        assert box.wait_for_markers() == Score(4, (1, 2, 3, 4))


@pytest.mark.parametrize(
    "config",
    ["[fitted]\nmarkers = false", 'layout = "lane"', 'layout = "lane"\n[fitted]\nlid = false'],
)
def test_a_lane_or_another_box_with_no_marker_sensors_is_played_as_on_a_page(config):
    with VirtualBox(parse_config(config)) as box:
        for _ in range(5):
            box.set_reef()
            assert box.wait_for_markers() == Score(0, ())
            box.show_score()
        box.set_reef(REEF)
        assert [box.wait_for_pull() for _ in range(7)] == [True] * 6 + [False]
        box.player.mark([1, 4, 1, 3])
        assert box.wait_for_markers() == Score(1, (1,))
        assert box.markers == {"r1s1", *GAPS[1:]}


def test_the_fixture_loads_nothing_until_it_is_used():
    code = "import sys, sonarbox.api.fixture; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"msgspec", "sonarbox.box", "sonarbox.api.client"} & set(loaded)
