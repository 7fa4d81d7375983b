"""The pytest plugin: a `rig` fixture and the box options. It loads no more until it is used."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from sonarbox.box.kinds import BOX_KINDS

if TYPE_CHECKING:
    from sonarbox.box.config import BoxKind, Config
    from sonarbox.rig.operator import Prompt
    from sonarbox.rig.tester import Tester

pytest_plugins = ["sonarbox.api.fixture"]

_WITH_A_VALUE = ("--sonarbox-box", "--sonarbox-config", "--sonarbox-fault", "--sonarbox-inject")
#: The command line to begin again with, and the words for the house rules that the tests had.
_MENDED_ARGS = pytest.StashKey[list[str]]()
_RULES_USED = pytest.StashKey[str]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("sonarbox", "the rig fixture of sonarbox").addoption
    add("--sonarbox-box", choices=BOX_KINDS, help="The driver. Default: the config's, else sim.")
    add("--sonarbox-mock", action="store_true", help="Run the pi or pico driver on mock hardware.")
    add("--sonarbox-config", type=Path, metavar="FILE", help="The box's config.")
    add(
        "--sonarbox-house-rules",
        action="store_true",
        help="Use the config's [rules] wherever a test names no setting.",
    )
    add("--sonarbox-fault", action="append", metavar="FAULT", help="Break a part of the model.")
    add(
        "--sonarbox-inject",
        action="append",
        choices=("all", "cord", "markers", "lid", "buttons"),
        help="Skip the person, for all inputs or for one.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """Give up a start that has taken the value of one of our options for a path of tests.

    pytest picks its root and its ini file before it knows any plugin's options. So with
    `--sonarbox-config ../box.toml` it has looked in the wrong folder, and has to begin again.
    """
    typed = early_config.invocation_params.args
    mended = _with_paths_joined(typed)
    if len(mended) < len(typed):
        early_config.stash[_MENDED_ARGS] = mended
        early_config.known_args_namespace.noconftest = True
        args.clear()


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    if _MENDED_ARGS in config.stash:
        return pytest.main(config.stash[_MENDED_ARGS], config.invocation_params.plugins)
    return None


def pytest_configure(config: pytest.Config) -> None:
    """A fixture may change the working folder before the config is read."""
    if path := config.option.sonarbox_config:
        config.option.sonarbox_config = config.invocation_params.dir / path


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    if words := terminalreporter.config.stash.get(_RULES_USED, ""):
        terminalreporter.write_line(f"sonarbox house rules: {words}")


@pytest.fixture
def rig(pytestconfig: pytest.Config, request: pytest.FixtureRequest) -> "Iterator[Tester]":
    """A box and its hands, for one test. Afterwards, a part that misbehaved is named."""

    from sonarbox.assembly.rig import verifier
    from sonarbox.rig.rig import Halt
    from sonarbox.rig.tester import Tester
    from sonarbox.rules.errors import BadInput
    from sonarbox.system.signals import on_stop_signals

    option = pytestconfig.option
    interrupted = False

    def interrupt() -> None:
        """End the session as Ctrl-C does. A second signal must not cut the way out short."""
        nonlocal interrupted
        if not interrupted:
            interrupted = True
            raise KeyboardInterrupt

    with on_stop_signals(interrupt), ExitStack() as stack:
        try:
            config = _config(option.sonarbox_box, option.sonarbox_config)
            wishes = {
                "mock": option.sonarbox_mock,
                "faults": option.sonarbox_fault or (),
                "inject": option.sonarbox_inject or (),
            }
            opened = stack.enter_context(
                verifier(config, show=partial(_prompt, pytestconfig), **wishes)
            )
            opened.rig.open()
        except (BadInput, Halt) as error:
            cause = f"{error} {getattr(error, 'cure', '')}".strip()
            raise pytest.fail.Exception(cause, pytrace=False) from None
        used = option.sonarbox_house_rules
        _report_rules(request, config, used=used)
        tester = Tester(opened, pytest.skip, config.rules if used else None)
        yield tester
        if not interrupted:
            tester.check()


def _with_paths_joined(typed: Sequence[str]) -> list[str]:
    """The command line, with `=` between each of our options and a value that names a file."""
    joined: list[str] = []
    for arg in typed:
        if joined and joined[-1] in _WITH_A_VALUE and Path(arg).exists():
            joined[-1] += f"={arg}"
        else:
            joined.append(arg)
    return joined


def _report_rules(request: pytest.FixtureRequest, config: "Config", *, used: bool) -> None:
    """Say once, on the terminal and in JUnit, which house rules the tests have."""
    from sonarbox.rig.reports.words import house_rules

    if _RULES_USED in request.config.stash:
        return
    words = house_rules(config.rules, used=used, hint="Add --sonarbox-house-rules to use them.")
    request.config.stash[_RULES_USED] = words
    if request.config.pluginmanager.has_plugin("junitxml"):
        request.getfixturevalue("record_testsuite_property")("sonarbox house rules", words)


def _config(box: "BoxKind | None", path: Path | None) -> "Config":
    """A test run takes a real box only when it is told to, so no config is looked for."""

    from sonarbox.box.config import Config
    from sonarbox.files.config import read_config

    return (read_config(path) if path else Config()).driven_by(box)


def _prompt(config: pytest.Config, prompt: "Prompt") -> None:
    capture = config.pluginmanager.get_plugin("capturemanager")
    with capture.global_and_fixture_disabled() if capture else nullcontext():
        print(f"\n> {prompt.text}", flush=True)
