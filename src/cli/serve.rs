//! `tetris serve`, and the flags that it hands on to `tetris guest`.

use std::net::SocketAddr;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use strum::{EnumMessage, VariantArray};

use crate::club::{Admission, Config, serve};
use crate::store::{Club, Limit, Limits, Paths};

#[derive(Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0 is every address
    #[arg(long, value_name = "ADDR:PORT", value_parser = read_address)]
    #[arg(default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Let in the public keys in this file, one a line
    #[arg(long, value_name = "FILE")]
    allow: Option<PathBuf>,
    /// Let in anyone who has a key
    #[arg(long, conflicts_with = "allow")]
    anyone: bool,
    /// Print the lines for the system's sshd, and start nothing
    #[arg(long)]
    print_config: bool,
    #[command(flatten)]
    club: ClubFlags,
}

#[derive(Args)]
pub struct ClubFlags {
    /// Keep the club's files here, and not in the data folder
    #[arg(long, value_name = "DIR")]
    club: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

fn read_address(text: &str) -> Result<SocketAddr, &'static str> {
    match text.replace("localhost", "127.0.0.1").parse::<SocketAddr>() {
        Ok(address) if address.port() > 0 => Ok(address),
        _ => Err("use an address and a port, as in 0.0.0.0:2222"),
    }
}

impl Args for Limits {
    fn augment_args(command: Command) -> Command {
        command.args(Limit::VARIANTS.iter().map(|limit| {
            let help = limit.get_documentation().unwrap_or_default();
            let flag = Arg::new(limit.flag()).long(limit.flag()).value_name("N");
            let flag = flag.value_parser(value_parser!(u32)).allow_negative_numbers(true);
            flag.help(format!("{help} [default: {}]", limit.default_figure()))
                .help_heading("Limits")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Limits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::new(|limit| matches.get_one(limit.flag()).copied()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|limits| *self = limits)
    }
}

impl ClubFlags {
    pub fn open(&self, paths: &Paths) -> Result<Club> {
        Ok(Club { folder: club_folder(self.club.as_deref(), paths)?, limits: self.limits })
    }
}

/// The folder that `--club` names, or else the one in the data folder.
pub fn club_folder(named: Option<&Path>, paths: &Paths) -> Result<PathBuf> {
    match named {
        Some(folder) => Ok(absolute(folder)?),
        None => Ok(paths.data()?.join("club")),
    }
}

impl Serve {
    /// Returns what is left to print.
    pub fn run(&self, paths: &Paths) -> Result<String> {
        let admission = match &self.allow {
            Some(keys) => Admission::Listed(absolute(keys)?),
            None if self.anyone => Admission::Anyone,
            None => bail!("say who may come in: --allow FILE for a list of keys, or --anyone"),
        };
        let config = Config::new(self.club.open(paths)?, admission)?;
        if self.print_config {
            return config.for_system_sshd();
        }
        serve(&config, self.listen).map(|()| String::new())
    }
}
