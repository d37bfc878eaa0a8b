"""Each batch call under a sweep of memory limits: its answer or a MemoryError, and never a signal.

Run as a program, this forks a child for each limit and prints how they ended.
"""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tilebase

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")

COUNT = 181_440
ANSWERED, REFUSED = 0, 3
CALLS = {
    "distances": lambda tb, boards: tb.distances(boards["uint8"]),
    "distances of integers": lambda tb, boards: tb.distances(boards["int64"]),
    "distances of floats": lambda tb, boards: tb.distances(boards["float32"]),
    "distances of an iterator": lambda tb, boards: tb.distances("123456708" for _ in range(COUNT)),
    "optimal_moves": lambda tb, boards: tb.optimal_moves(boards["uint8"]),
    "solve_many": lambda tb, boards: tb.solve_many(boards["uint8"]),
    "scramble": lambda tb, boards: tb.scramble(COUNT, distance=range(32), seed=1),
    "ladder": lambda tb, boards: tb.ladder(COUNT, range(32), seed=1),
    "estimates": lambda tb, boards: tb.estimates(boards["uint8"]),
    "audit_estimates": lambda tb, boards: range(
        tb.audit_estimates(tb.all_boards(), np.zeros(COUNT)).boards
    ),
    "sample": lambda tb, boards: range(tb.sample(COUNT, seed=1).states),
    "solve_many under rules": lambda tb, boards: tilebase.Tablebase(
        metric="multi", in_memory=True, threads=2
    ).solve_many(boards["uint8"]),
    "all_boards": lambda tb, boards: tb.all_boards(),
}


def ending(call, spare_bytes):
    """The exit status of a child that may grow by so much."""
    import resource

    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    try:
        resource.setrlimit(resource.RLIMIT_AS, (used + spare_bytes,) * 2)
        os._exit(ANSWERED if len(call()) == COUNT else 1)
    except MemoryError:
        os._exit(REFUSED)


def sweep(name, growth=1.5):
    # Nothing is asked of the library here, so that no child inherits room that it has freed.
    tb, board = tilebase.Tablebase("3x3", threads=2), (1, 2, 3, 4, 5, 6, 7, 0, 8)
    boards = {kind: np.full((COUNT, 9), board, kind) for kind in ("uint8", "int64", "float32")}
    spare, answers = 100_000, 0
    while answers < 3 and spare < 4e9:
        status = ending(lambda: CALLS[name](tb, boards), int(spare))
        print(int(spare), status, flush=True)
        spare, answers = spare * growth, answers + (status == ANSWERED)


@pytest.mark.parametrize("name", CALLS)
def test_a_batch_call_is_answered_or_refused_under_any_limit(name):
    command = [sys.executable, __file__, name]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=300)
    statuses = {int(line.split()[1]) for line in ended.stdout.splitlines()}
    assert (statuses, ended.stderr) == ({ANSWERED, REFUSED}, ""), ended.stdout


if __name__ == "__main__":
    sweep(sys.argv[1], *map(float, sys.argv[2:]))
