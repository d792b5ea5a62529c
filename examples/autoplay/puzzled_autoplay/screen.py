"""Captures one monitor."""

from dataclasses import dataclass

import mss
import mss.tools

from .errors import DesktopError, UsageError
from .geometry import Area, Point


@dataclass(frozen=True)
class Capture:
    png: bytes
    size: tuple[int, int]
    area: Area

    def locate(self, pixel: Point) -> Point:
        return self.area.locate(pixel, self.size)


class Screen:
    def __init__(self, number: int | None) -> None:
        """Monitors count from 1, and `None` is the primary one."""
        try:
            self._source = mss.MSS()
            whole, *monitors = self._source.monitors
        except Exception as error:  # Each platform raises its own kinds.
            raise DesktopError(f"cannot open the screen: {error}") from error
        monitors = monitors or [whole]
        self.monitors = [Area(each["left"], each["top"], each["width"], each["height"]) for each in monitors]
        if number is None:
            number = next((n for n, each in enumerate(monitors, 1) if each.get("is_primary")), 1)
        if number > len(monitors):
            known = "; ".join(
                f"{n} is {a.width}x{a.height} at {a.left},{a.top}" for n, a in enumerate(self.monitors, 1)
            )
            raise UsageError(f"there is no monitor {number}: {known}")
        self.area = self.monitors[number - 1]

    def capture(self) -> Capture:
        area = self.area
        try:
            shot = self._source.grab((area.left, area.top, area.left + area.width, area.top + area.height))
        except mss.ScreenShotError as error:
            raise DesktopError(f"cannot capture the screen: {error}") from error
        # The service is usually on this machine, so packing fast matters more than packing small.
        png = mss.tools.to_png(shot.rgb, shot.size, level=1)
        assert png is not None
        return Capture(png, (shot.width, shot.height), area)
