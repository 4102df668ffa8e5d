//! What sshd is told, and what it tells of a visitor.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use strum::VariantArray;

use super::processes::output_of;
use crate::store::{Club, Limit, Visitor, read_text};

pub const HOST_KEY: &str = "host_key";
pub const PID_FILE: &str = "sshd.pid";
/// sshd has no way to speak only to those whom it refuses, so everyone sees this.
const BANNER: &str =
    "This is a tetris club. If you have no SSH key, make one: ssh-keygen -t ed25519\n";
/// These folders are seldom on an ordinary user's `PATH`.
const SSHD_FOLDERS: [&str; 3] = ["/usr/sbin", "/usr/local/sbin", "/sbin"];
const INSTALL: &str = "there is no sshd here; install OpenSSH's server, as with \
    apt install openssh-server, dnf install openssh-server or pacman -S openssh";

/// These rules apply to every guest. Each kind of forwarding is named, since `DisableForwarding` has
/// missed some (CVE-2025-32728). The two variables only choose colours.
const RULES: &str = "\
AuthenticationMethods publickey
PubkeyAuthentication yes
PasswordAuthentication no
KbdInteractiveAuthentication no
ExposeAuthInfo yes
PermitTTY yes
PermitUserRC no
DisableForwarding yes
AllowAgentForwarding no
AllowTcpForwarding no
AllowStreamLocalForwarding no
X11Forwarding no
PermitTunnel no
AcceptEnv COLORTERM NO_COLOR
MaxSessions 4
ClientAliveInterval 15
ClientAliveCountMax 4
";

/// These rules are for the club's private sshd. Its log has to be at INFO to show refusals, and a
/// first visitor needs time to check the fingerprint.
const PRIVATE_RULES: &str = "\
LogLevel INFO
LoginGraceTime 120
StrictModes no
PrintMotd no
PermitUserEnvironment no
";
/// However small the club, so many logins may be under way at once.
const FEWEST_LOGINS: usize = 10;

