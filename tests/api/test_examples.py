"""Each example is played on the virtual clock, as its reader would test it."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def play(name, box):
    runpy.run_path(str(EXAMPLES / f"{name}.py"))["play"](box)
    return box.said


@pytest.mark.parametrize(("markers", "damage"), [([2, 4, 1, 3], 0), ([1, 4, 1, 1], 2)])
def test_one_reef_says_the_damage(sim_box, markers, damage):
    sim_box.player.mark(markers)
    assert play("one_reef", sim_box)[-1] == f"Damage: {damage}"


def test_one_reef_waits_two_minutes_for_a_player_who_has_gone(sim_box):
    sim_box.player.idle()
    assert play("one_reef", sim_box)[-1] == "Too late."
    assert sim_box.now() == pytest.approx(120, abs=0.5)


def test_the_lock_opens_only_after_three_clean_reefs_in_a_row(sim_box):
    sim_box.player.mark()
    sim_box.player.mark(wrong_rows=[3])
    said = play("open_a_lock", sim_box)
    assert [line[-1] for line in said[1:-1]] == ["1", "0", "1", "2", "3"]
    assert said[-1] == "The lock opens."


def test_the_lock_stays_shut_with_nobody_there(sim_box):
    sim_box.player.idle()
    with pytest.raises(AssertionError, match=r"for ever after the player's idle\(\)"):
        play("open_a_lock", sim_box)
    assert "The lock opens." not in sim_box.said


def test_a_pearl_diver_who_hears_well_gets_all_pearls(sim_box):
    assert play("pearl_diver", sim_box)[-1] == "You come home with 8 of 8 pearls."


@pytest.mark.parametrize(("wrong_rows", "pearls"), [([], 2), ([1], 0)])
def test_a_pearl_diver_goes_home_or_loses_all(sim_box, wrong_rows, pearls):
    sim_box.player.press("go")
    sim_box.player.mark(wrong_rows=wrong_rows)
    sim_box.player.press("repair")
    assert play("pearl_diver", sim_box)[-1] == f"You come home with {pearls} of 8 pearls."
