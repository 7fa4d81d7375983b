"""`python -m hardware.mechanism.sound` prints the bell's table, and fails on a miss."""

import sys
from statistics import median

import click

from hardware.mechanism import figures
from hardware.mechanism.sound import hearing, spread


@click.command()
@click.option("--builds", default=300, type=click.IntRange(1), help="How many to draw.")
@click.option("--speed", "speeds", multiple=True, type=click.IntRange(10, 1000), help="In mm/s.")
@click.option("--lane", is_flag=True, help="Pull along the lane, and into its end stop.")
def main(builds: int, speeds: tuple[int, ...], lane: bool) -> None:
    """Pull along one row and round one turn, in each build and at each speed."""
    course = hearing.LANE if lane else hearing.ROW
    click.echo(
        "| Cord speed in mm/s | Quiet gaps | Rows with a silent pin | Turns that ring "
        "| Dead stops that ring "
        "| Hardest tug, of the drag | Pin lets go, mm | Bell is struck, mm |\n" + "|---" * 8 + "|"
    )
    missed = []
    for speed in speeds or spread.SPEEDS:
        if lane:
            found = hearing.lane_verdict(builds, speed, figures.lane_drag())
        else:
            found = hearing.verdict(builds, speed, figures.tension())
        heard = [each for _, each in hearing.sweep(builds, speed, course)]
        places = [each.release for each in heard], [each.ring for each in heard]
        spans = " | ".join(f"{median(mm):.0f} ({min(mm):.0f} to {max(mm):.0f})" for mm in places)
        click.echo(
            f"| {speed} | {found.quiet_gaps:.1%} | {found.silent_rows} | {found.ringing_turns} "
            f"| {found.ringing_stops} | {found.felt:.1%} | {spans} |"
        )
        if not found.passes and speed <= max(spread.SPEEDS):
            missed.append(str(speed))
    drawn = list(spread.builds(builds))
    pitches, rings = ([how(b) for b in drawn] for how in (hearing.pitch, hearing.ring_seconds))
    click.echo(f"\nPitch {min(pitches):.0f} to {max(pitches):.0f} Hz.")
    click.echo(f"A ring falls by 60 dB in {min(rings):.2f} to {max(rings):.2f} s.")
    if missed:
        sys.exit(f"The bell misses a limit of spread.py at {', '.join(missed)} mm/s.")


main()
