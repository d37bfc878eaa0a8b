//! Distributions as text, CSV, JSON and SVG.

use tilebase::render::{self, phrase};
use tilebase::{Board, Rules, Shape, Stats, put};

use crate::format::board::write_board;
use crate::format::chart::{self, Column};
use crate::format::row::{Row, Syntax};
use crate::format::text::{Grid, Screen};

const HARDEST_SHOWN: usize = 6;

/// One distribution, and what goes with it. Several are always for goals of one size.
#[derive(Default)]
pub struct Distribution {
    /// Only files may have no good board, several goals, or no solvable board.
    pub shape: Option<Shape>,
    pub goal: Option<Board>,
    pub stats: Option<Stats>,
    pub rules: Rules,
    /// Empty unless it was asked for.
    pub by_blank: Vec<Stats>,
    pub solutions: Option<u64>,
    /// A sample's.
    pub seed: Option<u64>,
    pub listed: Option<Listed>,
}

/// What files hold besides their solvable boards.
pub struct Listed {
    pub name: String,
    pub unsolvable: u64,
    pub left_out: u64,
}

impl Distribution {
    fn goal_in_words(&self) -> String {
        self.goal.as_ref().map_or("as each record gives".into(), phrase::goal)
    }

    fn counts(&self) -> &[u64] {
        self.stats.as_ref().map_or(&[], Stats::counts)
    }

    fn hardest(&self) -> &[Board] {
        self.stats.as_ref().map_or(&[], Stats::hardest)
    }

    fn states(&self) -> u64 {
        self.stats.as_ref().map_or(0, Stats::states)
    }

    /// The figures under a histogram, each with its label.
    fn figures(&self) -> Vec<(&'static str, String)> {
        let mut figures = vec![("Boards", phrase::grouped(self.states()))];
        if let Some(Listed { unsolvable, left_out, .. }) = self.listed {
            if unsolvable > 0 {
                put!(&mut figures[0].1, ", and {} unsolvable", phrase::grouped(unsolvable));
            }
            figures.extend((left_out > 0).then(|| ("Left out", phrase::count(left_out, "record"))));
        }
        if let Some(stats) = &self.stats {
            figures.push(("Mean", format!("{:.2}", stats.mean())));
            figures.extend(stats.mean_error().map(|error| ("Std error", format!("{error:.2}"))));
            figures.push(("Median", stats.median().to_string()));
            figures.push(("Maximum", stats.max().to_string()));
            figures.extend(self.solutions.map(|all| ("Optimal", phrase::count(all, "solution"))));
            let hardest = stats.counts()[stats.max() as usize];
            figures.push(("Hardest", phrase::count(hardest, "board")));
        }
        figures
    }
}

pub fn in_text(all: &[Distribution], screen: Screen, out: &mut String) {
    let heading =
        |number: usize| if all.len() > 1 { format!("Goal {number}") } else { "Goal".into() };
    if let Some(shape) = all[0].shape {
        screen.field("Size", &shape.to_string(), out);
        for (number, one) in (1..).zip(all) {
            screen.field(&heading(number), &one.goal_in_words(), out);
        }
    }
    screen.rules(&all[0].rules, out);
    if let Some(seed) = all[0].seed {
        screen.field("Sample", &format!("random boards, from the seed {seed}"), out);
    }
    match all {
        [one] => alone(one, screen, out),
        _ => side_by_side(all, screen, out),
    }
    for (number, one) in (1..).zip(all).filter(|(_, one)| !one.by_blank.is_empty()) {
        let whose = if all.len() > 1 { format!(", for goal {number}") } else { String::new() };
        let words = format!("The mean and the greatest distance, by the blank's cell{whose}:");
        screen.paragraph(&words, out);
        chart::on_the_board(&one.by_blank, one.shape.map_or(1, Shape::cols), out);
    }
}

fn alone(one: &Distribution, screen: Screen, out: &mut String) {
    if let Some(stats) = &one.stats {
        chart::histogram(stats, screen, out);
        out.push('\n');
    }
    for (label, mut value) in one.figures() {
        if label == "Hardest" && one.hardest().len() > HARDEST_SHOWN {
            put!(&mut value, ", the first {HARDEST_SHOWN} below");
        }
        screen.field(label, &value, out);
    }
    let hardest = one.hardest().iter().take(HARDEST_SHOWN);
    screen.grids(&Vec::from_iter(hardest.map(|board| Grid::new("", board))), out);
}

