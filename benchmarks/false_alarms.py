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
def on_the_box() -> suite.Suite:
    """The stories that work the box. The others meet no noise, so one run of them is enough."""
    whole = suite.built_in(Config())
    with verifier(Config()) as tester:
        tester.rig.open()
        tester.built_in(whole)
    assert tester.run.verdict == "passed"
    noisy = {check.name for check in tester.run.checks if any(step.seen for step in check.steps)}
    return {group: [one for one in some if one[0] in noisy] for group, some in whole.items()}


def run(seed: int, *faults: str, rules: bool = False) -> Run:
    with verifier(Config(), seed=seed, faults=faults) as tester:
        tester.rig.open()
        tester.built_in(on_the_box() if rules else {})
        tester.conclude()
    return tester.run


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
    parser.add_argument("--parts-only", action="store_true", help="leave out the rules")
    options = parser.parse_args()
    alarms, pulls = [], Counter()
    for seed in range(options.sound):
        made = run(seed, rules=not options.parts_only)
        pulls[len(sensed_pulls(made.survey))] += 1
        alarms += [seed] * (made.verdict != "passed")
    print(f"false alarms: {len(alarms)} of {options.sound} {alarms}")
    print(f"runs by the pulls that the parts took: {dict(sorted(pulls.items()))}")
    wrong = [seed for seed in range(options.faulty) if misnamed(seed)]
    print(f"faults misnamed: {len(wrong)} of {options.faulty} {wrong}")
    missed = [seed for seed in range(options.flaky) if flaky_missed(seed)]
    print(f"flaky pins not named: {len(missed)} of {options.flaky} {missed}")


if __name__ == "__main__":
    main()
