"""A table with a mock box on the virtual clock, and a player's verbs."""

from random import Random

from sonarbox.assembly import assemble
from sonarbox.box.config import Config
from sonarbox.box.desired import Report
from sonarbox.box.pinout import SLOT_LED
from sonarbox.files.config import validate_config
from sonarbox.modes import make_runtime
from sonarbox.rules.reef import SLOTS
from sonarbox.rules.reefs import Dive
from sonarbox.store.journal import Journal
from sonarbox.table.request import NewGame
from sonarbox.table.table import Table

REEF = "#.##/###./.###/##.#"
GAPS = ("r1s2", "r2s4", "r3s1", "r4s3")


def lane(box="sim", **tables):
    """The config of a lane, as a box.toml with these tables gives it."""
    return validate_config({"box": box, "layout": "lane", **tables})


class Bench:
    def __init__(self, folder, config=None, faults=(), seed=0, serving=False):
        self.box, self.hands, self.model = assemble(
            config or Config(), mock=True, faults=faults, seed=seed
        )
        self.table = Table(Journal(folder / "journal.sqlite"), Random(seed))
        self.rings, self.signals, self.reports = [], [], []
        self.box.bus.subscribe(Report, self.reports.append)
        self.hands.listen(lambda pin: self.rings.append(self.box.pins.slot_on(pin)))
        self.box.tracer = lambda t, signal: self.signals.append((t, signal))
        self.table.resume()
        self.runtime = make_runtime(self.table, self.box, serving=serving)
        self.controller = self.runtime.controller
        self.runtime.open()
        self.rest()

    def close(self):
        self.runtime.close()
        self.table.journal.close()

    @property
    def now(self):
        return self.box.clock.now()

    @property
    def game(self):
        return self.table.game(self.table.current)

    @property
    def state(self):
        return self.game.state

    @property
    def notice(self):
        return self.controller.display.notice and self.controller.display.notice.code

    @property
    def lit(self):
        """The slots whose LEDs are on."""
        rgb = self.model.rgb
        return {slot for slot in SLOTS if any(rgb[3 * SLOT_LED[slot] : 3 * SLOT_LED[slot] + 3])}

    def new_game(self, game, **request):
        return self.runtime.make(lambda: self.table.new_game(NewGame(game, **request)))

    def act(self, action):
        self.runtime.make(lambda: self.runtime.act(self.game, action, None))

    def begin(self, reef=REEF, **rules):
        self.new_game("reefs", rules=rules)
        self.act(Dive(reef))
        self.rest()

    def wait(self, seconds):
        self.runtime.run_until(lambda: False, seconds)

    def finish(self):
        """Wait for the hands alone."""
        assert self.runtime.run_until(lambda: not self.hands.busy, 1000)

    def rest(self):
        """Wait until hands, pins and markers are all still."""
        box = self.box
        self.wait(0.05)
        assert self.runtime.run_until(
            lambda: not (self.hands.busy or box.pins.moving) and box.inputs.deadline > self.now + 9,
            1000,
        )
        self.wait(0.05)

    def draw(self, mm, speed=250):
        self.hands.draw(mm, speed)
        self.rest()

    def pull(self, speed=250):
        """Pull to the end and back, and return the slots that rang."""
        self.rings.clear()
        for _ in range(4 if self.box.lane else 1):
            self.stroke(speed)
        return list(self.rings)

    def stroke(self, speed=250):
        self.draw(self.box.config.travel_mm, speed)
        self.draw(0, speed)

    def place(self, *slots):
        self.hands.place(frozenset(slots))
        if self.box.lane:
            self.controller.enter(frozenset(slots))
        self.rest()

    def press(self, button, seconds=0.1):
        self.hands.press(button, seconds)
        self.rest()

    def lid(self, shut):
        self.hands.lid(shut)
        self.rest()
