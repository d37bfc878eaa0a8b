"""Scrambles, statistics, estimates, grades and audits."""

import collections
import math
import pickle
import statistics
import threading
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle
import tilebase
from oracle import GOAL, HARDEST, UNSOLVABLE

SMALL_GOAL = (1, 2, 3, 4, 5, 0)


@pytest.fixture
def small():
    return tilebase.Tablebase("2x3")


def test_a_seed_gives_the_boards_of_the_command(tb):
    # From `tilebase scramble --count 3 --distance 9..12 --seed 7`, in release 1.0.
    assert list(map(oracle.flat, tb.scramble(3, distance=range(9, 13), seed=7))) == [
        (1, 0, 3, 4, 6, 5, 7, 2, 8),
        (0, 2, 6, 1, 3, 4, 7, 5, 8),
        (2, 3, 0, 1, 5, 6, 7, 8, 4),
    ]


def test_a_range_leaves_out_its_stop(tb):
    boards = map(oracle.flat, tb.scramble(4 + 8, distance=range(2, 4)))
    assert set(boards) == {board for board, far in oracle.distances().items() if far in (2, 3)}
    assert tb.distances(tb.scramble(2, distance=range(31, 10**30))).tolist() == [31, 31]


@pytest.mark.parametrize("distance", [[2, 4], range(2, 5, 2), np.array([4, 2]), [range(2, 3), 4]])
def test_distances_may_be_listed(tb, distance):
    boards = map(oracle.flat, tb.scramble(4 + 16, distance=distance))
    assert set(boards) == {board for board, far in oracle.distances().items() if far in (2, 4)}


def test_a_draw_may_have_the_blank_at_home_or_be_unsolvable(tb):
    known = oracle.distances()
    for board in map(oracle.flat, tb.scramble(50, blank_home=True, seed=1)):
        assert (board[-1], board in known) == (0, True)
    assert not known.keys() & map(oracle.flat, tb.scramble(50, unsolvable=True, seed=1))


def test_a_ladder_has_all_the_boards_where_there_are_fewer(tb):
    boards = map(oracle.flat, tb.ladder(3, [12, 1, range(31, 40)], seed=1))
    assert [oracle.distances()[board] for board in boards] == [1, 1, 12, 12, 12, 31, 31]


def test_a_range_that_is_cut_gets_a_notice(caplog):
    tilebase.Tablebase("4x4", in_memory=True).scramble(distance=range(1, 81), seed=1, uniform=False)
    assert "used only up to 50 moves" in caplog.text


def test_statistics_are_split_by_the_blank(small):
    stats = pickle.loads(pickle.dumps(small.stats(by_blank=True)))
    found = {
        (cell, far): count
        for cell, part in enumerate(stats.by_blank)
        for far, count in enumerate(part.counts)
        if count
    }
    known = oracle.distances(SMALL_GOAL).items()
    assert found == collections.Counter((board.index(0), far) for board, far in known)
    assert (stats.counts, small.stats().by_blank) == (small.stats().counts, None)
    ElementTree.fromstring(stats._repr_svg_())


def test_a_sample_is_near_the_true_mean(tb):
    sample = tb.sample(1000, seed=1)
    assert (sample.states, sample) == (1000, tb.sample(1000, seed=1))
    assert abs(sample.mean - statistics.mean(oracle.distances().values())) < 4 * sample.mean_error


def test_estimates_are_the_textbooks(tb, some):
    found = tb.estimates(np.array([*some, UNSOLVABLE] * 100))
    assert found.dtype == "int16"
    assert found.tolist() == [oracle.manhattan(board) for board in [*some, UNSOLVABLE]] * 100
    assert tb.estimates([HARDEST], "misplaced").tolist() == [7]
    for heuristic, cause in [("euclid", "not a heuristic"), ("patterns", "13 to 25 cells")]:
        with pytest.raises(ValueError, match=cause):
            tb.estimates([HARDEST], heuristic)


