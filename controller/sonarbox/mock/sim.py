"""The `sim` driver, which talks to the model directly."""

from collections.abc import Callable

from sonarbox.box.config import Config
from sonarbox.box.signals import ALL_DARK, Command, Event, Leds, Pulse, Rail, Ready, Servo, Winch
from sonarbox.mock.model import Model


class SimDriver:
    """Passes commands straight to the model, and returns the model's events."""

    def __init__(self, config: Config, model: Model) -> None:
        self._config = config
        self._model = model
        self._opening = False

    def open(self, wake: Callable[[], None]) -> None:
        self.close()
        self._opening = True

    def send(self, command: Command) -> None:
        model = self._model
        match command:
            case Leds():
                model.leds(self._config.leds.on_the_wire(command))
            case Servo():
                model.pulse(*self._config.pulse(command.pin, command.height))
            case Pulse():
                model.pulse(command.channel, command.micros)
            case Rail():
                model.rail(command.on)
            case Winch():
                model.winch(command.power if self._config.fitted.winch else 0)

    def poll(self) -> list[Event]:
        events = self._model.advance()
        if self._opening:
            self._opening = False
            return [*self._model.inputs(), Ready(self._model.time)]
        return events

    def deadline(self) -> float:
        return self._model.time if self._opening else self._model.deadline()

    def fileno(self) -> int | None:
        return None

    def close(self) -> None:
        self._model.winch(0)
        for channel in range(16):
            self._model.pulse(channel, None)
        self._model.rail(False)
        self.send(ALL_DARK)
