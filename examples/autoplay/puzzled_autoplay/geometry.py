"""Points, and the step from a picture's pixels to the pointer's coordinates."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Area:
    """A rectangle of the desktop, in the pointer's coordinates."""

    left: int
    top: int
    width: int
    height: int

    def locate(self, pixel: Point, picture_size: tuple[int, int]) -> Point:
        """Where a pixel lies, given a picture of the whole area. The two sizes differ on a scaled display."""
        return (
            self.left + pixel[0] * self.width / picture_size[0],
            self.top + pixel[1] * self.height / picture_size[1],
        )

    def __contains__(self, point: Point) -> bool:
        return 0 <= point[0] - self.left < self.width and 0 <= point[1] - self.top < self.height


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
