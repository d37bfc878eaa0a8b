"""Many boards: an array of any type and layout is read rightly, or refused."""

import itertools
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import oracle
import tilebase
from oracle import GOAL, HARDEST, UNSOLVABLE

INTEGERS = arrays.integer_dtypes() | arrays.unsigned_integer_dtypes()


def unaligned(array):
    moved = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1)
    return moved.reshape(array.shape)


LAYOUTS = [
    lambda array: array,
    lambda array: array.reshape(-1, 3, 3),
    np.asfortranarray,
    lambda array: np.asfortranarray(array.reshape(-1, 3, 3)),
    lambda array: np.flip(np.flip(array).copy()),
    lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    np.ma.masked_array,
    unaligned,
]


def test_every_permutation_has_the_distance_of_a_naive_search(tb):
    boards, known = list(itertools.permutations(range(9))), oracle.distances()
    distances = tb.distances(np.array(boards))
    assert distances.dtype == np.int16
    assert distances.tolist() == [known.get(board, -1) for board in boards]


@given(
    dtype=INTEGERS | arrays.floating_dtypes(),
    layout=st.sampled_from(LAYOUTS),
    blank=st.sampled_from([0, -1]),
)
def test_any_number_type_and_layout(tb, some, dtype, layout, blank):
    array = np.array(some, dtype)
    if dtype.kind != "u":
        array[array == 0] = blank
    assert tb.distances(layout(array)).tolist() == [oracle.distances()[board] for board in some]


@given(data=st.data(), dtype=INTEGERS, layout=st.sampled_from(LAYOUTS), row=st.integers(0, 299))
def test_no_value_wraps_round(tb, some, data, dtype, layout, row):
    array, limits = np.array(some, dtype), np.iinfo(dtype)
    cell = data.draw(st.integers(0, 8))
    tile = some[row][cell] or data.draw(st.sampled_from([0, -1]))
    lookalikes = [tile + sign * 2**bits for bits in (7, 8, 16, 32, 63, 64) for sign in (1, -1)]
    fitting = [number for number in lookalikes if limits.min <= number <= limits.max]
    array[row, cell] = wrong = data.draw(st.sampled_from([*fitting, limits.max]))
    with pytest.raises(ValueError, match=f"index {row}: tile {wrong} is out of range"):
        tb.distances(layout(array))


def test_a_bad_row_far_into_a_batch_is_named(tb):
    array = tb.all_boards().astype(int)
    array[150_000, 1, 1] = -2
    with pytest.raises(ValueError, match="index 150000: tile -2"):
        tb.distances(array)


def test_any_iterable_of_boards(tb):
    boards, texts = [HARDEST, UNSOLVABLE, GOAL], ["867254301", "2 1 3/4 5 6/7 8 0", "12345678x"]
    frame = pd.DataFrame(boards)
    for batch in (boards, iter(boards), frame, frame.astype("Int64"), texts, pd.Series(texts)):
        assert tb.distances(batch).tolist() == [31, -1, 0]
    assert tb.distances(np.array(texts)).tolist() == [31, -1, 0]


@pytest.mark.parametrize(
    "empty", [[], np.array([]), np.zeros((0, 9), int), np.zeros((0, 3, 3), "u1")]
)
def test_an_empty_batch(tb, empty):
    assert (tb.distances(empty).shape, tb.optimal_moves(empty).shape) == ((0,), (0, 4))
    assert tb.solve_many(empty) == []


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        (np.array(HARDEST), r"shape \(n, 3, 3\) or \(n, 9\), not \(9,\)"),
        (np.reshape(HARDEST, (3, 3)), "shape"),
        (np.array([HARDEST, GOAL]).T, "shape"),
        (np.array(5), "shape"),
        (np.array([GOAL, (*GOAL[:8], 0.5)]), "index 1: a cell is an integer, not 0.5"),
        (np.array([GOAL, (*GOAL[:8], np.nan)]), "index 1: a cell is an integer, not nan"),
        (np.array([GOAL, (*GOAL[:8], 256.0)]), "index 1: tile 256 is out of range"),
        (np.array([HARDEST], bool), "integers, not bool"),
        (np.array([HARDEST], "m8[s]"), "integers, not timedelta"),
        (np.ma.masked_array([GOAL, HARDEST], mask=np.arange(18) == 12), "index 1"),
        (np.array([GOAL, (1,) * 9]), "index 1: tile 1 is repeated"),
        ([GOAL, GOAL, (1, 2, 3, 0)], "index 2"),
        (pd.Series(["123456780", None]), "index 1"),
        (HARDEST, "index 0"),
        ("867254301", "not one text"),
        (None, "not NoneType"),
    ],
    ids=lambda case: case if isinstance(case, str) else "",
)
def test_a_bad_batch_is_refused_with_the_cause(tb, batch, cause):
    for ask in (tb.distances, tb.optimal_moves, tb.solve_many):
        with pytest.raises(ValueError, match=cause):
            ask(batch)


