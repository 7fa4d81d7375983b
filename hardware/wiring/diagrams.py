"""The leads as WireViz draws them. WireViz is under the GPL, so it is run as a program."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hardware.wiring import harness, lane
from hardware.wiring.harness import Lead
from hardware.wiring.hosts import HOSTS, Host

_SHEETS: dict[str, Sequence[Lead]] = {
    "switches": (harness.SWITCH, *harness.SWITCHES),
    "encoder": harness.ENCODER,
    "piezo": (harness.PIEZO,),
    "motor": (harness.MOTOR,),
}
_BARE = {"show_wirecount": False, "show_wirenumbers": False}
#: WireViz's names for the colours that the lane's wires are drawn in.
_COLOURS = {"5V": "RD", "3V3": "OG", "GND": "BK", "sda": "BU", "scl": "YE", "servo": "BNRDOG"}


def _document(connectors: dict[str, Any], cables: dict[str, Any], connections: list[Any]) -> str:
    """WireViz reads YAML, of which JSON is a part."""
    document = {
        "options": {"color_mode": "full", "fontname": "arial"},
        "tweak": {"override": {"graph": {"ranksep": "1"}}},
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }
    return json.dumps(document, indent=1)


def _leads(leads: Sequence[Lead]) -> str:
    connectors: dict[str, Any] = {}
    cables: dict[str, Any] = {}
    connections: list[Any] = []
    for lead in leads:
        pins, nets, lugs = map(list, zip(*lead.wires, strict=True))
        name = f"{lead.label} lead"
        header = {"type": f"Main board, {lead.header.ref}", "pinlabels": nets}
        connectors[lead.label] = header | {"pins": list(map(int, pins)), "show_pincount": False}
        connectors[lead.device] = {"pins": lugs, "show_pincount": False}
        # No colours, since those of a bought lead cannot be relied on.
        cables[name] = {"wirecount": len(pins), **_BARE}
        wires = list(range(1, len(pins) + 1))
        connections.append([{lead.label: nets}, {name: wires}, {lead.device: lugs}])
    return _document(connectors, cables, connections)


def _lane(host: Host) -> str:
    """The host has a box beside each device, so that no wires cross."""
    bundles: dict[tuple[str, str], list[lane.Wire]] = {}
    for wire in lane.wires(host):
        bundles.setdefault((wire.start.device, wire.end.device), []).append(wire)
    connectors: dict[str, Any] = {}
    cables: dict[str, Any] = {}
    connections: list[Any] = []

    def connected(name: str, ends: list[lane.End]) -> dict[str, list[str]]:
        pins = [end.pin for end in ends]
        box = {"type": ends[0].device, "pins": [], "show_name": False, "show_pincount": False}
        connectors.setdefault(name, box)["pins"] += pins
        return {name: pins}

    for (start, end), wires in bundles.items():
        cable = f"From {start} to {end}"
        colours = [_COLOURS.get(wire.net, "GN") for wire in wires]
        cables[cable] = {"colors": colours, "show_name": False, **_BARE}
        starts = connected(
            f"Host for {end}" if start == host.title else start, [w.start for w in wires]
        )
        ends = connected(end, [wire.end for wire in wires])
        connections.append([starts, {cable: list(range(1, len(wires) + 1))}, ends])
    connectors[lane.BREADBOARD]["notes"] = "\n".join(lane.ON_THE_BREADBOARD)
    return _document(connectors, cables, connections)


def sources() -> dict[str, str]:
    """What each drawing is made from, by its file's name."""
    cables = {f"cables-{name}.svg": _leads(leads) for name, leads in _SHEETS.items()}
    return cables | {f"lane-{host.build}.svg": _lane(host) for host in HOSTS}


def draw(text: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "cables.yml")
        path.write_text(text, encoding="utf-8")
        run = subprocess.run(["wireviz", "--format", "s", path], capture_output=True, text=True)
        if run.returncode:
            raise RuntimeError(f"WireViz failed:\n{run.stdout}\n{run.stderr}")
        svg = path.with_suffix(".svg").read_text(encoding="utf-8")
    # A browser sets text a little wider than Graphviz reckons, and it would touch its frame.
    return svg.replace('font-size="14.00"', 'font-size="12.50"')
