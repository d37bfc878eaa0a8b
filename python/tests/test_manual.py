"""Runs the manual: each page's `pycon` blocks as one session, and `python` blocks as files."""

import doctest
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tilebase

TESTS = Path(__file__).parent
ROOT = TESTS.parent.parent
PAGES = ["python.md", "models.md", "teaching.md", "research.md"]


def blocks(language, *pages):
    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(TESTS)}
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )


@pytest.fixture
def folder(tmp_path):
    """Has each `python` block under the name in its first line."""
    files = {block.split()[1]: block for block in blocks("python", *PAGES)}
    assert list(files) == ["exact_rewards.py", "test_student.py", "on_dask.py"]
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("page", PAGES[:3])
def test_the_session_prints_what_the_manual_shows(folder, monkeypatch, page):
    monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(ROOT)
    text = "\n".join(blocks("pycon", page))
    session = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session)
    assert (results.failed, results.attempted) == (0, text.count(">>> "))
    assert results.attempted > 5


def test_a_sound_a_star_passes_the_students_tests(folder):
    ended = python(folder, "-m", "pytest", "-q")
    assert "5 passed" in ended.stdout, ended.stdout


def test_an_a_star_that_overestimates_fails_them(folder):
    sound = (TESTS / "student.py").read_text(encoding="utf-8")
    (folder / "student.py").write_text(sound.replace("oracle.manhattan", "9 * oracle.manhattan"))
    report = python(folder, "-m", "pytest", "-q").stdout
    assert "FAILED test_student.py::test_the_heuristic" in report
    assert "FAILED test_student.py::test_solutions_are_optimal[20]" in report


def test_two_dask_workers_find_the_published_mean(folder):
    ended = python(folder, "on_dask.py")
    assert (ended.returncode, ended.stdout) == (0, "The mean distance is 21.97\n"), ended.stderr


def test_the_examples_of_the_package_hold():
    [examples] = doctest.DocTestFinder(recurse=False).find(tilebase)
    assert doctest.DocTestRunner().run(examples) == (0, 4)


@pytest.mark.parametrize("kind", [tilebase.Tablebase, tilebase.Solution])
def test_help_describes_every_member(kind):
    members = {name: member for name, member in vars(kind).items() if not name.startswith("_")}
    assert members
    assert [name for name, member in members.items() if not inspect.getdoc(member)] == []
