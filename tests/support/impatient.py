"""Impatient players at a box whose world fails now and then, and a witness of the physical box."""

from collections import defaultdict
from contextlib import suppress
from math import inf
from random import Random

from sonarbox.box.box import Box
from sonarbox.box.pinout import MARKER_CHIP, SERVO_CHANNEL, SERVO_CHIP
from sonarbox.box.signals import Servo
from sonarbox.mock.servos import FRAME_SECONDS
from sonarbox.modes import make_runtime
from sonarbox.modes.loan import Loan
from sonarbox.rules.errors import Refusal
from sonarbox.rules.reef import BELL_ORDER, PLACES, ROWS, SLOTS, slot_name
from sonarbox.rules.reefs import Dive
from sonarbox.store.disk import DiskError
from sonarbox.table.table import Table

SLOT_OF = {channel: slot for slot, channel in SERVO_CHANNEL.items()}


class Watcher:
    """Notes what happens in the model. It sees none of the commands that the box is sent."""

    def __init__(self, bench):
        self.bench, self.model = bench, bench.model
        #: Each start of a servo: the time, its slot, and the heights from and to.
        self.moves = []
        #: Each change of the LEDs, with its time.
        self.lights = []
        #: For each contact, when it opened and closed again.
        self.opened = defaultdict(list)
        #: Each ring: the time and its slot.
        self.rings = []
        model = self.model
        self._after(model.servos, "_aim", self._aimed)
        self._after(model, "leds", lambda rgb: self.lights.append((model.clock.now(), rgb)))
        self._after(model, "switch", self._switched)
        model.ears.append(lambda slot: self.rings.append((model.time, slot)))

    def open_for(self, name, t):
        """For how long a contact had been open at a moment."""
        return max((t - start for start, end in self.opened[name] if start <= t < end), default=0)

    @staticmethod
    def _after(owner, method, note):
        true = getattr(owner, method)
        setattr(owner, method, lambda *args: (true(*args), note(*args)))

    def _aimed(self, channel, t):
        servos = self.model.servos
        here, there = servos.position(channel, t), servos.position(channel, inf)
        # A servo chip rounds its pulses, by up to a hundredth of a stroke.
        if abs(there - here) > 0.01:
            self.moves.append((t, SLOT_OF[channel], here, there))

    def _switched(self, name, closed):
        spans = self.opened[name]
        if spans and spans[-1][1] == inf:
            if closed:
                spans[-1][1] = self.model.time
        elif not closed:
            spans.append([self.model.time, inf])

    def rose_at(self, slot, t):
        """When the pin that stands in a slot at `t` was sent up."""
        ups = (at for at, moved, _, to in reversed(self.moves) if moved == slot and to > 0.9)
        return next(at for at in ups if at + FRAME_SECONDS <= t)


