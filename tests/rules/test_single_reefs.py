from functools import reduce
from itertools import pairwise
from math import inf
from operator import gt, lt
from random import Random

import pytest
from msgspec.structs import asdict, replace

from sonarbox.referees.reefs import REFEREE
from sonarbox.rules.challenge import Challenge, Mark, Pull, Reveal, Void
from sonarbox.rules.errors import Refusal
from sonarbox.rules.ladder import RUNGS
from sonarbox.rules.reefs import Cancel, Dive, Finish, Repair, Settings, Setup, Undo, apply, begin

REEF, FRESH = "#.##/###./.###/##.#", ".###/.###/.###/.###"
RIGHT, ONE_WRONG, ALL_WRONG = (2, 4, 1, 3), (2, 4, 1, 1), (1, 1, 2, 1)


def play(*actions, practice=False, **rules):
    return reduce(apply, actions, begin(Setup(practice), Settings(**{"undo": "any", **rules})))


def dive(slots):
    return Dive(REEF), Pull(), Pull(), Mark(slots)


def test_the_box_keeps_the_score():
    state = play(*dive(RIGHT), *dive(ONE_WRONG), *dive(ONE_WRONG), *dive(RIGHT), *dive(RIGHT))
    assert (state.damage, state.hourglass, state.challenge) == (2, 0, None)
    assert (state.reefs, state.right_rows, state.streak, state.serial) == (5, 18, 2, 5)


def test_the_reveal_tells_all_and_lasts_until_the_next_reef():
    state = play(Dive(REEF), Pull(), Mark((1, 4, 1, 1), ("r1s1",)))
    markers = ("r1s1", "r2s4", "r3s1", "r4s1")
    assert state.reveal == Reveal(1, REEF, markers, (4,), (1,), ("r1s1",), 1)
    assert apply(state, Dive(FRESH)).reveal is None


def test_practice_never_sinks_and_never_runs_dry():
    state = play(*dive(ALL_WRONG), *dive(ALL_WRONG), practice=True)
    assert (state.damage, state.hourglass, state.result) == (0, 5, "playing")


def test_the_hourglass_can_be_refilled_for_each_reef():
    assert play(*dive(RIGHT), hourglass_scope="turn").hourglass == 5


def test_a_repair_mends_everything():
    assert play(*dive(ALL_WRONG), Repair()).damage == 0


@pytest.mark.parametrize(
    ("way", "after"), [(Void(FRESH), Challenge(2, FRESH, voided="host")), (Cancel(), None)]
)
def test_a_reef_that_is_given_up_costs_nothing(way, after):
    state = play(Dive(REEF), Pull(), Pull(), Pull(), way)
    assert (state.hourglass, state.challenge) == (5, after)


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([Pull()], "no-reef"),
        ([Repair()], "no-damage"),
        ([Dive(REEF), Dive(REEF)], "in-challenge"),
        ([*dive(ALL_WRONG), *dive(ALL_WRONG), Repair()], "game-over"),
    ],
)
def test_refusals(actions, code):
    with pytest.raises(Refusal) as caught:
        play(*actions)
    assert caught.value.code == code


def crew(*actions, players=3, score_only=False, rung=None, **rules):
    setup = Setup(score_only=score_only, players=players, rung=rung)
    return reduce(apply, actions, begin(setup, Settings(**rules)))


def scored(slots):
    return Dive(REEF, entered=True), Pull(), Mark(slots)


def refusal(*actions, **game):
    with pytest.raises(Refusal) as refused:
        crew(*actions, **game)
    return refused.value.code


def test_only_a_score_passes_the_turn_on():
    others = (Repair(), Dive(REEF), Cancel(), Dive(REEF), Void(FRESH), Pull())
    assert crew(*scored(ONE_WRONG), *others).player == 2
    assert [crew(*scored(RIGHT) * reefs).player for reefs in range(5)] == [1, 2, 3, 1, 2]


@pytest.mark.parametrize("result", ["won", "lost-tiles"])
def test_a_crew_ends_its_game_between_two_reefs_unless_it_has_a_goal(result):
    assert crew(*scored(RIGHT), Finish(result)).result == result
    assert refusal(Dive(REEF), Finish(result)) == "in-challenge"
    assert refusal(Finish(result), goal=2) == "has-goal"
    assert refusal(Finish(result), Dive(REEF)) == "game-over"


@pytest.mark.parametrize("undo", ["fair", "any"])
def test_keeping_score_each_score_repair_and_ending_can_be_taken_back(undo):
    steps = (*scored(ALL_WRONG), Repair(), *scored(ONE_WRONG), Finish("won"))
    for undos, kept in enumerate((7, 6, 3, 2), 1):
        before = crew(*steps[:kept], score_only=True, undo=undo)
        after = crew(*steps, *[Undo()] * undos, score_only=True, undo=undo)
        assert replace(after, serial=0) == replace(before, serial=0)
    assert refusal(*steps, *[Undo()] * 5, score_only=True) == "nothing-to-undo"
    assert refusal(*scored(RIGHT), Undo(), undo=undo) == "step-seen"


def test_a_slip_that_has_sunk_the_submarine_is_mended():
    slip = (*scored(ALL_WRONG), *scored(ALL_WRONG))
    assert crew(*slip, score_only=True).result == "lost-damage"
    state = crew(*slip, Undo(), Mark(RIGHT), score_only=True)
    assert (state.result, state.damage, state.reefs, state.player) == ("playing", 4, 2, 3)


def test_a_random_reef_has_the_gaps_of_its_game_and_a_given_one_stays():
    rng, state = Random(0), crew(gaps=2)
    drawn = {REFEREE.complete(state, action, rng).reef for action in (Dive(), Void()) * 200}
    assert {row.count(".") for reef in drawn for row in reef.split("/")} == {2}
    assert len({reef.split("/")[0] for reef in drawn}) == 6
    assert REFEREE.complete(state, Dive(REEF), rng).reef == REEF


def test_each_rung_makes_one_thing_harder():
    is_harder = {
        "gaps": lt,
        "hourglass": lt,
        "hull": lt,
        "goal": gt,
        "guide": lambda new, old: (old, new) in pairwise(("slot", "row", "none")),
        "marking_seconds": lambda new, old: 0 < new < (old or inf),
    }
    settings = [asdict(rung.settings) for rung in RUNGS.values()]
    for old, new in pairwise(settings):
        (name,) = (name for name in new if new[name] != old[name])
        assert is_harder[name](new[name], old[name])
    assert (settings[0]["gaps"], settings[0]["guide"]) == (2, "slot")
    assert (settings[-1]["guide"], settings[-1]["hourglass"]) == ("none", 0)
    assert refusal(*scored(ONE_WRONG), Repair(), rung="one-gap") == "no-tiles"
