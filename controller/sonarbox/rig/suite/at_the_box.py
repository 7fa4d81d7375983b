"""What a real box adds to the rules, where a scenario file has no words for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from sonarbox.box.buttons import HOLD_SECONDS
from sonarbox.box.config import Servos
from sonarbox.box.dimensions import MM_PER_COUNT
from sonarbox.box.signals import Cord, Event, Lost, Ready, Switch
from sonarbox.files.scenario import Step
from sonarbox.rig.play import NotChecked, Play
from sonarbox.rig.rig import Rig
from sonarbox.rules import reefs
from sonarbox.rules.challenge import Mark, Pull, Void
from sonarbox.rules.muuteekoku.schemas import Choose, Expect, Settings, Setup, Tile
from sonarbox.rules.reef import BELL_ORDER, Reef, standard_reef

REEF = "#.##/###./.###/##.#"
_PINS = Reef.parse(REEF).pins
#: Between them, the stories raise every pin about equally often.
_OTHER = ".###/#.##/###./.###"
_CHOOSE = Step(Choose("left", (1, 0)))
_PULL = Step(Pull())
#: The first marker is wrong.
_MARK = Mark((1, 4, 1, 3))


def _begin(play: Play, hourglass: int = 5, reef: str = REEF) -> None:
    pile = (Tile("NESW", reef),) * 3
    settings = Settings(hourglass=hourglass, undo="any")
    play.begin("muuteekoku", Setup(((5, 5),), (6, 6), pile, pile), settings)


def _armed(play: Play, hourglass: int = 5, reef: str = REEF) -> None:
    _begin(play, hourglass, reef)
    play.step(_CHOOSE)
    play.arm()


def _mm(play: Play, slots: float) -> float:
    """A place along the first row: 1 is its first slot."""
    layout = play.rig.box.config.cord
    return (layout.slots[0] + (slots - 1) * layout.pitch) * MM_PER_COUNT


def _need_ears(play: Play) -> None:
    rig = play.rig
    if not rig.box.config.fitted.strike or rig.sources.injected("cord"):
        raise NotChecked("It needs a real pull and the strike sensor.")


def _sign(play: Play) -> str | None:
    notice = play.rig.controller.display.notice
    return notice.code if notice else None


def _bell_order(play: Play) -> None:
    _need_ears(play)
    _armed(play)
    pull = play.rig.pull()
    # A silence is left to the repeats after the story, since it may be a missed strike.
    wanted = [slot for slot in BELL_ORDER if slot in _PINS and pull.heard.get(slot)]
    play.expect("the pins that were raised", pull.pins, _PINS)
    play.expect("the rings", pull.rings, wanted)
    play.expect("the rings on the way back", pull.rang_back, frozenset())


def one_reef(play: Play, vacancies: tuple[int, ...]) -> None:
    """Set, hear and mark the standard reef with these vacancies."""
    _need_ears(play)
    play.begin("reefs", reefs.Setup(), reefs.SCHEMAS.settings())
    play.step(Step(reefs.Dive(str(standard_reef(vacancies)))))
    play.step(_PULL)
    play.step(Step(Mark(vacancies), reefs.Expect(damage=0)))


def _row_named(play: Play) -> None:
    _armed(play, reef=_OTHER)
    play.step(_PULL)
    for slots, refusal in (((2, (), 1, 3), ("row-empty", 2)), ((2, 4, (1, 2)), ("row-doubled", 3))):
        play.step(Step(Mark(slots), refused=True))
        found = play.refusal and (play.refusal.code, *play.refusal.params.values())
        play.expect("the refusal", found, refusal)


def _arming(play: Play) -> None:
    rig = play.rig
    _begin(play)
    rig.draw_out(_mm(play, 1.5))
    fitted = rig.box.config.fitted
    if fitted.lid:
        rig.lid(shut=False)
    rig.place(frozenset({"r1s1"}))
    play.step(_CHOOSE)
    challenge = rig.controller.challenge
    sensed = {"bell": True, "lid": fitted.lid, "markers": fitted.markers}
    wanted = [what for what, is_sensed in sensed.items() if is_sensed]
    play.expect("what arming waits for", challenge and challenge.missing, wanted)
    play.expect("the raised pins", rig.box.pins.target, None)
    play.arm()
    play.expect("the raised pins", rig.box.pins.target, _PINS)


def _arming_again(play: Play) -> None:
    rig = play.rig
    _begin(play)
    with rig.sources.precise():
        play.apply(_CHOOSE.action)
        rig.wait(lambda: rig.controller.phase == "arming", 1)
        rig.draw_out(_mm(play, 0.5))
        play.expect("the box", (rig.controller.phase, rig.box.pins.target), ("waiting", None))
        rig.settle()
        rig.draw_home()
    play.arm()
    play.expect("the raised pins", rig.box.pins.target, _PINS)


@contextmanager
def _paced(rig: Rig, servos: Servos) -> Iterator[None]:
    """Move the pins at another pace. They must be down and still when the block begins."""
    box = rig.box
    box.pins.move_as(servos)
    try:
        yield
    finally:
        with rig.lent():
            box.pins.move_as(box.config.servos)


def _early(play: Play) -> None:
    rig, servos, usual = play.rig, play.rig.box.config.servos, Servos()
    # Quicker servos would have the pins down again before any hand could get the bell to them.
    slow = Servos(
        at_once=min(servos.at_once, usual.at_once),
        step_seconds=max(servos.step_seconds, usual.step_seconds),
    )

    def pull_as_the_last_pins_rise() -> None:
        rig.wait(lambda: rig.controller.phase == "arming", 4 * rig.box.pins.seconds)
        armed_at = rig.controller.display.arming_at + rig.box.pins.seconds
        rig.wait(lambda: False, armed_at - slow.step_seconds / 2 - rig.box.clock.now())
        rig.draw_out(_mm(play, 3.5))
        rig.settle()
        rig.draw_home()

    _begin(play)
    with rig.sources.precise(), _paced(rig, slow):
        play.apply(_CHOOSE.action)
        pull_as_the_last_pins_rise()
        challenge = play.game.state.challenge
        play.expect("the void and the pulls", (challenge.voided, challenge.pulls), ("early", 0))
        play.apply(Void(REEF))
        play.pull(Pull())
        pull_as_the_last_pins_rise()
        state = play.game.state
        play.expect("pulls and hourglass", (state.challenge.pulls, state.hourglass), (2, 4))


def _pull_counts(play: Play) -> None:
    _armed(play)
    with play.rig.sources.precise():
        for slots, pulls in ((0.5, 0), (1.5, 1)):
            play.rig.pull(_mm(play, slots))
            play.expect("the count of pulls", play.game.state.challenge.pulls, pulls)


def _drawn_back(play: Play) -> None:
    rig, way = play.rig, []

    def note(event: Event) -> None:
        if isinstance(event, Cord) and rig.controller.phase == "pulling":
            way.append(event.count)

    _armed(play, reef=_OTHER)
    with rig.sources.precise(), play.listening(note):
        rig.pull(_mm(play, 3.5))
    back, half = max(way, default=0) - (way or [0])[-1], rig.box.config.cord.pitch / 2
    play.expect("that the pull has ended half a slot back", half - 2 < back <= half, True)


def _timer(play: Play) -> None:
    rig, seconds = play.rig, 4
    play.begin("reefs", reefs.Setup(), reefs.Settings(marking_seconds=seconds))
    play.step(Step(reefs.Dive(_OTHER)))
    play.arm()
    with play.checking.timing():
        rig.draw_out()
        began = rig.box.clock.now()
        rig.wait(lambda: play.game.state.reveal, seconds + 2)
    on_time = abs(rig.box.clock.now() - began - seconds) < 1
    rig.settle()
    rig.draw_home()
    play.expect("that the timer has run out on time", on_time, True)
    play.expect("the damage", play.game.state.damage, 4)


def _faults(play: Play) -> None:
    """Nobody can cut a box's power on request, so its challenge is only told of each fault."""
    now = play.rig.box.clock.now()
    _armed(play)
    for fault, cause in (
        (Switch(now, "supply", False), "supply"),
        (Lost(now, "link", ""), "link"),
        (Ready(now), "box"),
    ):
        if challenge := play.rig.controller.challenge:
            challenge.take(fault)
        play.rig.settle()
        play.arm()
        play.expect("the cause of the void", play.game.state.challenge.voided, cause)


