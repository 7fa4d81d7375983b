"""As much of MicroPython's `machine` and `rp2` as the firmware uses, wired to the model."""

from collections.abc import Callable
from typing import Any

from sonarbox.box.config import Config
from sonarbox.box.pinout import WIRES
from sonarbox.box.signals import Cord, Event, Markers, Strike, Switch
from sonarbox.mock.model import Model
from sonarbox.mock.pi.chips import Chip, I2c, Pca9685, Pcf8575
from sonarbox_firmware.encoder import READ_X, READ_Y

_WIRE_OF = {wire.pico: name for name, wire in WIRES.items()}
#: The strictest WS2812B take a longer high for a one.
_LONGEST_ZERO_NANOS = 380


class Machine:
    """Stands in for both modules. It is wired by the pinout, whatever the firmware is told."""

    def __init__(self, config: Config, model: Model) -> None:
        self.model = model
        self._levels = dict.fromkeys(WIRES, 1)
        self._interrupts: dict[str, tuple[Callable[[Any], None], int, _Pin]] = {}
        self._duties = {"winch_out": 0, "winch_home": 0}
        self._red = 1 if config.leds.order == "GRB" else 0
        self._expander = Pcf8575(lambda low: self._set("markers_changed", int(not low)))
        chips: dict[int, Chip] = {config.i2c.servos: Pca9685(model)}
        if config.fitted.markers:
            chips[config.i2c.markers] = self._expander
        self.bus = I2c(chips)
        self._counter = _Counter()
        self.Pin = type("Pin", (_Pin,), {"machine": self})
        for event in model.inputs():
            self.signal(event)

    def signal(self, event: Event) -> None:
        if isinstance(event, Cord):
            self._counter.turn_to(event.count)
        elif isinstance(event, Strike):
            self._set("strike", 0)
            self._set("strike", 1)
        elif isinstance(event, Switch):
            self._set(event.name, int(not event.closed))
        elif isinstance(event, Markers):
            self._expander.feel(event.bits)

    def power_off(self) -> None:
        """Cut the Pico's power: the chips and the LEDs lose theirs, and its outputs go low."""
        self._interrupts.clear()
        self.model.winch(0)
        self.model.rail(False)
        self.model.leds(bytes(len(self.model.chain.on_the_wire)))
        for chip in self.bus.chips.values():
            chip.reset()

    def PWM(self, pin: "_Pin", freq: int, duty_u16: int) -> "_Pwm":
        return _Pwm(self, pin.wire, duty_u16)

    def I2C(self, _: int, sda: "_Pin", scl: "_Pin", **options: int) -> "_Bus":
        return _Bus(self.bus if (sda.wire, scl.wire) == ("sda", "scl") else I2c({}))

    def bitstream(
        self, pin: "_Pin", encoding: int, timing: tuple[int, ...], levels: bytearray
    ) -> None:
        if timing[0] > _LONGEST_ZERO_NANOS:
            levels = bytearray(b"\xff" * len(levels))
        if pin.wire == "leds":
            rgb = bytearray(levels)
            rgb[0::3], rgb[1::3] = levels[self._red :: 3], levels[1 - self._red :: 3]
            self.model.leds(bytes(rgb))

    def asm_pio(self, **options: object) -> Callable[[object], object]:
        return lambda program: program

    def StateMachine(
        self, _: int, program: object, freq: int, in_base: "_Pin", jmp_pin: "_Pin"
    ) -> "_Counter":
        wired = (in_base.wire, jmp_pin.wire) == ("encoder_a", "encoder_b")
        return self._counter if wired else _Counter()

    def _set(self, wire: str, level: int) -> None:
        changed, self._levels[wire] = level != self._levels[wire], level
        if changed and wire in self._interrupts:
            interrupt, edges, pin = self._interrupts[wire]
            if edges & (_Pin.IRQ_RISING if level else _Pin.IRQ_FALLING):
                interrupt(pin)


class _Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8
    machine: Machine

    def __init__(self, number: int, mode: int = 0, pull: int = 0, value: int | None = None) -> None:
        self.wire = _WIRE_OF[number]
        self.value(value)

    def value(self, level: int | None = None) -> int:
        if level is not None and self.wire == "rail":
            self.machine.model.rail(bool(level))
        return self.machine._levels[self.wire]

    def irq(self, interrupt: Callable[[Any], None], edges: int, hard: bool) -> None:
        self.machine._interrupts[self.wire] = interrupt, edges, self


class _Pwm:
    def __init__(self, machine: Machine, wire: str, duty: int) -> None:
        self._machine = machine
        self._wire = wire
        self.duty_u16(duty)

    def duty_u16(self, duty: int) -> None:
        duties = self._machine._duties
        duties[self._wire] = duty
        out, home = duties["winch_out"] / 65535, duties["winch_home"] / 65535
        # While both inputs are low, the bridge turns the supply against the motor's current.
        both_low = 1 - max(out, home)
        power = max(abs(out - home) - both_low, 0)
        self._machine.model.winch(round(power if out > home else -power, 3))


class _Bus:
    def __init__(self, bus: I2c) -> None:
        self._bus = bus

    def writeto(self, address: int, data: bytes) -> None:
        self._bus.writeto(address, data)

    def readfrom(self, address: int, count: int) -> bytes:
        data = bytearray(count)
        self._bus.readfrom_into(address, data)
        return bytes(data)

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self.writeto(address, bytes([register]) + data)

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        # With no data, a write only points at the register, and moves nothing.
        self.writeto(address, bytes([register]))
        return self.readfrom(address, count)


class _Counter:
    """What the PIO program does to its registers. The tests run the program itself."""

    def __init__(self) -> None:
        self._count = 0
        self._registers = {READ_X: 0, READ_Y: 0}
        self._fifo: list[int] = []

    def turn_to(self, count: int) -> None:
        self._registers[READ_X if count > self._count else READ_Y] -= abs(count - self._count)
        self._count = count

    def active(self, on: int) -> None:
        pass

    def exec(self, instruction: int) -> None:
        self._fifo.append(self._registers[instruction] & 0xFFFF)

    def get(self) -> int:
        return self._fifo.pop(0)
