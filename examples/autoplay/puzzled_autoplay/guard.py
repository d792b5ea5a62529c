"""Stops the run at a signal or when the pointer is in the corner. All waiting is done here, to keep that watch."""

import signal
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from .errors import AbortError, SignalError
from .geometry import Area, Point
from .mouse import Mouse

T = TypeVar("T")

CORNER_SIZE = 10
TICK = 0.01


class Guard:
    def __init__(self, mouse: Mouse, monitors: Sequence[Area]) -> None:
        self._mouse = mouse
        # Every monitor's corner counts, since a pointer flung at one slides on to the next monitor.
        self._corners = [Area(each.left, each.top, CORNER_SIZE, CORNER_SIZE) for each in monitors]
        self._signal: signal.Signals | None = None

    def catch_signals(self) -> None:
        """Puts signals off until `check`. Raised inside a call to the display, one could leave the button down."""

        def note(number: int, _frame: object) -> None:
            self._signal = signal.Signals(number)

        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), note)

    def check(self) -> Point:
        """The pointer's position, unless the run must stop."""
        if self._signal is not None:
            raise SignalError(self._signal)
        position = self._mouse.position()
        if any(position in corner for corner in self._corners):
            raise AbortError("aborted: the pointer is in the top-left corner")
        return position

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.check()
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, TICK))
            self.check()

    def run(self, work: Callable[[], T]) -> T:
        """Keeps watch during a call that blocks."""
        result: Future[T] = Future()

        def target() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

        # A daemon, unlike a pool's thread, does not hold up the exit after an abort.
        Thread(target=target, daemon=True).start()
        while not wait([result], TICK).done:
            self.check()
        return result.result()
