"""The puzzle, written naively and without tilebase. Expected values come from here."""

import functools
import itertools

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
UNSOLVABLE = (2, 1, 3, 4, 5, 6, 7, 8, 0)
# The 6x6 board in reverse, which can reach the blank-first goal, but which no search will solve.
HOPELESS = tuple(range(35, -1, -1))

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def flat(array):
    return tuple(array.ravel().tolist())


def slide(board, letter, cols=3):
    """The board after the blank moves, or None if it would leave."""
    blank, (down, right) = board.index(0), STEPS[letter]
    row, col = blank // cols + down, blank % cols + right
    if not (0 <= row < len(board) // cols and 0 <= col < cols):
        return None
    cells = list(board)
    cells[blank], cells[row * cols + col] = cells[row * cols + col], 0
    return tuple(cells)


def path(board, letters, cols=3):
    boards = [board]
    for letter in letters:
        boards.append(slide(boards[-1], letter, cols))
    return boards


@functools.cache
def distances(goal=GOAL, cols=3):
    known, queue = {goal: 0}, [goal]
    for board in queue:
        for letter in STEPS:
            after = slide(board, letter, cols)
            if after and after not in known:
                known[after] = known[board] + 1
                queue.append(after)
    return known


def hints(board, order="UDLR"):
    known = distances()
    return [letter for letter in order if known.get(slide(board, letter)) == known[board] - 1]


def solutions(board, order="UDLR"):
    if board == GOAL:
        yield ""
    for letter in hints(board, order):
        yield from (letter + rest for rest in solutions(slide(board, letter), order))


def manhattan(board, cols=3):
    """To the blank-last goal."""
    places = ((divmod(at, cols), divmod(tile - 1, cols)) for at, tile in enumerate(board) if tile)
    return sum(abs(row - to_row) + abs(col - to_col) for (row, col), (to_row, to_col) in places)


def whole_moves(board, is_multi, cols=3):
    """Each move's letters, with the board after it."""
    for letter in STEPS:
        letters, after = letter, slide(board, letter, cols)
        while after:
            yield letters, after
            letters, after = letters + letter, is_multi and slide(after, letter, cols)


@functools.cache
def distances_under(is_multi, colours):
    """Of 2x3 boards. `colours` has a letter for each tile from 0, the same for those alike."""
    solved, boards = [*colours[1:], colours[0]], itertools.permutations(range(6))
    queue = [board for board in boards if [colours[tile] for tile in board] == solved]
    known = dict.fromkeys(queue, 0)
    for board in queue:
        for _, after in whole_moves(board, is_multi):
            if after not in known:
                known[after] = known[board] + 1
                queue.append(after)
    return known


def expansions(start, heuristic, goal):
    """The boards that A* must expand, and those that it may."""
    away = distances(start)
    costs = [moves + heuristic(board) for board, moves in away.items()]
    return sum(cost < away[goal] for cost in costs), sum(cost <= away[goal] for cost in costs)
