"""The table that the command and JavaScript are also held to. tests/agreement.rs gives its form."""

import functools
import json
from pathlib import Path

import numpy as np
import pytest

import tilebase

TABLE = Path(__file__).parents[2] / "tests" / "data" / "agreement.jsonl"
SETTINGS = {"size", "goal", "metric", "only", "alike"}


def forms(board):
    """The board as it is, and as each array that holds it exactly."""
    yield board
    if isinstance(board, list) and len({np.shape(item) for item in board}) == 1:
        array = np.array(board)
        copies = (array.astype(kind) for kind in ("uint8", "int64", "float32"))
        yield from (copy for copy in copies if np.array_equal(copy, array))


def of_solution(solution):
    return {"distance": solution and len(solution), "moves": solution and solution.moves}


def ways(row):
    """Every way to ask what the row does. Each gives some of its fields."""
    options = row.get("options", {})
    settings = {name: options[name] for name in options.keys() & SETTINGS}
    style = {name: options[name] for name in options.keys() - SETTINGS}
    tb = functools.cache(lambda: tilebase.Tablebase(**settings))

    def query(board):
        fields = of_solution(tb().solve(board, **style))
        assert tb().distance(board) == fields["distance"]
        hints, solutions = tb().hints(board, **style), tb().count_solutions(board)
        return fields | {"hints": hints, "solutions": solutions}

    def in_batch(batch):
        fields = of_solution(*tb().solve_many(batch, **style))
        assert tb().distances(batch).tolist() == [
            fields["distance"] if fields["moves"] is not None else -1
        ]
        return fields

    def estimate(board):
        [value] = tb().estimates([board], **style)
        return vars(tb().expansions(board, **style)) | {"estimate": value}

    def solve(board):
        return of_solution(tilebase.solve(board, **options))

    for board in forms(row.get("board")):
        match row["ask"]:
            case "solve":
                yield functools.partial(solve, board)
            case "query":
                yield functools.partial(query, board)
                yield functools.partial(in_batch, [board])
                if isinstance(board, np.ndarray) and board.shape in [(9,), (3, 3), (16,)]:
                    yield functools.partial(in_batch, board[np.newaxis])
            case "check":
                yield lambda board=board: vars(tb().check(board, row["moves"], **style))
            case "estimate":
                yield functools.partial(estimate, board)
            case "scramble":
                yield lambda: {"board": tb().scramble(**style)[0].tolist()}
            case other:
                yield lambda other=other: vars(getattr(tb(), other)())


@pytest.mark.parametrize("line", TABLE.read_text(encoding="utf-8").splitlines())
def test_every_way_of_asking_gives_what_the_row_says(line):
    row, found = json.loads(line), {}
    for ask in ways(row):
        if "refused" in row:
            with pytest.raises(ValueError, match=row["refused"]):
                ask()
        else:
            fields = {name: value for name, value in ask().items() if name in row["gives"]}
            assert fields == {name: row["gives"][name] for name in fields}
            found |= fields
    assert found == row.get("gives", {})
