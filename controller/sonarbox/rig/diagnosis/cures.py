"""What to do about each fault, with the plugs and channels of the box at hand."""

from sonarbox.box.config import Config
from sonarbox.box.pinout import MARKER_BIT, WIRES

_ENCODER = "{encoder_a} and {encoder_b}"
_LID = "It must join {lid} to ground only while the lid is shut."
_MATRIX_DARK = "If all are dark, check the matrix's 5 V, its ground, and that {leds} reaches DIN."
#: A gap is a name of `WIRES`, or else it is filled from the part: see `cure`.
_CURES = {
    "supply": "Plug it in, switch on S1, and check for 5 V with the centre positive.",
    "leds": "If red and green have changed places, change order under [leds] in box.toml. "
    "If the chain is dark from one LED on, check that LED's joints. "
    "If all are dark, check their 5 V, the level shifter and {leds}.",
    "led dead": "Check its joints and those of the LED before it, or replace it.",
    "button dead": "Wire it between {wire} and ground.",
    "switch dead": "Move it until the carriage presses it, "
    "and check its wires to {wire} and ground.",
    "switch stuck": "Use its normally open contact, free it, and look for a short on {wire}.",
    "lid dead": f"Move it until the lid presses it. {_LID}",
    "lid stuck": f"Free its lever. {_LID}",
    "lid reversed": f"Use its normally open contact. {_LID}",
    "marker dead": "Check its wire to {input}, and keep the magnet within 8 mm of it.",
    "marker stuck": "Look for a stray magnet, or a short on {input}.",
    "marker crossed": "Move its wire to {input}.",
    "markers dead": "Check the 3.3 V and the ground of the hall sensors, and the markers' magnets.",
    "encoder dead": f"Check its supply, its wires to {_ENCODER}, "
    "and that the wheel's teeth run in the gaps of both sensors.",
    "encoder reversed": f"Run sonarbox calibrate cord, or swap its wires on {_ENCODER}.",
    "cord slips": "If the count changes from pull to pull, the cord slips: tension it. "
    "If not, run sonarbox calibrate cord.",
    "cord jams": "Look for a jam or a break.",
    "winch dead": "Engage it, and check its bridge on {winch_out} and {winch_home}. "
    "If it pulls the wrong way, swap the motor's wires.",
    "strike dead": "If the pins rise, turn the trimmer RV1 anticlockwise, and check the piezo "
    "and {strike}. If they do not, check the rail switch on {rail}. "
    "If the box has none, set strike = false under [fitted] in box.toml.",
    "strike weak": "Turn the trimmer RV1 anticlockwise, and check that the piezo sits tight.",
    "strike noisy": "Turn the trimmer RV1 clockwise until the carriage alone is not heard.",
    "pins": "If none moves, check the rail switch on {rail} and V+ of the PCA9685. "
    "If some do, check the others' plugs, and run sonarbox calibrate.",
    "pin stuck": "Free it, check its plug on channel {channel}, and run sonarbox calibrate {slot}.",
    "pin flaky": "Look for a burr, a loose horn, or a loose plug on channel {channel}. "
    "If it rises slowly, raise step_seconds under [servos] in box.toml.",
    "pin reversed": "Its servo turns the other way, so leave its plug where it is. Run sonarbox "
    "calibrate {slot} and answer r, or swap down and up under [pins.{slot}] in box.toml.",
    "pin crossed": "Plug its servo into channel {channel}, or run sonarbox calibrate wiring.",
    "pin unheard": "Pull more slowly. If that does not help, see if a neighbour holds it back.",
    "pin drifts": "Look for a part that is loose.",
}
#: A lane is made of stock modules, and has other cures for these.
_ON_A_LANE = {
    "leds": "If red and green have changed places, change order under [leds] in box.toml. "
    f"If the picture is turned or scrambled, run sonarbox calibrate leds. {_MATRIX_DARK}",
    "led dead": "Run sonarbox calibrate leds. If it stays so, replace the matrix.",
    "leds dark": _MATRIX_DARK,
    "pins": "If none moves, check the servo supply and V+ of the PCA9685. "
    "If some do, check the others' plugs, and run sonarbox calibrate.",
}


def cure(fault: str, config: Config, part: str = "") -> str:
    """The advice for a fault. `part` is the slot or the name of the wire that it is about."""
    gaps = {
        name: f"GP{wire.pico}"
        if config.box == "pico"
        else f"GPIO {getattr(config.gpio, name, wire.pi)}"
        for name, wire in WIRES.items()
    }
    if part in MARKER_BIT:
        # The data sheet counts P00 to P07, then P10 to P17.
        gaps["input"] = f"input P{MARKER_BIT[part]:02o} of the PCF8575"
        gaps["channel"] = str(config.channel(part))
    cures = _CURES | _ON_A_LANE if config.layout == "lane" else _CURES
    return cures[fault].format(**gaps, wire=gaps.get(part), slot=part)
