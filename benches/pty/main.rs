//! The real binary, and vitetris if it is installed, measured from outside on an 80×24 pty.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::measure();
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark reads /proc, and so needs Linux.");
}
