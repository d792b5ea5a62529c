"""What the client does with each series of readings."""

import pytest

from client import Client
from desktop import Desktop
from mock_service import PAD_CELLS, SIGMAR_CELLS, Answer, MockService, detected, problem

ORBS = "RGBLDH" * 5
PAIR = "aa".ljust(91, ".")
EMPTY = detected("." * 91, [])


def presses(desktop: Desktop) -> list[tuple[int, int]]:
    return [(x, y) for _, x, y in desktop.inputs("press")]


@pytest.mark.parametrize(
    ("game", "answer", "code", "message"),
    [
        ("pad", problem(422, "no_board"), 5, "no board on the screen"),
        ("pad", detected(ORBS, [0, 1], [[1, 2], [4, 0]]), 6, "uncertain cells: [1, 2] [4, 0]"),
        ("sigmar", detected(PAIR, [0, 1], [[5, 5]]), 6, "uncertain cells: [5, 5]"),
        ("pad", detected(ORBS, [0]), 7, "no drag"),
        ("sigmar", detected(PAIR, [], status="unsolvable", reason="no free pair"), 7, "unsolvable: no free pair"),
        ("sigmar", detected(PAIR, [], status="timed_out"), 7, "time limit"),
    ],
)
def test_boards_that_are_not_played(
    desktop: Desktop, mock: MockService, client: Client, game: str, answer: Answer, code: int, message: str
) -> None:
    mock.script(answer)
    client.run(game, "--wait=0").expect(code, message)
    assert desktop.inputs() == []


def test_a_board_that_changes_is_not_played(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected(ORBS, [0, 1]), detected(ORBS[::-1], [0, 1]))
    client.run("pad", "--wait=0").expect(8, "keeps changing")
    assert desktop.inputs() == []


def test_an_animation_is_waited_out(desktop: Desktop, mock: MockService, client: Client) -> None:
    blurred, sliding = detected(ORBS, [0, 1], [[0, 0]]), detected(ORBS, [0, 1])
    for cell in sliding.body["cells"]:
        cell["y"] += 30
    mock.script(problem(422, "no_board"), blurred, blurred, sliding, detected(ORBS, [7, 8]))
    client.run("pad").expect(0)
    assert [request.path for request in mock.requests] == ["/pad/detect"] * 6 + ["/pad/detect?solve=true"]
    assert desktop.inputs("press", "release") == [("press", *PAD_CELLS[7]), ("release", *PAD_CELLS[8])]


@pytest.mark.parametrize(("after", "message"), [(ORBS, "did not take the drag"), (ORBS[::-1], "did not erase")])
def test_a_drag_is_not_followed_by_another_until_the_board_refills(
    desktop: Desktop, mock: MockService, client: Client, after: str, message: str
) -> None:
    mock.script(*[detected(ORBS, [0, 1], dragged_board=ORBS[::-1])] * 3, detected(after, [2, 3]))
    client.run("pad", "--games=2", "--wait=0").expect(8, message)
    assert presses(desktop) == [PAD_CELLS[0]]


def test_missed_clicks_end_the_series(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected(PAIR, [0, 1]))
    client.run("sigmar", "--games=2", "--wait=0").expect(8, "2 of its marbles left")
    assert presses(desktop) == SIGMAR_CELLS[:2]


def test_part_of_a_deal_is_not_played(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(EMPTY, EMPTY, detected(PAIR, [0, 1]))
    client.run("sigmar", "--wait=0").expect(8, "dealt 2 of 55")
    assert presses(desktop) == [(185, 698)]


def test_new_game_off_the_monitor_is_not_clicked(desktop: Desktop, mock: MockService, client: Client) -> None:
    desktop.set_primary_monitor(0, 0, 1000, 660)
    mock.script(EMPTY)
    client.run("sigmar").expect(3, "NEW GAME button is off the monitor")
    assert desktop.inputs() == []


def test_show_marks_uncertain_cells(desktop: Desktop, mock: MockService, client: Client) -> None:
    mock.script(detected(ORBS, [0, 1], [[1, 2]]))
    outcome = client.run("pad", "--show")
    outcome.expect(0)
    assert " R   G   B   L   D   H\n R   G  [B]  L   D   H\n" in outcome.out
    assert "Uncertain: [1, 2]\n" in outcome.out
    assert desktop.inputs() == []
