"""Shows what the service reads on the screen, without touching the mouse."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from .errors import NoSolutionError, UsageError
from .game import Game
from .reading import Reading
from .screen import Screen
from .service import Service


def show(game: Game, screen: Screen, service: Service, svg: Path | None) -> None:
    capture = screen.capture()
    reading = service.solve(capture)
    print(*_rows(reading, game.row_lengths(reading)), sep="\n")
    print(f"Board: {reading.board}")
    print(f"Uncertain: {reading.name_uncertain() or 'none'}")
    try:
        print(f"Solution: {game.plan(reading)}")
    except NoSolutionError as error:
        print(f"Solution: none, {error}")
    if svg is not None:
        picture = service.draw(capture)
        try:
            svg.write_bytes(picture)
        except OSError as error:
            raise UsageError(f"cannot write {svg}: {error.strerror}") from error


def _rows(reading: Reading, lengths: Sequence[int]) -> Iterator[str]:
    """The board in its own shape, with uncertain cells in brackets."""
    letters = iter(reading.board)
    for row, length in enumerate(lengths):
        cells = (("[{}]" if (row, column) in reading.uncertain else " {} ") for column in range(length))
        yield ("  " * (max(lengths) - length) + " ".join(cell.format(next(letters)) for cell in cells)).rstrip()
