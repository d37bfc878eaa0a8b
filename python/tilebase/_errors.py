"""The one exception that Python has no word for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tilebase._tilebase import Solution


class GaveUp(TimeoutError):
    """A search ran out of time.

    Attributes:
        lower_bound: It is proved that the board has no shorter solution. None
            if the search was for boards to draw.
        index: In a batch, which board it was, counted from 0. Otherwise None.
        solution: The best one that was found, which is not proved to be the
            shortest, or None. `solve`, `distance` and their batches give one.
        upper_bound: Its length, or None.
        answers: From `distances` or `solve_many`, the answers for the whole
            batch. A board that ran out of time has -2, or its own GaveUp.
    """

    def __init__(
        self,
        message: str,
        lower_bound: int | None = None,
        index: int | None = None,
        solution: Solution | None = None,
    ) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.index = index
        self.solution = solution
        self.upper_bound = None if solution is None else len(solution)
        self.answers: Any = None
