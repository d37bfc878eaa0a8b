"""Python's values in the forms that the native engine takes."""

import math
import operator
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias

import numpy as np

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
    return None if path is None else Path(path).expanduser().absolute()


def distances(value: SupportsIndex | range | None) -> tuple[int, int] | None:
    """The least and the most, both included."""
    if value is None:
        return None
    if not isinstance(value, range):
        only = whole("distance", value, 0, MAX_U32)
        return only, only
    if not value or value.step != 1:
        raise ValueError(f"a range of distances has a step of 1 and is not empty, unlike {value}")
    return whole("distance", value.start, 0, MAX_U32), min(value[-1], MAX_U32)


def answer(moves: object, notation: Notation) -> tuple[str, Notation]:
    """The text of someone's moves, and its notation."""
    if isinstance(moves, _tilebase.Solution):
        return moves.moves, moves.notation
    # pandas reads an empty cell as NaN.
    if moves is None or (isinstance(moves, float) and math.isnan(moves)):
        return "", notation
    if isinstance(moves, Iterable) and not isinstance(moves, str | bytes):
        return ", ".join(map(str, moves)), notation
    return str(moves), notation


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


def _is_masked(array: np.ndarray[Any, Any]) -> bool:
    # A plain array does not pay for importing `numpy.ma`.
    return type(array) is not np.ndarray and np.ma.is_masked(array)
