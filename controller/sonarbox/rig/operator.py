"""The operator: whoever works the box for the rig, and answers its questions."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Literal, NamedTuple, Protocol

from sonarbox.box.box import Box
from sonarbox.box.buttons import PRESS_SECONDS
from sonarbox.box.dimensions import MM_PER_COUNT, SLOT_MM
from sonarbox.box.hands import Button, Hands
from sonarbox.box.readouts import Frame, status
from sonarbox.box.signs import AMBER, BLUE, SIGNS, WHITE, Colour
from sonarbox.rules.reef import SLOTS

_PICTURES = {
    "go": ("r1s1", "r2s1", "r2s2", "r3s1", "r3s2", "r4s1"),
    "repair": ("r1s2", "r2s1", "r2s2", "r2s3", "r3s2"),
}


class Prompt(NamedTuple):
    """Words for a person: a note, an act that the box will sense, or a question to answer."""

    kind: Literal["note", "act", "question"]
    text: str
    #: The usual answers to a question, for a screen that offers buttons. "" means "go on".
    choices: tuple[str, ...] = ()
    #: A topic and its details, from which the page words it afresh. ("keys",) is for a keyboard.
    about: tuple[str, ...] = ()
    #: Which step of how many this is, as (7, 16).
    step: tuple[int, int] | None = None


class Eyes(Protocol):
    """What a person would see of a box. The model of the box provides it."""

    @property
    def rgb(self) -> bytes:
        """The 32 LEDs of the readouts."""

    @property
    def lit_cells(self) -> frozenset[tuple[int, int]] | None:
        """The column and the line of each lit LED of a matrix. None for a strip."""

    def height(self, slot: str) -> float:
        """0 is down and 1 is up."""


class StandIn(NamedTuple):
    """The operator of mock hardware: the model's own hands and eyes."""

    hands: Hands
    eyes: Eyes


class Person:
    """A person at the box, as `Hands`. Each act is a prompt, in words and on the LEDs.

    `show` puts a prompt before the person, and `answer` takes the reply: a terminal and a phone
    differ only in those two. An act is over when the box senses it, or on any answer, which is
    how the person gets past a broken sensor.
    """

    def __init__(self, box: Box, show: Callable[[Prompt], None]) -> None:
        self.show = show
        #: Is given the LEDs of each act, and None when it is over.
        self.on_leds: Callable[[bytes | None], None] = lambda _: None
        #: The answer to the latest prompt, once there is one.
        self.reply: str | None = None
        #: Which step of how many the next prompts belong to, unless they say so themselves.
        self.step: tuple[int, int] | None = None
        self._box = box
        self._asked = False
        self._sensed: Callable[[], bool] | None = None
        self._was_unsensed = False
        self._last: dict[str, object] = {"cord": 0, "markers": frozenset(), "lid": True}

    def prompt(self, prompt: Prompt) -> None:
        """Show a prompt. An answer that came too late for the last one does not count for it."""
        self.reply, self._asked = None, True
        self.show(prompt._replace(step=prompt.step or self.step))

    @property
    def is_awaited(self) -> bool:
        """Whether the latest prompt still has no answer."""
        return self._asked and self.reply is None

    def answer(self, text: str = "") -> None:
        """Take the person's answer. Any thread may call this."""
        self.reply = text
        self._box.clock.wake()

    @property
    def busy(self) -> bool:
        if self._sensed is None:
            return False
        sensed = self._sensed()
        # A sensor that said yes all along may be stuck, so it has to say no first.
        self._was_unsensed = self._was_unsensed or not sensed
        if self.reply is not None or (sensed and self._was_unsensed):
            self._sensed = None
            self.on_leds(None)
        return self._sensed is not None

    def draw(self, to_mm: float, speed: float) -> None:
        inputs, travel = self._box.inputs, self._box.config.travel_mm
        passed = [slot for slot, mm in SLOT_MM.items() if mm <= to_mm] or [SLOTS[0]]
        leds = _leds(passed, BLUE if to_mm > 0 else AMBER)
        if to_mm <= 0:
            self._act("cord", 0, SIGNS["bell"].meaning, lambda: inputs.closed["home"], leds)
        elif to_mm >= travel:
            words = f"Pull the bell slowly to the end. Take {travel / speed + 1:.0f} s or more."
            about = "stroke" if self._box.lane else "end"
            self._act("cord", about, words, lambda: inputs.closed["end"], leds)
        elif self._box.lane:
            words = "Pull the bell part of the way, and leave it there."
            self._act("cord", to_mm, words, lambda: not inputs.closed["home"], leds)
        else:
            words = f"Pull the bell slowly until it is just past {passed[-1]}."
            self._act("cord", to_mm, words, lambda: inputs.position * MM_PER_COUNT >= to_mm, leds)

    def place(self, markers: frozenset[str]) -> None:
        inputs = self._box.inputs
        words = f"Leave markers on exactly these lit seats: {' '.join(sorted(markers))}."
        leds = _leds(markers, WHITE) if markers else _leds(SIGNS["markers"].pictures[0], AMBER)
        words = words if markers else SIGNS["markers"].meaning
        self._act("markers", markers, words, lambda: inputs.markers == markers, leds)

    def lid(self, shut: bool) -> None:
        inputs = self._box.inputs
        leds = _leds(SIGNS["lid"].pictures[0], AMBER if shut else BLUE)
        words = "Shut the lid." if shut else "Lift the lid."
        self._act("lid", shut, words, lambda: inputs.closed["lid"] == shut, leds)

    def press(self, button: Button, seconds: float = 0.1) -> None:
        inputs = self._box.inputs
        self._last.pop(button, None)
        leds = _leds(_PICTURES[button], WHITE)
        words = f"Press {button.upper()} briefly."
        if seconds > PRESS_SECONDS:
            words = f"Press {button.upper()} and hold it for {ceil(seconds)} s."
        self._act(button, True, words, lambda: not inputs.closed[button], leds)

    def _act(
        self, what: str, aim: object, words: str, sensed: Callable[[], bool], leds: bytes
    ) -> None:
        if self._last.get(what) == aim and sensed():
            return
        self._last[what] = aim
        self._sensed, self._was_unsensed = sensed, not sensed()
        self.prompt(Prompt("act", words, about=(what, *_details(aim))))
        self.on_leds(leds)


Operator = Person | StandIn


def _details(aim: object) -> list[str]:
    if isinstance(aim, frozenset):
        return sorted(aim)
    if isinstance(aim, bool):
        return ["closed" if aim else "open"]
    if isinstance(aim, str):
        return [aim]
    return ["home" if aim == 0 else "partway"]


def _leds(slots: Iterable[str], colour: Colour) -> bytes:
    frame = Frame(0)
    frame.slots(tuple(slots), colour)
    status(frame, WHITE)
    return bytes(frame.rgb)
