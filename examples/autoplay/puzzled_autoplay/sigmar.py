"""Sigmar's Garden: click the marbles, see that they have gone, and deal again."""

from collections.abc import Sequence
from math import dist

from .errors import DesktopError, NoSolutionError
from .geometry import Point
from .pointer import Pointer
from .reading import Reading
from .watcher import Watcher

ROW_LENGTHS = (6, 7, 8, 9, 10, 11, 10, 9, 8, 7, 6)
MIDDLE_ROW = slice(40, 51)
FULL_DEAL = 55
# From the centre cell to the NEW GAME button, in cell widths.
BUTTON_OFFSET = (-5.25, 5.8)


class Sigmar:
    default_delay = 0.1

    def row_lengths(self, reading: Reading) -> Sequence[int]:
        return ROW_LENGTHS

    def plan(self, reading: Reading) -> str:
        status = reading.solution.get("status")
        if status == "unsolvable":
            raise NoSolutionError(f"the board is unsolvable: {reading.solution.get('reason')}")
        if status != "solved":
            raise NoSolutionError("the service found no solution in its time limit")
        return f"{len(reading.gestures)} clicks"

    def next_board(self, watcher: Watcher, pointer: Pointer, played: Reading | None) -> Reading:
        # Looking again, rather than trusting the last game's cells, makes sure that the button is still there.
        capture, reading = watcher.settled()
        while marbles(reading) == 0:
            button = new_game_button(reading)
            if button not in watcher.area:
                raise DesktopError("the NEW GAME button is off the monitor; move the game's window")
            capture, reading = watcher.settled(_undealt) if pointer.click(button) else watcher.settled()
        return watcher.solve(capture)

    def play(self, watcher: Watcher, pointer: Pointer, reading: Reading) -> None:
        while (clicks := _click_each(pointer, reading.gestures)) < len(reading.gestures):
            board, unclicked = _half_made_move(reading, clicks)
            capture, reading = watcher.settled()
            # A selected marble would pair with the first click of a new solution, so its move is finished first.
            while unclicked and reading.board == board:
                del unclicked[: _click_each(pointer, [reading.cells[index] for index in unclicked])]
                capture, reading = watcher.settled()
            if marbles(reading) == 0:
                return
            reading = watcher.solve(capture)
            print(f"Looked again: {self.plan(reading)}", flush=True)
        watcher.settled(_uncleared)


def marbles(reading: Reading) -> int:
    return sum(cell != "." for cell in reading.board)


def new_game_button(reading: Reading) -> Point:
    row = reading.cells[MIDDLE_ROW]
    # Measured over the whole row, since the offset multiplies any rounding.
    width = dist(row[0], row[-1]) / (len(row) - 1)
    x, y = row[len(row) // 2]
    return x + BUTTON_OFFSET[0] * width, y + BUTTON_OFFSET[1] * width


def _click_each(pointer: Pointer, points: Sequence[Point]) -> int:
    """How many were clicked before a hand moved the mouse."""
    for clicks, point in enumerate(points):
        if not pointer.click(point):
            return clicks
    return len(points)


def _half_made_move(reading: Reading, clicks: int) -> tuple[str, list[int]]:
    """The board after so many clicks of its solution, and the cells still to click if they end within a move."""
    board = list(reading.board)
    for move in reading.solution.get("moves", []):
        cells = [sum(ROW_LENGTHS[:row]) + column for row, column in move["cells"]]
        if clicks < len(cells):
            return "".join(board), cells[clicks:] if clicks else []
        clicks -= len(cells)
        for index in cells:
            board[index] = "."
    return "".join(board), []


def _undealt(reading: Reading) -> str | None:
    # The game lays marbles down one by one, and part of a deal can be solvable too.
    count = marbles(reading)
    return f"NEW GAME dealt {count} of {FULL_DEAL} marbles" if count < FULL_DEAL else None


def _uncleared(reading: Reading) -> str | None:
    count = marbles(reading)
    return f"the game missed a click, with {count} of its marbles left; try a longer --delay" if count else None
