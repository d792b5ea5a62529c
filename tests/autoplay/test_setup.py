"""Options, the display, and a service that fails."""

import socket
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from client import Client
from desktop import SIZE, Desktop
from mock_service import Answer, MockService, detected, problem

BOARD = detected("RGBLDH" * 5, [0, 1])


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--games=0", "--games: '0' is not"),
        ("--delay=nan", "--delay: 'nan' is not"),
        ("--url=127.0.0.1:port", "--url: it must be like"),
        ("--api-key=a\nb", "--api-key: it must be"),
        ("--monitor=2", "no monitor 2: 1 is 1200x900 at 0,0"),
    ],
)
def test_bad_options(client: Client, option: str, message: str) -> None:
    client.run("pad", option).expect(2, message)


def test_no_display(client: Client) -> None:
    del client.environment["DISPLAY"]
    client.run("pad").expect(3, "cannot open the screen")
    client.run("--help").expect(0)


def test_the_request(mock: MockService, client: Client) -> None:
    mock.script(BOARD)
    client.environment["PUZZLED_API_KEY"] = "from-the-environment"
    client.run("pad", "--show", f"--url={mock.url}/games/", "--api-key=from-the-flag").expect(0)
    [request] = mock.requests
    assert request.path == "/games/pad/detect?solve=true"
    assert request.headers["Authorization"] == "Bearer from-the-flag"
    picture = Image.open(BytesIO(request.body))
    assert (picture.format, picture.size) == ("PNG", SIZE)


def test_monitors_count_from_one(desktop: Desktop, mock: MockService, client: Client) -> None:
    desktop.set_primary_monitor(300, 100, 800, 700)
    mock.script(BOARD)
    for number in "12":
        client.run("pad", "--show", "--monitor", number).expect(0)
    assert {Image.open(BytesIO(request.body)).size for request in mock.requests} == {(800, 700), SIZE}


def test_a_picture_that_cannot_be_saved(mock: MockService, client: Client, tmp_path: Path) -> None:
    mock.script(BOARD)
    client.run("pad", f"--svg={tmp_path}/missing/read.svg").expect(2, "cannot write")


def test_no_service(client: Client) -> None:
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        client.run("pad", f"--url=127.0.0.1:{deaf.getsockname()[1]}").expect(4, "no answer from http://127.0.0.1:")


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (problem(413, "body_too_large"), "413 body_too_large: the detail of body_too_large", 1),
        (problem(503, "overloaded", {"Retry-After": "0"}), "503 overloaded", 4),
        (Answer(b"<html>", 502), "502 Bad Gateway", 1),
        (Answer(b"", 307, {"Location": "/elsewhere"}), "307", 1),
        (Answer(b"<html>"), "is --url a puzzled service?", 1),
        (Answer({"board": "R"}), "is --url a puzzled service?", 1),
    ],
)
def test_a_failing_service(mock: MockService, client: Client, answer: Answer, message: str, requests: int) -> None:
    mock.script(answer)
    client.run("pad").expect(4, message)
    assert len(mock.requests) == requests


def test_a_busy_service_is_asked_again(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(problem(429, "rate_limited", {"Retry-After": "0"}), BOARD)
    client.run("pad").expect(0)
    assert len(desktop.inputs("press")) == 1
