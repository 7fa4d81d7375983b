"""The ladder and a crew's own ending, at the box."""

import pytest

from sonarbox.box.config import Config
from sonarbox.box.signs import LAST_PICTURE
from sonarbox.rules.house_rules import HouseRules
from sonarbox.rules.ladder import RUNGS
from sonarbox.rules.reef import ROWS, SLOTS, row_of
from sonarbox.rules.reefs import Finish
from tests.support.bench import lane


def play_reef(bench, *, by_ear=True):
    """The markers of the last reef still lie on the map when GO is pressed."""
    bench.press("go")
    bench.place()
    rang = bench.pull()
    rows = [[s for s in SLOTS if row_of(s) == row and (s in rang) != by_ear] for row in ROWS]
    bench.place(*(slots[0] for slots in rows))
    bench.press("go")
    return rang


@pytest.mark.parametrize("config", [Config(rules=HouseRules(goal=9, gaps=2)), lane()])
def test_the_whole_ladder_is_climbed_with_go_alone(benches, config):
    bench = benches(config=config)
    bench.new_game("reefs", deal={"rung": "two-gaps"}, names={"1": "Ann"})
    for rung in RUNGS.values():
        assert (bench.game.setup.rung, bench.game.settings) == (rung.id, rung.settings)
        for _ in range(rung.settings.goal):
            assert len(play_reef(bench)) == 16 - 4 * rung.settings.gaps
        assert bench.game.result == "won"
        bench.press("go")
    assert (bench.notice, bench.table.seats(bench.game)["1"].name) == ("game-over", "Ann")


def test_after_a_loss_go_begins_the_same_rung_with_the_same_help(bench):
    bench.new_game("reefs", deal={"rung": "by-ear"}, rules={"guide": "slot"})
    lost = bench.game.id
    for _ in range(2):
        play_reef(bench, by_ear=False)
    assert bench.game.result == "lost-damage"
    bench.press("go")
    assert bench.game.id != lost
    assert (bench.game.setup.rung, bench.game.settings.guide) == ("by-ear", "slot")


def test_markers_on_the_map_enter_no_reef_on_a_rung(bench):
    bench.new_game("reefs", deal={"rung": "one-gap"})
    bench.place("r1s1", "r2s1", "r3s1", "r4s1")
    bench.press("go")
    assert not bench.state.challenge.entered


@pytest.mark.parametrize(("result", "sign"), [("won", "won"), ("lost-tiles", "lost")])
@pytest.mark.parametrize("score_only", [False, True])
def test_a_crews_own_ending_is_on_the_leds(bench, result, sign, score_only):
    bench.new_game("reefs", setup={"score_only": score_only})
    bench.act(Finish(result))
    bench.wait(7)
    assert bench.lit == LAST_PICTURE[sign]
