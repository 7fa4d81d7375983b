"""How many mutants of the rules the built-in suite of `sonarbox verify` catches by itself.

mutmut makes the mutants. Each runs in a fork, with only the stories that call its function, until
one does not pass. Those that caught the function's other mutants go first, and then the quickest.
Arguments are patterns such as `reefs.py:*`. The mutants come in a shuffled order, so a run that is
ended with Ctrl-C reports on a fair sample.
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
from contextlib import chdir, suppress
from fnmatch import fnmatch
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import libcst
from mutmut.mutation.file_mutation import create_mutations

from scripts.mutants import NOT_RULES
from sonarbox import rules
from sonarbox.assembly.rig import verifier
from sonarbox.box.config import Config
from sonarbox.rig import suite
from sonarbox.rules.sonar.chart import chart_of

TARGET = 0.9
_RULES = Path(rules.__file__).parent
_CPU_SECONDS = 20
_LOADING = "loading the suite"


class Mutant(NamedTuple):
    place: str
    change: str
    function: FunctionType
    source: str


def mutants(patterns: list[str]) -> Iterator[Callable[[], Mutant]]:
    for path in sorted(_RULES.rglob("*.py")):
        name = path.relative_to(_RULES).as_posix()
        if any(fnmatch(f"/{name}", pattern) for pattern in NOT_RULES):
            continue
        module = import_module(f"{rules.__name__}.{name[:-3].replace('/', '.')}")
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
    return {name: story for group in suite.built_in(Config()).values() for name, story in group}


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


def main() -> int:
    logging.disable()
    with verifier(Config()) as tester:
        tester.rig.open()
        return measure(lambda story: tester.examine("rules", "", story).verdict == "passed")


def measure(passes: Callable[[suite.Story], bool]) -> int:
    stories = load()
    chart_of.cache_clear()
    profiles = {_LOADING: in_a_fork(lambda: profile(load))}
    for name, story in stories.items():
        profiles[name] = in_a_fork(lambda story=story: profile(lambda: passes(story)))
    if failing := [name for name, made in profiles.items() if not made]:
        sys.exit(f"These do not pass even with no mutant: {failing}")
    order = sorted(stories, key=lambda name: profiles[name][0])

    def catcher(mutant: Mutant) -> str:
        """The first story that does not pass, or "" if all do."""
        key = _key(mutant.function.__code__)
        plant(mutant)
        for name in dict.fromkeys([*catchers[mutant.place], *order]):
            if key in profiles[name][1] and not passes(stories[name]):
                return name
        # The mutant may also have a scenario's file read otherwise.
        loaded = load() if key in profiles[_LOADING][1] else stories
        changed = (name for name in order if repr(loaded[name]) != repr(stories[name]))
        return next((name for name in changed if not passes(loaded[name])), "")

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
    share = 1 - alive.total() / made.total()
    print(f"The built-in suite caught {share:.1%} of {made.total()} mutants, out of {len(every)}.")
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
