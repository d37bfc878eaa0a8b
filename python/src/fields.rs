//! The library's results as the fields of the classes in `_results.py`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use tilebase::{Audit, Board, Estimated, Estimates, Grade, Stats, Tablebase, render};

use crate::batch::array_of;
use crate::board::rows;

pub type Fields<'py> = Bound<'py, PyDict>;

pub fn of_stats<'py>(
    py: Python<'py>,
    stats: &Stats,
    by_blank: Option<&[Stats]>,
    tablebase: &Tablebase,
) -> PyResult<Fields<'py>> {
    let (fields, goal) = (with_rules(py, tablebase)?, tablebase.goal());
    fields.set_item("size", goal.shape().to_string())?;
    fields.set_item("goal", rows(goal))?;
    fields.set_item("states", stats.states())?;
    fields.set_item("max", stats.max())?;
    fields.set_item("mean", stats.mean())?;
    fields.set_item("median", stats.median())?;
    fields.set_item("counts", stats.counts())?;
    fields.set_item("hardest", array_of(py, stats.hardest().iter().copied(), goal.shape())?)?;
    fields.set_item("mean_error", stats.mean_error())?;
    let Some(parts) = by_blank else {
        return fields.set_item("_svg", render::histogram(stats, goal)).map(|()| fields);
    };
    let each = parts.iter().map(|part| of_stats(py, part, None, tablebase));
    fields.set_item("by_blank", each.collect::<PyResult<Vec<_>>>()?)?;
    fields.set_item("_svg", render::blank_means(&[(goal, parts)]))?;
    Ok(fields)
}

pub fn of_grade<'py>(
    py: Python<'py>,
    grade: &Grade,
    board: &Board,
    tablebase: &Tablebase,
) -> PyResult<Fields<'py>> {
    let fields = with_rules(py, tablebase)?;
    fields.set_item("board", rows(board))?;
    fields.set_item("goal", rows(tablebase.goal()))?;
    fields.set_item("verdict", grade.verdict.to_string())?;
    fields.set_item("solved", grade.solved())?;
    fields.set_item("read", grade.read())?;
    fields.set_item("notation", grade.notation().map(|notation| notation.to_string()))?;
    fields.set_item("length", grade.length)?;
    fields.set_item("distance", grade.distance)?;
    fields.set_item("first_mistake", grade.first_mistake.as_ref().map(|first| first.number))?;
    fields.set_item("remaining", grade.remaining)?;
    fields.set_item("lower_bound", grade.lower_bound)?;
    fields.set_item("shortest_known", grade.shortest_known)?;
    fields.set_item("mistakes", &grade.mistakes)?;
    fields.set_item("reason", render::why_graded(grade))?;
    Ok(fields)
}

/// A `Stage`, which has a `grade` if it is one of someone's answer.
pub fn stage<'py>(
    py: Python<'py>,
    tiles: &[u8],
    board: &Board,
    moves: String,
    length: usize,
    grade: Option<&Grade>,
) -> PyResult<Bound<'py, PyAny>> {
    let tiles = Vec::from_iter(tiles.iter().copied().map(u32::from));
    let (solved, distance) =
        (grade.is_none_or(Grade::solved), grade.and_then(|grade| grade.distance));
    let mistakes = grade.and_then(|grade| grade.mistakes.as_ref());
    py.import("tilebase")?.getattr("Stage")?.call1((
        tiles,
        rows(board),
        moves,
        length,
        solved,
        distance,
        mistakes,
    ))
}

/// Its records are tuples, in the order of their classes' fields.
pub fn of_audit<'py>(
    py: Python<'py>,
    audit: &Audit,
    name: &str,
    tablebase: &Tablebase,
) -> PyResult<Fields<'py>> {
    let estimate = |one: Estimated| (rows(&one.board), one.estimate, one.distance);
    let range =
        |all: Estimates| (all.distance, all.boards, all.min, all.mean, all.max, all.mean_error);
    let fields = with_rules(py, tablebase)?;
    fields.set_item("heuristic", name)?;
    fields.set_item("passed", audit.passed())?;
    fields.set_item("boards", audit.boards)?;
    fields.set_item("overestimates", audit.overestimates)?;
    fields.set_item("counterexample", audit.counterexample.map(estimate))?;
    fields.set_item("pairs", audit.pairs)?;
    fields.set_item("inconsistencies", audit.inconsistencies)?;
    fields.set_item("inconsistent_pair", audit.inconsistent_pair.map(|pair| pair.map(estimate)))?;
    fields.set_item("mean_ratio", audit.mean_ratio())?;
    fields.set_item("mean_error", audit.mean_error())?;
    fields.set_item("left_out", audit.left_out)?;
    fields.set_item("by_distance", audit.by_distance().map(range).collect::<Vec<_>>())?;
    fields.set_item("reason", render::audit_verdict(audit))?;
    fields.set_item("diagnosis", render::audit_diagnosis(audit))?;
    fields.set_item("_svg", render::estimates(&[(name, audit)]))?;
    Ok(fields)
}

fn with_rules<'py>(py: Python<'py>, tablebase: &Tablebase) -> PyResult<Fields<'py>> {
    [("rules", tablebase.rules().to_string())].into_py_dict(py)
}