def test_expansions_are_those_of_a_naive_count(small):
    for board, far in list(oracle.distances(SMALL_GOAL).items())[::20]:
        counts = oracle.expansions(board, oracle.manhattan, SMALL_GOAL)
        assert small.expansions(board) == tilebase.Expansions(far, *counts)
    assert small.expansions([2, 1, 3, 4, 5, 0]) is None


def test_a_named_heuristic_is_audited_as_its_function_is(small):
    audit = small.audit("manhattan")
    assert audit == small.audit(oracle.manhattan)
    errors = [far - oracle.manhattan(board) for board, far in oracle.distances(SMALL_GOAL).items()]
    # The grid has 7 edges, and 60 boards have the blank at either end of each.
    assert (audit.pairs, audit.mean_error) == (7 * 60, pytest.approx(statistics.mean(errors)))


@pytest.mark.parametrize("form", [list, iter, np.float32, lambda it: np.array(it)[:, np.newaxis]])
def test_given_estimates_are_audited(tb, form):
    audit = tb.audit_estimates([HARDEST, GOAL, UNSOLVABLE], form([32.5, 0, 9]))
    assert (audit.overestimates, audit.pairs, audit.left_out, audit.mean_error) == (1, 0, 1, 0.75)
    assert [row.mean_error for row in audit.by_distance] == [0, 1.5]


@pytest.mark.parametrize(
    ("estimates", "cause"),
    [
        ([1], "each board needs one"),
        ([[1, 2]], "shape"),
        ([1, None], "NaN"),
        (np.ma.array([1, 2], mask=[0, 1]), "NaN"),
    ],
)
def test_bad_estimates_are_refused(tb, estimates, cause):
    with pytest.raises(ValueError, match=cause):
        tb.audit_estimates([HARDEST, GOAL], estimates)


def test_without_a_seed_draws_differ(tb):
    assert tb.scramble(20).tolist() != tb.scramble(20).tolist()
    assert (tb.scramble().shape, tb.scramble(0).shape) == ((1, 3, 3), (0, 3, 3))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": -1}, "count is a whole number"),
        ({"count": 3, "distance": 31}, "only 2 boards"),
        ({"distance": 32}, "no board lies"),
        ({"distance": -1}, "distance is a whole number"),
        ({"distance": 2**32 + 5}, "distance is a whole number"),
        ({"distance": []}, "not empty"),
        ({"distance": 3, "blank_home": True}, "even"),
        ({"distance": 3, "unsolvable": True}, "no distance"),
        ({"distance": range(5, 5)}, "not empty"),
        ({"seed": 2**64}, "seed is a whole number"),
    ],
)
def test_a_draw_that_cannot_be_made_is_refused(tb, options, cause):
    with pytest.raises(ValueError, match=cause):
        tb.scramble(**options)


def test_all_boards_are_those_that_a_naive_search_reaches(small):
    boards = small.all_boards()
    assert (boards.shape, boards.dtype) == ((360, 2, 3), "uint8")
    assert set(map(oracle.flat, boards)) == set(oracle.distances(SMALL_GOAL))


def test_a_size_too_large_for_the_question_is_refused():
    large = tilebase.Tablebase("6x6")
    for ask in (tilebase.Tablebase("3x4").all_boards, large.stats, lambda: large.audit(sum)):
        with pytest.raises(ValueError, match="too many boards"):
            ask()


def test_statistics_are_those_of_a_naive_search(tb):
    stats, known = pickle.loads(pickle.dumps(tb.stats())), oracle.distances()
    assert dict(enumerate(stats.counts)) == collections.Counter(known.values())
    assert (stats.size, stats.states, stats.max, stats.median) == ("3x3", 181_440, 31, 22)
    assert stats.mean == pytest.approx(statistics.fmean(known.values()))
    assert [known[oracle.flat(board)] for board in stats.hardest] == [31, 31]
    assert ElementTree.fromstring(stats._repr_svg_()).tag.endswith("svg")


