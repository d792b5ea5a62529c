"""A window that fills an X display, shows a game's picture, and hands it the pointer's events."""

import subprocess
from collections.abc import Callable
from select import select
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import NamedTuple

from PIL import Image
from Xlib import X
from Xlib.display import Display
from Xlib.ext import xtest

from stand_in import StandIn

SIZE = (1200, 900)
# Only a hung test waits this long.
PATIENCE = 300
KINDS = {X.ButtonPress: "press", X.ButtonRelease: "release", X.MotionNotify: "move"}


class Input(NamedTuple):
    kind: str
    x: int
    y: int


class Desktop:
    def __init__(self, name: str) -> None:
        self.name = name
        self._inputs: list[Input] = []
        self._game: StandIn | None = None
        self._display = Display(name)
        self._root = self._display.screen().root
        self._window = self._root.create_window(
            *(0, 0, *SIZE, 0, X.CopyFromParent),
            background_pixel=0x30343C,
            event_mask=X.ButtonPressMask | X.ButtonReleaseMask | X.PointerMotionMask,
        )
        self._window.map()
        self._display.sync()
        self._lock = Lock()
        self._closed = Event()
        self._thread = Thread(target=self._serve)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self._display.close()

    def show(self, game: StandIn) -> None:
        with self._lock:
            self._game = game
            self._paint(game.picture(), game.origin)

    def inputs(self, *kinds: str) -> list[Input]:
        """Everything of these kinds, or of any, that the display has taken in so far."""
        self._catch_up()
        return [each for each in self._inputs if not kinds or each.kind in kinds]

    def button_is_down(self) -> bool:
        with self._lock:
            return bool(self._root.query_pointer().mask & X.Button1Mask)

    def move_by_hand(self, x: int, y: int) -> None:
        with self._lock:
            xtest.fake_input(self._display, X.MotionNotify, x=x, y=y)
            self._display.sync()

    def set_primary_monitor(self, x: int, y: int, width: int, height: int) -> None:
        shape = f"{width}/{width}x{height}/{height}+{x}+{y}"
        subprocess.run(["xrandr", "--display", self.name, "--setmonitor", "*game", shape, "none"], check=True)

    def _serve(self) -> None:
        while not self._closed.is_set():
            select([self._display], [], [], 0.1)
            self._catch_up()

    def _catch_up(self) -> None:
        with self._lock:
            self._display.sync()
            while self._display.pending_events():
                event = self._display.next_event()
                if kind := KINDS.get(event.type):
                    self._inputs.append(Input(kind, event.root_x, event.root_y))
                    if self._game:
                        self._game.handle(kind, event.root_x, event.root_y)
            if self._game and self._game.changed:
                self._paint(self._game.picture(), self._game.origin)

    def _paint(self, picture: Image.Image, origin: tuple[int, int]) -> None:
        # By way of a pixmap, so that no capture sees half a picture.
        pixmap = self._window.create_pixmap(*picture.size, 24)
        context = pixmap.create_gc()
        pixmap.put_pil_image(context, 0, 0, picture)
        self._window.copy_area(context, pixmap, 0, 0, *picture.size, *origin)
        context.free()
        pixmap.free()
        self._display.sync()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline, "it never happened"
        sleep(0.02)
