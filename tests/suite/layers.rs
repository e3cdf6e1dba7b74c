//! Imports go down only, and rules name no trick of speed.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

/// A module's path from the crate's root, and its code without comments and tests.
type Module = (Vec<String>, String);

fn modules(folder: &Path, path: &[String]) -> Vec<Module> {
    let read = |file: &Path| {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let own = if name == "mod" { path.to_vec() } else { [path, &[name.to_owned()]].concat() };
        match name {
            "lib" | "main" | "tests" => Vec::new(),
            _ if file.is_dir() => modules(file, &own),
            _ if file.extension().is_some_and(|extension| extension == "rs") => {
                let text = std::fs::read_to_string(file).unwrap();
                let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                vec![(own, lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n"))]
            }
            _ => Vec::new(),
        }
    };
    folder.read_dir().unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect()
}

fn source() -> Vec<Module> {
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[])
}

/// Adds every path of the tree that a text starts with, and gives the rest of the text.
fn follow<'t>(text: &'t str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'t str {
    if let Some(mut rest) = text.trim_start().strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = follow(rest, path.clone(), found).trim_start_matches(|letter| !",}".contains(letter));
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        return &rest.trim_start()[1..];
    }
    let rest = text.trim_start().trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    match text[..text.len() - rest.len()].trim_start() {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        name => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => follow(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

/// All that a module names by `crate::` or `super::`, as paths from the crate's root.
fn imports((path, code): &Module) -> Vec<Vec<String>> {
    let (mut rest, mut found) = (&code[..], Vec::new());
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|start| rest.find(start)).min() {
        rest = follow(&rest[start..], path.clone(), &mut found);
    }
    found
}

/// The top-level modules that are on, or lead to, a circle of imports.
fn tangled(source: &[Module]) -> BTreeMap<String, BTreeSet<String>> {
    let mut left = BTreeMap::<_, BTreeSet<_>>::new();
    for module @ (path, _) in source {
        let others = imports(module).into_iter().map(|import| import[0].clone()).filter(|other| *other != path[0]);
        left.entry(path[0].clone()).or_default().extend(others);
    }
    while let Some(free) = left.keys().find(|name| left[*name].iter().all(|other| !left.contains_key(other))).cloned() {
        left.remove(&free);
    }
    left
}

#[test]
fn no_top_level_modules_import_each_other_round_a_circle() {
    let mut source = source();
    assert_eq!(tangled(&source), BTreeMap::new());
    source.push((vec!["basics".into(), "clock".into()], "use super::super::{error::{A, B as C}, cli::main};".into()));
    assert!(tangled(&source).contains_key("basics"), "a circle goes unseen");
}

#[test]
fn no_module_imports_from_a_layer_above_its_own() {
    let page = include_str!("../../docs/architecture.md");
    let (mut layers, mut layer) = (BTreeMap::new(), 0);
    for row in page.lines().skip_while(|line| !line.starts_with("|---")).skip(1).take_while(|line| !line.is_empty()) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        layer += usize::from(!cells[1].is_empty());
        layers.extend(cells[2].split(", ").map(|name| (name.trim_matches('`'), layer)));
    }
    for module @ (path, _) in &source() {
        let own = layers.get(&*path[0]).unwrap_or_else(|| panic!("the table of layers lacks `{}`", path[0]));
        for import in imports(module) {
            assert!(layers.get(&*import[0]).is_none_or(|its| its >= own), "{path:?} imports {import:?}");
        }
    }
}

#[test]
fn a_worlds_state_imports_no_rule_and_no_world_knows_another() {
    let mut checked = BTreeSet::new();
    for module @ (path, _) in source().iter().filter(|(path, _)| path[0] == "worlds" && path.len() > 2) {
        let allowed: &[_] = match &*path[2] {
            "state" => &["state"],
            "rules" => &["state", "rules"],
            _ => &[],
        };
        for import in imports(module).iter().filter(|import| import[0] == "worlds") {
            let is_allowed = import[1] == path[1] && (allowed.is_empty() || allowed.contains(&&*import[2]));
            assert!(is_allowed, "{} imports {}", path.join("::"), import.join("::"));
        }
        checked.extend((!allowed.is_empty()).then(|| path[1..3].to_vec()));
    }
    assert_eq!(checked.len(), 2 * biotope::worlds::all().count(), "each world has `state` and `rules`");
}

#[test]
fn no_rule_names_a_trick_of_speed() {
    for (path, code) in source().iter().filter(|(path, _)| path[0] == "worlds") {
        let in_any = ["prefetch", "fearless_simd", "dispatch!"];
        let in_rules = ["rayon", "par_iter", "par_chunks", "Standby", "BLOCK", "BATCH", "LANES"];
        let is_rule = path.get(2).is_some_and(|group| group == "rules");
        for word in in_any.iter().chain(in_rules.iter().filter(|_| is_rule)) {
            assert!(!code.contains(word), "{} has `{word}`", path.join("::"));
        }
    }
}
