//! A club's processes: the system's sshd, and each visit's watchdog.

mod processes;
mod refusals;
mod server;
mod sshd;
mod watchdog;

pub use server::serve;
pub use sshd::{Admission, Config, visitor};
pub use watchdog::{BANNED, Messenger, Watchdog};
