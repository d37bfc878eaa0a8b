"""Python's values in the forms that the native engine takes."""

import enum
import math
import operator
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from pathlib import Path
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from tilebase import _tilebase


class SupportsArray(Protocol):
    """A NumPy array, a pandas frame, a tensor or the like."""

    def __array__(self) -> np.ndarray[Any, Any]: ...


BoardLike: TypeAlias = (
    str | SupportsArray | Sequence[SupportsIndex | Sequence[SupportsIndex] | SupportsArray]
)
BatchLike: TypeAlias = SupportsArray | Iterable[BoardLike]
Notation: TypeAlias = Literal["blank", "tile", "slidysim", "number"]
Size: TypeAlias = str | tuple[int, int]
# A name such as "manhattan", or a partition such as "patterns:1..4/5..8".
Heuristic: TypeAlias = str
Metric: TypeAlias = Literal["single", "multi", "stm", "mtm"]
Tiles: TypeAlias = str | Iterable[SupportsIndex]
Groups: TypeAlias = Tiles | Iterable[Iterable[SupportsIndex]]
Stages: TypeAlias = str | Iterable[Tiles]
Distances: TypeAlias = SupportsIndex | Iterable[SupportsIndex | range]
Answer: TypeAlias = str | Iterable[object] | float | _tilebase.Solution | None
# The metric, and the command's text for `--only` and `--alike`.
Rules: TypeAlias = tuple[str, str | None, str | None]

MAX_CELLS = 100
MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} is a whole number from {least} to {most}, not {number}")
    return number


def size(value: Size | None) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if not isinstance(value, Sequence) or len(value) != 2:
        raise ValueError(f'a size is rows by columns, as "3x4" or (3, 4), not {value!r}')
    return "x".join(map(str, value))


def seconds(timeout: float | None) -> float:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout is a number of seconds, or None, not {timeout}")
    return math.inf if timeout is None else float(timeout)


def folder(path: str | os.PathLike[str] | None) -> Path | None:
    """An absolute path, so that changing directory does not move the tables."""
    if path is not None and not os.fspath(path):
        raise ValueError("dir is the name of a folder, not empty text")
    return None if path is None else Path(path).expanduser().absolute()


def rules(metric: Metric, only: Tiles | None, alike: Groups | None) -> Rules:
    if alike is not None and not isinstance(alike, str):
        items: list[Any] = list(alike)
        # A flat list is one group.
        groups = items if all(map(_is_list, items)) else [items]
        alike = "/".join(map(_tiles, groups)) if groups else None
    return str(metric), None if only is None else _tiles(only), alike


def stages(value: Stages | None) -> str | None:
    return value if value is None or isinstance(value, str) else "/".join(map(_tiles, value))


def _tiles(tiles: Tiles) -> str:
    if isinstance(tiles, str):
        return tiles
    return ",".join(str(whole("a tile", tile, 0, MAX_CELLS - 1)) for tile in tiles)


def count(value: SupportsIndex) -> int:
    return whole("count", value, 0, MAX_U64)


def seed(value: SupportsIndex | None) -> int:
    return secrets.randbits(64) if value is None else whole("seed", value, 0, MAX_U64)


def distances(value: Any) -> list[tuple[int, int]]:
    """The least and the most of each range, both included."""
    if not _is_list(value):
        only = whole("distance", value, 0, MAX_U32)
        return [(only, only)]
    if isinstance(value, range) and value and value.step == 1:
        return [(whole("distance", value.start, 0, MAX_U32), min(value[-1], MAX_U32))]
    if ranges := [ends for item in value for ends in distances(item)]:
        return ranges
    raise ValueError(f"a list or range of distances is not empty, unlike {value}")


def estimates(values: SupportsArray | Iterable[SupportsFloat]) -> NDArray[np.float64]:
    """A model's column of (n, 1) will do. What is masked becomes NaN, and so is refused."""
    array = np.asanyarray(values if hasattr(values, "__array__") else list(values))
    if not array.ndim or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"estimates have the shape (n,), not {array.shape}")
    if _is_masked(array):
        array = np.ma.filled(array.astype(np.float64), np.nan)
    return np.require(array.reshape(-1), np.float64, ["C", "A", "E"])


def answer(moves: object, notation: str) -> tuple[str, str]:
    """The text of someone's moves, and its notation."""
    if isinstance(moves, _tilebase.Solution):
        return moves.moves, moves.notation
    if isinstance(moves, AbstractSet):
        raise TypeError("moves have an order, so they cannot be a set")
    items = list(moves) if _is_list(moves) else [moves]
    if items and isinstance(message := items[-1], Mapping) and "content" in message:
        return answer(message["content"], notation)
    return ",\n".join(map(_typed, items)), notation


def _typed(item: object) -> str:
    """A move, or a board of a path. In a list, NumPy's numbers would print with their type."""
    if _is_list(item):
        return f"[{', '.join(map(_typed, item))}]"
    # An action of an environment, and a part of a chat message.
    if isinstance(item, enum.IntEnum):
        return item.name
    if isinstance(item, Mapping) and "text" in item:
        return str(item["text"])
    # pandas has `<NA>` for an empty cell, besides NaN.
    return "null" if item is None or str(item) == "<NA>" else str(item)


def batch(boards: BatchLike, shape: tuple[int, int]) -> BatchLike:
    """An array of integers in C order, copied only if it must be; or else an iterable of boards."""
    if isinstance(boards, str | bytes):
        raise ValueError("a batch is an array or an iterable of boards, not one text")
    if not hasattr(boards, "__array__"):
        return boards
    array = np.asanyarray(boards)
    (rows, cols), kind = shape, array.dtype.kind
    # Rows of text or objects are read one by one. So are masked rows, to refuse a masked cell.
    if array.ndim and (kind in "OUT" or array.shape == (0,) or _is_masked(array)):
        return iter(array)
    if array.shape[1:] not in ((rows, cols), (rows * cols,)):
        if array.ndim and len(array):
            refuse_one_hot(array[0])
        raise ValueError(
            f"a batch of {rows}x{cols} boards has the shape (n, {rows}, {cols}) or "
            f"(n, {rows * cols}), not {array.shape}"
        )
    if kind == "f":
        with np.errstate(invalid="ignore"):
            cells = array.astype(np.int8, order="C")
        # One by one, the board that has no such integer is named.
        return cells if np.array_equal(cells, array) else iter(array)
    if kind not in "iu":
        raise ValueError(f"a batch holds integers, not {array.dtype}")
    native = array.dtype.newbyteorder("=")
    if array.dtype == native and array.flags.c_contiguous and array.flags.aligned:
        return array
    return np.array(array, dtype=native, order="C")


def refuse_one_hot(board: object) -> None:
    """Says so, if what is no board is an array with a single 1 for each cell of one."""
    array = np.asarray(board if hasattr(board, "__array__") else ())
    cells = math.isqrt(array.size)
    if array.dtype.kind not in "biuf" or array.size != cells**2 or not 4 <= cells <= MAX_CELLS:
        return
    if np.count_nonzero(array) == np.count_nonzero(array == 1) == cells:
        raise ValueError(
            "the board looks one-hot: give its tiles, by argmax along the axis that they are on"
        )


def _is_list(value: object) -> TypeGuard[Iterable[Any]]:
    # An array of no dimensions claims to be iterable, as does an `enum.Flag`.
    if isinstance(value, str | bytes | enum.Enum | Mapping):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def _is_masked(array: np.ndarray[Any, Any]) -> bool:
    # A plain array does not pay for importing `numpy.ma`.
    return type(array) is not np.ndarray and np.ma.is_masked(array)
