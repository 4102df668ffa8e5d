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
