"""The wiring's checks can fail. `make wiring-check` is what runs them on the real design."""

import csv
import io
import re
import shutil

import pytest

from hardware.wiring import (
    budget,
    circuits,
    freshness,
    harness,
    lane,
    parts,
    quote,
    shopping,
    trials,
)
from hardware.wiring.hosts import HOSTS, PI, PICO
from sonarbox.box import pinout
from sonarbox.box.config import Servos

needs_ngspice = pytest.mark.skipif(not shutil.which("ngspice"), reason="needs ngspice")
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text x="1">J1 <tspan>GND</tspan></text></svg>'


def without(circuit, *refs):
    return [component for component in circuit if component.ref not in refs]


@pytest.mark.long
@needs_ngspice
@pytest.mark.parametrize(
    ("trial", "circuit", "missed"),
    [
        (trials.hard_knocks, without(circuits.STRIKE, "D1", "D2"), "Swing at U9's input"),
        (trials.soft_knocks, without(circuits.STRIKE, "C7"), "Pulses from two knocks of 0.4 V"),
        (trials.soft_knocks, without(circuits.STRIKE, "R36"), "Pulses from two knocks of 0.04 V"),
        (trials.wrong_supplies, without(circuits.INLET, "Q4"), "Most on `POWER` when 12 V is"),
        (trials.reversed_supplies, without(circuits.INLET, "D4"), "Least on `POWER` when a rev"),
        (trials.right_supply, without(circuits.INLET, "R52"), "The FETs' drive"),
        (trials.rail, without(trials.RAIL, "C1"), "Most current from the supply"),
    ],
)
def test_a_part_left_out_fails_its_trial(trial, circuit, missed):
    assert not next(one for one in trial(circuit) if one.what.startswith(missed)).passed


@pytest.mark.long
@needs_ngspice
@pytest.mark.parametrize(
    ("ref", "case"),
    [
        ("R1", "while the GPIO is an input, even pulled up"),
        ("D5", "with S1 off and the GPIO high"),
        ("R44", "as the supply is plugged in, with the host off"),
        ("C201", "as the supply is plugged in, with the host off"),
    ],
)
def test_a_part_left_out_lets_a_row_come_on(ref, case):
    (trial,) = trials.rows_stay_off(without(trials.RAIL, ref), [case])
    assert not trial.passed


def test_gpio_numbers_become_the_pins_of_the_makers_diagrams():
    assert [PI.pin(name) for name in ("sda", "scl", "leds")] == [3, 5, 19]
    assert [PICO.header.index(name) + 1 for name in ("GP0", "GP15", "GP16", "GP22")] == [
        1,
        20,
        21,
        29,
    ]


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host.build)
def test_every_signal_has_a_pin_of_its_own(host):
    assert len(host.header) == 40
    assert sorted(net for net in host.nets if net in pinout.WIRES) == sorted(pinout.WIRES)


def test_the_boards_keep_the_pins_of_the_first_design():
    pi, left, right = (header.pads for header in circuits.HOST)
    assert (pi["2"], pi["19"], pi["37"]) == ("5V", "leds", "rail")
    assert (left["17"], right["9"], right["20"]) == ("rail", "leds", "5V")
    # VSYS, 3V3_EN and RUN of a Pico stay open.
    assert not {"19", "17", "10"} & right.keys()


def test_every_signal_goes_on_from_the_host():
    others = (c for c in circuits.MAIN if c not in circuits.HOST)
    assert set(pinout.WIRES) <= {net for c in others for net in c.legs.values()}
    assert circuits.loose_ends() == []


def test_only_what_the_ribbon_carries_is_on_both_boards():
    main, map_ = ({net for c in b for net in c.legs.values()} for b in circuits.BOARDS.values())
    assert circuits.PLUGS["deck"].pads == circuits.MAP_PLUGS["deck"].pads
    assert main & map_ == set(circuits.PLUGS["deck"].pads.values())


def test_each_servo_plug_gets_its_own_channel_and_its_rows_power():
    by_ref = {c.ref: c for c in circuits.MAIN}
    for slot, channel in pinout.SERVO_CHANNEL.items():
        signal, power, ground = circuits.PLUGS[slot].pads.values()
        output = by_ref["U6"].legs[f"LED{channel}"]
        assert any(set(c.legs.values()) == {output, signal} for c in circuits.SERVOS)
        assert (power, ground) == (f"ROW{slot[1]}", "GND")


def test_no_xh_header_has_a_supply_for_a_wrong_plug_to_short():
    nets = {wire.net for lead in harness.LEADS for wire in lead.wires}
    assert not nets & {"INLET", "POWER", "5V", "LED5V", "3V3"}


