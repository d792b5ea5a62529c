"""Waits until the screen shows a board that may be acted on."""

import time
from collections.abc import Callable
from itertools import count

from .errors import AutoplayError, NoBoardError, StuckError, UncertainError
from .guard import Guard
from .reading import Reading
from .screen import Capture, Screen
from .service import Service

# Says why a board is not the one awaited, or gives `None` if it is.
Objection = Callable[[Reading], str | None]

INTERVAL_SECONDS = 0.4


class Watcher:
    def __init__(self, screen: Screen, service: Service, guard: Guard, time_limit: float) -> None:
        self.area = screen.area
        self._screen = screen
        self._service = service
        self._guard = guard
        self._time_limit = time_limit

    def settled(self, objection: Objection = lambda _: None) -> tuple[Capture, Reading]:
        """The second of two equal, certain readings in a row. At the time limit it raises what stood in the way."""
        deadline = time.monotonic() + self._time_limit
        previous: Reading | None = None
        obstacle: AutoplayError
        for look in count(1):
            capture = self._screen.capture()
            try:
                reading = self._service.read(capture)
            except NoBoardError as error:
                obstacle, previous = error, None
            else:
                # Animations make cells uncertain too, so that is waited out like the rest.
                if reading.uncertain:
                    obstacle = refusal(reading)
                elif reason := objection(reading):
                    obstacle = StuckError(reason)
                elif previous is None or not reading.agrees_with(previous):
                    obstacle = StuckError("the board keeps changing")
                else:
                    return capture, reading
                previous = reading
            if look >= 2 and time.monotonic() >= deadline:
                break
            self._guard.sleep(INTERVAL_SECONDS)
        raise obstacle

    def solve(self, capture: Capture) -> Reading:
        reading = self._service.solve(capture)
        if reading.uncertain:
            raise refusal(reading)
        return reading


def refusal(reading: Reading) -> UncertainError:
    return UncertainError(f"will not play a board with uncertain cells: {reading.name_uncertain()}; see it with --show")
