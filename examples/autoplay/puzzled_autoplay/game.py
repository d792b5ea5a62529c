"""What the client needs to know of a game."""

from collections.abc import Sequence
from typing import Protocol

from .pointer import Pointer
from .reading import Reading
from .watcher import Watcher


class Game(Protocol):
    default_delay: float

    def row_lengths(self, reading: Reading) -> Sequence[int]: ...

    def plan(self, reading: Reading) -> str:
        """The solution in a few words. Raises `NoSolutionError` if there is none to play."""

    def next_board(self, watcher: Watcher, pointer: Pointer, played: Reading | None) -> Reading:
        """Brings up a board to play, and has it solved."""

    def play(self, watcher: Watcher, pointer: Pointer, reading: Reading) -> None: ...
