"""What a page does to the box: on mock hardware all that hands would, on a real one little."""

import asyncio
from typing import Annotated, Literal

from msgspec import Meta

from sonarbox.box.hands import PageHands
from sonarbox.modes.playing import Playing
from sonarbox.rules.action import Schema
from sonarbox.rules.errors import Reason, Refusal
from sonarbox.rules.reef import SLOTS, no_slot
from sonarbox.table.changes import TableChanged
from sonarbox.table.runtime import BoxChanged, Runtime

#: The pins are clear of the bell by then, so its way home is silent.
_TIDY_SECONDS = 0.55
_HOME_SPEED = 1500

REAL_BOX = Reason("real-box", "This is a real box. Use its own cord, lid and buttons.")
BELL_ELSEWHERE = Reason("bell-elsewhere", "The bell is not where that movement begins.")

_Place = Annotated[float, Meta(ge=0, le=2000)]
#: A path may begin this far from the bell, whose place a page knows only from the encoder.
_PATH_SLACK_MM = 12
_MOST_LEGS = 5000
#: A page that marks and has been silent for this long is cut off.
_CUT_OFF_SECONDS = 2.5


class CordPath(Schema, frozen=True):
    """A movement of the cord with its timing. It follows on from the last one."""

    #: Where the last one ended. If the bell is elsewhere, this one is stale, and is refused.
    start: _Place
    #: Each is a place in millimetres, and the seconds that the way there takes.
    legs: Annotated[
        tuple[tuple[_Place, Annotated[float, Meta(ge=0, le=10)]], ...], Meta(max_length=200)
    ]
    #: Whether the movement goes on. Until the next part comes, the pull waits.
    more: bool = False


class BoxInput(Schema, frozen=True):
    """What a player does to the box from a page. The cord, lid and buttons are only the mock's."""

    #: Where to draw the bell, in millimetres from home.
    cord: _Place | None = None
    markers: Annotated[tuple[str, ...], Meta(max_length=16)] | None = None
    lid: Literal["open", "shut"] | None = None
    press: Literal["go", "repair"] | None = None
    #: Whether the LEDs flash at each ring.
    flash: bool | None = None
    path: CordPath | None = None
    #: The page on which the markers are placed says so each second, and false when it stops.
    marking: bool | None = None

    def __post_init__(self) -> None:
        for slot in self.markers or ():
            if slot not in SLOTS:
                raise no_slot(slot)


class BoxControls:
    """Passes on what the pages do to the box, and tidies mock hardware after them."""

    def __init__(self, runtime: Runtime, hands: PageHands | None) -> None:
        self._table = runtime.table
        self._controller = runtime.controller
        self._hands = hands
        self._tidying: asyncio.TimerHandle | None = None
        self._playing = runtime.mode(Playing)
        self._missing_the_page: asyncio.TimerHandle | None = None
        self._turn = self._present_turn()
        self._game_id = runtime.table.current
        if hands:
            runtime.bus.subscribe(BoxChanged, lambda _: self._plan_tidying())
            runtime.bus.subscribe(TableChanged, self._drop_old_taps)
            runtime.bus.subscribe(TableChanged, self._clear_last_games_markers)

    def touch(self, touch: BoxInput) -> None:
        """Do to the box what a page asks. A real box refuses what needs real hands."""
        hands = self._hands
        if hands is None and (touch.cord is not None or touch.path or touch.lid or touch.press):
            raise Refusal(REAL_BOX)
        if hands and touch.path:
            self._follow(hands, touch.path)
        if touch.marking is not None:
            self._hear_from_the_page(still_marking=touch.marking)
        if touch.flash is not None:
            self._controller.flash_rings = touch.flash
        if touch.markers is not None:
            self._controller.enter(frozenset(touch.markers))
        if hands:
            self._use(hands, touch)
        self._controller.box.clock.wake()

    def _hear_from_the_page(self, *, still_marking: bool) -> None:
        """The marking timer waits for a page that is cut off, since it cannot send its markers."""
        if self._missing_the_page:
            self._missing_the_page.cancel()
        self._playing.hold_timer(None)
        if still_marking and (challenge := self._controller.challenge):
            reef = (self._table.current, challenge.order.serial)
            loop = asyncio.get_running_loop()
            self._missing_the_page = loop.call_later(
                _CUT_OFF_SECONDS, self._playing.hold_timer, reef
            )

    def _follow(self, hands: PageHands, path: CordPath) -> None:
        finger = hands.finger
        stale = abs(path.start - finger.goal) > _PATH_SLACK_MM or finger.backlog > _MOST_LEGS
        if stale or not self._controller.takes_a_pull:
            raise Refusal(BELL_ELSEWHERE)
        finger.follow(path.legs, more=path.more)

    def _use(self, hands: PageHands, touch: BoxInput) -> None:
        if touch.cord is not None:
            hands.drag(touch.cord)
            self._plan_tidying(again=True)
        if touch.markers is not None:
            hands.place(frozenset(touch.markers))
        if touch.lid:
            hands.lid(touch.lid == "shut")
        if touch.press:
            hands.tap(touch.press)

    def _present_turn(self) -> object:
        game = self._table.at_the_box
        return game and (game.id, game.referee.acting(game.state), game.desired.reveal)

    def _drop_old_taps(self, _: TableChanged) -> None:
        """A tap on a page was meant for that turn, and must not land in the next."""
        before, self._turn = self._turn, self._present_turn()
        if self._controller.desired.lent:
            return
        if self._hands and before != self._turn and (self._hands.let_go() or self._hands.busy):
            self._controller.forget_buttons()

    def _clear_last_games_markers(self, _: TableChanged) -> None:
        before, self._game_id = self._game_id, self._table.current
        if self._hands and self._hands.markers and before not in (None, self._game_id):
            self._hands.place(frozenset())

    def _plan_tidying(self, *, again: bool = False) -> None:
        """Nobody stands at mock hardware, so its bell goes home and its map is cleared unasked."""
        hands, challenge = self._hands, self._controller.challenge
        if hands and not self._controller.takes_a_pull:
            hands.finger.lift()
        if hands and challenge and "markers" in challenge.missing and not hands.busy:
            hands.place(frozenset())
        if self._tidying and again:
            self._tidying.cancel()
            self._tidying = None
        if not self._tidying and (again or self._bell_is_left_out()):
            self._tidying = asyncio.get_running_loop().call_later(_TIDY_SECONDS, self._tidy)

    def _bell_is_left_out(self) -> bool:
        hands, controller = self._hands, self._controller
        in_use = controller.takes_a_pull or controller.phase == "arming" or controller.desired.lent
        return bool(hands and hands.bell_mm and not (in_use or hands.busy))

    def _tidy(self) -> None:
        self._tidying = None
        if self._hands and self._bell_is_left_out():
            self._hands.draw(0, _HOME_SPEED)