def test_a_builder_solders_at_most_40_joints():
    assert harness.joints("all") < harness.joints() <= 40


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host.build)
def test_a_lane_has_each_of_its_signals_on_the_pinouts_pin_and_no_pin_twice(host):
    wires = [wire for wire in lane.wires(host) if wire.start.device == host.title]
    signals = {wire.net: wire.start.pin for wire in wires if wire.net in pinout.WIRES}
    assert signals == {net: host.label(host.pin(net)) for net in pinout.LANE_WIRES}
    assert len({wire.start.pin for wire in wires}) == len(wires)
    assert lane.joints(host) <= 10


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host.build)
def test_a_lanes_two_supplies_share_only_their_ground(host):
    wires = [wire for wire in lane.wires(host) if wire.end.device == lane.SERVO_BOARD]
    assert {w.net for w in wires if w.start.device == host.title} == {"sda", "scl", "3V3", "GND"}


def test_a_matrix_with_no_diode_cannot_take_a_gpios_data(monkeypatch):
    monkeypatch.setattr(budget, "DIODE_VOLTS", (0, 0))
    assert budget.faults() == ["The matrix gets 4.63 to 5.25 V, which does not suit 3.3 V data."]


def test_no_two_parts_share_a_reference():
    refs = [component.ref for component in (*circuits.MAIN, *circuits.MAP)]
    assert len(set(refs)) == len(refs)


def test_a_resistors_number_spells_its_value():
    numbers = [parts.resistor(ohms).number[-7:-3] for ohms in (100, 3300, 470_000, 1_000_000)]
    assert numbers == ["1000", "3301", "4703", "1004"]


def test_every_part_on_a_board_has_the_board_houses_number_to_itself():
    fitted = {component.part for component in (*circuits.MAIN, *circuits.MAP)}
    codes = [part.listing.code for part in fitted]
    assert all(re.fullmatch(r"C\d+", code) for code in codes)
    assert len(set(codes)) == len(codes)


def test_leds_that_must_be_baked_make_their_board_take_the_dearer_assembly():
    assert (quote.service("main"), quote.service("map")) == (quote.ECONOMIC, quote.STANDARD)
    assert quote.quote("map").fees > quote.STANDARD.set_up + quote.STANDARD.stencil


def test_the_parts_list_buys_whole_packs():
    lines = list(csv.DictReader(io.StringIO(shopping.as_csv())))
    assert all(all(line.values()) for line in lines)
    rows = {line["part"]: line for line in lines if line["builds"] == "all"}
    assert rows["Micro servo"]["quantity"] == "2"
    assert rows["Micro servo"]["specification"].startswith("Pack of 10; the box takes 16.")
    total = sum(int(r["quantity"]) * float(r["estimated_unit_cost_usd"]) for r in rows.values())
    assert shopping.cost("all") == pytest.approx(total)
    assert total < shopping.cost("all", boxes=2) < 2 * total


def test_more_servos_at_once_overdraw_the_budget(monkeypatch):
    assert budget.faults() == []
    monkeypatch.setattr(budget, "Servos", lambda: Servos(at_once=5))
    assert "The servos draw 5.16 A of 5 A." in budget.faults()


@pytest.mark.parametrize(
    ("committed", "same"),
    [
        (freshness.stamped(SVG.replace('x="1"', 'x="1.2"'), "source").replace("\n", "\r\n"), True),
        (freshness.stamped(SVG, "another source"), False),
        (freshness.stamped(SVG.replace("GND", "5V"), "source"), False),
        (freshness.stamped(SVG[:-6], "source"), False),
    ],
)
def test_a_drawing_is_stale_by_what_it_says_not_by_its_bytes(committed, same):
    assert freshness.same("a.svg", committed, freshness.stamped(SVG, "source")) == same


@pytest.mark.parametrize(
    ("committed", "same"),
    [
        ("| GPIO25 | **3.19 A** |\r\n", True),
        ("| GPIO25 | **3.90 A** |\n", False),
        ("| GPIO24 | **3.17 A** |\n", False),
        ("| GPIO25 | **3.17 A** |\nA line by hand\n", False),
    ],
)
def test_only_a_simulated_figure_may_drift(committed, same):
    assert freshness.same("wiring.md", committed, "| GPIO25 | **3.17 A** |\n") == same


def test_a_picture_is_stale_once_its_source_has_changed(tmp_path):
    picture = tmp_path / "top.png"
    assert not freshness.is_made_from(picture, "board")
    picture.write_bytes(b"\x89PNG" + freshness.stamp("board").encode())
    assert freshness.is_made_from(picture, "board")
    assert not freshness.is_made_from(picture, "board with a track moved")