def test_rows_and_columns_are_not_mistaken_for_each_other():
    with pytest.raises(ValueError, match=r"not \(1, 3, 2\)"):
        tilebase.Tablebase("2x3").distances(np.array([[[1, 2], [3, 4], [5, 0]]]))


def test_a_contiguous_array_of_bytes_is_not_copied_or_changed(tb):
    boards = tb.all_boards()
    boards.flags.writeable = False
    tracemalloc.start()
    tb.distances(boards)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < boards.nbytes / 10


@pytest.mark.parametrize(
    ("order", "notation", "of_the_blank"),
    [("UDLR", "blank", "UDLR"), ("URDL", "blank", "URDL"), ("LRUD", "tile", "RLDU")],
)
def test_a_mask_has_its_columns_in_order(tb, some, order, notation, of_the_blank):
    masks = tb.optimal_moves([*some, GOAL, UNSOLVABLE], order=order, notation=notation)
    wanted = [[letter in oracle.hints(board) for letter in of_the_blank] for board in some]
    assert masks.dtype == bool
    assert masks.tolist() == wanted + [[False] * 4] * 2


def test_a_mask_has_no_columns_for_tile_numbers(tb):
    with pytest.raises(ValueError, match="blank or tile"):
        tb.optimal_moves([GOAL], notation="number")


@pytest.mark.parametrize("order", ["UDLR", "RULD"])
def test_solve_many_gives_the_first_solution_of_each(tb, some, order):
    first, *rest = tb.solve_many(np.array([UNSOLVABLE, *some]), order=order)
    assert first is None
    assert [it.moves for it in rest] == [next(oracle.solutions(board, order)) for board in some]
    assert [oracle.flat(it.boards[0]) for it in rest] == some


def test_a_board_that_runs_out_of_time_is_named_or_marked():
    tb = tilebase.Tablebase("6x6", "blank-first", timeout=0.3)
    boards = [range(36), oracle.HOPELESS, [1, 0, *range(2, 36)], [0, 2, 1, *range(3, 36)]]
    assert tb.distances(boards, gave_up=-2).tolist() == [0, -2, 1, -1]
    for mark in (None, "late"):
        first, late, near, unsolvable = tb.solve_many(boards, gave_up=mark)
        assert (first.moves, late, near.moves, unsolvable) == ("", mark, "L", None)
    for ask in (tb.distances, tb.optimal_moves, tb.solve_many):
        with pytest.raises(tilebase.GaveUp, match="index 1") as raised:
            ask(boards)
        assert pickle.loads(pickle.dumps(raised.value)).index == 1
    for no_mark in (2**16 - 2, True):
        with pytest.raises(ValueError, match="gave_up is"):
            tb.distances(boards, gave_up=no_mark)


def test_the_order_any_gives_an_optimal_solution_but_no_mask_or_list():
    # Korf's board 13.
    board = (3, 6, 5, 2, 10, 0, 15, 14, 1, 4, 13, 12, 9, 8, 11, 7)
    tb = tilebase.Tablebase("4x4", "blank-first", in_memory=True)
    for solution in (tb.solve(board, order="any"), *tb.solve_many([board], order="any")):
        assert (len(solution), solution.optimal) == (46, True)
        assert oracle.path(board, solution.moves, 4)[-1] == tuple(range(16))
    for ask in (
        lambda: tb.optimal_moves([], order="any"),
        lambda: tb.solutions(board, order="any"),
    ):
        with pytest.raises(ValueError, match="such as UDLR"):
            ask()
