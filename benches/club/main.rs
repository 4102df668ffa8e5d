//! A full club, through real OpenSSH, with the guests' `ssh` clients on the same machine.
//!
//! A number as an argument sets how many guests there are.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/club/server.rs"]
mod server;

#[cfg(target_os = "linux")]
fn main() {
    linux::measure(std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200));
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark reads /proc, and so needs Linux.");
}
