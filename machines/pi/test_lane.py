"""A lane on the installed service: four servos, a matrix, and the markers from a page."""

import pytest

from machines.pi.player import RETURN_SPEED, ROWS, Player

LANE = 'layout = "lane"\n[leds]\nchain = "snake"\ncorner = "bottom-right"\ndirection = "vertical"'


@pytest.fixture
def player(pi, service):
    pi.wires.build_as(LANE)
    service.configure(LANE)
    service.call("POST", "/api/games", {"game": "reefs"})
    player = Player(pi)
    pi.wait(lambda: (player.status, player.damage, player.hourglass) == ("blue", 0, 5), "a game")
    yield player
    pi.wires.build_as("")
    service.configure()


def listen(pi, player):
    """Make the four strokes of a pull, and return the slot that was silent in each."""
    model, silent = pi.wires.model, []
    for number, row in enumerate(ROWS, 1):
        player.wait_for("green")
        player.rang.clear()
        player.draw(model.carriage.travel, 150)
        pi.wait(lambda: not model.standing, "the pins to drop")
        in_turn = row if number % 2 else row[::-1]
        silent += [
            slot for pin, slot in zip(ROWS[0], in_turn, strict=True) if pin not in player.rang
        ]
        player.draw(0, RETURN_SPEED)
    player.wait_for("green")
    return silent


def test_a_whole_game_on_a_lane(pi, service, player):
    def turn(wrong_rows, pulls=1):
        player.set_reef()
        heard = [listen(pi, player) for _ in range(pulls)]
        assert all(gaps == heard[0] for gaps in heard)
        pins = [next(slot for slot in row if slot not in heard[0]) for row in ROWS]
        service.call("POST", "/api/hands", {"markers": pins[:wrong_rows] + heard[0][wrong_rows:]})
        player.press("go", lambda: player.status == "blue")
        player.wait_for("blue")
        assert service.game["reveal"]["wrong_rows"] == list(range(1, wrong_rows + 1))
        assert not pi.wires.model.standing

    turn(0)
    turn(2, pulls=2)
    assert (player.damage, player.hourglass) == (2, 4)
    player.press("repair", lambda: player.damage == 0)
    pi.wait(lambda: player.damage == 0, "the repair")
    turn(4)
    turn(3)
    assert (service.game["result"], player.damage) == ("lost-damage", 7)


def test_a_lanes_servos_are_released_after_a_kill(pi, service, player):
    """It has no rail to cut, and a PCA9685 goes on pulsing when its program dies."""
    pulses = pi.wires.model.servos.pulses
    service.configure(f"{LANE}\n[servos]\nstep_seconds = 2\nat_once = 1")
    player.wait_for("blue")
    pi.wait(lambda: any(pulses), "a servo to move")
    pi.run("systemctl kill --kill-whom=main --signal=KILL sonarbox; systemctl stop sonarbox")
    pi.wait(lambda: not any(pulses), "the servos to be released")
    assert not any(pi.wires.model.chain.on_the_wire)
