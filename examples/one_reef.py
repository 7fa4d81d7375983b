"""Set one reef, wait for a player, and show the score."""

from sonarbox import SonarBox


def play(box):
    box.set_reef("#.##/###./.###/##.#")
    box.say("Find the four gaps. You have two minutes.")
    score = box.wait_for_markers(timeout=120)
    if score is None:
        box.say("Too late.")
    else:
        box.say(f"Damage: {score.damage}")
        box.show_score()


if __name__ == "__main__":
    with SonarBox() as box:
        play(box)
