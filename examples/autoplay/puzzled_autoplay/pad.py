"""Puzzle & Dragons: drag one orb along the path, and wait for the board to refill."""

from collections.abc import Sequence

from .errors import NoSolutionError
from .pointer import Pointer
from .reading import Reading
from .watcher import Watcher

COLUMNS = {20: 5, 30: 6, 42: 7}


class Pad:
    # A path of 50 steps must fit in the four seconds that the game allows.
    default_delay = 0.06

    def row_lengths(self, reading: Reading) -> Sequence[int]:
        columns = COLUMNS[len(reading.board)]
        return [columns] * (len(reading.board) // columns)

    def plan(self, reading: Reading) -> str:
        if len(reading.gestures) < 2:
            raise NoSolutionError("the service found no drag that betters this board")
        return f"{len(reading.gestures) - 1} steps for {reading.solution.get('combo_count')} combos"

    def next_board(self, watcher: Watcher, pointer: Pointer, played: Reading | None) -> Reading:
        def unchanged(reading: Reading) -> str | None:
            if played is None:
                return None
            if reading.board == played.board:
                return "the game did not take the drag; try a longer --delay"
            if reading.board == played.solution.get("dragged_board"):
                return "the game did not erase the combos"
            return None

        capture, _ = watcher.settled(unchanged)
        return watcher.solve(capture)

    def play(self, watcher: Watcher, pointer: Pointer, reading: Reading) -> None:
        while not pointer.drag(reading.gestures):
            reading = self.next_board(watcher, pointer, None)
            print(f"Looked again: {self.plan(reading)}", flush=True)
