//! Answers as plain JavaScript objects. `../package/types.ts` says what each field means.

use serde::{Serialize, Serializer};
use tilebase::{Board, Estimated, Metric, Notation, render};
use wasm_bindgen::JsValue;

use crate::failure::Result;

pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// A board as an array of rows.
pub struct Rows(pub Board);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows())
    }
}

fn as_rows<S: Serializer>(boards: &[Board], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(boards.iter().copied().map(Rows))
}

/// A solution. Its boards are costly and seldom wanted, so they are made later, from `route`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    moves: String,
    tiles: Vec<u8>,
    length: u32,
    optimal: bool,
    lower_bound: u32,
    nodes: u64,
    seconds: f64,
    pub stages: Option<Vec<Stage>>,
    route: [String; 3],
}

impl Solution {
    pub fn new(start: &Board, found: &tilebase::Solution, notation: Notation) -> Self {
        Self {
            moves: found.written(notation, start),
            tiles: found.tiles(start).collect(),
            length: found.length(),
            optimal: found.is_optimal(),
            lower_bound: found.lower_bound(),
            nodes: found.nodes(),
            seconds: found.search_time().as_secs_f64(),
            stages: None,
            route: [start.to_string(), found.moves().to_string(), found.metric().to_string()],
        }
    }
}

#[derive(Serialize)]
pub struct Stage {
    tiles: Vec<u8>,
    board: Rows,
    moves: String,
    length: u32,
    solved: bool,
    distance: Option<u32>,
    mistakes: Option<Vec<usize>>,
}

impl Stage {
    /// It has a `grade` if it is a stage of someone's answer.
    pub fn new(
        stage: tilebase::Stage,
        grade: Option<tilebase::Grade>,
        notation: Notation,
        metric: Metric,
    ) -> Self {
        Self {
            moves: notation.written(metric, &stage.board, &stage.moves),
            tiles: stage.tiles,
            board: Rows(stage.board),
            length: stage.length,
            solved: grade.as_ref().is_none_or(tilebase::Grade::solved),
            distance: grade.as_ref().and_then(|grade| grade.distance),
            mistakes: grade.and_then(|grade| grade.mistakes),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct IdaRun {
    distance: Option<u32>,
    lower_bound: u32,
    generated: u64,
    expanded: u64,
    iterations: u32,
    seconds: f64,
}

impl IdaRun {
    pub fn new(run: tilebase::IdaRun) -> Self {
        let tilebase::IdaRun { distance, lower_bound, generated, expanded, iterations, .. } = run;
        Self {
            distance,
            lower_bound,
            generated,
            expanded,
            iterations,
            seconds: run.search_time.as_secs_f64(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats<'a> {
    states: u64,
    counts: &'a [u64],
    mean: f64,
    mean_error: Option<f64>,
    median: u32,
    max: u32,
    #[serde(serialize_with = "as_rows")]
    hardest: &'a [Board],
    by_blank: Option<Vec<Stats<'a>>>,
}

impl<'a> Stats<'a> {
    pub fn new(stats: &'a tilebase::Stats, by_blank: Option<&'a [tilebase::Stats]>) -> Self {
        Self {
            states: stats.states(),
            counts: stats.counts(),
            mean: stats.mean(),
            mean_error: stats.mean_error(),
            median: stats.median(),
            max: stats.max(),
            hardest: stats.hardest(),
            by_blank: by_blank
                .map(|parts| parts.iter().map(|part| Self::new(part, None)).collect()),
        }
    }
}

#[derive(Serialize)]
pub struct Neighbour {
    pub r#move: String,
    pub board: Rows,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Expansions {
    distance: u32,
    must_expand: u64,
    may_expand: u64,
}

impl Expansions {
    pub fn new(work: tilebase::Expansions) -> Self {
        Self { distance: work.distance, must_expand: work.must_expand, may_expand: work.may_expand }
    }
}

#[derive(Serialize)]
pub struct Rung {
    pub distance: u32,
    #[serde(serialize_with = "as_rows")]
    pub boards: Vec<Board>,
    pub uniform: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grade<'a> {
    verdict: String,
    solved: bool,
    read: Option<String>,
    notation: Option<String>,
    reason: String,
    length: Option<usize>,
    distance: Option<u32>,
    lower_bound: Option<u32>,
    shortest_known: Option<u32>,
    first_mistake: Option<usize>,
    mistakes: Option<&'a [usize]>,
    remaining: Option<u32>,
    distances: Option<Vec<u32>>,
    pub stages: Option<Vec<Stage>>,
}

impl<'a> Grade<'a> {
    pub fn new(grade: &'a tilebase::Grade) -> Self {
        Self {
            verdict: grade.verdict.to_string(),
            solved: grade.solved(),
            read: grade.read(),
            notation: grade.notation().map(|notation| notation.to_string()),
            reason: render::why_graded(grade),
            length: grade.length,
            distance: grade.distance,
            lower_bound: grade.lower_bound,
            shortest_known: grade.shortest_known,
            first_mistake: grade.first_mistake.as_ref().map(|mistake| mistake.number),
            mistakes: grade.mistakes.as_deref(),
            remaining: grade.remaining,
            distances: grade.distances(),
            stages: None,
        }
    }
}

#[derive(Serialize)]
struct Evidence {
    board: Rows,
    estimate: f64,
    distance: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Estimates {
    distance: u32,
    boards: u64,
    min: f64,
    mean: f64,
    max: f64,
    mean_error: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    passed: bool,
    reason: String,
    boards: u64,
    overestimates: u64,
    counterexample: Option<Evidence>,
    pairs: u64,
    inconsistencies: u64,
    inconsistent_pair: Option<[Evidence; 2]>,
    mean_ratio: Option<f64>,
    mean_error: Option<f64>,
    left_out: u64,
    by_distance: Vec<Estimates>,
}

impl Audit {
    pub fn new(audit: &tilebase::Audit) -> Self {
        let evidence = |Estimated { board, estimate, distance, .. }| Evidence {
            board: Rows(board),
            estimate,
            distance,
        };
        let estimates = |all| {
            let tilebase::Estimates { distance, boards, min, mean, max, mean_error, .. } = all;
            Estimates { distance, boards, min, mean, max, mean_error }
        };
        Self {
            passed: audit.passed(),
            reason: render::audit_verdict(audit),
            boards: audit.boards,
            overestimates: audit.overestimates,
            counterexample: audit.counterexample.map(evidence),
            pairs: audit.pairs,
            inconsistencies: audit.inconsistencies,
            inconsistent_pair: audit.inconsistent_pair.map(|pair| pair.map(evidence)),
            mean_ratio: audit.mean_ratio(),
            mean_error: audit.mean_error(),
            left_out: audit.left_out,
            by_distance: audit.by_distance().map(estimates).collect(),
        }
    }
}
