"""`python -m hardware` makes the exports, the bill of materials and the manual's tables."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from hardware.mechanism import machine
from hardware.publish import assembly, bom, likeness, pictures, plates, sheets, slicing, tables

_ROOT = Path(__file__).parent.parent
_EXPORTS = Path("hardware/exports")
_OWN_SHEETS = Path("build/sheets")
_PAGES = ("docs/build.md", "docs/lane.md", "hardware/README.md")


def _make(root: Path) -> list[Path]:
    """Write everything afresh under `root`, and return the paths from there."""
    exports = root / _EXPORTS
    for folder in (
        root / "docs",
        *(exports / kind for kind in ("stl", "plates", "step", "pictures")),
    ):
        folder.mkdir(parents=True)
    texts = {page: tables.filled((_ROOT / page).read_text(encoding="utf-8")) for page in _PAGES}
    for path, text in {**texts, "hardware/bom.csv": bom.as_csv()}.items():
        (root / path).write_text(text, encoding="utf-8", newline="\n")
    sheets.write(exports / "sheets")
    plates.write(exports)
    shutil.copy(slicing.KEPT, exports / "plates")
    assembly.write(machine.pieces(machine.box()), exports / "step/sonarbox.step.zip")
    assembly.write(machine.pieces(machine.lane()), exports / "step/lane.step.zip")
    pictures.write(exports / "pictures")
    return sorted(path.relative_to(root) for path in root.rglob("*.*"))


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is stale.")
@click.option(
    "--kerf",
    type=click.FloatRange(0, 1),
    help=f"Only write the laser sheets, for this kerf in millimetres, to {_OWN_SHEETS}.",
)
def main(check: bool, kerf: float | None) -> None:
    """Only a file whose meaning has changed is replaced, which keeps the history small."""
    if kerf is not None:
        sheets.write(_ROOT / _OWN_SHEETS, kerf)
        click.echo(f"The sheets for a kerf of {kerf:g} mm are in {_OWN_SHEETS}.")
        return
    if check and (changed := slicing.changed()):
        sys.exit(f"These plates have changed: {', '.join(changed)}. Run `make hardware`.")
    if not check:
        try:
            slicing.refresh()
        except FileNotFoundError as error:
            sys.exit(str(error))
    with TemporaryDirectory() as folder:
        made = _make(fresh := Path(folder))
        stale = [path for path in made if not likeness.same(_ROOT / path, fresh / path)]
        kept = (path.relative_to(_ROOT) for path in (_ROOT / _EXPORTS).glob("*/[!.]*"))
        left_over = sorted(set(kept) - set(made))
        if check and (stale or left_over):
            sys.exit("\n".join(f"{p} is stale. Run `make hardware`." for p in stale + left_over))
        for path in stale:
            (_ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh / path, _ROOT / path)
    for path in left_over:
        (_ROOT / path).unlink()
    click.echo(f"{len(made)} files are up to date; {len(stale)} had to be written.")


main()