class Evening:
    """Single reefs in rough hands. `seed` picks what the hands do, and `reefs` the reefs."""

    def __init__(self, bench, seed, reefs=0):
        self.bench, self.model, self.rng = bench, bench.model, Random(seed)
        self.watcher = Watcher(bench)
        #: Each stored action: the time, the action, and the game before and after it.
        self.stored = []
        #: Each span of time in which the disk was full.
        self.disk_full = []
        #: What the pins were whenever the box had called a reef ready for a while.
        self.shown = []
        self.log = []
        bench.table.rng = Random(reefs)
        self._journal = bench.table.journal
        self._add_action, self._journal.add_action = self._journal.add_action, self._store
        rules = {"hourglass": 2, "hourglass_scope": "turn", "damage_per_marker": 0}
        bench.new_game("reefs", rules={**rules, "marking_seconds": self.rng.choice([0, 4])})

    def play(self, count, acts=None):
        acts = acts or [*self.HANDS, *self.HANDS, *self.WORLD]
        for _ in range(count):
            name = self.rng.choice(acts)
            self.log.append((round(self.bench.now, 2), name))
            getattr(self, name)()
            self.wait(self.rng.choice([0, 0.03, 0.1, 0.3, 0.7, 1.5]))

    def wait(self, seconds):
        self.bench.runtime.run_until(self._look, seconds)

    def mend_all(self):
        for name, closed in (("supply", True), ("lid", True), ("go", False), ("repair", False)):
            self._switch(name, closed)
        self._glide(0, 500)
        self.model.lay(frozenset())
        self.wait(8)

    # What hands do

    HANDS = ("dive", "early_pull", "pull", "jerks", "go_home", "lid", "slide", "mark", "mash")

    def dive(self):
        self._glide(0, 1500)
        self._switch("lid", True)
        self.model.lay(frozenset())
        with suppress(Refusal, DiskError):
            self.bench.act(Dive())

    def early_pull(self):
        self.dive()
        self.wait(self.rng.uniform(0.3, 1.5))
        self._glide(self.rng.uniform(30, 400), self.rng.choice([200, 400, 1200]))

    def pull(self):
        self._glide(0, 1500)
        self.wait(1.8)
        self._glide(self.model.carriage.travel, self.rng.choice([400, 2000]))

    def jerks(self):
        for _ in range(4):
            to = self.model.bell_mm + self.rng.uniform(-45, 70)
            self._glide(to, self.rng.choice([100, 600, 2000]))

    def go_home(self):
        self._glide(0, self.rng.choice([600, 2000]))

    def lid(self):
        self._flick("lid", self.rng.choice([0.005, 0.2, 1.2]))

    def slide(self):
        for _ in range(3):
            self.model.lay(frozenset(self.rng.sample(SLOTS, self.rng.randrange(6))))
            self.wait(self.rng.choice([0.05, 0.2, 0.4]))

    def mark(self):
        self.model.lay(frozenset(slot_name(row, self.rng.choice(PLACES)) for row in ROWS))
        self._flick("go", 0.1, closed=True)

    def mash(self):
        for _ in range(3):
            button = self.rng.choice(["go", "repair"])
            # Held for longer, REPAIR would begin another game.
            seconds = self.rng.choice([0.004, 0.05, 0.1, 3.2 if button == "go" else 1.5])
            self._flick(button, seconds, closed=True)
            self.wait(0.03)

    # What the world does

    WORLD = ("supply", "link", "stall", "workshop", "disk", "restart")

    def supply(self):
        self._flick("supply", self.rng.choice([0.008, 0.1, 0.3, 1.0]))

    def link(self):
        self._link(False)
        self.wait(self.rng.choice([0.1, 0.6, 2.5]))
        self._link(True)

    def stall(self):
        """Nothing reaches the Pico for a while, though the cable stays in."""
        if pico := getattr(self.bench.box.driver, "pico", None):
            lane = pico.cable.to_pico
            true, lane.spoil = lane.spoil, lambda frame: b""
            self.wait(self.rng.choice([0.1, 0.25, 0.45]))
            lane.spoil = true

    def workshop(self):
        box, loan = self.bench.box, self.bench.runtime.mode(Loan)
        self._switch("repair", True)
        self.wait(0.05)
        loan.begin("workshop")
        self.wait(0.05)
        self._switch("repair", False)
        self.wait(self.rng.choice([0.2, 2]))
        if not box.pins.moving:
            with suppress(Refusal):
                box.pins.jog([Servo(self.rng.choice(box.config.servo_names), 0.5)], self.bench.now)
            self.wait(0.2)
        loan.end("workshop")

    def disk(self):
        self.disk_full.append([self.bench.now, inf])
        self.play(3, self.HANDS)
        self.disk_full[-1][1] = self.bench.now

    def restart(self):
        """The program dies, and another takes the hardware and the journal as they are."""
        bench, old = self.bench, self.bench.box
        bench.box = Box(old.driver, old.clock, old.config)
        bench.table = Table(self._journal, bench.table.rng)
        bench.table.resume()
        bench.runtime = make_runtime(bench.table, bench.box)
        bench.controller = bench.runtime.controller
        bench.runtime.open()

    def _link(self, up):
        driver = self.bench.box.driver
        if pico := getattr(driver, "pico", None):
            if up != pico.cable.plugged:
                pico.plug() if up else pico.unplug()
        elif header := getattr(driver, "header", None):
            header.bus.unplugged = set() if up else {self.rng.choice([SERVO_CHIP, MARKER_CHIP])}

    def _glide(self, to_mm, speed):
        model = self.model
        to_mm = min(max(to_mm, 0), model.carriage.travel)
        model.carriage.glide(to_mm, speed, model.catch_up())
        self.wait(abs(to_mm - model.bell_mm) / speed + 0.001)

    def _switch(self, name, closed):
        self.model.catch_up()
        self.model.switch(name, closed)

    def _flick(self, name, seconds, closed=False):
        self._switch(name, closed)
        self.wait(seconds)
        self._switch(name, not closed)

    def _store(self, after, action):
        if self.disk_full and self.disk_full[-1][1] == inf:
            raise DiskError("The disk is full.")
        before = self.bench.table.game(after.id)
        self._add_action(after, action)
        self.stored.append((self.bench.now, action, before.state, after.state))

    def _look(self):
        """Note the pins whenever the status LED calls the reef ready."""
        red, green, _ = self.model.rgb[-3:]
        challenge = self.bench.controller.challenge
        if green > 4 * red > 0 and challenge and challenge.phase == "armed":
            self.shown.append((self.bench.now, self.model.standing, challenge.order.pins))


class EveningOnALane(Evening):
    """Its pulls are strokes, with any pause between them, and its markers are on a page."""

    HANDS = (*Evening.HANDS, "strokes", "strokes", "nudge")
    #: A lane cannot sense its supply.
    WORLD = tuple(act for act in Evening.WORLD if act != "supply")

    def pull(self):
        self.strokes(4, (0.5,))

    def strokes(self, count=None, pauses=(0, 0.1, 0.2, 0.3, 0.5)):
        for _ in range(count or self.rng.randrange(1, 5)):
            self.go_home()
            self.wait(self.rng.choice(pauses))
            self._glide(self.rng.choice([120, 999, 999]), self.rng.choice([200, 400, 2000]))
            self.wait(self.rng.choice(pauses))

    def nudge(self):
        self._glide(self.rng.uniform(5, 30), 400)
        self.go_home()

    def mark(self):
        markers = frozenset(slot_name(row, self.rng.choice(PLACES)) for row in ROWS)
        self.bench.controller.enter(markers)
        self._flick("go", 0.1, closed=True)

    def _look(self):
        """Note the pins whenever the status LED calls a row ready."""
        red, green, _ = self.model.rgb[-3:]
        challenge, stroke = self.bench.controller.challenge, self.bench.box.stroke
        if green > 4 * red > 0 and challenge and stroke and stroke.step == "ready":
            slots = zip(SLOTS[:4], BELL_ORDER[4 * stroke.row - 4 : 4 * stroke.row], strict=True)
            row = {pin for pin, slot in slots if slot in challenge.order.pins}
            self.shown.append((self.bench.now, self.model.standing, row))
