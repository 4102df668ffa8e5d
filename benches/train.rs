//! Trains the bot's networks from nothing: `cargo bench --bench train -- FILE`.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).filter(|word| word != "--bench");
    let path = paths.next().context("name a new file: cargo bench --bench train -- FILE")?;
    // A file that exists is refused, and before the training starts.
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = File::create_new(&path).with_context(cannot_write)?;
    file.write_all(&tetris::bench::train()).with_context(cannot_write)
}
