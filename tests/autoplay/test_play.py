"""The real service reads the stand-in window, which judges the client's play."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from client import Client, Outcome
from desktop import Desktop, wait_until
from stand_in import Pad, Sigmar, StandIn

# Made by /sigmar/generate.
DEALS = [
    "..m..e..2..ae..qe.qwvsve.qfsa.1fffemef..vweav6f.q.....asfwaq...4.aw..wm3amfw.....sw5....wae",
    "afw...v.ww...qve.e..asf53e1eaw..f.q..wvw...q.6sae.f..eaa.m.ae.s.4.s2wffmmqv...a.wq...fmef..",
    "...sfa....qw.emav5.s..q4.ve3we.mew.feaw.ew.mm6..a..wqfq.aev..q.w.2vf....fsf.ae..awsf1..a..f",
]
# None has a line of three to begin with.
ORBS = ["RHGBDLGDRLHBBLDRGHHRBGLDDGRHBR", "GLRDHBRBHGLDDGLBRHLHDRBGBRGHDL"]
SMALL_ORBS = "RHGBDGDRLHBLDRGHRBGL"


def promised_combos(outcome: Outcome) -> list[int]:
    return [int(count) for count in re.findall(r"for (\d+) combos", outcome.out)]


def test_sigmar_three_games_in_a_row(desktop: Desktop, player: Client) -> None:
    desktop.show(game := Sigmar(DEALS))
    outcome = player.run("sigmar", "--games=3")
    outcome.expect(0)
    assert "Game 3 of 3: 55 clicks" in outcome.out
    assert len(desktop.inputs("press")) == 3 * 55 + 2
    assert (game.wins, game.faults) == (3, [])


def test_pad_two_drags_in_a_row(desktop: Desktop, player: Client) -> None:
    desktop.show(game := Pad(ORBS))
    outcome = player.run("pad", "--games=2")
    outcome.expect(0)
    assert [each.kind for each in desktop.inputs("press", "release")] == ["press", "release"] * 2
    assert game.faults == []
    assert game.combos == promised_combos(outcome)
    assert min(game.combos) >= 5


@pytest.mark.parametrize("scale", [1.25, 2])
def test_sigmar_on_a_scaled_monitor_off_the_origin(desktop: Desktop, player: Client, scale: float) -> None:
    desktop.set_primary_monitor(350, 120, 850, 780)
    # Starting from an empty board puts the NEW GAME button to the test as well.
    desktop.show(game := Sigmar(["." * 91, DEALS[0]], cell=48, origin=(400, 150)))
    player.scale(scale)
    player.run("sigmar").expect(0)
    assert len(desktop.inputs("press")) == 56
    assert (game.wins, game.faults) == (1, [])


def test_pad_on_a_scaled_monitor_off_the_origin(desktop: Desktop, player: Client) -> None:
    desktop.set_primary_monitor(350, 120, 850, 780)
    desktop.show(game := Pad([SMALL_ORBS], cell=60, origin=(450, 200)))
    player.scale(1.5)
    outcome = player.run("pad")
    outcome.expect(0)
    assert len(desktop.inputs("release")) == 1
    assert game.faults == []
    assert game.combos == promised_combos(outcome)
    assert game.combos[0] >= 3


@pytest.mark.parametrize(("kind", "board"), [(Sigmar, DEALS[0]), (Pad, ORBS[0])], ids=["sigmar", "pad"])
def test_show_leaves_the_mouse_alone(
    desktop: Desktop, player: Client, tmp_path: Path, kind: type[StandIn], board: str
) -> None:
    desktop.show(kind([board]))
    outcome = player.run(kind.name, "--show", f"--svg={tmp_path}/read.svg")
    outcome.expect(0)
    assert f"Board: {board}\nUncertain: none\n" in outcome.out
    assert ElementTree.parse(tmp_path / "read.svg").getroot().tag.endswith("svg")
    assert desktop.inputs() == []


@pytest.mark.parametrize(
    ("kind", "board", "index", "cell"),
    [(Sigmar, DEALS[0], 45, "[5, 5]"), (Pad, ORBS[0], 14, "[2, 2]")],
    ids=["sigmar", "pad"],
)
def test_a_covered_cell_is_refused(
    desktop: Desktop, player: Client, kind: type[StandIn], board: str, index: int, cell: str
) -> None:
    game = kind([board])
    game.covered = index
    desktop.show(game)
    player.run(kind.name, "--wait=0").expect(6, cell)
    assert desktop.inputs() == []


def test_abort_in_mid_game(desktop: Desktop, player: Client) -> None:
    desktop.show(game := Sigmar(DEALS))
    process = player.start("sigmar", "--delay=100000")
    wait_until(lambda: desktop.inputs("release") or process.poll() is not None)
    desktop.move_by_hand(0, 0)
    player.finish().expect(9, "corner")
    assert len(desktop.inputs("press")) == 1
    assert game.faults == []


def test_an_unsolvable_board_is_left(desktop: Desktop, player: Client) -> None:
    # The counts pair off, but the metal that must go first is hemmed in by the other two.
    desktop.show(Sigmar(["q.546.q".center(91, ".")]))
    player.run("sigmar").expect(7, "the board is unsolvable: ")
    assert desktop.inputs() == []


@pytest.mark.parametrize("game", ["sigmar", "pad"])
def test_an_empty_screen(player: Client, game: str) -> None:
    player.run(game, "--wait=0").expect(5, "no board")


def test_a_wrong_key(player: Client) -> None:
    player.run("pad", "--api-key=wrong").expect(4, "valid API key")


def test_the_stand_in_catches_illegal_clicks() -> None:
    game = Sigmar([DEALS[0]])
    game.picture()
    for index in (45, DEALS[0].index(".")):
        game.handle("press", *game.centres[index])
    game.handle("press", 0, 0)
    assert len(game.faults) == 3
    assert "".join(game.board) == DEALS[0]


def test_the_stand_in_catches_a_jump() -> None:
    game = Pad(ORBS)
    game.picture()
    for kind, index in [("press", 0), ("move", 1), ("move", 8)]:
        game.handle(kind, *game.centres[index])
    assert game.board[0] == ORBS[0][1]
    assert game.faults == ["a jump from cell 1 to 8"]
