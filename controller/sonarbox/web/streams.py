"""The live event streams. A page that reads slowly skips to the present, and delays nobody."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from os import urandom

from msgspec import UNSET, Struct, UnsetType, json
from msgspec.structs import replace
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from sonarbox.table.events import NamedEvent
from sonarbox.web.limits import MOST_STREAMS, MOST_STREAMS_OF_A_SEAT
from sonarbox.web.replies import Denied, failure

#: The box is shown at most this often, in seconds. A ring is never held back.
_BOX_SECONDS = 0.03
_KEEPALIVE_SECONDS = 15.0
_RINGS_KEPT = 32
_NAMED_KEPT = 256
#: Enough for a pull of more than a minute.
_FRAMES_KEPT = 4096
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    # Otherwise nginx holds the events back.
    (b"x-accel-buffering", b"no"),
]

_TableState = Callable[[], object | None]


class Ring(Struct, frozen=True):
    """One ring of the bell. It has its slot only if the guide shows slots."""

    slot: str | UnsetType = UNSET


class FramesBegin(Struct, frozen=True):
    """For the page only: where its frames go on."""

    id: str
    resumed: bool


class PullFrame(Struct, frozen=True, kw_only=True):
    """For the page only: a ring, or else the bell and the LEDs, at one moment of a pull."""

    id: str = ""
    at: float
    ring: Ring | UnsetType = UNSET
    bell: float | UnsetType = UNSET
    leds: str | UnsetType = UNSET
    counts: bool | UnsetType = UNSET
    over: bool | UnsetType = UNSET
    goal: float | UnsetType = UNSET


def _event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), json.encode(data))


class _Stream:
    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self.wake = asyncio.Event()
        self.rings: deque[bytes] = deque(maxlen=_RINGS_KEPT)
        self.named: deque[bytes] = deque(maxlen=_NAMED_KEPT)
        #: The number of the last frame that it has. None if it takes plain rings instead.
        self.frame: int | None = None
        self.gone = False

    def end(self, *_: object) -> None:
        self.gone = True
        self.wake.set()


class Streams:
    """All open event streams, and the news that each has yet to get."""

    def __init__(self, box_state: Callable[[], object]) -> None:
        self._box_state = box_state
        self._box: bytes | None = None
        self._streams: list[_Stream] = []
        self._waiting: dict[_Stream, None] = {}
        self._table_version = 0
        #: Differs at each start of the service, as its frames are numbered afresh.
        self._run = urandom(4).hex()
        self._frames: deque[bytes] = deque(maxlen=_FRAMES_KEPT)
        self._last_frame = self._last_pull_end = 0
        self._box_planned = self._closed = self._waking = False
        self._keepalive: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._streams)

    def table_changed(self) -> None:
        self._table_version += 1
        self._box = None
        self._wake_all()

    def box_changed(self) -> None:
        if not self._streams:
            self._box = None
        elif not self._box_planned:
            self._box_planned = True
            asyncio.get_running_loop().call_later(_BOX_SECONDS, self._show_box)

    def ring(self, ring: Ring) -> None:
        event = _event("ring", ring)
        plain = [stream for stream in self._streams if stream.frame is None]
        for stream in plain:
            stream.rings.append(event)
        self._wake(plain)

    def announce(self, event: NamedEvent) -> None:
        """Send a named event. It follows the `table` event of the same change."""
        encoded = _event(event.event, event)
        for stream in self._streams:
            stream.named.append(encoded)
        self._wake_all()

    def frame(self, frame: PullFrame) -> None:
        """Send one frame of a pull, and keep it for a page that has lost its connection."""
        self._last_frame += 1
        self._frames.append(_event("frame", replace(frame, id=f"{self._run}-{self._last_frame}")))
        if frame.over is True:
            self._last_pull_end = self._last_frame
        self._wake(stream for stream in self._streams if stream.frame is not None)

    def forget_frames(self) -> None:
        """Keep no frame of a challenge that has ended."""
        self._frames.clear()

    def start_frames(self, stream: _Stream, after: str) -> bytes:
        """Give a stream the frames after the one with this id, or else those of the running pull.

        Return the event that tells it where it stands.
        """
        run, _, number = after.partition("-")
        known = run == self._run and number.isdecimal() and len(number) < 20
        stream.frame = min(int(number), self._last_frame) if known else self._last_pull_end
        return _event("frames", FramesBegin(f"{self._run}-{stream.frame}", known))

    def close(self) -> None:
        """End each stream, once it has the last news."""
        self._closed = True
        self.table_changed()

    @contextmanager
    def place(self, seat: str | None) -> Iterator[_Stream]:
        """Register one more stream of a seat, or of the host. Over the limit it is `Denied`."""
        if len(self._streams) >= MOST_STREAMS:
            raise Denied(429, f"{MOST_STREAMS} pages are open, which is the limit. Close one.")
        if seat and sum(other.seat == seat for other in self._streams) >= MOST_STREAMS_OF_A_SEAT:
            raise Denied(429, f"A seat may have {MOST_STREAMS_OF_A_SEAT} pages open. Close one.")
        stream = _Stream(seat)
        self._streams.append(stream)
        if self._keepalive is None:
            self._keep_alive()
        try:
            yield stream
        finally:
            self._streams.remove(stream)
            self._waiting.pop(stream, None)

    async def follow(
        self, stream: _Stream, table_state: _TableState, write: Callable[[bytes], Awaitable[None]]
    ) -> None:
        """Write one page's events, until `table_state` says with None that its key is void."""
        version, table, box = -1, b"", b""
        while not stream.gone:
            is_last = self._closed
            stream.wake.clear()
            news = list(stream.rings)
            stream.rings.clear()
            if version != self._table_version:
                version, state = self._table_version, table_state()
                if state is None:
                    await write(_event("gone", {}))
                    return
                sent, table = table, _event("table", state)
                if table != sent:
                    news.append(table)
            news += self._new_frames(stream)
            self._box = self._box or _event("box", self._box_state())
            sent, box = box, self._box
            if box != sent:
                news.append(box)
            news += stream.named
            stream.named.clear()
            await write(b"".join(news) or b":\n\n")
            if is_last:
                return
            await stream.wake.wait()

    def _new_frames(self, stream: _Stream) -> list[bytes]:
        if stream.frame is None:
            return []
        count, stream.frame = self._last_frame - stream.frame, self._last_frame
        return list(islice(reversed(self._frames), count))[::-1]

    def _keep_alive(self) -> None:
        """A page that hears nothing for long takes its stream for lost."""
        if self._keepalive:
            # Time alone changes the table too: a phone that has been gone for long is away.
            self.table_changed()
        later = asyncio.get_running_loop().call_later
        self._keepalive = later(_KEEPALIVE_SECONDS, self._keep_alive) if self._streams else None

    def _show_box(self) -> None:
        self._box_planned = False
        if self._box != (box := _event("box", self._box_state())):
            self._box = box
            self._wake_all()

    def _wake_all(self) -> None:
        self._wake(self._streams)

    def _wake(self, streams: Iterable[_Stream]) -> None:
        self._waiting.update(dict.fromkeys(streams))
        if not self._waking:
            self._wake_next()

    def _wake_next(self) -> None:
        """One page for each turn of the loop, so that the box is heard between any two."""
        self._waking = bool(self._waiting)
        if self._waking:
            stream = next(iter(self._waiting))
            del self._waiting[stream]
            stream.wake.set()
            asyncio.get_running_loop().call_soon(self._wake_next)


class EventStream(Response):
    """The response of /api/events. Starlette's own would load anyio, and hold up the box."""

    def __init__(
        self, streams: Streams, seat: str | None, table_state: _TableState, frames: str | None
    ) -> None:
        self._streams, self._seat, self._table_state = streams, seat, table_state
        self._frames = frames

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(events: bytes) -> None:
            await send({"type": "http.response.body", "body": events, "more_body": True})

        try:
            with self._streams.place(self._seat) as stream:
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                hang_up = asyncio.create_task(_until_hang_up(receive))
                hang_up.add_done_callback(stream.end)
                try:
                    if scope["method"] == "GET":
                        if self._frames is not None:
                            await write(self._streams.start_frames(stream, self._frames))
                        await self._streams.follow(stream, self._table_state, write)
                finally:
                    hang_up.cancel()
            await send({"type": "http.response.body"})
        except Denied as error:
            await failure(error)(scope, receive, send)


async def _until_hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
