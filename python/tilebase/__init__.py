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
from tilebase._errors import GaveUp
from tilebase._results import Audit, Estimated, Estimates, Expansions, Grade, Stats, Verdict
from tilebase._tablebase import Tablebase, solve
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
    "Metric",
    "Notation",
    "Solution",
    "Stats",
    "Tablebase",
    "Verdict",
    "solve",
]

# Tracebacks, `help` and pickles then use the public names.
for _public in (Audit, Estimated, Estimates, Expansions, GaveUp, Grade, Stats, Tablebase, solve):
    _public.__module__ = __name__
