//! Each folder of `src/` uses only itself and the folders before it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] =
    ["puzzle", "runtime", "engine", "solver", "input", "grading", "analysis", "render"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_layer_uses_a_later_one_or_the_crates_root() {
    let mut faults = Vec::new();
    for (rank, layer) in LAYERS.iter().enumerate() {
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let is_for_tests = |path: &PathBuf| {
            ["tests.rs", "training.rs", "fixtures.rs"].iter().any(|name| path.ends_with(name))
        };
        for path in files.iter().filter(|path| !is_for_tests(path)) {
            let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            for line in code.filter(|line| !line.trim_start().starts_with("//")) {
                let mut used = line.split("crate::").skip(1);
                if !used.all(|name| LAYERS[..=rank].iter().any(|layer| name.starts_with(layer))) {
                    faults.push(format!("{}: {line}", path.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
