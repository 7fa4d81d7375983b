"""The tables in the manual that come from the CAD. Each stands between two comments."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from hardware.mechanism import figures, machine
from hardware.mechanism.part import Part, Piece, Step
from hardware.publish import bom, effort, plates, sheets, slicing
from hardware.wiring import shopping
from hardware.wiring.parts import Build

_MARKED = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
_EFFORT = "Work", "Amount", "How it is known"
_HEADINGS = {"printed": "Print", "plywood": "Cut", "acrylic": "Cut", "bought": "Buy"}
_OPTIONS: dict[Build, str] = {
    "all": "Every box",
    "pi": "Pi",
    "pico": "Pico",
    "strike": "Strike sensor",
    "markers": "Marker sensors",
    "winch": "Winch",
}


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def _link(part: Part) -> str:
    if part.source == "printed":
        return f"[{part.name}](../hardware/exports/stl/{part.name}.stl)"
    return part.name


def _parts(steps: Iterable[Step]) -> str:
    groups: dict[tuple[Build, str], Counter[str]] = {}
    for step in steps:
        for part in (piece.part for piece in step.pieces if piece.part.source != "included"):
            key = step.build, _HEADINGS.get(part.source, "Buy")
            groups.setdefault(key, Counter())[_link(part)] += 1
    rows = [
        (_OPTIONS[build], how, ", ".join(f"{name} ({n})" for name, n in groups[build, how].items()))
        for build in _OPTIONS
        for how in ("Print", "Cut", "Buy")
        if (build, how) in groups
    ]
    return _table(("For", "How", "Parts"), rows)


def _costs() -> str:
    rows = [(_OPTIONS[b], f"`{b}`", f"{bom.cost(b):.0f}") for b in _OPTIONS]
    for name, builds in bom.TOTALS.items():
        words = " + ".join(f"`{build}`" for build in builds)
        rows.append((f"**{name}**", words, f"**{bom.cost(*builds):.0f}**"))
    name, builds = list(bom.TOTALS.items())[1]
    rows.append((f"{name}, each of two", "", f"{bom.cost_of_each(2, *builds):.0f}"))
    return _table(("Parts for", "`builds` in the list", "Estimate in USD"), rows)


def _lane_costs() -> str:
    rows = {
        "One lane with a Pico": bom.cost(*bom.LANE),
        "Each of six, for a class": bom.cost_of_each(6, *bom.LANE),
        "One lane, if you have the Pi": bom.cost("lane"),
    }
    return _table(("Parts for", "Estimate in USD"), ((k, f"{v:.0f}") for k, v in rows.items()))


def _lane_parts() -> str:
    """What one lane takes out of the packs."""
    hardware = {**bom.lane_takes(), "Filament": 1}
    groups = {
        "Electronics": shopping.takes("lane"),
        "Hardware": hardware,
        "Pico": shopping.takes("pico"),
    }
    return _table(("Buy", "Parts"), ((name, _counted(parts)) for name, parts in groups.items()))


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(name if n == 1 else f"{name} ({n})" for name, n in sorted(counts.items()))


def _names(pieces: Iterable[Piece]) -> str:
    return _counted(Counter(piece.part.name for piece in pieces))


def _sheets() -> str:
    rows = []
    for name, pieces in sheets.jobs().items():
        links = (
            f"[{kind.upper()}](../hardware/exports/sheets/{name}.{kind})" for kind in ("svg", "dxf")
        )
        rows.append((name, ", ".join(links), f"{effort.metres_cut(pieces):.1f} m", _names(pieces)))
    return _table(("Sheet", "Files", "Cut", "Parts"), rows)


def _plates(*batches: str) -> str:
    rows = []
    for name, pieces in plates.plates(*batches).items():
        sliced, link = slicing.kept()[name], f"[{name}](../hardware/exports/plates/{name}.3mf)"
        amounts = f"{plates.layer(name)} mm", f"{sliced.minutes / 60:.1f} h", f"{sliced.grams} g"
        rows.append((link, *amounts, _names(pieces)))
    return _table(("Plate", "Layers", "Time", "Filament", "Parts"), rows)


_TABLES: dict[str, Callable[[], str]] = {
    "costs": _costs,
    "effort": lambda: _table(_EFFORT, effort.table()),
    "figures": lambda: _table(("Figure", "Computed"), figures.table()),
    "lane-costs": _lane_costs,
    "lane-effort": lambda: _table(_EFFORT, effort.lane_table()),
    "lane-parts": _lane_parts,
    "lane-plates": lambda: _plates(*plates.LANE_BATCHES),
    "plates": lambda: _plates(*plates.BOX_BATCHES),
    "sheets": _sheets,
}


def _made(name: str) -> str:
    if name in _TABLES:
        return _TABLES[name]()
    steps = [step for step in (*machine.bench(), *machine.box()) if step.stage == name]
    if not steps:
        raise ValueError(f"The manual asks for the table {name!r}, which is no stage.")
    return _parts(steps)


def filled(page: str) -> str:
    return _MARKED.sub(lambda found: f"{found[1]}\n{_made(found[2])}\n{found[3]}", page)
