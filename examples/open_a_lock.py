"""Three clean reefs in a row open a lock."""

from sonarbox import SonarBox


def open_the_lock(box):
    # On a Pi, switch a relay here, such as gpiozero.OutputDevice(21).
    box.say("The lock opens.")


def play(box):
    box.say("Three clean reefs in a row open the lock.")
    clean = 0
    while clean < 3:
        box.set_reef()
        score = box.wait_for_markers()
        clean = 0 if score.wrong_rows else clean + 1
        box.say(f"Clean reefs in a row: {clean}")
        box.show_score(seconds=3)

    open_the_lock(box)
    box.show("...#/..#./##../.#..", "green", seconds=3)


if __name__ == "__main__":
    with SonarBox() as box:
        play(box)
