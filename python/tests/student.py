"""The student's A* that the manual's example tests."""

import heapq

import oracle


def heuristic(board):
    return oracle.manhattan(board)


def a_star(start):
    frontier, done = [(0, "", start)], set()
    while True:
        _, moves, board = heapq.heappop(frontier)
        if board == oracle.GOAL:
            return moves
        done.add(board)
        for letter in "UDLR":
            after = oracle.slide(board, letter)
            if after and after not in done:
                heapq.heappush(frontier, (len(moves) + 1 + heuristic(after), moves + letter, after))
