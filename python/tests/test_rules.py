"""Every call follows a variant, or refuses it."""

import itertools
import pickle

import numpy as np
import pytest

import oracle
import tilebase

EVERY = list(itertools.permutations(range(6)))
# The options, and the colours of the tiles from 0 that they mean.
CASES = [
    ({"metric": "multi"}, ".abcde"),
    ({"only": "first-row"}, "xabcxx"),
    ({"only": np.array([0, 1, 4]), "metric": "mtm"}, ".axxbx"),
    ({"alike": "rows"}, ".aaabb"),
    ({"alike": [range(1, 3), {4, 5}], "metric": "multi"}, ".aabcc"),
    ({"alike": [1, 5], "only": "1..2,5"}, "xabxxa"),
]


@pytest.fixture(params=CASES, ids=str)
def case(request):
    """A tablebase that has been pickled, its metric, and the true distances."""
    options, colours = request.param
    tb = pickle.loads(pickle.dumps(tilebase.Tablebase("2x3", **options)))
    return tb, "metric" in options, oracle.distances_under("metric" in options, colours)


def test_a_batch_is_answered_under_the_rules(case):
    tb, _, known = case
    assert tb.distances(np.array(EVERY)).tolist() == [known.get(board, -1) for board in EVERY]
    for board, solution in zip(EVERY, tb.solve_many(EVERY), strict=True):
        assert (solution and len(solution)) == known.get(board)
        if solution:
            left = [known[oracle.flat(step)] for step in solution.boards]
            assert left == list(range(len(solution), -1, -1))
            assert known[oracle.path(board, solution.moves)[-1]] == 0
            assert pickle.loads(pickle.dumps(solution)) == solution


def test_one_board_is_answered_under_the_rules(case):
    tb, is_multi, known = case
    for board in EVERY[::7]:
        far, moves = known.get(board), dict(oracle.whole_moves(board, is_multi))
        assert (tb.is_solvable(board), tb.is_solved(board)) == (far is not None, far == 0)
        assert [(move, oracle.flat(it)) for move, it in tb.neighbours(board)] == [*moves.items()]
        if far:
            best = [move for move, after in moves.items() if known[after] < far]
            assert (tb.distance(board), tb.hints(board), tb.guide(board)) == (far, best, best[0])
            assert (len(tb.approximate(board)), len(tb.route(board))) == (far, far)
            assert [len(it) for it in tb.solutions(board)] == [far] * tb.count_solutions(board)
            solution = tb.solve(board, notation="number")
            assert tb.is_solved(tb.apply(board, solution))
            for answer in (solution, solution.boards):
                grade = tb.check(board, answer)
                assert (grade.verdict, grade.length, grade.rules) == ("optimal", far, tb.rules)


def test_draws_counts_and_audits_follow_the_rules(case):
    tb, _, known = case
    assert [known[oracle.flat(board)] for board in tb.scramble(2, distance=3, seed=1)] == [3, 3]
    assert [known[oracle.flat(board)] for board in tb.ladder(1, [2, 4], seed=1)] == [2, 4]
    stats, sample = tb.stats(by_blank=True), tb.sample(50, seed=1)
    assert (stats.max, stats.rules) == (max(known.values()), tb.rules)
    assert {known[oracle.flat(board)] for board in sample.hardest} == {sample.max}
    audit = tb.audit_estimates(known.keys(), known.values())
    assert (audit.passed, audit.boards, audit.mean_error) == (True, len(known), 0)


@pytest.mark.parametrize(("options", "colours"), CASES, ids=str)
def test_solve_takes_the_rules_too(options, colours):
    board = (4, 5, 0, 1, 2, 3)
    solution = tilebase.solve(board, size="2x3", **options)
    assert len(solution) == oracle.distances_under("metric" in options, colours)[board]


def test_a_mask_is_of_single_moves(case):
    tb, is_multi, known = case
    tb.generate()
    if is_multi:
        with pytest.raises(ValueError, match="multi-tile"):
            tb.optimal_moves(EVERY)
    else:
        wanted = [
            [known.get(oracle.slide(board, way), 99) < known.get(board, 0) for way in "UDLR"]
            for board in EVERY
        ]
        assert tb.optimal_moves(EVERY).tolist() == wanted


def test_a_call_that_cannot_follow_the_rules_refuses_them(case):
    tb, board = case[0], EVERY[9]
    calls = [tb.all_boards, lambda: tb.audit(sum), lambda: tb.audit("manhattan")]
    for call in [*calls, lambda: tb.estimates([board]), lambda: tb.expansions(board)]:
        with pytest.raises(ValueError, match=tb.rules):
            call()


def test_the_rules_are_shown():
    tb = tilebase.Tablebase(metric="multi", only=[3, 1, 2])
    assert tb.rules == "multi-tile moves; only 1..3"
    assert tb.rules in repr(tb)
    assert "'RRD': 2 multi-tile moves" in repr(tilebase.solve("123045786", metric="multi"))
    assert tilebase.Tablebase(alike=[]).rules == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"metric": None}, "not a metric"),
        ({"only": []}, "not tiles"),
        ({"only": [1, 257]}, "not 257"),
        ({"only": [9]}, "3x3 has no tile 9"),
        ({"alike": [[1, 2], [2, 3]]}, "tile 2 is in two groups"),
        ({"alike": [[1, 2]], "only": [1]}, "tile 2 need not be home"),
    ],
)
def test_bad_rules_are_refused_at_once(options, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.Tablebase(**options)
