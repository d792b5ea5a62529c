"""The two games, with rules that share no code with the service or the client."""

import json
import os
import subprocess
from collections.abc import Iterable
from itertools import product
from math import dist, isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw


class StandIn:
    """Plays a series of deals, and records in `faults` whatever the game would not allow."""

    name: str

    def __init__(self, deals: Iterable[str], cell: int, origin: tuple[int, int]) -> None:
        self.deals = list(deals)
        self.board = list(self.deals.pop(0))
        self.cell = cell
        self.origin = origin
        self.centres: list[tuple[float, float]] = []
        self.covered: int | None = None
        self.faults: list[str] = []
        self.changed = True

    def picture(self) -> Image.Image:
        self.changed = False
        with TemporaryDirectory() as folder:
            path = Path(folder, "board.png")
            command = [os.environ["DRAW_BOARD"], self.name, "".join(self.board), str(self.cell), path]
            centres = json.loads(subprocess.check_output(command))
            picture = Image.open(path).convert("RGB")
        self.centres = [(x + self.origin[0], y + self.origin[1]) for x, y in centres]
        if self.covered is not None:
            (x, y), half = centres[self.covered], self.cell * 0.45
            ImageDraw.Draw(picture).rectangle((x - half, y - half, x + half, y + half), fill="white")
        return picture

    def handle(self, kind: str, x: int, y: int) -> None:
        raise NotImplementedError

    def nearest(self, x: int, y: int) -> tuple[int, float]:
        """A cell, and its distance in cell widths."""
        distance, index = min((dist(centre, (x, y)), index) for index, centre in enumerate(self.centres))
        return index, distance / self.cell

    def deal(self) -> None:
        if self.deals:
            self.board = list(self.deals.pop(0))
            self.changed = True


HEXAGON = [(q, r) for r in range(-5, 6) for q in range(-5, 6) if abs(q + r) <= 5]
AROUND = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
PAIRS = ["aa", "ee", "ff", "ww", "sa", "se", "sf", "sw", "ss", "vm", "q1", "q2", "q3", "q4", "q5"]
MATCHES = [sorted(match) for match in [*PAIRS, "6", "Qaefw"]]


class Sigmar(StandIn):
    name = "sigmar"

    def __init__(self, deals: Iterable[str], cell: int = 56, origin: tuple[int, int] = (150, 40)) -> None:
        super().__init__(deals, cell, origin)
        self.selected: list[int] = []
        self.wins = 0

    def handle(self, kind: str, x: int, y: int) -> None:
        if kind != "press":
            return
        index, distance = self.nearest(x, y)
        if distance < 0.35:
            self._select(index)
        elif not self._on_new_game(x, y):
            self.faults.append(f"a click on nothing at {x}, {y}")
        elif set(self.board) != {"."}:
            self.faults.append("NEW GAME with marbles left")
        else:
            self.deal()

    def _on_new_game(self, x: int, y: int) -> bool:
        # As in the game, where cells are 66 pixels apart.
        (centre_x, centre_y), scale = self.centres[45], 66 / dist(self.centres[45], self.centres[46])
        return -412 < (x - centre_x) * scale < -281 and 356 < (y - centre_y) * scale < 406

    def _select(self, index: int) -> None:
        if index in self.selected or not self._is_free(index):
            self.faults.append(f"cell {index} holds no free marble")
            return
        self.selected.append(index)
        marbles = sorted(self.board[each] for each in self.selected)
        if marbles in MATCHES:
            for each in self.selected:
                self.board[each] = "."
            self.selected, self.changed = [], True
            self.wins += set(self.board) == {"."}
        elif not any(all(marbles.count(each) <= match.count(each) for each in marbles) for match in MATCHES):
            self.faults.append(f"{marbles} do not match")
            self.selected = []

    def _is_free(self, index: int) -> bool:
        marble, (q, r) = self.board[index], HEXAGON[index]
        if marble == "." or (marble.isdigit() and any(each.isdigit() and each < marble for each in self.board)):
            return False
        held = dict(zip(HEXAGON, self.board, strict=True))
        ring = "".join(held.get((q + dq, r + dr), ".") for dq, dr in AROUND)
        return "..." in ring + ring


class Pad(StandIn):
    name = "pad"

    def __init__(self, deals: Iterable[str], cell: int = 80, origin: tuple[int, int] = (260, 120)) -> None:
        super().__init__(deals, cell, origin)
        self.held: int | None = None
        # What each drag scored, cascades included.
        self.combos: list[int] = []

    @property
    def _columns(self) -> int:
        return isqrt(len(self.board)) + 1

    def handle(self, kind: str, x: int, y: int) -> None:
        index, distance = self.nearest(x, y)
        if kind != "press" and self.held is None:
            return
        if distance > 0.71:
            self.faults.append(f"a {kind} off the board at {x}, {y}")
        elif kind == "press":
            self.held = index
        elif kind == "release":
            self.held = None
            self.combos.append(self._count_combos())
            self.deal()
        elif index != self.held:
            if dist(divmod(index, self._columns), divmod(self.held, self._columns)) != 1:
                self.faults.append(f"a jump from cell {self.held} to {index}")
            self.board[index], self.board[self.held] = self.board[self.held], self.board[index]
            self.held = index

    def _count_combos(self) -> int:
        # Columns from the bottom up, so that orbs fall when those below are taken out.
        stacks = [self.board[column :: self._columns][::-1] for column in range(self._columns)]
        count = 0
        while combos := _find_combos(stacks):
            count += len(combos)
            gone = set().union(*combos)
            stacks = [[orb for y, orb in enumerate(stack) if (x, y) not in gone] for x, stack in enumerate(stacks)]
        return count


def _find_combos(stacks: list[list[str]]) -> list[set[tuple[int, int]]]:
    orbs = {(x, y): orb for x, stack in enumerate(stacks) for y, orb in enumerate(stack)}
    combos = []
    for (x, y), (right, up) in product(orbs, [(0, 1), (1, 0)]):
        line = {(x + n * right, y + n * up) for n in range(3)}
        if all(orbs.get(cell) == orbs[x, y] for cell in line):
            touching = [c for c in combos if any(orbs[a] == orbs[b] and dist(a, b) <= 1 for a, b in product(c, line))]
            combos = [c for c in combos if c not in touching] + [line.union(*touching)]
    return combos
