"""The questions that can be asked about one goal."""

from __future__ import annotations

import enum
import functools
import os
import weakref
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, SupportsFloat, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from tilebase import _arguments, _tilebase
from tilebase._arguments import (
    Answer,
    BatchLike,
    BoardLike,
    Distances,
    Groups,
    Heuristic,
    Metric,
    Notation,
    Size,
    Stages,
    SupportsArray,
    Tiles,
)
from tilebase._errors import GaveUp
from tilebase._results import Audit, Expansions, Grade, IdaRun, Stats, audit_of, stats_of
from tilebase._tilebase import Solution

# The next size, 12 cells, would make an array of 2.9 GB.
_MAX_LISTED_CELLS = 10
_MAX_THREADS = 1024
_NOT_PICKLED = ("_engine", "_folder", "_shape")

_Value = TypeVar("_Value")


class _Default(enum.Enum):
    """For an argument that may also be None."""

    RAISE = enum.auto()


class Tablebase:
    """Optimal answers for one goal.

    Up to 12 cells they are looked up in a table, which is built on first need.
    Beyond that they come from a search.

    A board is text such as "7 2 3/1 6 4/8 0 5", a flat or nested sequence, or
    an array. A batch is an array of whole numbers, (n, rows, cols) or (n, cells),
    or an iterable of boards. The blank is 0 or -1; or else 9 on a 3x3, or 16 on
    a 4x4.

    Long calls release the GIL and stop on Ctrl-C. A Tablebase can be used from
    many threads and after a fork, and is pickled as its settings.

    Args:
        size: Rows by columns, as "3x4" or (3, 4). By default the goal's, or 3x3.
        goal: "blank-last", "blank-first", "spiral", or any board.
        metric: With "multi", sliding any number of tiles of one row or column is
            one move.
        only: Only these tiles must be home: a list, text such as "1..4,5,9", or
            "first-row", "first-column" or "fringe".
        alike: The tiles of a group may stand in for each other: lists, text such
            as "1..4/5..8", or the goal's "rows", "columns", "fringes",
            "split-fringes", "diagonals" or "checkerboard".
        dir: Where tables are kept. By default, where the command keeps them.
        in_memory: Keep tables in memory, and touch no file.
        threads: How many to work on. By default, all cores.
        timeout: The seconds that a search for one board may take, or None for
            no limit. Building tables does not count.

    Its methods raise:
        ValueError: The input is bad, or the call cannot follow the rules. An
            unsolvable board is no error.
        GaveUp: A search ran out of time.
        OSError: A table cannot be had.
        MemoryError: A table or a batch does not fit.
    """

    def __init__(
        self,
        size: Size | None = None,
        goal: BoardLike = "blank-last",
        *,
        metric: Metric = "single",
        only: Tiles | None = None,
        alike: Groups | None = None,
        dir: str | os.PathLike[str] | None = None,
        in_memory: bool = False,
        threads: int | None = None,
        timeout: float | None = 60,
    ) -> None:
        if in_memory and dir is not None:
            raise ValueError("tables are kept in dir or in_memory, not both")
        if threads is not None:
            threads = _arguments.whole("threads", threads, 1, _MAX_THREADS)
        self._goal = _tilebase.resolve_goal(goal, _arguments.size(size))
        self._rules = _arguments.rules(metric, only, alike)
        self._dir = None if dir is None else str(_arguments.folder(dir))
        self._in_memory = bool(in_memory)
        self._threads, self._timeout = threads, _arguments.seconds(timeout)
        self._open(_tilebase.Tables)

    def _open(self, tables_in: Callable[[Path | None], _tilebase.Tables]) -> None:
        folder = None if self._in_memory else self._dir or _tilebase.default_folder()
        self._folder = _arguments.folder(folder)
        self._start_engine(tables_in(self._folder))
        self._shape = (len(self.goal), len(self.goal[0]))
        _alive.add(self)

    def _start_engine(self, tables: _tilebase.Tables) -> None:
        self._engine = _tilebase.Engine(
            self._goal, self._rules, tables, self._threads, self._timeout
        )

    def __repr__(self) -> str:
        rules = self.rules and f" ({self.rules})"
        return f"<Tablebase {self.size}, goal {self._goal}{rules}, in {self._folder or 'memory'}>"

    def __getstate__(self) -> dict[str, Any]:
        # The default folder is left for the other side to choose, which may be another machine.
        return {name: value for name, value in vars(self).items() if name not in _NOT_PICKLED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(_shared_tables)

    @property
    def size(self) -> str:
        """Rows by columns, such as "3x3"."""
        return "{}x{}".format(*self._shape)

    @property
    def goal(self) -> list[list[int]]:
        """The rows of the board that solutions lead to."""
        return self._engine.goal

    @property
    def rules(self) -> str:
        """The rules in words, such as "multi-tile moves; only fringe". The usual ones have none."""
        return self._engine.rules

    def distance(self, board: BoardLike) -> int | None:
        """The fewest moves that solve a board, or None if none do."""
        return self._engine.distance(board)

    def hints(
        self, board: BoardLike, *, order: str = "UDLR", notation: Notation = "blank"
    ) -> list[str] | None:
        """Every move that begins an optimal solution, or None if there is none.

        The goal has no hints. `order` and `notation` are as for `solve`.
        """
        return self._engine.hints(board, order, notation)

    def solve(
        self,
        board: BoardLike,
        *,
        order: str = "UDLR",
        notation: Notation = "blank",
        stages: Stages | None = None,
    ) -> Solution | None:
        """An optimal solution, or None if the board cannot reach the goal.

        Args:
            order: Of all optimal solutions, give the first in this order of the
                blank's moves. With "any", give whichever is found soonest, which
                saves time on a hard board and may differ between runs.
            notation: What the moves name: the way the "blank" goes, the way the
                "tile" goes, the same with runs counted ("slidysim"), or the
                tile's "number".
            stages: Solve in stages, as people do, each in the fewest moves: "rows",
                "fringes", or sets of tiles as "first-row/5..8" or in lists. The
                whole is then seldom the shortest: see its `optimal` and `stages`.
        """
        return self._engine.solve(board, None, _arguments.stages(stages), order, notation)

    def approximate(
        self,
        board: BoardLike,
        *,
        effort: int = 5,
        order: str = "UDLR",
        notation: Notation = "blank",
        stages: Stages | None = None,
    ) -> Solution | None:
        """A short solution at any size, or None if the board cannot reach the goal.

        It may not be the shortest: see its `optimal` and `lower_bound`. It is
        always found, so the timeout does not apply.

        Args:
            effort: From 1 to 9. Each step takes two to three times as long, and
                gives shorter solutions on average.
            order: As for `solve`, where the solution is found by an exact search.
            stages: As for `solve`, with a short solution for each.
        """
        return self._engine.solve(board, str(effort), _arguments.stages(stages), order, notation)

    def solutions(
        self, board: BoardLike, *, order: str = "UDLR", notation: Notation = "blank"
    ) -> Iterator[Solution]:
        """Every optimal solution, in `order`, each found when it is asked for."""
        # A generator ends at its first exception, and refuses two threads at once.
        return (solution for solution in self._engine.solutions(board, order, notation))

    def count_solutions(self, board: BoardLike) -> int:
        """The number of optimal solutions: 1 for the goal, 0 if unsolvable."""
        return self._engine.count_solutions(board)

    def guide(
        self,
        board: BoardLike,
        *,
        effort: int = 5,
        order: str = "UDLR",
        notation: Notation = "blank",
    ) -> str | None:
        """The next move at any size, or None if the board is solved or unsolvable.

        It is optimal where that is quick. Following it always ends, also after
        straying from it, since this tablebase remembers the routes that it has
        given. The options are as for `approximate`.
        """
        return self._engine.guide(board, str(effort), order, notation)

    def route(
        self,
        board: BoardLike,
        *,
        effort: int = 5,
        order: str = "UDLR",
        notation: Notation = "blank",
    ) -> Solution | None:
        """The whole solution that `guide` is following, or None if there is none."""
        return self._engine.route(board, str(effort), order, notation)

    def apply(
        self, board: BoardLike, moves: Answer, *, notation: Notation = "blank", undo: bool = False
    ) -> NDArray[np.uint8]:
        """The board after moves that are written as for `check`: uint8, (rows, cols).

        A move that cannot be made is a ValueError, which names it.

        Args:
            undo: Play them backward. From `goal`, that gives the board that they solve.
        """
        return self._engine.apply(board, *_arguments.answer(moves, notation), undo)

    def neighbours(
        self, board: BoardLike, *, order: str = "UDLR", notation: Notation = "blank"
    ) -> list[tuple[str, NDArray[np.uint8]]]:
        """Each legal move, with the board after it."""
        return self._engine.neighbours(board, order, notation)

    def is_solved(self, board: BoardLike) -> bool:
        """Whether the board is the goal, or as good as that under the rules. It needs no table."""
        return self._engine.is_solved(board)

    def is_solvable(self, board: BoardLike) -> bool:
        """Whether any moves solve the board. It needs no table."""
        return self._engine.is_solvable(board)

    def distances(self, boards: BatchLike, *, gave_up: int | None = None) -> NDArray[np.int16]:
        """The distance of each board, found on all cores: int16, (n,).

        That of an unsolvable board is -1. A contiguous uint8 array is read in place.

        Args:
            gave_up: The value for a board that runs out of time, such as -2. By
                default that raises GaveUp at the end, with all the `answers`.
        """
        if isinstance(gave_up, bool):
            raise ValueError("gave_up is the value for a board that runs out of time, such as -2")
        mark = -2 if gave_up is None else _arguments.whole("gave_up", gave_up, -(2**15), 2**15 - 1)
        distances, first = self._engine.distances(_arguments.batch(boards, self._shape), mark)
        if first is not None and gave_up is None:
            first.answers = distances
            raise first
        return distances

    def optimal_moves(
        self, boards: BatchLike, *, order: str = "UDLR", notation: Notation = "blank"
    ) -> NDArray[np.bool_]:
        """Which moves of each board begin an optimal solution: bool, (n, 4).

        None does at the goal, or on an unsolvable board. A multi-tile move is
        more than a direction, so that metric is refused.

        Args:
            order: The move of each column, so that they can match the actions
                of an environment.
            notation: Whether those letters name the way the "blank" goes, or
                the "tile".
        """
        return self._engine.optimal_moves(_arguments.batch(boards, self._shape), order, notation)

    @overload
    def solve_many(
        self, boards: BatchLike, *, order: str = ..., notation: Notation = ...
    ) -> list[Solution | None]: ...

    @overload
    def solve_many(
        self, boards: BatchLike, *, order: str = ..., notation: Notation = ..., gave_up: _Value
    ) -> list[Solution | _Value | None]: ...

    def solve_many(
        self,
        boards: BatchLike,
        *,
        order: str = "UDLR",
        notation: Notation = "blank",
        gave_up: object = _Default.RAISE,
    ) -> list[Any]:
        """What `solve` gives for each board, found on all cores.

        Args:
            gave_up: Any value, to stand for a board that runs out of time. By
                default that raises GaveUp at the end, with all the `answers`.
        """
        answers = self._engine.solve_many(_arguments.batch(boards, self._shape), order, notation)
        first = next((answer for answer in answers if isinstance(answer, GaveUp)), None)
        if first is None:
            return answers
        if gave_up is _Default.RAISE:
            # The exception in the list has no list of its own, so the two form no cycle.
            error = GaveUp(str(first), first.lower_bound, first.index, first.solution)
            error.answers = answers
            raise error
        return [gave_up if isinstance(answer, GaveUp) else answer for answer in answers]

    def scramble(
        self,
        count: int = 1,
        *,
        distance: Distances | None = None,
        seed: int | None = None,
        uniform: bool | None = None,
        blank_home: bool = False,
        unsolvable: bool = False,
    ) -> NDArray[np.uint8]:
        """Distinct random boards that can reach the goal: uint8, (count, rows, cols).

        Every board that qualifies is equally likely, wherever such a draw ends in
        seconds: on 4x4 up to 68 moves, and on 5x5 up to 66.

        Args:
            distance: How far from the goal: a number, a range or a list of them.
                A range leaves out its stop, as always in Python. By default, any
                board but the goal.
            seed: Gives the same boards as the command's, in every release.
            uniform: True insists on that, however long it takes. Above 12 cells,
                False climbs to the distance by a quick random walk instead.
            blank_home: Only boards whose blank is where the goal has it, as most
                games deal them. Their distances are even.
            unsolvable: Boards that cannot reach the goal instead.
        """
        ranges = [] if distance is None else _arguments.distances(distance)
        count, seed = _arguments.count(count), _arguments.seed(seed)
        return self._engine.scramble((count, seed, ranges, uniform, blank_home, unsolvable))

    def ladder(
        self,
        count: int,
        distances: Distances,
        *,
        seed: int | None = None,
        uniform: bool | None = None,
        blank_home: bool = False,
    ) -> NDArray[np.uint8]:
        """So many boards at each distance, nearest first: uint8, (n, rows, cols).

        Where there are fewer, it gives them all. The rest is as for `scramble`.
        """
        ranges = _arguments.distances(distances)
        count, seed = _arguments.count(count), _arguments.seed(seed)
        return self._engine.ladder((count, seed, ranges, uniform, blank_home, False))

    def scramble_moves(self, board: BoardLike, *, notation: Notation = "blank") -> str | None:
        """The moves that make a board from the goal: the fewest, where that is quick."""
        return self._engine.scramble_moves(board, notation)

    def all_boards(self) -> NDArray[np.uint8]:
        """Every board that can reach the goal, up to 10 cells: uint8, (n, rows, cols)."""
        if self._shape[0] * self._shape[1] > _MAX_LISTED_CELLS:
            raise ValueError(
                f"{self.size} has too many boards for one array: all_boards goes up to "
                f"{_MAX_LISTED_CELLS} cells (3x3 or 2x5), and scramble draws a sample"
            )
        return self._engine.all_boards()

    def stats(self, *, by_blank: bool = False) -> Stats:
        """How many boards lie at each distance, up to 14 cells.

        Boards that differ only in alike or unlisted tiles count once.

        Args:
            by_blank: Also count apart for each cell of the blank, up to 12 cells.
        """
        return stats_of(self._engine.stats(by_blank))

    def sample(self, count: int, *, seed: int | None = None) -> Stats:
        """The distances of so many uniform boards, each solved exactly."""
        return stats_of(self._engine.sample(_arguments.count(count), _arguments.seed(seed)))

    def check(
        self,
        board: BoardLike,
        moves: Answer,
        *,
        notation: Notation | Literal["auto"] = "blank",
        stages: Stages | None = None,
    ) -> Grade:
        """Grades someone's answer. One that cannot be read is a verdict, not an error.

        Args:
            moves: Letters, words, runs, arrows, tile numbers or a path of boards,
                as text or in a list; or "unsolvable". It may be inside a longer
                reply, or the last of a chat's messages. None and NaN are missing.
            notation: Whether a direction is the way the "blank" goes, or the
                "tile". With "auto" it is the blank's, or the tile's if only that
                solves the board. A Solution knows its own.
            stages: Also grade each of these stages, which are as for `solve`.
        """
        text, written_in = _arguments.answer(moves, notation)
        return Grade(**self._engine.check(board, text, written_in, _arguments.stages(stages)))

    def estimates(self, boards: BatchLike, heuristic: Heuristic = "manhattan") -> NDArray[np.int16]:
        """What a heuristic says of each board: int16, (n,).

        Args:
            heuristic: "zero", "misplaced", "manhattan", "linear-conflict", or from
                13 to 25 cells "patterns", the estimate of the search's own tables.
                "patterns:1..5/6..10/11..15" is a pattern database of your own groups.
        """
        return self._engine.estimates(_arguments.batch(boards, self._shape), heuristic)

    def expansions(self, board: BoardLike, heuristic: Heuristic = "manhattan") -> Expansions | None:
        """How many boards a correct A* expands, or None if the board is unsolvable.

        With "zero", that is for a breadth-first search. Above 10 cells, the
        timeout or the memory may stop it.
        """
        work = self._engine.expansions(board, heuristic)
        return None if work is None else Expansions(*work)

    def ida(
        self, board: BoardLike, heuristic: Heuristic = "manhattan", *, order: str = "UDLR"
    ) -> IdaRun | None:
        """Runs the textbook IDA*, or gives None if the board is unsolvable.

        It tries the blank's moves in `order`, never undoes the last move, and
        prunes nothing else. At the timeout it gives its counts so far.
        """
        run = self._engine.ida(board, heuristic, order)
        return None if run is None else IdaRun(*run)

    def audit(self, function: Heuristic | Callable[[tuple[int, ...]], SupportsFloat]) -> Audit:
        """Holds a heuristic against the distance of every board, up to 12 cells.

        Args:
            function: A name, as for `estimates`, or your own. That takes a board
                as a flat tuple, with 0 for the blank, and gives its estimate. It
                is called on this thread, two or three times for each board, and
                what it raises is raised from here.
        """
        if isinstance(function, str):
            return audit_of(self._engine.audit_heuristic(function))
        name = str(getattr(function, "__name__", type(function).__name__))
        return audit_of(self._engine.audit(function, name))

    def audit_estimates(
        self, boards: BatchLike, estimates: SupportsArray | Iterable[SupportsFloat]
    ) -> Audit:
        """Holds an estimate for each board against its distance, at any size that can be solved.

        Unsolvable boards are left out. Consistency is tested only where two of
        the boards are neighbours.
        """
        boards, estimates = _arguments.batch(boards, self._shape), _arguments.estimates(estimates)
        return audit_of(self._engine.audit_estimates(boards, estimates))

    def generate(self, *, deep: bool = False) -> list[Path]:
        """Builds and stores the tables now, unless they are there, and gives their paths.

        On 5x5, `deep` adds the 2.2 GB of tables that make hard boards quicker.
        """
        return self._engine.generate(deep)


# These outlive each call of `solve` and each task of a worker, so that no table is built twice.
_shared_tables = functools.lru_cache(maxsize=4)(_tilebase.Tables)

_alive: weakref.WeakSet[Tablebase] = weakref.WeakSet()


def _after_fork() -> None:
    # A thread that was in the library does not exist here, and will never release its locks.
    if _tilebase.is_busy():
        _shared_tables.cache_clear()
        for tablebase in _alive:
            tablebase._start_engine(_tilebase.Tables(tablebase._folder))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
