//! A throwaway home to run `tetris` in.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const TETRIS: &str = env!("CARGO_BIN_EXE_tetris");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn variables(&self) -> Vec<(&'static str, OsString)> {
        let folders = [
            ("HOME", ""),
            ("XDG_CONFIG_HOME", "config"),
            ("XDG_DATA_HOME", "data"),
            ("APPDATA", "data"),
        ];
        let others = [("TERM", "xterm-256color"), ("LANG", "C.UTF-8"), ("PS1", "ready> ")];
        let folders = folders.map(|(name, folder)| (name, self.path(folder).into()));
        folders.into_iter().chain(others.map(|(name, value)| (name, value.into()))).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(TETRIS);
        command
            .args(arguments.split_whitespace())
            .envs(self.variables())
            .current_dir(self.path(""));
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}
