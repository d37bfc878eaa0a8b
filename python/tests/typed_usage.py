"""Ordinary uses that mypy must accept, with the types that they give. It is never run."""

import numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

import tilebase

tb = tilebase.Tablebase((3, 3), goal=[[1, 2, 3], [8, 0, 4], [7, 6, 5]], timeout=None)
boards = tb.scramble(5, distance=range(3, 9))

assert_type(tb.distance("123456780"), int | None)
assert_type(tb.distance([1, 2, 3, 4, 5, 6, 7, 8, 0]), int | None)
assert_type(tb.hints(boards[0], notation="tile"), list[str] | None)
assert_type(tb.distances(boards), NDArray[np.int16])
assert_type(tb.solve_many(boards), list[tilebase.Solution | None])
assert_type(tb.solve_many(boards, gave_up=tb.size), list[tilebase.Solution | str | None])
assert_type(tb.optimal_moves(["123456780"]), NDArray[np.bool_])
assert_type(tb.check(boards[0], ["up", "left"]).verdict, tilebase.Verdict)
assert_type(tb.audit(sum).counterexample, tilebase.Estimated | None)
if solution := tilebase.solve(np.arange(9), goal="blank-first"):
    assert_type(solution.moves, str)

slides = tilebase.Tablebase(metric="multi", only=range(1, 4), alike=[[1, 2], [4, 5]])
assert_type(slides.apply(boards[0], slides.guide(boards[0])), NDArray[np.uint8])
assert_type(dict(slides.neighbours(boards[0])), dict[str, NDArray[np.uint8]])
assert_type(tb.estimates(tb.ladder(2, [4, range(8, 12)]), "misplaced"), NDArray[np.int16])
assert_type(tb.expansions(boards[0]), tilebase.Expansions | None)
assert_type(tb.audit_estimates(boards, np.zeros(5)).mean_error, float | None)
