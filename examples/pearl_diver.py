"""Pearl diver, a game of nerve. Each dive is harder, and doubles your pearls or loses them all."""

import random

from sonarbox import SonarBox


def reef_with(pins):
    """A reef with this many pins in each row."""
    rows = [random.sample("#" * pins + "." * (4 - pins), 4) for _ in range(4)]
    return "/".join("".join(row) for row in rows)


def play(box):
    pearls = 1
    for depth in (1, 2, 3):
        box.say(f"You have {pearls}. GO dives to depth {depth}, and REPAIR goes home.")
        box.show("..../.##./.##./....", "blue", hourglass=pearls)
        if box.wait_for_button() == "repair":
            break

        box.set_reef(reef_with(pins=depth))
        score = box.wait_for_markers()
        box.show_score(seconds=3)
        if score.wrong_rows:
            pearls = 0
            break
        pearls *= 2

    box.say(f"You come home with {pearls} of 8 pearls.")
    box.show(".##./#..#/#..#/.##.", "green" if pearls else "red", hourglass=pearls, seconds=3)


if __name__ == "__main__":
    with SonarBox() as box:
        play(box)
