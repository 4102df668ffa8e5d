//! Which command lines may be run: any of the account's owner, and of a guest's those that `guests`
//! lets through.

#[cfg(unix)]
mod guests;

use anyhow::Result;

use super::command::{Cli, command, exit_with};
use super::help;
use crate::settings::Access;
use crate::store::Paths;

/// A command line that may be run, and what its player may go on to set.
pub struct Permitted {
    cli: Cli,
    access: Access,
    /// What a guest gave as `--name`. Their name is the club's to keep, and is no setting.
    #[cfg(unix)]
    wanted_name: Option<String>,
}

impl Permitted {
    /// This process's own arguments. Whoever gave them can do all that the account can already.
    pub fn for_the_owner(paths: &Paths) -> Result<Self> {
        let words = Vec::from_iter(std::env::args_os());
        // Describing every flag is much of the start's time, and plain `tetris` needs none of it.
        if words.len() <= 1 {
            return Ok(Self::unchecked(Cli::default()));
        }
        let matches = help::parse(&words, || help::fitted(command(paths)));
        Cli::read(&matches.unwrap_or_else(|error| exit_with(&error))).map(Self::unchecked)
    }

    fn unchecked(cli: Cli) -> Self {
        Self {
            cli,
            access: Access::Full,
            #[cfg(unix)]
            wanted_name: None,
        }
    }

    #[cfg(test)]
    pub fn for_a_test(cli: Cli) -> Self {
        Self::unchecked(cli)
    }

    pub fn cli(&self) -> &Cli {
        &self.cli
    }

    pub fn access(&self) -> Access {
        self.access
    }
}
