"""How many mutants of the rules and the readouts the built-in suite of `verify` catches by itself.

mutmut makes the mutants. Each runs in a fork, with only the stories that call its function, until
one does not pass. Those that caught the function's other mutants go first, and then the quickest.
Arguments are patterns such as `rules/reefs.py:*` or `box/*`. The mutants come in a shuffled order,
so a run that is ended with Ctrl-C reports on a fair sample.
"""

import inspect
import logging
import os
import pickle
import re
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, suppress
from fnmatch import fnmatch
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import libcst
from mutmut.mutation.file_mutation import create_mutations

import sonarbox
from scripts.mutants import NOT_RULES
from sonarbox.assembly.rig import verifier
from sonarbox.box.config import Config
from sonarbox.files.config import validate_config
from sonarbox.rig import suite
from sonarbox.rig.verifier import Verifier
from sonarbox.rules.sonar.chart import chart_of

TARGET = 0.9
_PACKAGE = Path(sonarbox.__file__).parent
#: Each group has to reach the target by itself.
_GROUPS = {
    "rules": ["rules/**/*.py"],
    "readouts": ["box/readouts.py", "box/display.py", "referees/sonar_lights.py"],
}
_CPU_SECONDS = 20
_RIGS = ExitStack()
_LOADING = "loading the suite"
_LANE, _ON_A_LANE = validate_config({"layout": "lane"}), "on a lane, "


class Mutant(NamedTuple):
    place: str
    change: str
    function: FunctionType
    source: str


def files(group: str) -> list[str]:
    paths = (path for pattern in _GROUPS[group] for path in _PACKAGE.glob(pattern))
    names = (path.relative_to(_PACKAGE).as_posix() for path in paths)
    return sorted(name for name in names if not any(fnmatch(name, one) for one in NOT_RULES))


def mutants(patterns: list[str]) -> Iterator[Callable[[], Mutant]]:
    for name in (name for group in _GROUPS for name in files(group)):
        path = _PACKAGE / name
        module = import_module(f"sonarbox.{name[:-3].replace('/', '.')}")
        # mutmut leaves decorated functions alone, but a property may well hold a rule.
        text = re.sub(r"(?m)^( *)@", r"\1# @", path.read_text())
        # mutmut will not start where it finds no folder `src`, though it reads none here.
        with TemporaryDirectory() as folder, chdir(folder):
            Path("src").mkdir()
            tree, found, *_ = create_mutations(str(path), text)
        owners = {
            member: node.name.value
            for node in tree.body
            if isinstance(node, libcst.ClassDef)
            for member in node.body.body
        }
        for mutation in found:
            node = mutation.contained_by_top_level_function
            if not isinstance(node, libcst.FunctionDef):
                continue
            place = f"{name}:{node.name.value}"
            if patterns and not any(fnmatch(place, pattern) for pattern in patterns):
                continue
            owner = getattr(module, owners[node]) if node in owners else module
            member = vars(owner)[node.name.value]
            function = inspect.unwrap(getattr(member, "fget", getattr(member, "func", member)))
            yield partial(_mutant, place, function, tree, node, mutation)


def _mutant(
    place: str, function: FunctionType, tree: libcst.Module, node: libcst.FunctionDef, mutation: Any
) -> Mutant:
    mutated = node.deep_replace(mutation.original_node, mutation.mutated_node)
    source = tree.code_for_node(mutated)
    before, after = set(tree.code_for_node(node).splitlines()), set(source.splitlines())
    change = " ".join(map(str.strip, after - before or ["without", *before - after]))
    return Mutant(place, change, function, source)


def plant(mutant: Mutant) -> None:
    """Give the function the mutant's code. The class is there for a method that calls `super`."""
    function, found = mutant.function, dict[str, Any]()
    body = "".join(f"    {line}\n" for line in mutant.source.splitlines())
    source = f"from __future__ import annotations\nclass Owner:\n{body}"
    exec(source, function.__globals__, found)
    new = vars(found["Owner"])[function.__name__]
    function.__code__ = new.__code__
    function.__defaults__, function.__kwdefaults__ = new.__defaults__, new.__kwdefaults__


