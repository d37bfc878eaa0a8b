"""Statistics, grades, audits and A*'s work: the fields of the command's JSON, as attributes."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilebase._arguments import Notation

Verdict: TypeAlias = Literal[
    "optimal",
    "suboptimal",
    "incomplete",
    "illegal",
    "unsolvable",
    "unreadable",
    "solves",
    "missing",
]


@dataclass(frozen=True, kw_only=True)
class Stats:
    """How many boards lie at each distance. In a notebook it shows as a chart.

    Attributes:
        size: Rows by columns, such as "3x3".
        goal: The goal's rows.
        states: The boards counted.
        max: The greatest distance.
        mean: The mean distance, the goal included.
        median: The least distance that half of the boards are within.
        counts: The boards at each distance, from 0.
        hardest: The boards at the greatest distance: uint8, (n, rows, cols). Of
            a sample, or in a variant, at most 1,000 of them.
        mean_error: The standard error of a sample's mean, or None.
        by_blank: If asked for, the same for each cell that the blank can be in,
            in reading order.
        rules: As `Tablebase.rules`.
    """

    size: str
    goal: list[list[int]]
    states: int
    max: int
    mean: float
    median: int
    counts: list[int] = field(repr=False)
    hardest: NDArray[np.uint8] = field(repr=False, compare=False)
    mean_error: float | None = None
    by_blank: "list[Stats] | None" = field(default=None, repr=False)
    rules: str = ""
    _svg: str = field(repr=False, compare=False)

    def _repr_svg_(self) -> str:
        return self._svg


@dataclass(frozen=True)
class Stage:
    """One stage of a solution, or of someone's answer.

    Attributes:
        tiles: The tiles that it brings home, besides those of earlier stages.
        board: The rows of the board at its start.
        moves: Its moves, as text.
        length: Their number.
        solved: Whether they finish the stage. An answer may stop short of that.
        distance: In a grade, the fewest moves for this stage from that board,
            unless that is out of reach.
        mistakes: In a grade, each of its moves that leads no nearer, counted from 1.
    """

    tiles: list[int]
    board: list[list[int]]
    moves: str
    length: int
    solved: bool
    distance: int | None
    mistakes: list[int] | None


@dataclass(frozen=True, kw_only=True)
class Grade:
    """What an answer is worth, and where it went wrong.

    It is true only if the answer is optimal. A figure is None where it has no
    meaning or, above 12 cells, is out of reach.

    Attributes:
        board: The board's rows.
        goal: The goal's rows.
        verdict: One of
            "optimal": it solves the board in the fewest moves, or rightly calls
                it unsolvable;
            "suboptimal": it solves the board in more;
            "incomplete": it ends elsewhere, or wrongly calls the board unsolvable;
            "illegal": it has a move that cannot be made;
            "unsolvable": it offers moves for a board that has no solution;
            "unreadable": it is not moves;
            "solves": it solves a board whose distance is out of reach;
            "missing": there is no answer.
        solved: Whether its moves solve the board, in the fewest or not.
        shortest_known: If they do, the length of the shortest solution that was found.
        read: The answer as it was understood, or None.
        notation: The notation that those moves are in, or None.
        length: The moves in the answer.
        distance: The fewest moves that solve the board.
        first_mistake: The first move, counted from 1, that is illegal or leads
            away from the goal.
        remaining: The distance after the last legal move.
        lower_bound: No solution is shorter than this.
        mistakes: The number of every move that leads away from the goal.
        reason: The verdict in words, such as "9 moves, where the fewest is 7".
        stages: If they were asked for, each stage that the answer has begun.
        rules: As `Tablebase.rules`.
    """

    board: list[list[int]]
    goal: list[list[int]]
    verdict: Verdict
    solved: bool
    shortest_known: int | None
    read: str | None
    notation: Notation | None
    length: int | None
    distance: int | None
    first_mistake: int | None
    remaining: int | None
    lower_bound: int | None
    mistakes: list[int] | None
    reason: str
    stages: list[Stage] | None
    rules: str = ""

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


@dataclass(frozen=True)
class Expansions:
    """A correct A* expands a number of boards between two counts, however it breaks ties.

    Attributes:
        distance: The fewest moves that solve the board.
        must_expand: The boards whose distance from the start plus their estimate
            is less than that.
        may_expand: Those where it is no more, the goal among them.
    """

    distance: int
    must_expand: int
    may_expand: int


@dataclass(frozen=True)
class IdaRun:
    """What the textbook IDA* did for one board.

    Attributes:
        distance: The fewest moves, or None if it ran out of time.
        lower_bound: The bound of its last iteration.
        generated: 1 for the start, and 1 for each child that was looked at.
        expanded: The nodes whose children were looked at.
        iterations: The depth-first searches that it began.
        seconds: How long they took.
    """

    distance: int | None
    lower_bound: int
    generated: int
    expanded: int
    iterations: int
    seconds: float


@dataclass(frozen=True)
class Estimated:
    """A board's rows, what a heuristic makes of it, and its true distance."""

    board: list[list[int]]
    estimate: float
    distance: int


@dataclass(frozen=True)
class Estimates:
    """The least, mean and greatest estimate at one distance, and the mean absolute error."""

    distance: int
    boards: int
    min: float
    mean: float
    max: float
    mean_error: float = math.nan


@dataclass(frozen=True, kw_only=True)
class Audit:
    """Whether a heuristic is admissible and consistent, and the evidence if not.

    It is true only if it passed. In a notebook it shows as a chart of the
    estimates against the distances.

    Attributes:
        heuristic: Its name, or "estimates" for given ones.
        passed: Whether there are boards, and no overestimate or inconsistency.
        reason: What that means for A*, in words.
        diagnosis: The usual slip that gives these estimates, or None.
        boards: The boards audited.
        overestimates: The boards whose estimate is above their distance.
        counterexample: An overestimate nearest the goal, or None.
        pairs: The pairs of neighbouring boards that were compared. With none,
            consistency is untested.
        inconsistencies: Those whose estimates differ by more than 1.
        inconsistent_pair: Such a pair nearest the goal, or None.
        mean_ratio: The mean of estimate over distance, the goal left out.
        mean_error: The mean absolute difference between estimate and distance.
        by_distance: The estimates at each distance, nearest first.
        left_out: The unsolvable boards among those given.
        rules: As `Tablebase.rules`.
    """

    heuristic: str
    passed: bool
    reason: str
    diagnosis: str | None
    boards: int
    overestimates: int
    counterexample: Estimated | None
    pairs: int = 0
    inconsistencies: int
    inconsistent_pair: list[Estimated] | None
    mean_ratio: float | None
    mean_error: float | None = None
    by_distance: list[Estimates] = field(repr=False)
    left_out: int = 0
    rules: str = ""
    _svg: str = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.passed

    def _repr_svg_(self) -> str:
        return self._svg


def stats_of(fields: dict[str, Any]) -> Stats:
    if "by_blank" in fields:
        fields["by_blank"] = [Stats(**part) for part in fields["by_blank"]]
    return Stats(**fields)


def audit_of(fields: dict[str, Any]) -> Audit:
    """The engine gives an audit's records as tuples."""
    one, pair = fields["counterexample"], fields["inconsistent_pair"]
    records: dict[str, Any] = {
        "counterexample": one and Estimated(*one),
        "inconsistent_pair": pair and [Estimated(*each) for each in pair],
        "by_distance": [Estimates(*each) for each in fields["by_distance"]],
    }
    return Audit(**(fields | records))
