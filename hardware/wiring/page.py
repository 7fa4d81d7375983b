"""Fills the text of wiring.md with its tables and figures."""

from pathlib import Path
from string import Template

from hardware.wiring import budget, harness, quote, shopping, tables
from hardware.wiring.parts import Build
from hardware.wiring.trials import Trial
from sonarbox.box import pinout
from sonarbox.box.config import LedChain
from sonarbox.rules.reef import SLOTS

_TEXT = Path(__file__).with_name("page.md.in")
_PICO_BUILD: tuple[Build, ...] = "all", "pico", "strike", "markers"


def write(results: dict[str, list[Trial]]) -> str:
    return Template(_TEXT.read_text(encoding="utf-8")).substitute(
        host_pins=tables.host_pins(),
        slots=tables.slots(),
        ribbon=tables.ribbon(),
        soldering=tables.soldering(),
        joints=harness.joints(),
        quotes=tables.quotes(),
        shipping=f"{quote.SHIPPING.cost:.0f}",
        one_box=f"{shopping.cost(*_PICO_BUILD):.0f}",
        two_boxes=f"{shopping.cost(*_PICO_BUILD, boxes=2) / 2:.0f}",
        supply_loads=tables.loads(budget.on_the_supply()),
        host_loads=tables.loads(budget.on_the_host()),
        switch_leads=tables.leads(harness.SWITCH, *harness.SWITCHES),
        encoder_leads=tables.leads(*harness.ENCODER),
        piezo_leads=tables.leads(harness.PIEZO),
        winch_leads=tables.leads(harness.MOTOR),
        inlet_trials=tables.trials(results["inlet"]),
        rail_trials=tables.trials(results["rail"]),
        strike_trials=tables.trials(results["strike"]),
        servo_chip=f"{pinout.SERVO_CHIP:#x}",
        marker_chip=f"{pinout.MARKER_CHIP:#x}",
        damage_leds=f"{pinout.DAMAGE_LEDS[0]} to {pinout.DAMAGE_LEDS[-1]}",
        hourglass_leds=f"{pinout.HOURGLASS_LEDS[0]} to {pinout.HOURGLASS_LEDS[-1]}",
        status_led=pinout.STATUS_LED,
        supply_amps=budget.SUPPLY_AMPS,
        fuse_amps=budget.FUSE_AMPS,
        led_fuse_amps=budget.LED_FUSE_AMPS,
        led_cap=LedChain().max_milliamps,
        led_white=f"{pinout.LED_COUNT * budget.LED_WHITE:.1f}",
        jump_ms=f"{1000 * budget.JUMP_SECONDS:g}",
        all_jump=f"{len(SLOTS) * budget.SERVO_STALLED:g}",
        path_ohms=f"{budget.SUPPLY_PATH + budget.ROW_SWITCH:.2f}",
        volts_usual=f"{budget.servo_volts(budget.on_the_supply()[1].usual):.1f}",
        lane_amps=budget.LANE_SUPPLY_AMPS,
        lane_fuse_amps=budget.LANE_FUSE_AMPS,
        matrix_volts="{:.1f} to {:.2f}".format(*budget.matrix_volts()),
        matrix_high=f"{budget.LED_HIGH_SHARE * budget.matrix_volts()[1]:.2f}",
        matrix_white=f"{budget.MATRIX_LEDS * budget.LED_WHITE:.1f}",
        volts_least=f"{budget.servo_volts(budget.servos_peak()):.1f}",
    )
