"""With this folder in PYTHONPATH, every process of a script stays off the real network and header.

Its local network is loopback. With RAIL_FILE, its real Pi is a mock header, whose rail keeps its
level in that file when the process dies, as a GPIO line does.
"""

import os
from pathlib import Path

from sonarbox.web import listener

listen = listener.listen
listener.listen = lambda port, *, lan: listen(port, lan=False)
listener.lan_address = lambda: "127.0.0.1"

if "RAIL_FILE" in os.environ:
    from sonarbox.assembly import pi
    from sonarbox.mock.model import Model

    switch = Model.rail

    def rail(model, on):
        with Path(os.environ["RAIL_FILE"]).open("a") as levels:
            levels.write(str(int(on)))
        switch(model, on)

    Model.rail = rail
    pi.KIND = pi.KIND._replace(real=lambda config, clock: pi.mock(config, clock, Model(clock)))
