"""The service as on a real box, where only sensors tell of the bell.

SIGUSR1 makes an even pull. On a lane, it takes the bell to the other end.
"""

import asyncio
import signal

from sonarbox.box.dimensions import TRAVEL_MM
from sonarbox.cli import main
from sonarbox.web.service import Service

_EVEN_PULL_AND_BACK = [(TRAVEL_MM, TRAVEL_MM / 120), (TRAVEL_MM, 0.8), (0, 0.6)]
_start = Service.__init__


def _without_hands(service, folder, runtime, hands, *more):
    def pull():
        other_end = [(0 if hands.bell_mm else runtime.box.config.travel_mm, 0.8)]
        hands.finger.follow(other_end if runtime.box.lane else _EVEN_PULL_AND_BACK, more=False)
        runtime.box.clock.wake()

    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(pull))
    _start(service, folder, runtime, None, *more)


Service.__init__ = _without_hands
main()
