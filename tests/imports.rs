//! The direction of imports, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may use those before it, and these outside things may be used from it onward.
const LAYERS: &[(&str, &[&str])] = &[
    ("budget", &[]),
    ("board", &[]),
    ("game", &["rand::"]),
    ("moves", &[]),
    ("arena", &[]),
    ("bot", &[]),
    ("notation", &["toml_edit", "anyhow"]),
    ("settings", &[]),
    ("engine", &[]),
    ("replay", &["serde"]),
    ("training", &[]),
    ("store", &["std::fs", "thread", "rustix"]),
    ("input", &["crossterm"]),
    ("stage", &[]),
    ("room", &[]),
    ("host", &["Instant::", "std::env"]),
    ("app", &[]),
    ("ui", &["ratatui"]),
    ("terminal", &["SystemTime", "signal_hook"]),
    ("club", &[]),
    ("cli", &["clap"]),
];

/// What only its first user, and the terminal, may touch.
const PRIVATE: [(&str, &[&str]); 7] = [
    ("Instant::", &["host", "club", "cli"]),
    ("std::env", &["host", "club", "cli"]),
    ("rustix", &["store", "host", "club", "cli"]),
    ("std::fs", &["store", "host", "club"]),
    ("SystemTime", &["cli"]),
    ("clap", &["cli"]),
    ("crossterm", &["input"]),
];

/// An engine is another process, so its module needs these sooner than its place would allow.
const FOR_ENGINES: [&str; 6] = ["serde", "std::fs", "thread", "Instant::", "rustix", "signal_hook"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests" || name == "rig") => Vec::new(),
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter([path.with_extension("rs")].into_iter().filter(|file| file.exists()))
        }
    }
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    for (place, (module, _)) in LAYERS.iter().enumerate() {
        let later = LAYERS[place + 1..].iter().flat_map(|(name, outside)| {
            outside.iter().map(|name| name.to_string()).chain([format!("crate::{name}")])
        });
        let private =
            PRIVATE.iter().filter(|(_, users)| *module != "terminal" && !users.contains(module));
        let mut barred: Vec<String> =
            later.chain(private.map(|thing| thing.0.into())).chain(["crate::{".into()]).collect();
        barred.retain(|name| *module != "engine" || !FOR_ENGINES.contains(&name.as_str()));
        let files = sources(&Path::new("src").join(module));
        assert!(!files.is_empty(), "{module}");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim().starts_with("//")) {
                assert!(
                    !barred.iter().any(|name| line.contains(name)),
                    "{}: {line}",
                    file.display()
                );
            }
        }
    }
}

/// The files beside this one that it names by `super::`.
fn siblings_used(file: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("\nmod tests {").next().unwrap();
    let mut names = Vec::new();
    for path in code.split("super::").skip(1) {
        let is_part_of_a_name = |c: char| c.is_alphanumeric() || c == '_';
        let end = if path.starts_with('{') {
            path.find(';')
        } else {
            path.find(|c| !is_part_of_a_name(c))
        };
        names.extend(path[..end.unwrap()].split(|c| !is_part_of_a_name(c)));
    }
    let is_a_module = |name: &&str| name.starts_with(char::is_lowercase);
    let beside = |name| file.with_file_name(name).with_extension("rs");
    names.into_iter().filter(is_a_module).map(beside).filter(|path| path.exists()).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for start in sources(Path::new("src")).into_iter().filter(|file| !file.ends_with("mod.rs")) {
        let mut reached = siblings_used(&start);
        let mut next = 0;
        while let Some(file) = reached.get(next).cloned() {
            assert_ne!(file, start, "it is reached from itself, by way of {reached:?}");
            let new = Vec::from_iter(
                siblings_used(&file).into_iter().filter(|used| !reached.contains(used)),
            );
            reached.extend(new);
            next += 1;
        }
    }
}
