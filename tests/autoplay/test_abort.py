"""The user can stop the client at any point, and the button is then up."""

from signal import SIGHUP, SIGINT, SIGTERM, Signals
from subprocess import Popen

import pytest

from client import Client
from desktop import Desktop, wait_until
from mock_service import MockService, detected

FOR_EVER = "100000"
DRAG = detected("RGBLDH" * 5, [0, 1, 2])
CLICKS = detected("aa".ljust(91, "."), [0, 1])


def hold_until_exit(desktop: Desktop, process: Popen[str], x: int, y: int) -> None:
    # A hand keeps pushing, whereas a single jump could be undone by a move of the client's in the same instant.
    wait_until(lambda: desktop.move_by_hand(x, y) or process.poll() is not None)


def test_corner_during_the_countdown(desktop: Desktop, mock: MockService, client: Client) -> None:
    process = client.start("pad", "--countdown", FOR_EVER)
    assert "top-left corner" in process.stdout.readline()
    assert process.stdout.readline() == f"Starting in {FOR_EVER}\n"
    desktop.move_by_hand(0, 0)
    client.finish().expect(9, "corner")
    assert mock.requests == []


def test_corner_while_the_service_hangs(desktop: Desktop, mock: MockService, client: Client) -> None:
    client.start("pad")
    wait_until(lambda: mock.requests)
    desktop.move_by_hand(3, 2)
    client.finish().expect(9, "corner")


def test_corner_between_clicks(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(CLICKS)
    client.start("sigmar", "--delay", FOR_EVER)
    wait_until(lambda: desktop.inputs("release"))
    desktop.move_by_hand(0, 0)
    client.finish().expect(9, "corner")
    assert len(desktop.inputs("press")) == 1


def test_corner_of_a_monitor_that_is_not_at_the_origin(desktop: Desktop, client: Client) -> None:
    desktop.set_primary_monitor(300, 100, 800, 700)
    desktop.move_by_hand(300, 100)
    client.run("pad").expect(9, "corner")


def test_corner_while_clicking_at_full_speed(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected("aa".ljust(91, "."), [0, 1] * 5000))
    process = client.start("sigmar")
    wait_until(lambda: len(desktop.inputs("press")) >= 3)
    hold_until_exit(desktop, process, 0, 0)
    client.finish().expect(9, "corner")
    assert not desktop.button_is_down()


@pytest.mark.parametrize(("x", "y", "message"), [(0, 0, "corner"), (700, 700, "moved during the drag")])
def test_a_hand_ends_a_drag(desktop: Desktop, mock: MockService, client: Client, x: int, y: int, message: str) -> None:
    mock.script(detected("RGBLDH" * 5, [0, 1] * 5000))
    process = client.start("pad", "--delay=0.1")
    wait_until(desktop.button_is_down)
    hold_until_exit(desktop, process, x, y)
    client.finish().expect(9, message)
    assert not desktop.button_is_down()


@pytest.mark.parametrize("signal", [SIGINT, SIGTERM, SIGHUP], ids=lambda signal: signal.name)
def test_a_signal_releases_the_button(desktop: Desktop, mock: MockService, client: Client, signal: Signals) -> None:
    mock.script(DRAG)
    process = client.start("pad", "--delay", FOR_EVER)
    wait_until(desktop.button_is_down)
    process.send_signal(signal)
    client.finish().expect(128 + signal, signal.name)
    assert not desktop.button_is_down()
