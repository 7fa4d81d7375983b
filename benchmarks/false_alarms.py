"""Seeded runs of the built-in suite on sim: false alarms of a sound box, and faults misnamed."""

import argparse
import re
from collections import Counter
from functools import cache
from random import Random

from sonarbox.assembly.rig import verifier
from sonarbox.box.config import Config
from sonarbox.mock.faults import KINDS
from sonarbox.rig import suite
from sonarbox.rig.checks import Run
from sonarbox.rig.recorder import sensed_pulls
from sonarbox.rules.reef import SLOTS


@cache
def whole_suite() -> suite.Suite:
    return suite.built_in(Config())


def run(seed: int, *faults: str, rules: bool = False) -> Run:
    with verifier(Config(), seed=seed, faults=faults) as tester:
        tester.rig.open()
        if rules:
            tester.built_in(whole_suite())
        else:
            tester.parts()
        tester.conclude()
    return tester.run


def by_hand(seed: int) -> tuple[Run, int]:
    """A sign-off as far as the person's part goes, and its count of pulls. The rest is injected."""
    with verifier(Config(), seed=seed, inject=["rules"]) as tester:
        tester.rig.open()
        tester.built_in({"hearing": whole_suite()["hearing"]})
        tester.conclude()
        return tester.run, len(sensed_pulls(tester.rig.recorder.seen))


def blamed(made: Run) -> set[str]:
    words = " ".join(check.message for check in made.checks if check.failed)
    return set(re.findall(r"r\ds\d|encoder|cord|home|end|strike|lid|button|supply", words))


def misnamed(seed: int) -> bool:
    kinds = [kind for kind in KINDS if kind != "pin-flaky"]
    kind = kinds[seed % len(kinds)]
    if kind == "button-dead":
        return blamed(run(seed, f"{kind}:{Random(seed).choice(('go', 'repair'))}")) != {"button"}
    slots = Random(seed).sample(SLOTS, KINDS[kind])
    named = blamed(run(seed, f"{kind}:{','.join(slots)}"))
    return named != (set(slots) or {kind.partition("-")[0]})


def flaky_missed(seed: int) -> bool:
    slot = SLOTS[seed % len(SLOTS)]
    return blamed(run(seed, f"pin-flaky:{slot}", rules=True)) != {slot}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sound", type=int, default=1000, help="runs of a sound box")
    parser.add_argument("--faulty", type=int, default=280, help="runs with one fault")
    parser.add_argument("--flaky", type=int, default=96, help="runs with a flaky pin")
    parser.add_argument("--sign-offs", type=int, default=1000, help="sign-offs of a sound box")
    options = parser.parse_args()
    alarms = [seed for seed in range(options.sound) if run(seed, rules=True).verdict != "passed"]
    print(f"false alarms: {len(alarms)} of {options.sound} {alarms}")
    alarms, pulls = [], Counter()
    for seed in range(options.sign_offs):
        made, count = by_hand(seed)
        pulls[count] += 1
        alarms += [seed] * (made.verdict != "passed")
    print(f"false alarms in a sign-off: {len(alarms)} of {options.sign_offs} {alarms}")
    print(f"sign-offs by their pulls: {dict(sorted(pulls.items()))}")
    wrong = [seed for seed in range(options.faulty) if misnamed(seed)]
    print(f"faults misnamed: {len(wrong)} of {options.faulty} {wrong}")
    missed = [seed for seed in range(options.flaky) if flaky_missed(seed)]
    print(f"flaky pins not named: {len(missed)} of {options.flaky} {missed}")


if __name__ == "__main__":
    main()
