"""`python -m hardware.wiring` makes wiring.md, its drawings and electronics.csv."""

import shutil
import sys
from pathlib import Path

import click

from hardware.wiring import budget, circuits, diagrams, freshness, page, shopping, trials

_HERE = Path(__file__).parent
_ROOT = _HERE.parent.parent
_DRAWINGS = _HERE / "drawings"


def _make() -> tuple[dict[Path, str], list[str]]:
    """The text of each file, and all that is wrong with the design."""
    results = trials.run()
    files = {_ROOT / "wiring.md": page.write(results), _HERE / "electronics.csv": shopping.as_csv()}
    faults = budget.faults()
    faults += [f"Net {net} joins nothing." for net in circuits.loose_ends()]
    faults += [
        f"{trial.what}: {trial.value:.3g} {trial.unit}, but the limit is {trial.limit}."
        for circuit in results.values()
        for trial in circuit
        if not trial.passed
    ]
    for name, source in diagrams.sources().items():
        files[_DRAWINGS / name] = freshness.stamped(diagrams.draw(source), source)
    return files, faults


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is stale.")
def main(check: bool) -> None:
    for program in ("ngspice", "dot", "wireviz"):
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. `make wiring` installs what it needs.")
    files, faults = _make()
    left_over = sorted(set(_DRAWINGS.glob("*.svg")) - set(files))
    if check:
        stale = [path for path, text in files.items() if not freshness.is_fresh(path, text)]
        faults += [
            f"{path.relative_to(_ROOT)} is stale. Run `make wiring`." for path in stale + left_over
        ]
    elif not faults:
        _DRAWINGS.mkdir(exist_ok=True)
        for path, text in files.items():
            path.write_text(text, encoding="utf-8", newline="\n")
        for path in left_over:
            path.unlink()
    if faults:
        sys.exit("\n".join(faults))
    click.echo(f"The circuits pass, and {len(files)} files are up to date.")


main()
