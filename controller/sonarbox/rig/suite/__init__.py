"""The built-in checks of the rules and the readouts, and the table from each rule to its checks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from msgspec import toml
from msgspec.structs import replace

from sonarbox.box.config import Config
from sonarbox.files.scenario import Scenario, read_scenario
from sonarbox.files.text import load
from sonarbox.rig.checks import Rule
from sonarbox.rig.parts import TOPICS, Topic
from sonarbox.rig.play import Play
from sonarbox.rig.suite import (
    at_the_box,
    at_the_table,
    bad_input,
    box_alone,
    crew,
    invariants,
    lane,
    outlook,
    readouts,
    sonar,
)
from sonarbox.rules.reef import PLACES, standard_reef

#: Plays through a rig, and raises `Mismatch` if anything goes otherwise than it should.
Story = Callable[[Play], None]
Stories = Sequence[tuple[str, Story]]
#: Stories by the name of their group in the reports.
Suite = dict[str, Stories]
_HERE = Path(__file__).parent
#: Between them, these scenarios have every step that the box reports to the rules.
_ABOUT_THE_BOX = ("markers", "lid", "timer", "void")


def rules(config: Config) -> tuple[Rule, ...]:
    """Each rule of the games, with the keys of the stories that cover it on this box."""
    table = toml.decode((_HERE / "rules.toml").read_bytes(), type=dict[str, tuple[Rule, ...]])
    lacking = _lacking(config)
    return tuple(
        replace(rule, checks=tuple(key for key in rule.checks if key not in lacking))
        for rule in table["rule"]
    )


def key_of(name: str) -> str:
    """A built-in story is named "key: title". The table of rules knows it by its key."""
    return name.partition(":")[0]


def story(scenario: Scenario) -> Story:
    """The story that plays a scenario."""
    return partial(Play.scenario, scenario=scenario)


def stories() -> Iterator[tuple[str, Story]]:
    """The built-in stories of the rules, by their names."""
    found: dict[str, Story] = {}
    for folder in ("scenarios", "off_box"):
        for path in sorted((_HERE / folder).glob("*.toml")):
            scenario = read_scenario(load(path, quickly=True))
            found[f"{path.stem}: {scenario.title}"] = partial(_play_file, path, scenario)
    found |= (
        at_the_box.STORIES
        | at_the_box.BY_THE_ENCODER
        | lane.STORIES
        | box_alone.STORIES
        | at_the_table.stories()
        | crew.STORIES
        | outlook.STORIES
        | sonar.STORIES
        | bad_input.STORIES
    )
    for name, played in found.items():
        yield name, partial(_with_invariants, played)


def _play_file(path: Path, scenario: Scenario, play: Play) -> None:
    """With no real pull to listen to, moving the pins for every rule would only take minutes."""
    is_worth_it = path.stem in _ABOUT_THE_BOX or not play.rig.sources.injected("cord")
    play.scenario(scenario, at_the_box=path.parent.name == "scenarios" and is_worth_it)


def _with_invariants(played: Story, play: Play) -> None:
    play.after_step = invariants.check
    played(play)


def built_in(config: Config, only: Collection[Topic] = (), *, exhaustive: bool = False) -> Suite:
    """The stories that this box has the parts for, and if asked one for every standard reef."""
    topics, lacking = only or TOPICS, _lacking(config)
    groups: Suite = {
        "hearing": list(at_the_box.HEARING.items()) if "pins" in topics else [],
        "rules": list(stories()) if "rules" in topics else [],
        "reefs": list(standard_reefs()) if exhaustive else [],
        "readouts": readouts.stories() if "leds" in topics else [],
    }
    return {
        group: [(name, story) for name, story in some if key_of(name) not in lacking]
        for group, some in groups.items()
    }


def _lacking(config: Config) -> set[str]:
    """The keys of the stories that are about a part which this box does not have."""
    is_lane = config.layout == "lane"
    needs = (
        (config.fitted.strike, at_the_box.HEARING),
        (config.fitted.lid, ["lid"]),
        (not is_lane, at_the_box.BY_THE_ENCODER),
        (is_lane, lane.STORIES),
    )
    return {key_of(name) for is_there, names in needs if not is_there for name in names}


def standard_reefs() -> Iterator[tuple[str, Story]]:
    """A story for each of the 256 standard reefs."""
    for vacancies in product(PLACES, repeat=4):
        yield f"reef {standard_reef(vacancies)}", partial(at_the_box.one_reef, vacancies=vacancies)
