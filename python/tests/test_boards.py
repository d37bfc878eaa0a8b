"""One board: the ways to give it, and the answers about it."""

import array
import contextlib
import math
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
import tilebase
from oracle import GOAL, HARDEST, HOPELESS, UNSOLVABLE

ROWS = np.reshape(HARDEST, (3, 3))


@pytest.mark.parametrize(
    "board",
    [
        HARDEST,
        list(HARDEST),
        "8 6 7/2 5 4/3 x 1",
        "867254301",
        str(ROWS),
        ROWS,
        ROWS.tolist(),
        ROWS.ravel(),
        list(ROWS),
        list(ROWS.ravel()),
        ROWS.astype(">u2"),
        np.asfortranarray(ROWS),
        ROWS.astype("float16"),
        list(ROWS.ravel().astype("float32")),
        pd.DataFrame(ROWS),
        pd.Series(HARDEST, index=range(9, 0, -1)),
        [(8, 6, 7), (2, 5, 4), (3, -1, 1)],
        bytes(HARDEST),
        array.array("i", HARDEST),
    ],
    ids=lambda board: type(board).__name__,
)
def test_every_form_is_the_same_board(tb, board):
    assert oracle.flat(tb.solve(board).boards[0]) == HARDEST
    assert tilebase.solve(board) == tb.solve(HARDEST)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([1, 2, 3, 4, 5, 6, 7, 7, 0], "tile 7 is repeated"),
        ([1, 2, 3, 4, 5, 6, 7, -1, 0], "the blank is repeated"),
        ([1, 2, 3, 4, 5, 6, 7, 8 + 256, 0], "tile 264 is out of range"),
        ([1, 2, 3, 4, 5, 6, 7, 8 + 2**64, 0], "out of range"),
        ([1, 2, 3, 4, 5, 6, 7, 8, -2], "tile -2 is out of range"),
        ([1, 2, 3, 4, 5, 6, 7, 8.5, 0], "integer, not 8.5"),
        ([1, 2, 3, 4, 5, 6, 7, 8, np.nan], "integer, not nan"),
        ([1, 2, 3, 4, 5, 6, 7, 264.0, 0], "tile 264 is out of range"),
        ([1, 2, 3, 4, 5, 6, 7, "8", 0], "integer, not str"),
        (np.ma.masked_equal(HARDEST, 8), "integer, not NoneType"),
        ([[1, 2, 3], [4, 5], [6, 7, 8, 0]], "the rows differ in length"),
        ([[1, 2, 3], 4, 5, 6, 7, 8, 0], "integer, not list"),
        ([[1, 2, 3], [4, 5, 0]], "2x3"),
        ([1, 2, 3, 0], "9 cells, not 4"),
        ([], "not 0"),
        ("1 2/3 0", "2x2"),
        (set(HARDEST), "not set"),
        (dict.fromkeys(HARDEST), "not dict"),
        (867254301, "not int"),
        (None, "not NoneType"),
        (range(10**12), "at most 100 cells"),
        (np.broadcast_to(0, (10**6, 10**6)), "at most 100 cells"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_a_bad_board_is_refused_with_the_cause(tb, board, cause):
    with pytest.raises(ValueError, match=cause):
        tb.distance(board)


@pytest.mark.parametrize("kind", [int, float, bool])
@pytest.mark.parametrize("shape", [(9, 9), (81,), (3, 3, 9), (9, 3, 3), (16, 16), (4, 4, 16)])
def test_a_one_hot_array_is_named(tb, shape, kind):
    cells = math.isqrt(math.prod(shape))
    board = np.eye(cells, dtype=kind)[::-1].reshape(shape)
    for ask in (tb.distance, tilebase.solve, lambda it: tb.distances(np.stack([it, it]))):
        with pytest.raises(ValueError, match=r"one-hot.*argmax"):
            ask(board)


def test_a_list_that_holds_itself_is_refused(tb):
    endless = []
    endless += [endless, endless]
    with pytest.raises(ValueError, match="integer, not list"):
        tb.distance(endless)


ATOMS = st.integers(-2, 9) | st.integers() | st.floats() | st.none() | st.binary()
TEXT = st.text("0123456789 /,[]x\n\ud800") | st.text()


@given(st.recursive(ATOMS | TEXT, lambda inner: st.lists(inner, max_size=9)))
def test_anything_is_answered_or_a_value_error(tb, anything):
    for call in (tb.distance, tb.distances, tilebase.solve, lambda it: tilebase.solve(GOAL, it)):
        with contextlib.suppress(ValueError):
            call(anything)
    assert tb.check(HARDEST, anything).distance == 31


def test_answers_are_those_of_a_naive_search(tb, some):
    for board in some:
        assert tb.distance(board) == oracle.distances()[board]
        assert tb.hints(board) == oracle.hints(board)
        assert tb.hints(board, order="RLDU") == oracle.hints(board, "RLDU")
        assert tb.solve(board, order="LURD").moves == next(oracle.solutions(board, "LURD"))
        every = list(oracle.solutions(board))
        assert tb.count_solutions(board) == len(every)


def test_solutions_come_one_at_a_time_in_order(tb):
    solutions, every = tb.solutions(HARDEST, order="RDLU"), list(oracle.solutions(HARDEST, "RDLU"))
    assert next(solutions).moves == every[0]
    assert [solution.moves for solution in solutions] == every[1:]
    assert list(solutions) == []


def test_an_unsolvable_board_is_an_answer(tb):
    for ask in (tb.distance, tb.hints, tb.solve, tb.approximate, tilebase.solve):
        assert ask(UNSOLVABLE) is None
    assert (list(tb.solutions(UNSOLVABLE)), tb.count_solutions(UNSOLVABLE)) == ([], 0)


def test_the_goal_has_an_empty_solution_that_is_true(tb):
    solution = tb.solve(GOAL)
    assert solution
    assert (len(solution), solution.moves, solution.boards.shape) == (0, "", (1, 3, 3))
    assert (tb.distance(GOAL), tb.hints(GOAL), tb.count_solutions(GOAL)) == (0, [], 1)


@pytest.mark.parametrize(
    ("notation", "moves", "hint"),
    [("blank", "RR", "R"), ("tile", "LL", "L"), ("slidysim", "L2", "L"), ("number", "7 8", "7")],
)
def test_notations(tb, notation, moves, hint):
    solution = tb.solve("123456078", notation=notation)
    assert (str(solution), solution.notation, solution.tiles) == (moves, notation, [7, 8])
    assert tb.hints("123456078", notation=notation) == [hint]
    assert tb.check("123456078", solution).verdict == "optimal"
    assert {pickle.loads(pickle.dumps(solution))} == {solution}


def test_a_solution_has_its_boards_and_its_picture(tb):
    solution = tb.solve(HARDEST)
    assert list(map(oracle.flat, solution.boards)) == oracle.path(HARDEST, solution.moves)
    assert (solution.optimal, solution.lower_bound) == (True, 31)
    assert ElementTree.fromstring(solution._repr_svg_()).tag.endswith("svg")


def test_a_flat_board_takes_its_shape_from_the_size_or_the_goal():
    board, goal = (3, 5, 1, 4, 2, 0), (1, 2, 3, 4, 5, 0)
    assert len(tilebase.solve(board, size=(2, 3))) == oracle.distances(goal, 3)[board]
    assert len(tilebase.solve(goal, [[3, 5, 1], [4, 2, 0]])) == oracle.distances(goal, 3)[board]
    assert tilebase.solve([[1, 2], [3, 4], [0, 5]], goal).moves == "R"
    with pytest.raises(ValueError, match="2x3 or 3x2"):
        tilebase.solve(board)


def test_larger_boards_are_searched():
    # Each of these moves takes another tile off its cell, so none can be saved.
    board = oracle.path((*range(1, 25), 0), "UUUULLLLDD", cols=5)[-1]
    tb = tilebase.Tablebase("5x5")
    assert (tb.solve(board).moves, tb.distances([board]).tolist()) == ("UURRRRDDDD", [10])
    assert [solution.moves for solution in tb.solutions(board)] == ["UURRRRDDDD"]


def test_a_search_that_gives_up_has_a_lower_bound():
    tb = tilebase.Tablebase("6x6", "blank-first", timeout=0.01)
    for call in (lambda: tb.solve(HOPELESS), lambda: tb.distances([HOPELESS])):
        with pytest.raises(TimeoutError) as raised:
            call()
        copy = pickle.loads(pickle.dumps(raised.value))
        assert (type(copy), str(copy)) == (tilebase.GaveUp, str(raised.value))
        # The Manhattan distance: 216 for all the cells, less 10 for the blank.
        assert copy.lower_bound >= 206


def test_an_approximate_solution_solves_and_says_what_it_is(tb):
    solution = tilebase.Tablebase("6x6", "blank-first").approximate(HOPELESS, effort=1)
    assert oracle.path(HOPELESS, solution.moves, cols=6)[-1] == tuple(range(36))
    assert 206 <= solution.lower_bound < len(solution)
    assert not pickle.loads(pickle.dumps(solution)).optimal
    assert "perhaps not the fewest" in repr(solution)
    assert tb.approximate(HARDEST) == tb.solve(HARDEST)


def test_bad_options_are_refused(tb):
    with pytest.raises(ValueError, match="R is missing"):
        tb.solve(HARDEST, order="UDLL")
    with pytest.raises(ValueError, match="not a notation"):
        tb.solve(HARDEST, notation="arrows")
    with pytest.raises(ValueError, match="1 to 9"):
        tb.approximate(HARDEST, effort=257)
