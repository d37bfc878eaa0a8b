"""The calls that need no `Tablebase`."""

from __future__ import annotations

import functools
from pathlib import Path

from tilebase import _arguments, _tilebase
from tilebase._arguments import BoardLike, Groups, Metric, Notation, Size, Stages, Tiles
from tilebase._tablebase import Tablebase
from tilebase._tilebase import Solution


def solve(
    board: BoardLike,
    goal: BoardLike = "blank-last",
    *,
    size: Size | None = None,
    metric: Metric = "single",
    only: Tiles | None = None,
    alike: Groups | None = None,
    order: str = "UDLR",
    notation: Notation = "blank",
    stages: Stages | None = None,
    pieces: bool = False,
    timeout: float | None = 60,
) -> Solution | None:
    """An optimal solution of a board of any size, or None if it cannot reach the goal.

    A flat board is square, unless `size` or the goal gives its shape. With
    `pieces`, the board, the goal, `only` and `alike` are as for `renumber_pieces`.
    The rest is as for `Tablebase` and its `solve`.
    """
    cells, goal = _tilebase.resolve_puzzle(board, goal, _arguments.size(size), pieces)
    rules, folder = _arguments.rules(metric, only, alike), _tilebase.default_folder()
    if pieces:
        only_text, alike_text = (text and _tilebase.tiles_of_pieces(text) for text in rules[1:])
        rules = rules[0], only_text, alike_text
    tablebase = _recent(folder, goal, rules, _arguments.seconds(timeout))
    return tablebase.solve(cells, order=order, notation=notation, stages=stages)


def renumber_pieces(board: BoardLike, *, size: Size | None = None) -> list[int]:
    """The tiles of a picture's pieces, which count from 0 with the highest as the blank."""
    return _tilebase.resolve_puzzle(board, "blank-last", _arguments.size(size), True)[0]


@functools.lru_cache(maxsize=4)
def _recent(_folder: Path | None, goal: str, rules: _arguments.Rules, timeout: float) -> Tablebase:
    """A tablebase on the shared tables of the default folder."""
    tablebase = Tablebase.__new__(Tablebase)
    state = {"_dir": None, "_in_memory": False, "_threads": None}
    tablebase.__setstate__(state | {"_goal": goal, "_rules": rules, "_timeout": timeout})
    return tablebase
