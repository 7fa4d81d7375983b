"""The five promises, in any hands, on every driver and layout, as the physical model shows them."""

from itertools import pairwise

import pytest
from msgspec.structs import asdict

from sonarbox.box.config import Config, LedChain, Servos
from sonarbox.box.lane import NUDGE_SECONDS
from sonarbox.rules.challenge import Pull, Timeout, Uncovering, Void
from sonarbox.rules.reef import Reef
from tests.support.bench import GAPS, REEF, lane
from tests.support.impatient import Evening, EveningOnALane

DRIVERS = ["sim", "pi", "pico"]
#: A switch is debounced, and a Pico may be one move behind.
REACTION_SECONDS = Servos().step_seconds + 0.05
#: A write that failed is tried again this soon.
RETRY = 2.01
LEDS = LedChain(brightness=1, max_milliamps=400, flash_rings=True)
LAYOUTS = ["full", "lane"]


def evening_at(benches, layout, driver, seed, hands, reefs=0, leds=None):
    if layout == "full":
        config = Config(box=driver, leds=leds or LedChain())
        return Evening(benches(config=config, seed=seed), hands, reefs)
    config = lane(driver, leds={**asdict(leds or LedChain()), "chain": "snake"})
    return EveningOnALane(benches(config=config, seed=seed), hands, reefs)


def never_gives_the_reef_away(evening):
    """When a reef is scored, each raising of it that rang has been paid for."""
    watcher, set_at = evening.watcher, {}
    on_a_lane = evening.bench.box.lane is not None
    raisings_in_a_pull = 4 if on_a_lane else 1
    for t, action, before, after in evening.stored:
        if after.challenge:
            set_at.setdefault(after.challenge.serial, t)
        if isinstance(action, Uncovering):
            since = set_at[before.challenge.serial]
            # The markers were fixed by then, even if they reached the disk only later.
            until = min(
                [t, *(start for start, end in evening.disk_full if start < t <= end + RETRY)]
            )
            rings = [(at, slot) for at, slot in watcher.rings if since < at <= until]
            if on_a_lane:
                rings = [(at, slot) for at, slot in rings if not in_a_nudge(watcher, at, until)]
            rises = {watcher.rose_at(slot, at) for at, slot in rings}
            # A reef that is still dropping may be met again: that is the same raising.
            raisings = {raising_of(watcher, rose) for rose in rises if rose > since}
            assert len(raisings) <= raisings_in_a_pull * before.challenge.pulls, t


def in_a_nudge(watcher, t, scored_at):
    """By a lane's rules nothing counts until the bell has been away for a while, or at the end."""
    left, back = next(span for span in watcher.opened["home"] if span[0] <= t < span[1])
    back = min(back, scored_at)
    met_the_end = any(left < opened < back for opened, _ in watcher.opened["end"])
    return back - left < NUDGE_SECONDS and not met_the_end


def raising_of(watcher, rose):
    """The last move to half height before a pin rose. All pins of one raising share it."""
    return max(t for t, _, _, to in watcher.moves if 0.4 < to < 0.6 and t < rose)


def never_browns_out(evening):
    assert evening.model.servos.most_moving <= evening.bench.box.config.servos.at_once
    assert max(sum(rgb) for _, rgb in evening.watcher.lights) * 20 / 255 <= LEDS.max_milliamps


def never_jams_or_pinches(evening):
    watcher = evening.watcher
    for t, slot, here, there in watcher.moves:
        if there > here:
            assert watcher.open_for("lid", t) <= REACTION_SECONDS, (t, slot)
        if there > max(here, 0.6):
            assert watcher.open_for("home", t) <= REACTION_SECONDS, (t, slot)


def never_punishes_for_its_own_faults(evening):
    watcher, pulls = evening.watcher, 0
    for t, action, before, after in evening.stored:
        pulls += isinstance(action, Pull)
        assert pulls <= sum(start <= t for start, _ in watcher.opened["home"])
        if isinstance(action, Void):
            assert (after.hourglass, after.reefs) == (before.settings.hourglass, before.reefs)
        if isinstance(action, Timeout):
            assert not any(start < t < end for start, end in evening.disk_full)
            heard = max(at for at, done, _, _ in evening.stored if at < t and type(done) is Pull)
            assert t - heard >= before.settings.marking_seconds - 0.01


def never_pretends(evening):
    """A green light means that this very reef stands."""
    for t, standing, reef in evening.shown:
        assert standing == reef, t


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_promises_hold_whatever_hands_and_world_do(benches, layout, driver, seed):
    evening = evening_at(benches, layout, driver, seed, f"{driver} {seed}", leds=LEDS)
    bench = evening.bench
    evening.play(70)
    evening.mend_all()
    assert evening.shown
    assert evening.watcher.rings
    never_gives_the_reef_away(evening)
    never_browns_out(evening)
    never_jams_or_pinches(evening)
    never_punishes_for_its_own_faults(evening)
    never_pretends(evening)
    # And the box plays on.
    bench.begin()
    assert set(bench.pull()) == Reef.parse(REEF).pins
    bench.place(*GAPS)
    bench.press("go")
    assert bench.state.reveal.wrong_rows == ()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_until_a_reveal_servos_and_leds_do_the_same_for_any_reef(benches, layout, driver, seed):
    acts = ["early_pull", "pull", "jerks", "go_home", "supply", "link", "workshop", "restart"]
    if layout == "lane":
        acts[acts.index("supply")] = "strokes"
    runs = []
    for reefs in range(2):
        evening = evening_at(benches, layout, driver, seed, seed, reefs)
        evening.bench.new_game("reefs")
        evening.play(20, acts)
        moves = [(t, slot, abs(there - here)) for t, slot, here, there in evening.watcher.moves]
        lights = [now for before, now in pairwise(evening.watcher.lights) if now[1] != before[1]]
        runs.append(([(round(t, 3), slot, round(way, 1)) for t, slot, way in moves], lights))
    assert runs[0][0]
    assert runs[0] == runs[1]
