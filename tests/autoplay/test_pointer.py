"""The pointer against a simulated hand and clock, where the order of events is exact."""

import time
from collections.abc import Iterable

import pytest
from puzzled_autoplay.errors import AbortError, DesktopError
from puzzled_autoplay.geometry import Area, Point
from puzzled_autoplay.guard import Guard
from puzzled_autoplay.pointer import Pointer


class Simulation:
    def __init__(self) -> None:
        self.now = 0.0
        self.at: Point = (900, 900)
        self.stuck = False
        self.presses: list[tuple[float, Point]] = []
        self.pushes = iter(())
        self.pointer = Pointer(self, Guard(self, [Area(0, 0, 1000, 1000)]), delay=0.1)

    def push(self, pushes: Iterable[Point]) -> None:
        """The hand makes one of these relative moves in each tick."""
        self.pushes = iter(pushes)

    def sleep(self, seconds: float) -> None:
        self.now += max(seconds, 1e-6)
        right, down = next(self.pushes, (0, 0))
        self.at = (max(0, self.at[0] + right), max(0, self.at[1] + down))

    def position(self) -> Point:
        return self.at

    def move(self, point: Point) -> None:
        if not self.stuck:
            self.at = point

    def press(self) -> None:
        self.presses.append((self.now, self.at))

    def release(self) -> None:
        pass


@pytest.fixture
def world(monkeypatch: pytest.MonkeyPatch) -> Simulation:
    world = Simulation()
    monkeypatch.setattr(time, "sleep", world.sleep)
    monkeypatch.setattr(time, "monotonic", lambda: world.now)
    return world


def test_a_slow_hand_reaches_the_corner(world: Simulation) -> None:
    world.push([(-2, -2)] * 400)
    with pytest.raises(AbortError):
        world.pointer.click((700, 700))
    assert world.presses == []


def test_a_nudge_calls_off_one_click(world: Simulation) -> None:
    assert world.pointer.click((700, 700))
    world.push([(5, 0)] * 20)
    assert not world.pointer.click((500, 500))
    assert world.pointer.click((600, 600))
    (first, _), (second, place) = world.presses
    assert place == (600, 600)
    assert second - first > 1


def test_a_pointer_that_does_not_move_is_not_clicked(world: Simulation) -> None:
    world.stuck = True
    with pytest.raises(DesktopError):
        world.pointer.click((700, 700))
    assert world.presses == []


def test_a_scaled_monitor_left_of_the_origin() -> None:
    assert Area(-1440, -100, 1440, 900).locate((720, 1000), (2880, 1800)) == (-1080, 400)