def load() -> dict[str, suite.Story]:
    """Every story of a full box, and the readouts of a lane, which has some of its own."""
    suites = {"": suite.built_in(Config()), _ON_A_LANE: suite.built_in(_LANE, ["leds"])}
    return {
        where + name: story
        for where, groups in suites.items()
        for group in groups.values()
        for name, story in group
    }


def in_a_fork(work: Callable[[], Any]) -> Any:
    """The result of the work, or None if it raised or hung."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        result = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(result) if result else None


def _key(code: CodeType) -> tuple[str, str]:
    return code.co_filename, code.co_qualname


def profile(work: Callable[[], object]) -> tuple[float, set[tuple[str, str]]] | None:
    """How long the work takes, and the functions that it calls. None if it does not pass."""
    called, began = set(), time.process_time()
    sys.settrace(lambda frame, *_: called.add(frame.f_code))
    passed = work()
    sys.settrace(None)
    return (time.process_time() - began, set(map(_key, called))) if passed else None


@cache
def tester(on_a_lane: bool) -> Verifier:
    """Each fork opens its own, so that a mutant also takes part in making the box."""
    opened = _RIGS.enter_context(verifier(_LANE if on_a_lane else Config()))
    opened.rig.open()
    return opened


def passes(name: str, story: suite.Story) -> bool:
    return tester(name.startswith(_ON_A_LANE)).examine("rules", "", story).verdict == "passed"


def main() -> int:
    logging.disable()
    # This imports what every fork would otherwise import anew.
    with verifier(Config()) as warm:
        warm.rig.open()
    stories = load()
    chart_of.cache_clear()
    profiles = {_LOADING: in_a_fork(lambda: profile(load))}
    for name, story in stories.items():
        profiles[name] = in_a_fork(partial(profile, partial(passes, name, story)))
    if failing := [name for name, made in profiles.items() if not made]:
        sys.exit(f"These do not pass even with no mutant: {failing}")
    order = sorted(stories, key=lambda name: profiles[name][0])

    def catcher(mutant: Mutant) -> str:
        """The first story that does not pass, or "" if all do."""
        key = _key(mutant.function.__code__)
        plant(mutant)
        for name in dict.fromkeys([*catchers[mutant.place], *order]):
            if key in profiles[name][1] and not passes(name, stories[name]):
                return name
        # The mutant may also have a scenario's file read otherwise.
        loaded = load() if key in profiles[_LOADING][1] else stories
        changed = (name for name in order if repr(loaded[name]) != repr(stories[name]))
        return next((name for name in changed if not passes(name, loaded[name])), "")

    catchers: dict[str, list[str]] = defaultdict(list)
    made, alive, every = Counter[str](), Counter[str](), list(mutants(sys.argv[1:]))
    Random(0).shuffle(every)
    with suppress(KeyboardInterrupt):
        for mutant in (make() for make in every):
            caught_by = in_a_fork(partial(catcher, mutant))
            made[file := mutant.place.partition(":")[0]] += 1
            if caught_by:
                catchers[mutant.place].insert(0, caught_by)
            elif caught_by is not None:
                alive[file] += 1
                print(f"{made.total()}. {mutant.place}: {mutant.change[:200]}", flush=True)
    for file, count in sorted(made.items()):
        print(f"{file}: {count - alive[file]} of {count}")
    shares = []
    for group in _GROUPS:
        if count := sum(made[file] for file in files(group)):
            shares.append(1 - sum(alive[file] for file in files(group)) / count)
            print(f"The built-in suite caught {shares[-1]:.1%} of {count} mutants of the {group}.")
    print(f"{made.total()} of {len(every)} mutants were tried.")
    return 0 if min(shares, default=0) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
