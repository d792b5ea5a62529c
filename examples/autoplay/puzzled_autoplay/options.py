"""The command line."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NoReturn
from urllib.parse import SplitResult, urlsplit

from .errors import UsageError

PROGRAM = "puzzled-autoplay"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see --help")


def parse(games: Iterable[str]) -> Namespace:
    parser = _Parser(
        prog=PROGRAM,
        description="Plays the puzzle on the screen, through a puzzled service.",
        epilog="To abort, move the mouse to the top-left corner of the screen, or press Ctrl-C.",
    )
    add = parser.add_argument
    add("game", choices=list(games), type=str.lower, help="Puzzle & Dragons, or Sigmar's Garden")
    add("--games", type=_positive, default=1, metavar="N", help="boards to play in a row (default 1)")
    add("--show", action="store_true", help="only print what is detected")
    add("--svg", type=Path, metavar="FILE", help="as --show, and save a picture of what is detected")
    add("--monitor", type=_positive, metavar="N", help="the monitor with the game, from 1 (default the primary)")

    times = parser.add_argument_group("times, in seconds")
    for name, default, text in [
        ("--countdown", 3, "before the start, to bring the game to the front (default 3)"),
        ("--delay", None, "between clicks (default 0.1), or for each step of a drag (default 0.06)"),
        ("--pause", 1, "between games (default 1)"),
        ("--wait", 15, "the most to wait for a settled, certain board (default 15)"),
    ]:
        times.add_argument(name, type=_seconds, default=default, metavar="S", help=text)

    add = parser.add_argument_group("the service").add_argument
    url = os.environ.get("PUZZLED_URL") or "http://127.0.0.1:8080"
    add("--url", type=_url, default=url, help="default $PUZZLED_URL, or else http://127.0.0.1:8080")
    add(
        "--api-key",
        type=_key,
        default=os.environ.get("PUZZLED_API_KEY"),
        metavar="KEY",
        help="default $PUZZLED_API_KEY",
    )
    return parser.parse_args()


def _positive(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise ArgumentTypeError(f"{text!r} is not a whole number from 1")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0")


def _url(text: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(text if "://" in text else f"http://{text}")
        plain = text.isascii() and url.username is None and not url.query
        if plain and url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url
    raise ArgumentTypeError("it must be like http://HOST:PORT or https://HOST/PATH")


def _key(text: str) -> str:
    key = text.strip()
    if key.isascii() and key.isprintable():
        return key
    raise ArgumentTypeError("it must be printable ASCII")
