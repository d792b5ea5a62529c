"""Puts the parts together, and turns errors into one line and an exit code."""

import sys
from argparse import Namespace
from math import ceil
from signal import SIGINT

from .errors import AutoplayError, SignalError
from .game import Game
from .guard import Guard
from .mouse import SystemMouse
from .options import PROGRAM, parse
from .pad import Pad
from .pointer import Pointer
from .screen import Screen
from .service import Service
from .show import show
from .sigmar import Sigmar
from .watcher import Watcher

GAMES: dict[str, Game] = {"pad": Pad(), "sigmar": Sigmar()}


def main() -> int:
    try:
        _run(parse(GAMES))
    except KeyboardInterrupt:  # Before the guard has taken over.
        return _report(SignalError(SIGINT))
    except AutoplayError as error:
        return _report(error)
    return 0


def _report(error: AutoplayError) -> int:
    print(f"{PROGRAM}:", *str(error).split(), file=sys.stderr)
    return error.exit_code


def _run(options: Namespace) -> None:
    game = GAMES[options.game]
    # The screen comes first: on Windows, mss makes the process DPI-aware, which sets the pointer's coordinates too.
    screen = Screen(options.monitor)
    mouse = SystemMouse()
    guard = Guard(mouse, screen.monitors)
    guard.catch_signals()
    service = Service(options.url, options.api_key, options.game, guard)

    _count_down(guard, options.countdown)
    if options.show or options.svg:
        show(game, screen, service, options.svg)
        return

    watcher = Watcher(screen, service, guard, options.wait)
    pointer = Pointer(mouse, guard, game.default_delay if options.delay is None else options.delay)
    reading = None
    for number in range(1, options.games + 1):
        if number > 1:
            guard.sleep(options.pause)
        reading = game.next_board(watcher, pointer, reading)
        print(f"Game {number} of {options.games}: {game.plan(reading)}", flush=True)
        game.play(watcher, pointer, reading)
    print("Done")


def _count_down(guard: Guard, seconds: float) -> None:
    print("To abort, move the mouse to the top-left corner of the screen.", flush=True)
    for left in range(ceil(seconds), 0, -1):
        print(f"Starting in {left}", flush=True)
        guard.sleep(min(1, seconds - (left - 1)))