def test_a_grade_has_the_fields_of_the_command(tb):
    assert tb.check("123456078", "R U D R") == tilebase.Grade(
        board=[[1, 2, 3], [4, 5, 6], [0, 7, 8]],
        goal=[[1, 2, 3], [4, 5, 6], [7, 8, 0]],
        verdict="suboptimal",
        length=4,
        distance=2,
        first_mistake=2,
        remaining=0,
        lower_bound=2,
        mistakes=[2],
        reason="4 moves, where the fewest is 2",
        solved=True,
        shortest_known=2,
        read="RUDR",
        notation="blank",
        stages=None,
    )


@pytest.mark.parametrize(
    ("board", "moves", "verdict"),
    [
        ("123456078", ["right", "right"], "optimal"),
        ("123456078", (7, 8), "optimal"),
        ("123456078", "R", "incomplete"),
        ("123456078", None, "missing"),
        ("123456078", math.nan, "missing"),
        ("123456078", "L", "illegal"),
        ("123456078", "I am not sure", "unreadable"),
        (UNSOLVABLE, "U", "unsolvable"),
        (UNSOLVABLE, "unsolvable", "optimal"),
        (UNSOLVABLE, None, "missing"),
    ],
)
def test_verdicts(tb, board, moves, verdict):
    assert tb.check(board, moves).verdict == verdict


def test_an_answer_may_name_the_way_the_tile_goes(tb):
    assert tb.check("123456078", "LL", notation="tile").verdict == "optimal"


def test_manhattan_distance_passes_its_audit(small):
    audit, estimates = small.audit(oracle.manhattan), collections.defaultdict(list)
    for board, distance in oracle.distances(SMALL_GOAL).items():
        estimates[distance].append(oracle.manhattan(board))
    assert (audit.heuristic, audit.passed, audit.boards) == ("manhattan", True, 360)
    assert (audit.counterexample, audit.inconsistent_pair) == (None, None)
    assert [(it.distance, it.boards, it.min, it.mean, it.max) for it in audit.by_distance] == [
        (distance, len(each), min(each), pytest.approx(statistics.fmean(each)), max(each))
        for distance, each in estimates.items()
    ]


def test_a_doubled_heuristic_fails_with_the_smallest_evidence(small):
    def doubled(board):
        return 2 * oracle.manhattan(board)

    doubled.__name__ = "<doubled & more>"
    audit, known = small.audit(doubled), oracle.distances(SMALL_GOAL)
    assert not audit.passed
    assert audit.overestimates == sum(doubled(board) > known[board] for board in known)
    assert audit.counterexample == tilebase.Estimated([[1, 2, 0], [4, 5, 3]], 2, 1)
    assert [one.estimate for one in audit.inconsistent_pair] == [0, 2]
    assert doubled.__name__ in "".join(ElementTree.fromstring(audit._repr_svg_()).itertext())


def test_a_heuristic_gets_tuples_on_the_calling_thread_and_may_ask_the_tablebase(small):
    seen = set()

    def perfect(board):
        seen.add((type(board), type(board[0]), threading.get_ident()))
        return small.distance(board)

    assert small.audit(perfect).mean_ratio == 1
    assert seen == {(tuple, int, threading.get_ident())}


def test_what_a_heuristic_raises_ends_the_audit(tb):
    calls = []

    def faulty(board):
        calls.append(board)
        return 1 / (len(calls) - 10)

    with pytest.raises(ZeroDivisionError):
        tb.audit(faulty)
    assert len(calls) == 10
    with pytest.raises(TypeError, match="NoneType"):
        tb.audit(lambda board: None)
    with pytest.raises(ValueError, match="inf"):
        tb.audit(lambda board: math.inf if board == HARDEST else 0)
