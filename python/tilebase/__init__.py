"""A tablebase for sliding-tile puzzles: search once, then look up optimal solutions.

    >>> import tilebase
    >>> tilebase.solve([7, 2, 3, 1, 6, 4, 8, 0, 5], goal="spiral").moves
    'LUURDLDRUULDDRU'

`solve` answers for one board. A `Tablebase` answers every question about one
goal, for one board or for an array of millions:

    >>> tb = tilebase.Tablebase("3x3")
    >>> tb.distances(tb.scramble(3, distance=20, seed=1))
    array([20, 20, 20], dtype=int16)
"""

from tilebase._arguments import BatchLike, BoardLike, Heuristic, Metric, Notation
from tilebase._defaults import renumber_pieces, solve
from tilebase._errors import GaveUp
from tilebase._results import (
    Audit,
    Estimated,
    Estimates,
    Expansions,
    Grade,
    IdaRun,
    Stage,
    Stats,
    Verdict,
)
from tilebase._tablebase import Tablebase
from tilebase._tilebase import VERSION as _VERSION
from tilebase._tilebase import Solution

__version__ = _VERSION

__all__ = [
    "Audit",
    "BatchLike",
    "BoardLike",
    "Estimated",
    "Estimates",
    "Expansions",
    "GaveUp",
    "Grade",
    "Heuristic",
    "IdaRun",
    "Metric",
    "Notation",
    "Solution",
    "Stage",
    "Stats",
    "Tablebase",
    "Verdict",
    "renumber_pieces",
    "solve",
]

# Tracebacks, `help` and pickles then use the public names.
for _public in (
    Audit,
    Estimated,
    Estimates,
    Expansions,
    GaveUp,
    Grade,
    IdaRun,
    Stage,
    Stats,
    Tablebase,
    renumber_pieces,
    solve,
):
    _public.__module__ = __name__
