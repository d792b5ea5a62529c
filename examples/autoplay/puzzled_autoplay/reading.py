"""The answer of `detect`, with its points in the pointer's coordinates."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import Any, Self

from .errors import ServiceError
from .geometry import Point


@dataclass(frozen=True)
class Reading:
    board: str
    cells: list[Point]
    uncertain: list[tuple[int, int]]
    solution: dict[str, Any]
    gestures: list[Point]

    @classmethod
    def parse(cls, body: bytes, locate: Callable[[Point], Point]) -> Self:
        try:
            answer = json.loads(body)
            reading = cls(
                board=answer["board"],
                cells=[locate((each["x"], each["y"])) for each in answer["cells"]],
                uncertain=[(row, column) for row, column in answer["uncertain"]],
                solution=dict(answer.get("solution") or {}),
                gestures=[locate((each["x"], each["y"])) for each in answer.get("gestures") or []],
            )
            if len(reading.board) != len(reading.cells):
                raise ValueError("board and cells differ in length")
        except (KeyError, TypeError, ValueError) as error:
            raise ServiceError(f"the answer is not one of detect ({error}); is --url a puzzled service?") from error
        return reading

    def agrees_with(self, other: Self) -> bool:
        """The same board in the same place, give or take the detector's jitter."""
        slack = dist(self.cells[0], self.cells[1]) / 8
        return (self.board, self.uncertain) == (other.board, other.uncertain) and all(
            dist(mine, theirs) <= slack for mine, theirs in zip(self.cells, other.cells, strict=True)
        )

    def name_uncertain(self) -> str:
        return " ".join(f"[{row}, {column}]" for row, column in self.uncertain)
