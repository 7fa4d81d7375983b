"""Rigs on mock hardware, and the check that a message names the right part."""

import re
from contextlib import contextmanager

from sonarbox.assembly.rig import verifier
from sonarbox.box.config import Config, Fitted
from sonarbox.files.config import validate_config
from sonarbox.files.scenario import validate_scenario
from sonarbox.rig.suite import built_in, story

REEF = "#.##/###./.###/##.#"
WINCH = Config(fitted=Fitted(winch=True))
NO_STRIKE = Config(fitted=Fitted(strike=False))
LANE = validate_config({"layout": "lane"})
PARTS = r"r\ds\d|encoder|cord|home|end|strike|lid|button|supply"
#: Each fault, and all that its messages may name.
FAULTS = {
    "pin-stuck-down:r2s3": {"r2s3"},
    "pin-stuck-up:r1s2": {"r1s2"},
    "pin-reversed:r2s3": {"r2s3"},
    "servos-swapped:r1s1,r1s2": {"r1s1", "r1s2"},
    "marker-dead:r2s4": {"r2s4"},
    "marker-stuck:r2s3": {"r2s3"},
    "encoder-reversed": {"encoder"},
    "cord-slips": {"cord"},
    "home-dead": {"home"},
    "end-dead": {"end"},
    "strike-dead": {"strike"},
    "lid-stuck": {"lid"},
    "button-dead:go": {"button"},
    "supply-dead": {"supply"},
}


def named(*messages):
    """Even inside another word: "record" would mislead a script that looks for "cord"."""
    return set(re.findall(PARTS, " ".join(messages).lower()))


def blamed(run):
    return named(*(check.message for check in run.checks if check.failed))


def verdicts(run):
    return {check.name: check.verdict for check in run.checks}


@contextmanager
def opened(*faults, config=None, **options):
    with verifier(config or Config(), mock=True, faults=faults, **options) as tester:
        tester.rig.open()
        yield tester


def parts(*faults, **options):
    with opened(*faults, **options) as tester:
        tester.parts()
    return tester.run


def whole_suite(tester, require=()):
    tester.built_in(built_in(tester.run.config))
    tester.conclude(require)
    return tester.run


def scenario(*steps, reef=REEF, **rules):
    """The first step, which chooses a tile with this reef, is given."""
    pile = [{"open": "NESW", "reef": reef}] * 3
    return validate_scenario(
        {
            "game": "muuteekoku",
            "steps": [{"do": "choose", "pile": "left", "at": [1, 0]}, *steps],
            "setup": {"clues": [[3, 3]], "entrance": [4, 4], "left": pile, "right": pile},
            "rules": rules,
        }
    )


def played(scenarios, *faults, **options):
    with opened(*faults, **options) as tester:
        tester.scenarios([(str(n), story(one)) for n, one in enumerate(scenarios)])
    return tester.run