fn side_by_side(all: &[Distribution], screen: Screen, out: &mut String) {
    chart::histograms(&Vec::from_iter(all.iter().flat_map(|one| &one.stats)), "Goal", screen, out);
    let labels = all[0].figures().into_iter().map(|(label, _)| label.to_owned());
    let figures = (1..).zip(all).map(|(number, one)| {
        Column::right(format!("Goal {number}"), one.figures().into_iter().map(|(_, value)| value))
    });
    chart::table(&Column::left("", labels), &Vec::from_iter(figures), screen, out);
}

pub fn in_csv(all: &[Distribution], out: &mut String) {
    let (is_split, has_goals) = (!all[0].by_blank.is_empty(), all.len() > 1);
    let words = all[0].rules.to_string();
    let [blank, goal, rules] =
        [(is_split, ",blank"), (has_goals, ",goal"), (!words.is_empty(), ",rules")]
            .map(|(is_there, column)| if is_there { column } else { "" });
    put!(out, "distance,states{blank}{goal}{rules}\n");
    for one in all {
        let parts = if is_split { &one.by_blank } else { one.stats.as_slice() };
        for (cell, part) in parts.iter().enumerate() {
            for (distance, &states) in part.counts().iter().enumerate() {
                let mut row = Row::new(Syntax::Csv, out);
                row.number("distance", Some(distance));
                row.number("states", Some(states));
                if is_split {
                    row.number("blank", Some(cell));
                }
                if let Some(goal) = one.goal.filter(|_| has_goals) {
                    row.board("goal", &goal);
                }
                row.rules(&words);
                row.end();
            }
        }
    }
}

pub fn in_json(one: &Distribution, out: &mut String) {
    let (mut row, stats) = (Row::new(Syntax::Json, out), one.stats.as_ref());
    row.word_or_null("size", one.shape.map(|shape| shape.to_string()).as_deref());
    match &one.goal {
        Some(goal) => row.board("goal", goal),
        None => row.null("goal"),
    }
    row.number("states", Some(one.states()));
    row.number("max", stats.map(Stats::max));
    chart::fraction(&mut row, "mean", stats.map(Stats::mean));
    row.number("median", stats.map(Stats::median));
    row.list("counts", one.counts(), |count, out| put!(out, "{count}"));
    row.list("hardest", one.hardest(), |board, out| write_board(Syntax::Json, board, out));
    if one.solutions.is_some() {
        row.number("solutions", one.solutions);
    }
    if let Some(listed) = &one.listed {
        row.number("unsolvable", Some(listed.unsolvable));
        row.number("left_out", Some(listed.left_out));
    }
    if one.seed.is_some() {
        chart::fraction(&mut row, "mean_error", stats.and_then(Stats::mean_error));
        row.number("seed", one.seed);
    }
    if !one.by_blank.is_empty() {
        row.list("by_blank", &one.by_blank, |cell, out| {
            let mut object = Row::new(Syntax::Json, out);
            object.list("counts", cell.counts(), |count, out| put!(out, "{count}"));
            chart::fraction(&mut object, "mean", Some(cell.mean()));
            object.number("max", Some(cell.max()));
            object.close();
        });
    }
    row.rules(&one.rules.to_string());
    row.end();
}

pub fn in_svg(all: &[Distribution]) -> String {
    let known = all.iter().filter_map(|one| Some((one.goal.as_ref()?, one.stats.as_ref()?, one)));
    let known = Vec::from_iter(known);
    match (&all[0], known.as_slice()) {
        (one @ Distribution { listed: Some(listed), .. }, _) => files_in_svg(one, listed),
        (one, _) if !one.by_blank.is_empty() => {
            let splits = known.iter().map(|(goal, _, one)| (*goal, one.by_blank.as_slice()));
            render::blank_means(&Vec::from_iter(splits))
        }
        _ => render::histograms(&Vec::from_iter(
            known.iter().map(|(goal, stats, _)| (*goal, *stats)),
        )),
    }
}

fn files_in_svg(one: &Distribution, Listed { name, unsolvable, left_out }: &Listed) -> String {
    let mut label = phrase::count(one.states(), "board");
    if let Some(goal) = &one.goal {
        put!(&mut label, " to the goal {}", phrase::goal(goal));
    }
    label += &phrase::under(&one.rules);
    for (&count, what) in [(unsolvable, "unsolvable"), (left_out, "left out")] {
        if count > 0 {
            put!(&mut label, "; {} {what}", phrase::grouped(count));
        }
    }
    let series = Vec::from_iter(one.stats.iter().map(|stats| (label.as_str(), stats)));
    render::distributions(&format!("Distances in {name}"), &series)
}
