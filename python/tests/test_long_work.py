"""Ctrl-C, threads, forks and the terminal. The deadlines are generous, and time nothing."""

import _thread
import concurrent.futures
import contextlib
import functools
import itertools
import logging
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import oracle
import tilebase
from oracle import GOAL, HARDEST, HOPELESS

fcntl = pytest.importorskip("fcntl", reason="signals, forks and locks are tested on Unix")

DEADLINE = 30


@contextlib.contextmanager
def ctrl_c_after(seconds):
    """The signal comes from a Python thread, so the call must also have released the GIL."""
    timer = threading.Timer(seconds, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert time.monotonic() - began < DEADLINE, "the call went on to its own end"


@contextlib.contextmanager
def on_notice(word, action):
    class Handler(logging.Handler):
        def emit(self, record):
            if word in record.getMessage():
                action()

    logger, handler = logging.getLogger("tilebase"), Handler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    # Python's own files stay locked in a child that is forked while one is being written.
    logger.propagate = False
    try:
        yield
    finally:
        logger.propagate = True
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


@contextlib.contextmanager
def another_builder(folder):
    """Holds the lock of the 3x3 table, as a process that is building it does."""
    with open(folder / "3x3-blank8-v1.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(lock, fcntl.LOCK_UN)


ENDLESS = {
    "search": lambda tb: tb.solve(HOPELESS),
    "batch": lambda tb: tb.distances([HOPELESS] * 4),
    "batch whose first board is done": lambda tb: tb.solve_many([range(36), HOPELESS]),
    "solutions": lambda tb: next(tb.solutions(HOPELESS)),
    "approximate": lambda tb: tb.approximate(HOPELESS, effort=9),
    "scramble": lambda tb: tb.scramble(1000, distance=200),
}


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_stops_a_search_and_leaves_the_tablebase_usable(work):
    tb = tilebase.Tablebase("6x6", "blank-first", timeout=2 * DEADLINE)
    with ctrl_c_after(0.2):
        ENDLESS[work](tb)
    assert tb.distance([1, 0, *range(2, 36)]) == 1


def test_an_iterator_ends_at_its_first_exception():
    solutions = tilebase.Tablebase("6x6", "blank-first", timeout=0).solutions(HOPELESS)
    with pytest.raises(tilebase.GaveUp):
        next(solutions)
    assert list(solutions) == []


def test_ctrl_c_stops_a_build_and_leaves_no_table(tmp_path):
    tb = tilebase.Tablebase("2x6", dir=tmp_path, threads=1)
    with ctrl_c_after(0.05):
        tb.generate()
    assert [path.suffix for path in tmp_path.iterdir()] in ([], [".lock"])


@pytest.mark.parametrize("work", [tilebase.Tablebase.generate, lambda tb: tb.distance(HARDEST)])
def test_ctrl_c_stops_the_wait_for_another_builder(tmp_path, work):
    tb = tilebase.Tablebase(dir=tmp_path)
    with another_builder(tmp_path), ctrl_c_after(0.2):
        work(tb)
    assert tb.distance(HARDEST) == 31


def test_ctrl_c_stops_an_audit_of_a_native_function(tb):
    # No Python code runs in this heuristic, so only the audit can notice what its first call sends.
    calls = itertools.count()
    estimates = itertools.chain(iter(_thread.interrupt_main, None), calls)
    with ctrl_c_after(DEADLINE):
        tb.audit(functools.partial(next, estimates))
    assert 0 < next(calls) < 10_000


def test_threads_share_a_tablebase_from_before_its_build(some):
    tb, wanted = tilebase.Tablebase(in_memory=True), [oracle.distances()[board] for board in some]
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        batches = pool.map(tb.distances, [np.array(some * 200)] * 4)
        assert list(pool.map(tb.distance, some)) == wanted
        assert [batch.tolist() for batch in batches] == [wanted * 200] * 4


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_solve_and_send_back_solutions(tb, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        solutions = pool.map_async(tb.solve, [HARDEST, GOAL]).get(DEADLINE)
    assert [solution.moves for solution in solutions] == [next(oracle.solutions(HARDEST)), ""]


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_while_another_thread_is_opening_the_table(tmp_path):
    tb, is_opening = tilebase.Tablebase(dir=tmp_path), threading.Event()
    thread = threading.Thread(target=tb.distance, args=[HARDEST])
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(tb.distance(HARDEST)), daemon=True
    )
    with another_builder(tmp_path), on_notice("waiting", is_opening.set):
        thread.start()
        assert is_opening.wait(DEADLINE)
        child.start()
    thread.join(DEADLINE)
    child.join(DEADLINE)
    assert child.exitcode == 31


def test_python_can_exit_while_a_daemon_thread_searches():
    code = f"""if True:
        import threading, time, tilebase
        puzzle = {HOPELESS}, "blank-first"
        threading.Thread(target=tilebase.solve, args=puzzle, daemon=True).start()
        time.sleep(0.2)"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=DEADLINE)
    assert (ended.returncode, ended.stderr) == (0, b"")


def shown_on_a_terminal(seconds, how):
    """What a hopeless search, started in that way, writes there until it gives up or shows."""
    screen, terminal = os.openpty()
    code = f"""if True:
        import contextlib, io, os, sys, threading, tilebase
        def search():
            with contextlib.suppress(tilebase.GaveUp):
                tilebase.solve({HOPELESS}, "blank-first", timeout={seconds})
            os.write(2, b"ended")
        {how}"""
    environment, text = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen([sys.executable, "-c", code], stderr=terminal, env=environment) as child:
        os.close(terminal)
        with open(screen, "rb", buffering=0) as shown:
            while not re.search(b"Searching|ended", text) and (more := shown.read(1024)):
                text += more
            child.kill()
    return text


def test_a_long_search_shows_on_a_terminal():
    assert b"Searching" in shown_on_a_terminal(DEADLINE, "search()")


@pytest.mark.parametrize(
    "how",
    [
        "sys.stderr = io.StringIO(); search()",
        "sys.stderr = None; search()",
        "threading.Thread(target=search).start()",
    ],
)
def test_no_bar_is_drawn_past_a_redirection_or_from_another_thread(how):
    assert shown_on_a_terminal(1.2, how) == b"ended"
