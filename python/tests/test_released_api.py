"""The names and signatures of release 1.1.0 (commit 7afebaf).

Additions pass, and a removal or a change fails. It is never edited to make it pass.
"""

import dataclasses
import inspect
import pickle
from typing import get_args

import pytest

import tilebase
from oracle import HARDEST

STYLE = "order='UDLR', notation='blank'"
SIGNATURES = {
    "solve": f"board, goal='blank-last', *, size=None, {STYLE}, timeout=60",
    "GaveUp": "message, lower_bound=None",
    "Estimated": "board, estimate, distance",
    "Estimates": "distance, boards, min, mean, max",
    "Tablebase": (
        "size=None, goal='blank-last', *, dir=None, in_memory=False, threads=None, timeout=60"
    ),
    "Tablebase.all_boards": "self",
    "Tablebase.approximate": f"self, board, *, effort=5, {STYLE}",
    "Tablebase.audit": "self, function",
    "Tablebase.check": "self, board, moves, *, notation='blank'",
    "Tablebase.count_solutions": "self, board",
    "Tablebase.distance": "self, board",
    "Tablebase.distances": "self, boards",
    "Tablebase.generate": "self",
    "Tablebase.hints": f"self, board, *, {STYLE}",
    "Tablebase.optimal_moves": f"self, boards, *, {STYLE}",
    "Tablebase.scramble": "self, count=1, *, distance=None, seed=None",
    "Tablebase.solutions": f"self, board, *, {STYLE}",
    "Tablebase.solve": f"self, board, *, {STYLE}",
    "Tablebase.solve_many": f"self, boards, *, {STYLE}",
    "Tablebase.stats": "self",
}
FIELDS = {
    "Stats": "size:str goal:list states:int max:int mean:float median:int counts:list "
    "hardest:ndarray",
    "Grade": "board:list goal:list verdict:str length:int distance:int first_mistake:int "
    "remaining:int lower_bound:int mistakes:list reason:str",
    "Audit": "heuristic:str passed:bool reason:str diagnosis:NoneType boards:int overestimates:int "
    "counterexample:Estimated inconsistencies:int inconsistent_pair:list mean_ratio:float "
    "by_distance:list",
    "Estimated": "board:list estimate:float distance:int",
    "Estimates": "distance:int boards:int min:float mean:float max:float",
    "Solution": "moves:str notation:str tiles:list boards:ndarray optimal:bool lower_bound:int",
    "Tablebase": "size:str goal:list",
}


def test_the_names_are_exported():
    names = {"BatchLike", "BoardLike", "GaveUp", "Notation", "Verdict", "solve", *FIELDS}
    assert names <= set(tilebase.__all__) & set(vars(tilebase))
    assert isinstance(tilebase.__version__, str)
    assert issubclass(tilebase.GaveUp, TimeoutError)
    assert {"blank", "tile", "slidysim", "number"} <= set(get_args(tilebase.Notation))
    verdicts = "optimal suboptimal incomplete illegal unsolvable unreadable solves"
    assert set(verdicts.split()) <= set(get_args(tilebase.Verdict))


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_call_still_binds_as_it_did(name):
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    current = inspect.signature(eval(f"tilebase.{name}")).parameters
    for place, old in enumerate(released.values()):
        new = current[old.name]
        assert old.default in (old.empty, new.default)
        assert new.kind in (old.kind, old.POSITIONAL_OR_KEYWORD)
        assert old.kind == old.KEYWORD_ONLY or list(current)[place] == old.name
    assert all(new.default is not new.empty for new in current.values() if new.name not in released)


@pytest.mark.parametrize("name", FIELDS)
def test_results_keep_their_attributes(tb, name):
    audit = tilebase.Tablebase("2x2").audit(lambda board: 3 * board.index(0))
    results = [tb.stats(), tb.check(HARDEST, "UD"), tb.solve(HARDEST), tb]
    results += [audit, audit.counterexample, audit.by_distance[0]]
    [result] = [it for it in results if type(it) is getattr(tilebase, name)]
    wanted = dict(field.split(":") for field in FIELDS[name].split())
    assert {field: type(getattr(result, field)).__name__ for field in wanted} == wanted
    assert dataclasses.is_dataclass(result) or name in ("Solution", "Tablebase")
    assert hasattr(result, "_repr_svg_") or name not in ("Solution", "Stats", "Audit")


def test_the_pickles_of_the_release_load(tb):
    tablebase = b"ctilebase._tablebase\n_shared\n(V1 2/3 0\nNI01\nI1\nF60.0\ntR."
    assert pickle.loads(tablebase).distance([1, 2, 0, 3]) == 1
    restore = b"c__builtin__\ngetattr\n(ctilebase\nSolution\nV_restore\ntR"
    solution = pickle.loads(restore + b"(V1 2 3/4 5 6/0 7 8\nVRR\nVtile\nI2\ntR.")
    assert solution == tb.solve("123456078", notation="tile")
    assert (len(solution), str(solution), bool(solution)) == (2, "LL", True)
