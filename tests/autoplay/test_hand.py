"""After a hand has moved the mouse, the client looks at the screen again before it presses the button."""

import pytest

from client import Client
from desktop import Desktop, wait_until
from mock_service import PAD_CELLS, SIGMAR_CELLS, Answer, MockService, detected, problem
from stand_in import Sigmar

ASIDE = (1100, 800)
HIDDEN = problem(422, "no_board")
ORBS = "RGBLDH" * 5
PAIR = "aa".ljust(91, ".")
# Long enough for the test to move the mouse between two clicks.
SLOWLY = "--delay=2"


def nudge_at_request(desktop: Desktop, mock: MockService, number: int, before: Answer, after: Answer) -> None:
    def answer() -> Answer:
        if len(mock.requests) == number:
            desktop.move_by_hand(*ASIDE)
        return before if len(mock.requests) <= number else after

    mock.answer = answer


@pytest.mark.parametrize(
    ("game", "answer", "last_request"),
    [("pad", detected(ORBS, [0, 1]), 3), ("sigmar", detected(PAIR, [0, 1]), 3), ("sigmar", detected("." * 91, []), 2)],
    ids=["drag", "marble", "new-game"],
)
def test_a_game_hidden_before_the_first_press(
    desktop: Desktop, mock: MockService, client: Client, game: str, answer: Answer, last_request: int
) -> None:
    nudge_at_request(desktop, mock, last_request, answer, HIDDEN)
    client.run(game, "--wait=0").expect(5, "no board")
    assert desktop.inputs("press") == []


def test_a_game_hidden_between_clicks(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected(PAIR, [0, 1]))
    client.start("sigmar", SLOWLY, "--wait=0")
    wait_until(lambda: desktop.inputs("release"))
    mock.script(HIDDEN)
    desktop.move_by_hand(*ASIDE)
    client.finish().expect(5, "no board")
    assert len(desktop.inputs("press")) == 1


def test_a_drag_follows_the_new_solution(desktop: Desktop, mock: MockService, client: Client) -> None:
    nudge_at_request(desktop, mock, 3, detected(ORBS, [0, 1]), detected(ORBS[::-1], [8, 9]))
    client.run("pad").expect(0)
    assert desktop.inputs("press") == [("press", *PAD_CELLS[8])]


def test_a_game_that_the_hand_has_finished(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected(PAIR, [0, 1], moves=[{"cells": [[0, 0], [0, 1]]}]))
    client.start("sigmar", SLOWLY)
    wait_until(lambda: desktop.inputs("release"))
    mock.script(detected("." * 91, []))
    desktop.move_by_hand(*ASIDE)
    client.finish().expect(0)
    assert desktop.inputs("press") == [("press", *SIGMAR_CELLS[0])]


@pytest.mark.parametrize("clicks", [2, 3], ids=["between-moves", "with-a-marble-selected"])
def test_an_interrupted_game_is_won(desktop: Desktop, player: Client, clicks: int) -> None:
    desktop.show(game := Sigmar(["a.f.w.a.f.w".center(91, ".")]))
    process = player.start("sigmar", SLOWLY)
    wait_until(lambda: len(desktop.inputs("release")) >= clicks or process.poll() is not None)
    desktop.move_by_hand(*ASIDE)
    outcome = player.finish()
    outcome.expect(0)
    assert "Looked again" in outcome.out
    assert len(desktop.inputs("press")) == 6
    assert (game.wins, game.faults) == (1, [])
