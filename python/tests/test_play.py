"""What a game asks: making moves, and hints at any size."""

import random

import pytest

import oracle
import tilebase
from oracle import GOAL, HARDEST, UNSOLVABLE


def test_moves_are_made_as_they_are_written(tb):
    end = oracle.path(HARDEST, "UUL")[-1]
    assert tb.apply(HARDEST, "UUL").shape == (3, 3)
    for moves in ("UUL", ["up", "up", "left"], [5, 6, 8], oracle.path(HARDEST, "UUL")):
        assert oracle.flat(tb.apply(HARDEST, moves)) == end
    assert oracle.flat(tb.apply(HARDEST, "D2R", notation="slidysim")) == end
    assert oracle.flat(tb.apply(HARDEST, tb.solve(HARDEST, notation="tile"))) == GOAL
    assert oracle.flat(tb.apply(HARDEST, "")) == HARDEST


@pytest.mark.parametrize(("moves", "cause"), [("UUU", "move 3"), ([8], "tile 8"), ("go", "go")])
def test_a_move_that_cannot_be_made_is_named(tb, moves, cause):
    with pytest.raises(ValueError, match=cause):
        tb.apply(HARDEST, moves)


def test_neighbours_follow_the_order_and_the_notation(tb):
    found = tb.neighbours(HARDEST, order="RLDU", notation="number")
    assert [move for move, _ in found] == ["1", "3", "5"]
    assert [oracle.flat(it) for _, it in found] == [oracle.slide(HARDEST, way) for way in "RLU"]


def test_the_guide_is_optimal_where_there_is_a_table(tb, some):
    assert [tb.guide(board) for board in some] == [oracle.hints(board)[0] for board in some]
    assert (tb.guide(GOAL), tb.guide(UNSOLVABLE), tb.route(UNSOLVABLE)) == (None, None, None)
    assert tb.guide(HARDEST, order="RLDU", notation="tile") == "L"


def test_following_the_guide_ends_after_straying():
    tb, rng = tilebase.Tablebase("6x6", in_memory=True), random.Random(1)
    [board] = tb.scramble(seed=1, blank_home=True)
    for _ in range(3):
        board = tb.apply(board, tb.guide(board, effort=1))
        _, board = rng.choice(tb.neighbours(board))
    for _ in range(len(tb.route(board, effort=1))):
        board = tb.apply(board, tb.guide(board, effort=1))
    assert oracle.flat(board) == (*range(1, 36), 0)
