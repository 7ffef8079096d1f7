//! Imports run one way, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from those before it, and from its own folder.
const LAYERS: [&str; 25] = [
    "base",
    "board",
    "format",
    "simd",
    "run",
    "opencl",
    "methods::colours",
    "methods",
    "methods::branches",
    "methods::slots",
    "methods::backtracking",
    "methods::classic",
    "methods::clashes",
    "methods::fewest",
    "methods::vector",
    "methods::split",
    "methods::levels",
    "methods::join",
    "methods::stars",
    "methods::list",
    "search",
    "count",
    "count::journal",
    "questions",
    "explain",
];

/// No method knows another.
const METHODS: std::ops::Range<usize> = 10..19;

fn layer(path: &str) -> Option<usize> {
    let holds = |layer: &&str| path == *layer || path.starts_with(&format!("{layer}::"));
    LAYERS
        .iter()
        .enumerate()
        .filter(|(_, layer)| holds(layer))
        .max_by_key(|(_, layer)| layer.len())
        .map(|found| found.0)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The paths that a module's code names from the root, or by climbing with `super`.
fn paths(module: &str, code: &str) -> Vec<String> {
    let code: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join(" ").replace("$crate", "crate").replace(", ", ",");
    let mut found = Vec::new();
    for word in code.split(|c: char| !c.is_alphanumeric() && !"_:{,".contains(c)) {
        let (climbs, parts) = (word.matches("super::").count(), module.split("::").collect::<Vec<_>>());
        let path = match word.strip_prefix("crate::") {
            Some(path) => path.to_string(),
            None if word.starts_with("super::") => {
                [&parts[..parts.len() - climbs], &[word.trim_start_matches("super::")]].concat().join("::")
            }
            None => continue,
        };
        match path.split_once('{') {
            Some((folder, names)) => found.extend(names.split(',').map(|name| format!("{folder}{name}"))),
            None => found.push(path),
        }
    }
    found
}

fn faults(module: &str, code: &str) -> Vec<String> {
    let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
    let wrong = paths(module, code).into_iter().filter(|path| {
        layer(path)
            .is_none_or(|other| other > own || other != own && METHODS.contains(&own) && METHODS.contains(&other))
    });
    wrong.map(|path| format!("{module} imports {path}")).collect()
}

#[test]
fn a_folder_imports_only_from_those_before_it_and_never_through_the_root() {
    let (root, mut all, mut modules) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), 0);
    for file in files(&root).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs")) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let module = module.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod");
        let module = module.collect::<Vec<_>>().join("::");
        // A test may ask any question.
        if module != "lib" && !module.split("::").any(|part| part.starts_with("test")) {
            let code = fs::read_to_string(&file).unwrap().replace('\r', "");
            all.extend(faults(&module, code.split("#[cfg(test)]\nmod tests {").next().unwrap()));
            modules += 1;
        }
    }
    assert!(all.is_empty() && modules > 100, "{all:#?}");
}

#[test]
fn each_way_to_import_is_seen() {
    for code in [
        "use crate::questions::check::check;",
        "use crate::{Board, Error};",
        "use crate::methods::{plan, list};",
        "use crate::methods::vector::Vector;",
        "let n = super::super::list::len();",
    ] {
        assert!(!faults("methods::join::worker", code).is_empty(), "{code}");
    }
    assert!(faults("methods::join::worker", "use crate::methods::{problem, plan};\nuse super::matrix;").is_empty());
}
