"""A client that openapi-generator made from the simple spec works as an app would use it."""

import json
import os

import puzzled_client as api
import pytest

BOARD = "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR"
LEVEL = "GRID START\no o o\no o o\no o x\nGRID STOP\nA 2\nC 1\nL 0 1 1 1\nP 6 1\nP 1 0\n"


@pytest.fixture
def client():
    with api.ApiClient(api.Configuration(host=os.environ["PUZZLED_URL"])) as opened:
        yield opened


def test_it_solves_puzzle_and_dragons(client):
    cross = api.PadProfile(kind="plus", orbs="R")
    request = api.PadSolveRequest(board=BOARD, profiles=[cross], start=[2, 3])
    answer = api.PuzzleDragonsApi(client).pad_solve(request)
    assert answer.path[0] == [2, 3]
    assert answer.profiles[0].met


def test_it_solves_2048(client):
    request = api.G2048SolveRequest(board=[[2, 4, 8], [4, 8, 2], [None, 2, 4]])
    assert api.Game2048Api(client).g2048_solve(request).move in ["left", "down"]


def test_it_plays_and_reviews_2048(client):
    game2048 = api.Game2048Api(client)
    jobs = api.JobsApi(client)
    played = game2048.g2048_play(api.G2048PlayRequest(size=[3, 4], record=True, max_moves=5))
    game = jobs.get_job(played.id, wait=60).result.games[0]
    reviewed = game2048.g2048_review(api.G2048ReviewRequest(start=game.start, turns=game.turns))
    assert jobs.get_job(reviewed.id, wait=60).result.accuracy == 1


def test_it_solves_sigmars_garden(client):
    answer = api.SigmarsGardenApi(client).sigmar_solve(
        api.SigmarSolveRequest(board="vm".ljust(91, "."))
    )
    assert [move.cells for move in answer.moves] == [[[0, 0], [0, 1]]]


def test_it_solves_lazor(client):
    lazor = api.LazorApi(client)
    request = api.LazorSolveRequest(bff=LEVEL)
    assert len(lazor.lazor_solve(request).placements) == 3
    assert "GRID START" in lazor.lazor_solve_bff(request)


def test_it_solves_cards(client):
    request = api.CardsSolveRequest(
        rule="color,number",
        free_cards=["B3", {"color": "red", "number": 3}],
        level_layout=[["R1", None, None, "B7"]],
    )
    solution = api.CardsApi(client).cards_solve(request).solution
    assert solution[0][2] == {"color": "blue", "number": 3}


def test_it_reads_a_batch_and_a_problem(client):
    pad = api.PuzzleDragonsApi(client)
    good = api.PadSolveRequest(board=BOARD)
    bad = api.PadSolveRequest(board="RRR")
    answer, problem = map(json.loads, pad.pad_solve_batch([good, bad]).splitlines())
    assert answer["combo_count"] == answer["max_combos"]
    with pytest.raises(api.ApiException) as refusal:
        pad.pad_solve(bad)
    assert refusal.value.data.to_dict() == problem


def test_it_fetches_a_picture(client):
    picture = api.PuzzleDragonsApi(client).pad_solve_svg(api.PadSolveRequest(board=BOARD))
    assert b"<svg" in picture


def test_it_runs_a_job_and_fetches_each_format(client):
    jobs = api.JobsApi(client)
    request = api.CardsGenerateRequest(rule="color,number", level_size=["3", "<=3"], count=2)
    submitted = api.CardsApi(client).cards_generate(request)
    finished = jobs.get_job(submitted.id, wait=60)
    assert finished.status == "succeeded"
    assert len(finished.result.levels) == 2
    assert jobs.job_result(submitted.id) == finished.result
    assert f"seed {finished.result.seed}" in jobs.job_result_txt(submitted.id)
    assert b"<svg" in jobs.job_result_svg(submitted.id)