def _last_repeat(play: Play) -> None:
    _armed(play, hourglass=1, reef=_OTHER)
    order = play.game.desired.order
    play.expect("the pulls that the box may allow", order and order.pulls_allowed, 2)
    for raised in (Reef.parse(_OTHER).pins, None):
        play.step(_PULL)
        play.expect("the raised pins", play.rig.box.pins.target, raised)


def _buttons(play: Play) -> None:
    rig = play.rig
    _armed(play)
    rig.press("repair")
    play.expect("the refusal", _sign(play), "in-challenge")
    rig.draw_out(_mm(play, 2.5))
    rig.press("go")
    play.expect("the refusal", _sign(play), "mid-pull")
    rig.draw_home()
    play.step(Step(_MARK, Expect(damage=1)))
    rig.press("repair")
    play.expect("the damage", play.game.state.damage, 0)
    play.expect("the tiles taken from each pile", play.game.state.taken, {"left": 1, "right": 1})
    rig.press("go", HOLD_SECONDS + 0.5)
    play.expect("the damage after a hold of GO", play.game.state.damage, 1)


def _reveal(play: Play) -> None:
    _armed(play)
    play.step(_PULL)
    play.step(Step(_MARK))
    if play.rig.box.lane:
        play.expect("the raised pins", play.rig.box.pins.target, None)
    else:
        play.expect("the raised pins", play.rig.pull().pins, _PINS)


