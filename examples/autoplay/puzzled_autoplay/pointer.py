"""Clicks and drags, giving way to the user's hand."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import dist

from .errors import AbortError, DesktopError
from .geometry import Point, between
from .guard import TICK, Guard
from .mouse import Mouse

# Further than this from where it was put, the pointer has been moved by hand.
SLACK = 4
# How long a hand must rest before play goes on.
REST_SECONDS = 1.0
# How long the system may take to move the pointer.
ARRIVAL_SECONDS = 1.0
# Games look at the mouse once a frame, and miss what lasts less.
HOLD_SECONDS = 0.035
# A game may not follow a jump of a whole cell.
MOVES_PER_STEP = 3


class Pointer:
    """A gesture tells whether it was made. After a hand has moved the mouse it is not, and the caller must look again.

    The hand may have moved the game, played in it, or put another window in front.
    """

    def __init__(self, mouse: Mouse, guard: Guard, delay: float) -> None:
        self._mouse = mouse
        self._guard = guard
        self._delay = delay
        self._left_at = guard.check()

    def click(self, point: Point) -> bool:
        if not self._approach(point):
            return False
        with self._button_down():
            self._guard.sleep(HOLD_SECONDS)
        self._guard.sleep(self._delay)
        return True

    def drag(self, path: Sequence[Point]) -> bool:
        if not self._approach(path[0]):
            return False
        with self._button_down():
            self._guard.sleep(HOLD_SECONDS)
            for start, end in pairwise(path):
                for move in range(1, MOVES_PER_STEP + 1):
                    # A hand has dragged the orb off its path, so the rest of the path is no use.
                    if self._disturbed() or not self._move(between(start, end, move / MOVES_PER_STEP)):
                        raise AbortError("aborted: the mouse was moved during the drag")
                    self._guard.sleep(self._delay / MOVES_PER_STEP)
            self._guard.sleep(HOLD_SECONDS)
        return True

    @contextmanager
    def _button_down(self) -> Iterator[None]:
        try:
            self._mouse.press()
            yield
        finally:
            self._mouse.release()

    def _approach(self, point: Point) -> bool:
        """Whether the pointer came to rest there. It never pulls against a hand, which could not reach the corner."""
        if not self._disturbed() and self._move(point):
            self._guard.sleep(HOLD_SECONDS)
            if not self._disturbed():
                return True
        self._await_rest()
        return False

    def _disturbed(self) -> bool:
        return dist(self._guard.check(), self._left_at) > SLACK

    def _await_rest(self) -> None:
        position, since = self._guard.check(), time.monotonic()
        while time.monotonic() - since < REST_SECONDS:
            time.sleep(TICK)
            if (now := self._guard.check()) != position:
                position, since = now, time.monotonic()
        self._left_at = position

    def _move(self, point: Point) -> bool:
        """Whether the pointer got there, rather than being taken elsewhere."""
        before = self._guard.check()
        self._mouse.move(point)
        self._left_at = point
        deadline = time.monotonic() + ARRIVAL_SECONDS
        while dist(position := self._guard.check(), point) > SLACK:
            if dist(position, before) > SLACK:
                return False
            if time.monotonic() > deadline:
                raise DesktopError("the pointer does not move: macOS needs the Accessibility permission, and Linux X11")
            time.sleep(TICK)
        return True
