"""Prints the package's speed as a Markdown table, each row beside a yardstick from the same run."""

import statistics
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import slidingpuzzle
from numpy.typing import NDArray

import tilebase

Timing = tuple[str, float]


def seconds(work: Callable[[], object], runs: int = 9, calls: int = 1) -> float:
    """The median time of one call."""
    return statistics.median(timeit.repeat(work, repeat=runs, number=calls)) / calls


def shown(time: float) -> str:
    units = (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    name, unit = next((name, unit) for name, unit in units if time >= unit)
    return f"{time / unit:.3g} {name}"


def row(ours: Timing, theirs: Timing) -> None:
    share = ours[1] / theirs[1]
    ratio = f"{share:.2f}" if share >= 0.01 else f"1/{1 / share:,.0f}"
    print(f"| {ours[0]} | {shown(ours[1])} | {theirs[0]} | {shown(theirs[1])} | {ratio} |")


def a_million(tb: tilebase.Tablebase) -> None:
    boards = np.random.default_rng(1).choice(tb.all_boards().reshape(-1, 9), 1_000_000)
    tracemalloc.start()
    tb.distances(boards)
    assert tracemalloc.get_traced_memory()[1] < boards.nbytes / 2, "NumPy made a copy"
    tracemalloc.stop()
    for array in (boards, boards.astype(np.int64)):
        ours = seconds(partial(tb.distances, array))
        theirs = seconds(partial(np.argsort, array, axis=1))
        row((f"`distances` of a million 3x3, `{array.dtype}`", ours), ("`np.argsort`", theirs))


def one_list(tb: tilebase.Tablebase) -> None:
    # Statements, since a lambda's own call would flatter the ratio.
    names = {"tb": tb, "board": [8, 6, 7, 2, 5, 4, 3, 0, 1]}
    ours, theirs = (
        statistics.median(timeit.repeat(call, globals=names, repeat=9, number=100_000)) / 100_000
        for call in ("tb.distance(board)", "sorted(board)")
    )
    row(("`distance` of one list", ours), ("`sorted`", theirs))


def beside_slidingpuzzle(tb: tilebase.Tablebase, boards: NDArray[np.uint8]) -> None:
    ours: list[str] = []
    theirs: list[list[tuple[int, int]]] = []

    def look_up() -> None:
        ours[:] = [solution.moves for solution in tb.solve_many(boards) if solution]

    def search() -> None:
        starts = (slidingpuzzle.board_from(*rows) for rows in boards.tolist())
        theirs[:] = [slidingpuzzle.search(start, "a*").solution for start in starts]

    times = seconds(look_up, calls=100), seconds(search, runs=1)
    assert list(map(len, ours)) == list(map(len, theirs)), "the lengths differ"
    row((f"{len(boards)} random boards, to moves", times[0]), ("`slidingpuzzle`", times[1]))


def estimates() -> None:
    tb = tilebase.Tablebase("4x4", in_memory=True)
    boards = tb.scramble(1_000_000, seed=1).reshape(-1, 16)
    ours = seconds(partial(tb.estimates, boards))
    theirs = seconds(partial(np.argsort, boards, axis=1))
    row(("`estimates` of a million 4x4, `manhattan`", ours), ("`np.argsort`", theirs))
    tb.estimates(boards[:1], "patterns")
    ours = seconds(partial(tb.estimates, boards, "patterns"), runs=3) / len(boards)
    row(("The same by `patterns`, for each board", ours), ("Its target", 20e-6))


def main() -> None:
    tb = tilebase.Tablebase("3x3", in_memory=True)
    print("| Work | Time | Beside | Its time | Ratio |\n|---|--:|---|--:|--:|")
    a_million(tb)
    one_list(tb)
    beside_slidingpuzzle(tb, tb.scramble(100, seed=1))
    estimates()


if __name__ == "__main__":
    main()