/// sshd starts the game through the account's login shell, which first runs the start-up files that
/// these variables lead it to. One of those could hand the guest a shell, as `exec zsh` does.
const START_UP_FOLDERS: [&str; 4] = ["HOME", "ZDOTDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];
/// This folder has no start-up files. The club's own folder might, since it could be a home.
const SHELL_HOME: &str = "shell-home";

pub enum Admission {
    Anyone,
    /// The keys in this file.
    Listed(PathBuf),
}

pub struct Config {
    pub club: Club,
    pub user: String,
    pub sshd: PathBuf,
    admission: Admission,
}

impl Config {
    /// Checks that a club can be served from this account, and makes its folder.
    pub fn new(club: Club, admission: Admission) -> Result<Self> {
        ensure!(
            !rustix::process::geteuid().is_root(),
            "a club must not run as root; give it an account of its own, and run this as that"
        );
        let user = output_of(Command::new("id").arg("-un"))?;
        // Where there is no getent, the shell goes unchecked.
        let account = output_of(Command::new("getent").args(["passwd", &user])).unwrap_or_default();
        ensure!(
            !account.ends_with("/nologin") && !account.ends_with("/false"),
            "sshd starts the game through {user}'s shell, and there is none; set it to /bin/sh"
        );
        let path = std::env::var_os("PATH").unwrap_or_default();
        let sshd = find_sshd(std::env::split_paths(&path).chain(SSHD_FOLDERS.map(PathBuf::from)))?;
        if let Admission::Listed(path) = &admission {
            check_keys(path).context("--allow")?;
        }
        club.write("banner", BANNER)?;
        Ok(Self { club, user, sshd, admission })
    }

    /// The config of an sshd that serves only the club.
    pub fn for_private_sshd(&self, listen: SocketAddr) -> Result<String> {
        let key = quoted(&self.club.file(HOST_KEY), '"')?;
        let pid = quoted(&self.club.file(PID_FILE), '"')?;
        let logins = self.club.limits[Limit::Guests].max(FEWEST_LOGINS);
        let logins_each = self.club.limits[Limit::Connections].max(FEWEST_LOGINS);
        // Given one figure for MaxStartups, some releases start to drop logins at ten.
        let mut config = format!(
            "ListenAddress {listen}\nHostKey {key}\nPidFile {pid}\n\
             MaxStartups {logins}:30:{logins}\n{PRIVATE_RULES}"
        );
        config += &self.if_known(&format!("PerSourceMaxStartups {logins_each}"));
        // An office shares one address, so one person's mistakes would lock everyone out.
        config += &self.if_known("PerSourcePenalties no");
        Ok(config + &self.for_guests()?)
    }

    /// What to add to the config of the system's sshd.
    pub fn for_system_sshd(&self) -> Result<String> {
        let user = &self.user;
        // A Match block cannot turn these two off, so each is given a source with no keys in it.
        let mut block = self.for_guests()? + "TrustedUserCAKeys /dev/null\n";
        if let Admission::Listed(_) = self.admission {
            block +=
                &format!("AuthorizedKeysCommand /bin/echo\nAuthorizedKeysCommandUser {user}\n");
        }
        Ok(format!(
            "# Put this at the end of /etc/ssh/sshd_config, and reload sshd.\nMatch User {user}\n{}",
            textwrap::indent(&block, "    ")
        ))
    }

    fn for_guests(&self) -> Result<String> {
        let user = &self.user;
        let keys = match &self.admission {
            Admission::Listed(path) => quoted(path, '"')?,
            Admission::Anyone => format!(
                "none\nAuthorizedKeysCommand /bin/echo %t %k\nAuthorizedKeysCommandUser {user}"
            ),
        };
        let tetris = quoted(&std::env::current_exe()?, '\'')?;
        let folder = quoted(&self.club.folder, '\'')?;
        let limits = Limit::VARIANTS.iter().map(|&limit| (limit, self.club.limits[limit]));
        let flags: String = limits
            .filter(|&(limit, figure)| figure != limit.default_figure() as usize)
            .map(|(limit, figure)| format!(" --{} {figure}", limit.flag()))
            .collect();
        Ok(format!(
            "ForceCommand exec {tetris} guest --club {folder}{flags}\nAllowUsers {user}\n\
             AuthorizedKeysFile {keys}\nBanner {}\nSetEnv {}\n{RULES}{}",
            quoted(&self.club.file("banner"), '"')?,
            self.environment()?,
            // A connection that runs no command would meet none of the game's limits.
            self.if_known("UnusedConnectionTimeout 10")
        ))
    }

    /// The variables that every guest's shell and game are given.
    fn environment(&self) -> Result<String> {
        let home = quoted(&self.club.file(SHELL_HOME), '"')?;
        let folders = START_UP_FOLDERS.map(|name| format!("{name}={home}")).join(" ");
        // ssh passes on no locale that can be relied on, so a guest's terminal is taken to show UTF-8.
        Ok(format!("LANG=C.UTF-8 BASH_ENV= ENV= {folders}"))
    }

    /// A line of config, unless this sshd is too old for it. `-?` stops sshd with its usage, and an
    /// option that it does not know stops it sooner.
    fn if_known(&self, line: &str) -> String {
        let answer = |line| Command::new(&self.sshd).args(["-o", line, "-?"]).output().ok();
        if answer(line) == answer("MaxSessions 1") { format!("{line}\n") } else { String::new() }
    }
}

fn find_sshd(folders: impl Iterator<Item = PathBuf>) -> Result<PathBuf> {
    let mut places = folders.map(|folder| folder.join("sshd"));
    places.find(|sshd| sshd.is_absolute() && sshd.is_file()).context(INSTALL)
}

/// A path as one word, for sshd or for the shell, which have no escapes in common.
fn quoted(path: &Path, quote: char) -> Result<String> {
    match path.to_str() {
        Some(text) if !text.contains(|c: char| c.is_control() || "\"'\\%".contains(c)) => {
            Ok(format!("{quote}{text}{quote}"))
        }
        _ => bail!("{}: sshd cannot be given a path with a quote, \\ or % in it", path.display()),
    }
}

/// sshd would skip a bad line without a word.
fn check_keys(path: &Path) -> Result<()> {
    let text = read_text(path)?;
    let name = path.display();
    let mut keys = 0;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            ensure!(
                line.split_whitespace().skip(1).any(|word| word.starts_with("AAAA")),
                "{name}: line {number}: this is not a public key, such as ssh-ed25519 AAAA..."
            );
            keys += 1;
        }
    }
    ensure!(keys > 0, "{name} has no keys in it");
    // sshd reads the file itself, and forgives less than `read_text` does.
    let listed = output_of(Command::new("ssh-keygen").arg("-lf").arg(path)).unwrap_or_default();
    let readable = listed.lines().count();
    ensure!(
        readable == keys,
        "{name}: sshd can read {readable} of its {keys} keys; check that each is whole, \
         and save the file as plain UTF-8 with no byte-order mark"
    );
    Ok(())
}

/// Who has connected to this process.
pub fn visitor() -> Option<Visitor> {
    let methods = read_text(Path::new(&std::env::var_os("SSH_USER_AUTH")?)).ok()?;
    let key = methods.lines().find_map(|line| line.strip_prefix("publickey "))?;
    let connection = std::env::var("SSH_CONNECTION").ok()?;
    let address = connection.split([' ', '%']).next()?.parse().ok()?;
    Some(Visitor::new(network(address), key))
}

/// One home has all the IPv6 addresses that share 64 bits, so those count as one.
fn network(address: IpAddr) -> String {
    match address.to_canonical() {
        IpAddr::V6(address) => format!("{}/64", Ipv6Addr::from(address.to_bits() >> 64 << 64)),
        address => address.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_organiser_with_no_sshd_is_told_how_to_install_it() {
        let folder = tempfile::tempdir().unwrap();
        let find = || find_sshd([folder.path().into()].into_iter());
        assert!(find().unwrap_err().to_string().contains("apt install openssh-server"));
        std::fs::write(folder.path().join("sshd"), "").unwrap();
        assert_eq!(find().unwrap(), folder.path().join("sshd"));
    }

    #[test]
    fn the_addresses_of_one_ipv6_network_count_as_one() {
        let counted = ["2001:db8:0:1::5", "2001:db8:0:1:ffff::", "::ffff:192.0.2.1", "192.0.2.1"]
            .map(|address| network(address.parse().unwrap()));
        assert_eq!(counted, ["2001:db8:0:1::/64", "2001:db8:0:1::/64", "192.0.2.1", "192.0.2.1"]);
    }
}
