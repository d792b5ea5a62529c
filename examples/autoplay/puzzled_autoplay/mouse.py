"""The system's pointer, reduced to what the client needs."""

from typing import Protocol

from .errors import DesktopError
from .geometry import Point


class Mouse(Protocol):
    def position(self) -> Point: ...
    def move(self, point: Point) -> None: ...
    def press(self) -> None: ...
    def release(self) -> None: ...


class SystemMouse:
    def __init__(self) -> None:
        try:
            # The import connects to the display, which --help must not need.
            from pynput.mouse import Button, Controller
        except ImportError as error:
            raise DesktopError(f"cannot control the mouse: {str(error).splitlines()[0]}") from error
        self._controller = Controller()
        self._button = Button.left

    def position(self) -> Point:
        position: Point | None = self._controller.position
        if position is None:  # Windows, behind the lock screen.
            raise DesktopError("cannot find the pointer; is the screen locked?")
        return position

    def move(self, point: Point) -> None:
        self._controller.position = (round(point[0]), round(point[1]))

    def press(self) -> None:
        self._controller.press(self._button)

    def release(self) -> None:
        self._controller.release(self._button)
