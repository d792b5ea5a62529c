"""Runs the client as on a scaled display, which X11 lacks: a capture has SCALE pixels for each of the pointer's."""

import os
import sys

from mss import MSS, ScreenShot
from mss.models import Size
from PIL import Image
from puzzled_autoplay.cli import main

grab = MSS.grab


def scaled_grab(self: MSS, area: tuple[int, int, int, int]) -> ScreenShot:
    shot = grab(self, area)
    size = Size(*(round(side * float(os.environ["SCALE"])) for side in shot.size))
    picture = Image.frombytes("RGBX", shot.size, shot.bgra).resize(size, Image.Resampling.BILINEAR)
    return ScreenShot(bytearray(picture.tobytes()), {"left": shot.left, "top": shot.top}, size=size)


MSS.grab = scaled_grab
sys.exit(main())
