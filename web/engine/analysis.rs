//! The questions about many boards or all: draws, statistics, estimates and audits.

use js_sys::{Float64Array, Function, Uint8Array};
use tilebase::Scramble;
use wasm_bindgen::prelude::*;

use crate::callback;
use crate::failure::Result;
use crate::memory::{copied, gathered};
use crate::tablebase::Tablebase;
use crate::values::{Audit, Expansions, IdaRun, Rows, Rung, Stats, to_js};

/// Which boards to draw.
#[wasm_bindgen]
pub struct Draw(Scramble);

#[wasm_bindgen]
impl Draw {
    /// `ends` has the least and the most of each range of distances.
    #[wasm_bindgen(constructor)]
    pub fn new(
        count: u32,
        seed: u64,
        ends: &[u32],
        uniform: Option<bool>,
        blank_home: bool,
        unsolvable: bool,
    ) -> Self {
        let mut it = Scramble::new(count.into(), seed);
        it.distances = ends.as_chunks().0.iter().map(|&[least, most]| least..=most).collect();
        (it.uniform, it.blank_home, it.unsolvable) = (uniform, blank_home, unsolvable);
        Self(it)
    }
}

#[wasm_bindgen]
impl Tablebase {
    pub fn scramble(&self, draw: Draw) -> Result<js_sys::Array> {
        self.inner.scramble(&draw.0)?.map(|board| to_js(&Rows(board))).collect()
    }

    pub fn ladder(&self, draw: Draw) -> Result<JsValue> {
        let rungs = self.inner.ladder(&draw.0)?.into_iter();
        to_js(
            &rungs
                .map(|it| Rung { distance: it.distance, boards: it.boards, uniform: it.is_uniform })
                .collect::<Vec<_>>(),
        )
    }

    pub fn stats(&self, by_blank: bool) -> Result<JsValue> {
        if !by_blank {
            return to_js(&Stats::new(&self.inner.stats()?, None));
        }
        let (whole, parts) = self.inner.stats_by_blank()?;
        to_js(&Stats::new(&whole, Some(&parts)))
    }

    pub fn sample(&self, count: u32, seed: u64) -> Result<JsValue> {
        to_js(&Stats::new(&self.inner.sample(count.into(), seed)?, None))
    }

    pub fn estimates(&self, cells: &Uint8Array, heuristic: &str) -> Result<Vec<i16>> {
        let heuristic = heuristic.parse()?;
        let (_, estimates) =
            self.ask_about(cells, |cells| self.inner.estimates(cells, heuristic))?;
        gathered(estimates.into_iter().map(|estimate| estimate as i16))
    }

    pub fn expansions(&self, board: &str, heuristic: &str) -> Result<JsValue> {
        to_js(&self.inner.expansions(&self.board(board)?, heuristic.parse()?)?.map(Expansions::new))
    }

    pub fn ida(&self, board: &str, heuristic: &str, order: &str) -> Result<JsValue> {
        let tablebase = self.inner.clone().with_order(order.parse()?);
        to_js(&tablebase.ida(&self.board(board)?, heuristic.parse()?)?.map(IdaRun::new))
    }

    #[wasm_bindgen(js_name = auditHeuristic)]
    pub fn audit_heuristic(&self, name: &str) -> Result<JsValue> {
        to_js(&Audit::new(&self.inner.audit_heuristic(name.parse()?)?))
    }

    #[wasm_bindgen(js_name = auditEstimates)]
    pub fn audit_estimates(&self, cells: &Uint8Array, estimates: &Float64Array) -> Result<JsValue> {
        let mut copy = gathered(std::iter::repeat_n(0.0, estimates.length() as usize))?;
        estimates.copy_to(&mut copy);
        to_js(&Audit::new(&self.inner.audit_estimates(&copied(cells)?, &copy)?))
    }

    pub fn audit(&self, heuristic: &Function) -> Result<JsValue> {
        to_js(&Audit::new(&callback::audit(&self.inner, heuristic)?))
    }

    #[wasm_bindgen(js_name = allBoards)]
    pub fn all_boards(&self) -> Result<js_sys::Array> {
        let parts = js_sys::Array::new();
        for page in self.inner.pages(None)? {
            let entries = page.read()?;
            let cells: Vec<u8> = entries.iter().flat_map(|it| it.board.cells()).copied().collect();
            parts.push(&Uint8Array::from(&cells[..]));
        }
        Ok(parts)
    }
}
