"""Answers as Python programs give them, stages, and what a search did."""

import enum
import math
import shutil

import pytest

import tilebase

KORF_12 = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"
TWO_MOVES = "1 2 3/4 0 5/7 8 6"
UNSOLVABLE = "2 1 3/4 5 6/7 8 0"


@pytest.fixture
def eight():
    return tilebase.Tablebase("3x3", in_memory=True)


def test_a_grade_is_true_only_if_optimal_and_an_audit_only_if_it_passed(eight):
    optimal, longer, short = (eight.check(TWO_MOVES, moves) for moves in ("RD", "RLRD", "R"))
    assert [bool(optimal), bool(longer), bool(short)] == [True, False, False]
    assert [optimal.solved, longer.solved, short.solved] == [True, True, False]
    assert eight.audit("manhattan")
    assert not eight.audit(lambda _: 99)


@pytest.mark.parametrize("silence", [None, math.nan, "", []])
def test_silence_is_missing_even_on_an_unsolvable_board(eight, silence):
    assert eight.check(UNSOLVABLE, silence).verdict == "missing"


def test_actions_chats_and_floats_are_read_and_a_set_is_refused(eight):
    action = enum.IntEnum("Action", ["UP", "DOWN", "LEFT", "RIGHT"])
    chat = [{"role": "user", "content": "U?"}, {"role": "assistant", "content": "Answer: RD"}]
    for moves in ([action.RIGHT, action.DOWN], chat, [5.0, 6.0]):
        assert eight.check(TWO_MOVES, moves).verdict == "optimal"
    assert eight.check(TWO_MOVES, "LU", notation="auto").notation == "tile"
    with pytest.raises(TypeError):
        eight.check(TWO_MOVES, {"R", "D"})


def test_a_solve_alone_gives_its_board_and_is_graded_by_stages(eight):
    board = eight.apply(eight.goal, "ULLDRLDRR", undo=True)
    assert board.tolist() == [[2, 3, 6], [1, 5, 0], [4, 7, 8]]
    stages = eight.check(board, "ULLDRLDRR", stages=[[1, 2, 3]]).stages
    assert [(stage.length, stage.distance) for stage in stages] == [(4, 4), (5, 3)]
    assert [stage.moves for stage in eight.solve(board, stages="rows").stages] == ["ULLD", "DRR"]
    assert eight.apply(eight.goal, eight.scramble_moves(board)).tolist() == board.tolist()


def test_the_textbook_search_generates_korfs_count():
    fifteen = tilebase.Tablebase("4x4", "blank-first", in_memory=True)
    run = fifteen.ida(KORF_12, order="ULRD")
    assert (run.distance, run.generated) == (45, 546_344)
    assert fifteen.ida(KORF_12, "patterns:1..5/6..10/11..15", order="ULRD").generated < 546_344
    assert fifteen.solve(KORF_12).nodes > 0


def test_giving_up_keeps_the_best_solution_and_the_other_answers():
    large = tilebase.Tablebase("6x6", timeout=0.05, in_memory=True)
    boards = [large.apply(large.goal, "UL"), large.scramble(seed=1)[0]]
    with pytest.raises(tilebase.GaveUp) as caught:
        large.distances(boards)
    error = caught.value
    assert (error.index, error.answers.tolist()) == (1, [2, -2])
    assert error.lower_bound < error.upper_bound == len(error.solution)
    assert large.is_solved(large.apply(boards[1], error.solution))


def test_a_table_that_is_overwritten_in_use_gives_right_answers(tmp_path):
    tablebase = tilebase.Tablebase("3x3", dir=tmp_path)
    [own], [other] = (
        tablebase.generate(),
        tilebase.Tablebase(goal="spiral", dir=tmp_path).generate(),
    )
    assert tablebase.distance("867254301") == 31
    shutil.copyfile(other, own)
    assert tablebase.distance("867254301") == 31
    own.write_bytes(b"")
    assert tablebase.distance("647850321") == 31


def test_an_empty_name_is_no_folder():
    with pytest.raises(ValueError, match="empty"):
        tilebase.Tablebase("2x2", dir="")