def _jam(play: Play) -> None:
    rig = play.rig
    _armed(play, reef=_OTHER)
    play.step(_PULL)
    serial = play.game.state.challenge.serial
    with rig.sources.precise():
        rig.draw_out(_mm(play, 2.5))
        play.expect("the hourglass", play.game.state.hourglass, 4)
        for seconds, voided in ((43, False), (4, True)):
            came = rig.wait(lambda: play.game.state.challenge.serial != serial, seconds)
            play.expect("that the challenge is voided", came, voided)
        rig.settle()
        rig.draw_home()
    state = play.game.state
    play.expect("hourglass and pulls", (state.hourglass, state.challenge.pulls), (5, 0))


def _misheard(play: Play) -> None:
    """A sound box has to be made to lie: row 1 is raised unlike the reef."""
    _need_ears(play)
    rig, lie = play.rig, _PINS ^ {"r1s1", "r1s2"}
    # A try is lost if the sensor misses one of these pins, or the pull is too fast to tell.
    for _ in range(5):
        _armed(play)
        play.checking.misheard = None
        rig.box.pins.set(lie, rig.box.clock.now())
        rig.settle()
        if {"r1s2", "r4s1", "r4s2", "r4s4"} <= set(rig.pull().rings):
            break
    play.step(Step(Mark((1, 4, 1, 1)), Expect(damage=1)))
    play.expect("the excused rows", play.game.state.reveal.excused_rows, (1,))


#: These need real pulls and the strike sensor.
HEARING = {
    "bell-order: The bell rings at each raised pin, and comes back in silence": _bell_order,
    "misheard: A row that the box got wrong costs nothing": _misheard,
}
#: A lane has other rules for these.
BY_THE_ENCODER = {
    "early: A bell that leaves while the pins rise gains the crew nothing": _early,
    "pull-counts: A pull counts from the first slot": _pull_counts,
    "drawn-back: A pull ends when the bell is drawn back by half a slot": _drawn_back,
}
STORIES = {
    "row-named: A refusal names the empty or doubled row": _row_named,
    "arming: The pins wait for the bell, the lid and an empty map": _arming,
    "arming-again: Arming starts again if the bell leaves": _arming_again,
    "timer-length: The marking timer runs from the end of the pull": _timer,
    "faults: A lost supply or link voids the challenge": _faults,
    "last-repeat: The last repeat leaves the pins down": _last_repeat,
    "buttons: GO waits for the pull, REPAIR for the mark, and a hold undoes": _buttons,
    "reveal: The reef rises again for a look, but not on a lane": _reveal,
    "jam: A bell that stands still for 45 s voids the challenge": _jam,
}
