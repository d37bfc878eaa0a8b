"""A tablebase's settings, and where its tables are kept."""

import logging
import math
import pickle
from importlib import metadata

import pytest

import oracle
import tilebase
from oracle import HARDEST, HOPELESS

TABLE = "3x3-blank8-v1.tb"


def test_the_version_is_that_of_the_wheel():
    assert tilebase.__version__ == metadata.version("tilebase")


def test_the_size_comes_from_the_goal_or_is_3x3():
    assert tilebase.Tablebase(goal="spiral").goal == [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
    assert tilebase.Tablebase(goal=[[0, 1], [2, 3], [4, 5]]).size == "3x2"
    assert tilebase.Tablebase((2, 3), range(6)).goal == [[0, 1, 2], [3, 4, 5]]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"size": "1x9"}, "at least 2 rows"),
        ({"size": (11, 10)}, "100 cells"),
        ({"size": (3, -3)}, "rows by columns"),
        ({"size": 3}, "rows by columns"),
        ({"goal": "spiralled"}, "a goal is"),
        ({"size": "4x4", "goal": HARDEST}, "9 cells"),
        ({"threads": 0}, "threads is"),
        ({"timeout": -1}, "timeout is"),
        ({"timeout": math.nan}, "timeout is"),
        ({"dir": "tables", "in_memory": True}, "not both"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        tilebase.Tablebase(**settings)


@pytest.mark.parametrize("timeout", [None, math.inf, 1e300])
def test_a_search_may_have_no_limit(timeout):
    assert len(tilebase.solve([*range(1, 35), 0, 35], timeout=timeout)) == 1


def test_tables_are_in_the_folder_of_the_command(tmp_path, monkeypatch):
    for folder in (tmp_path / "first", tmp_path / "second"):
        monkeypatch.setenv("TILEBASE_DIR", str(folder))
        assert len(tilebase.solve(HARDEST)) == 31
        assert (folder / TABLE).is_file()


def test_a_relative_folder_stays_where_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tb = tilebase.Tablebase(dir="tables")
    monkeypatch.chdir(tmp_path.parent)
    assert tb.generate() == [tmp_path / "tables" / TABLE]


def test_in_memory_touches_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEBASE_DIR", str(tmp_path))
    tb = tilebase.Tablebase(in_memory=True)
    assert (tb.distance(HARDEST), list(tmp_path.iterdir())) == (31, [])
    with pytest.raises(ValueError, match="in memory"):
        tb.generate()


def test_a_folder_that_cannot_be_made_stops_only_generate(tmp_path, caplog):
    (tmp_path / "file").touch()
    tb = tilebase.Tablebase(dir=tmp_path / "file" / "tables")
    with pytest.raises(OSError, match="cannot create"):
        tb.generate()
    assert tb.distance(HARDEST) == 31
    assert "answering from memory" in caplog.text


@pytest.mark.parametrize("is_batch", [False, True])
def test_damage_that_is_met_after_the_table_was_opened_is_repaired(
    tmp_path, caplog, some, is_batch
):
    [path] = tilebase.Tablebase(dir=tmp_path).generate()
    sound = path.read_bytes()
    path.write_bytes(sound[:50_000] + bytes(50_000) + sound[100_000:])
    tb = tilebase.Tablebase(dir=tmp_path)
    assert (tb.distance(oracle.GOAL), caplog.text) == (0, "")
    distances = tb.distances(some) if is_batch else map(tb.distance, some)
    assert list(distances) == [oracle.distances()[board] for board in some]
    assert "damaged" in caplog.text
    assert path.read_bytes() == sound


def test_a_build_is_logged_and_prints_nothing(tmp_path, caplog, capfd):
    with caplog.at_level(logging.INFO, "tilebase"):
        tilebase.Tablebase(dir=tmp_path).distance(HARDEST)
    assert f"building {tmp_path / TABLE}" in caplog.text
    assert capfd.readouterr() == ("", "")


def test_a_pickle_holds_the_settings_and_no_table(tmp_path):
    tb = tilebase.Tablebase(goal="spiral", dir=tmp_path)
    assert tb.distance("723164805") == 15
    assert len(pickle.dumps(tb)) < 500
    assert pickle.loads(pickle.dumps(tb)).generate() == tb.generate()
    hasty = tilebase.Tablebase("6x6", "blank-first", timeout=0)
    with pytest.raises(tilebase.GaveUp):
        pickle.loads(pickle.dumps(hasty)).solve(HOPELESS)


def test_a_pickle_leaves_the_default_folder_to_whoever_loads_it(tb, tmp_path, monkeypatch):
    pickled = pickle.dumps(tb)
    monkeypatch.setenv("TILEBASE_DIR", str(tmp_path))
    assert pickle.loads(pickled).generate() == [tmp_path / TABLE]


class Course(tilebase.Tablebase):
    def __init__(self, week):
        super().__init__("2x2")
        self.week = week


def test_a_pickle_keeps_a_subclass_and_its_attributes():
    copy = pickle.loads(pickle.dumps(Course(week=3)))
    assert (type(copy), copy.week, copy.distance("1203")) == (Course, 3, 1)


def test_unpickled_tablebases_build_each_table_once(tmp_path):
    # A build in memory leaves no trace, but it takes the same way as one in a folder.
    goals = [(*range(1, blank + 1), 0, *range(blank + 1, 6)) for blank in range(6)]
    pickles = [pickle.dumps(tilebase.Tablebase("2x3", goal, dir=tmp_path)) for goal in goals]
    for builds in (6, 0):
        assert [pickle.loads(it).all_boards().shape[0] for it in pickles] == [360] * 6
        assert len([path.unlink() for path in tmp_path.glob("*.tb")]) == builds
