//! Writes the JavaScript side of the bindings: `tilebase-bindgen ENGINE.wasm FOLDER`.
//!
//! Beside the engine it writes `page.wasm`, which is the same without the calls that the page never
//! makes.

use std::env;
use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

const NOT_ON_THE_PAGE: &[&str] = &[
    "solutions_take",
    "tablebase_allBoards",
    "tablebase_audit",
    "tablebase_auditEstimates",
    "tablebase_auditHeuristic",
    "tablebase_countSolutions",
    "tablebase_distances",
    "tablebase_estimates",
    "tablebase_expansions",
    "tablebase_ida",
    "tablebase_optimalMoves",
    "tablebase_scrambleMoves",
    "tablebase_solutions",
    "tablebase_solveMany",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [engine, folder] = &arguments[..] else {
        return Err("usage: tilebase-bindgen ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    output.emit(folder)?;

    let module = output.wasm_mut();
    for name in NOT_ON_THE_PAGE {
        module.exports.remove(name)?;
    }
    walrus::passes::gc::run(module);
    Ok(module.emit_wasm_file(Path::new(folder).join("page.wasm"))?)
}
