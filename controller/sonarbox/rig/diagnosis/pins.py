"""The 16 pins and the strike sensor.

Each slot's rings are set against every hypothesis that could explain them: the pin obeys its own
commands, it is stuck down, stuck up or reversed, or it obeys another slot's commands. The
hypothesis that the fewest pulls contradict wins, once it is far enough ahead.
"""

from typing import NamedTuple

from sonarbox.box.config import Config
from sonarbox.rig.checks import Check, Measurement, Verdict
from sonarbox.rig.diagnosis.cures import cure
from sonarbox.rig.diagnosis.misses import MISS_RATE, miss_limit, visible_percent
from sonarbox.rig.recorder import Observation, PullResult, sensed_pulls
from sonarbox.rig.rig import Rig
from sonarbox.rules.reef import SLOTS

STRIKE = "strike sensor"
DEAF = "The strike sensor hears nothing."
#: A sensor that misses more than this share of the strikes at most pins is at fault itself.
_WEAK = 0.1
#: The sensor's own rate of misses is taken without this many pins, the worst ones.
_WORST = 4
#: A silence may be a miss, but a ring needs a pin. So a ring weighs more against a hypothesis.
_RING = 2
#: The lead that clears a pin, and the lead that blames it: four misses in a row, or two rings.
_CLEAR, _BLAME = 2, 4
_MOST_REPEATS = 16
#: Misses that chance explains more seldom than this are worth up to so many further pulls.
_ODD, _MOST_FOLLOW_UPS = 1e-3, 40
#: However few pulls the rest of a run makes, the pins get this many. A sign-off may take 20.
_FEWEST_PULLS = 18
#: Only misses as odd as this make a sign-off longer.
_VERY_ODD = 2e-5
_ALL = frozenset(SLOTS)
_HALVES = [frozenset(slot for n, slot in enumerate(SLOTS) if n >> bit & 1) for bit in range(4)]
#: Any two slots differ both ways round in one of these pairs.
PATTERNS = (_ALL, *(pins for half in _HALVES for pins in (half, _ALL - half)))


class _Hypothesis(NamedTuple):
    #: "down", "up", "reversed", or the slot whose commands the pin obeys.
    obeys: str
    against: int
    slot: str

    def stands(self, pins: frozenset[str]) -> bool:
        if self.obeys == "reversed":
            return self.slot not in pins
        return self.obeys == "up" or self.obeys in pins


def survey(rig: Rig, first: int) -> None:
    """Pull once for each test pattern, then add pulls until every pin is cleared or blamed.

    `first` is the index in the recorder from which on pulls count.
    """
    for pins in rig.counted(PATTERNS):
        rig.test_pattern(pins)
        if _judge_strike(sensed_pulls(rig.recorder.seen[first:]), rig.box.config).failed:
            return
    for _ in range(_MOST_REPEATS):
        pulls = sensed_pulls(rig.recorder.seen[first:])
        asked = next(filter(None, (_deciding_pattern(slot, pulls) for slot in SLOTS)), None)
        if asked is None:
            return
        rig.test_pattern(asked)


def top_up(rig: Rig) -> None:
    """Pull past every pin until the run has the fewest pulls that it may pass with."""
    if lacking := range(_FEWEST_PULLS - len(sensed_pulls(rig.recorder.seen))):
        with rig.lent():
            for _ in rig.counted(lacking):
                rig.test_pattern(_ALL)
    follow_up(rig, _VERY_ODD)


def follow_up(rig: Rig, odd: float = _ODD) -> None:
    """Pull past every pin while one has missed oddly often, but not often enough to be blamed."""
    for _ in range(_MOST_FOLLOW_UPS):
        pulls = sensed_pulls(rig.recorder.seen)
        rate = _sensor_misses(pulls)
        heard = [hearings(slot, pulls, up=True) for slot in SLOTS]
        if not any(
            miss_limit(len(up), rate, odd) < up.count(False) <= miss_limit(len(up), rate)
            for up in heard
        ):
            return
        with rig.lent():
            rig.test_pattern(_ALL)


def judge(seen: list[Observation], config: Config, blocker: str = "") -> list[Check]:
    """The check of the strike sensor, and one for each pin. `blocker` says why none was heard."""
    pulls = sensed_pulls(seen)
    if not config.fitted.strike:
        blocker = "No strike sensor is fitted."
    elif not pulls:
        blocker = blocker or "The bell was not really pulled."
    strike = (
        Check("parts", STRIKE, "not checked", blocker) if blocker else _judge_strike(pulls, config)
    )
    if strike.verdict == "passed":
        rate = _sensor_misses(pulls)
        return [strike, *(_judge_pin(slot, pulls, rate, config) for slot in SLOTS)]
    why = strike.message if not strike.failed else "The sensor that hears them is at fault."
    return [strike, *(Check("pins", f"pin {s}", "not checked", why, slot=s) for s in SLOTS)]


def hearings(slot: str, pulls: list[PullResult], *, up: bool) -> list[bool]:
    """Whether the slot rang, in each pull that could tell with its pin commanded up, or down."""
    return [pull.heard[slot] for pull in pulls if slot in pull.heard and (slot in pull.pins) == up]


def silences(pulls: list[PullResult]) -> tuple[Measurement, ...]:
    """How many raised pins were not heard, with the limit for a sound sensor."""
    up = [rang for pull in pulls for slot, rang in pull.heard.items() if slot in pull.pins]
    name = f"silent of {len(up)} raised pins"
    return (Measurement(name, up.count(False), high=miss_limit(len(up))),) if up else ()


