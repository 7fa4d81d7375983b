"""What is printed: an STL of each part, and 3MF plates that hold them all, in the order of need."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from build123d import Pos

from hardware.mechanism import carriage, deck, machine, meshes
from hardware.mechanism.part import Part, Piece
from hardware.publish import archive
from hardware.publish.nesting import Bed, nest

#: What the two common beds share: 220 x 220 mm, and 250 x 210 mm.
BED = Bed(220, 210, margin=3, gap=5)
RED_PLATE = "markers"
#: The full box takes over the bell and the pins from the lane.
_SHARED = "bell", "pins"
LANE_BATCHES, BOX_BATCHES = (*_SHARED, "lane"), (*_SHARED, "coupon", "box", RED_PLATE, "winch")
_BATCHES = tuple(dict.fromkeys(LANE_BATCHES + BOX_BATCHES))
#: Of the lane's parts, only these need thin layers.
_FINE = carriage.BODY, carriage.MAST, carriage.STEM, carriage.TOE
MODEL = "3D/3dmodel.model"
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_WRAPPING = {
    "[Content_Types].xml": f'{_XML}<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    "</Types>",
    "_rels/.rels": f'{_XML}<Relationships xmlns="{_PACKAGE}/relationships">'
    f'<Relationship Target="/{MODEL}" Id="rel0" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>',
}


def _batches() -> dict[str, Counter[Part]]:
    """What each batch prints. The markers are printed apart, since they are red."""
    lane, box = machine.made_for_lane(), machine.made_for_box()
    found = {batch: Counter[Part]() for batch in _BATCHES}
    for part, count in lane.items():
        found["lane" if part not in box else "bell" if part in _FINE else "pins"][part] = count
    stages = {
        piece.part: step.stage
        for step in (*machine.bench(), *machine.box())
        for piece in step.pieces
    }
    for part, count in (box - lane).items():
        batch = {"fit": "coupon", "winch": "winch"}.get(stages[part], "box")
        if part.source == "printed":
            found[RED_PLATE if part is deck.MARKER else batch][part] = count
    return found


def layer(plate: str) -> float:
    """The height of its layers in millimetres."""
    return 0.3 if plate in plates("pins", "lane") else 0.2


def _centred(pieces: list[Piece]) -> list[Piece]:
    """A bed is flattest and warmest in its middle."""
    far = np.max([meshes.body(piece).bounding_box()[3:5] for piece in pieces], axis=0)
    x, y = np.round((np.array(BED[:2]) - BED.margin - far) / 2, 1).clip(0)
    return [piece.moved(Pos(x, y)) for piece in pieces]


@cache
def _laid() -> dict[str, list[list[Piece]]]:
    beds = {batch: nest(parts.elements(), BED) for batch, parts in _batches().items()}
    return {batch: list(map(_centred, laid)) for batch, laid in beds.items()}


def plates(*batches: str) -> dict[str, list[Piece]]:
    """Each plate by its name: of these batches, or of all."""
    return {
        f"{batch}-{n}" if _laid()[batch][1:] else batch: bed
        for batch in batches or _BATCHES
        for n, bed in enumerate(_laid()[batch], 1)
    }


def _model(pieces: list[Piece]) -> Iterator[str]:
    numbers = {part: n for n, part in enumerate(dict.fromkeys(p.part for p in pieces), 1)}
    yield f'{_XML}<model unit="millimeter" '
    yield 'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
    for part, number in numbers.items():
        mesh = meshes.triangles(part.shape)
        yield f'<object id="{number}" name="{part.name}" type="model"><mesh><vertices>'
        yield from (f'<vertex x="{x:.4f}" y="{y:.4f}" z="{z:.4f}"/>' for x, y, z in mesh.vertices)
        yield "</vertices><triangles>"
        yield from (f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
        yield "</triangles></mesh></object>"
    yield "</resources><build>"
    for piece in pieces:
        matrix = " ".join(f"{round(value, 4) + 0:g}" for value in meshes.matrix(piece.place).T.flat)
        yield f'<item objectid="{numbers[piece.part]}" transform="{matrix}"/>'
    yield "</build></model>"


def write_plate(pieces: list[Piece], path: Path) -> None:
    archive.write(path, {**_WRAPPING, MODEL: "\n".join(_model(pieces))})


def write(exports: Path) -> None:
    for part in machine.made_parts():
        if part.source == "printed":
            meshes.triangles(part.laid).export(exports / "stl" / f"{part.name}.stl")
    for name, pieces in plates().items():
        write_plate(pieces, exports / "plates" / f"{name}.3mf")
