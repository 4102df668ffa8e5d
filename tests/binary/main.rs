//! The real binary: on pipes, on a pty, in tmux and through OpenSSH.

#[cfg(target_os = "linux")]
mod club;
#[cfg(unix)]
mod engines;
#[cfg(unix)]
mod files;
mod home;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod leaving;
#[cfg(unix)]
mod link;
#[cfg(unix)]
mod playing;
mod printing;
#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod rooms;
#[cfg(unix)]
mod term;
mod tetrio;
mod training;
#[cfg(unix)]
mod via;