def sensitivity(pulls: list[PullResult]) -> str:
    """What rate of failures these pulls could have shown, at the pin that stood in the fewest."""
    fewest = min(len(hearings(slot, pulls, up=True)) for slot in SLOTS)
    percent = visible_percent(fewest, miss_limit(fewest, _sensor_misses(pulls)))
    return sensitivity_words(percent, fewest, "pulls")


def sensitivity_words(percent: int | None, fewest: int, trials: str) -> str:
    """The sentence for a rate of misses that could be seen in so many `trials`, if any could."""
    stood = f"each pin stood in at least {fewest} {trials}"
    if percent:
        return (
            f"A pin with a miss rate of {percent}% or more is named in 9 of 10 such runs: {stood}."
        )
    return f"A pin could have any miss rate, and go unnoticed: one stood in only {fewest} {trials}."


def _sensor_misses(pulls: list[PullResult]) -> float:
    """The share of strikes that the sensor misses at the sound pins, and no less than usual."""
    heard = (hearings(slot, pulls, up=True) for slot in SLOTS)
    best = sorted(filter(None, heard), key=lambda rang: rang.count(False) / len(rang))[:-_WORST]
    strikes = [rang for some in best for rang in some]
    return min(max(strikes.count(False) / max(len(strikes), 1), MISS_RATE), _WEAK)


def _judge_strike(pulls: list[PullResult], config: Config) -> Check:
    up, down = (
        [rang for slot in SLOTS for rang in hearings(slot, pulls, up=it)] for it in (True, False)
    )
    measured = (Measurement(f"heard of {len(up)} raised pins", sum(up), low=1),)

    def blamed(message: str, kind: str) -> Check:
        return Check("parts", STRIKE, "failed", message, cure(kind, config), measured)

    if len(up) > len(SLOTS) and not any(up + down):
        return blamed(DEAF, "strike dead")
    # Reversed servos ring where no pin should stand as well, but are silent where one should.
    if len(down) > len(SLOTS) and sum(down) > 0.75 * len(down) and sum(up) > 0.5 * len(up):
        return blamed("The strike sensor fires where no pin stands.", "strike noisy")
    shares = [
        rang.count(False) / len(rang)
        for slot in SLOTS
        if len(rang := hearings(slot, pulls, up=True)) >= 2 / _WEAK and any(rang)
    ]
    if sum(share > _WEAK for share in shares) > len(SLOTS) / 2:
        message = f"The strike sensor misses {up.count(False) / len(up):.0%} of the raised pins."
        return blamed(message, "strike weak")
    if not any(up + down):
        return Check("parts", STRIKE, "not checked", "No pull was slow enough to tell.")
    return Check("parts", STRIKE, measurements=measured)


def _hypotheses(slot: str, pulls: list[PullResult]) -> list[_Hypothesis]:
    """Every hypothesis for this slot, the likeliest first. Among equals, the simplest."""
    heard = [(pull.pins, pull.heard[slot]) for pull in pulls if slot in pull.heard]

    def told(obeys: str) -> _Hypothesis:
        stands = _Hypothesis(obeys, 0, slot).stands
        against = sum(_RING if rang else 1 for pins, rang in heard if rang != stands(pins))
        return _Hypothesis(obeys, against, slot)

    others = (other for other in SLOTS if other != slot)
    return sorted(map(told, (slot, "down", "up", "reversed", *others)), key=lambda one: one.against)


def _deciding_pattern(slot: str, pulls: list[PullResult]) -> frozenset[str] | None:
    """A pattern that tells the best hypothesis from one that is still too close behind."""
    best, *rest = _hypotheses(slot, pulls)
    for rival in rest:
        if rival.against - best.against < (_BLAME if rival.obeys == slot else _CLEAR):
            telling = [
                pins for pins in (*PATTERNS, frozenset()) if best.stands(pins) != rival.stands(pins)
            ]
            return max(telling, key=best.stands)
    return None


def _judge_pin(slot: str, pulls: list[PullResult], rate: float, config: Config) -> Check:
    up, down = hearings(slot, pulls, up=True), hearings(slot, pulls, up=False)
    measured = (
        Measurement(
            f"silent in {len(up)} pulls up", up.count(False), high=miss_limit(len(up), rate)
        ),
        Measurement(f"rings in {len(down)} pulls down", sum(down), high=1),
    )

    def check(verdict: Verdict, message: str = "", kind: str = "") -> Check:
        advice = kind and cure(kind, config, slot)
        return Check("pins", f"pin {slot}", verdict, message, advice, measured, slot)

    best, second, *_ = _hypotheses(slot, pulls)
    own = up.count(False) + _RING * sum(down)
    if own - best.against >= _BLAME and best.against < _BLAME:
        return check("failed", *fault(slot, best.obeys))
    cleared = best.obeys == slot and second.against - own >= _CLEAR
    if not all(one.within for one in measured):
        message = (
            f"Pin {slot} does not always stand as commanded: it was silent in {up.count(False)} of "
            f"{len(up)} pulls up, and rang in {sum(down)} of {len(down)} pulls down."
        )
        return check("failed", message, "pin flaky")
    return check("passed") if cleared else check("not checked", "Too few slow pulls passed it.")


def fault(slot: str, obeys: str) -> tuple[str, str]:
    """The message for a pin that obeys something else than its commands, and its cure's name."""
    if obeys == "down":
        return f"Pin {slot} is stuck down: it does not rise when commanded up.", "pin stuck"
    if obeys == "reversed":
        return (
            f"Pin {slot} is reversed: it rises when commanded down, and the other way round.",
            "pin reversed",
        )
    if obeys == "up":
        return f"Pin {slot} is stuck up: it does not drop when commanded down.", "pin stuck"
    return (
        f"Pin {slot} obeys the commands for {obeys}: it moves when {obeys} should.",
        "pin crossed",
    )
