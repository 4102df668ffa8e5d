//! Time on the processor, so that a busy machine slows a match but favours neither side.
//! Where the system does not count it, the wall clock stands in.

use std::fs;
use std::time::Duration;

use crate::game::Ticks;

/// Starts a clock for this thread, which tells the share of `time` that is gone.
pub fn share_of(time: Ticks) -> impl Fn() -> f32 {
    let elapsed = stopwatch();
    let time = Duration::from_millis(time.0);
    move || elapsed().div_duration_f32(time)
}

/// Gives the lowest priority to this thread and those that it starts. Only Linux has one for each.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 19);
}

/// Starts a clock for this thread.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn stopwatch() -> impl Fn() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let start = now();
    move || now() - start
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn stopwatch() -> impl Fn() -> Duration {
    let start = std::time::Instant::now();
    move || start.elapsed()
}

/// What Linux says of the threads of another process. Elsewhere it seems idle.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    /// Some thread is running, or waiting for a processor.
    pub is_busy: bool,
}

impl Usage {
    pub fn of(process: u32) -> Self {
        let mut usage = Self::default();
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
        {
            let read = |file| fs::read_to_string(thread.path().join(file)).unwrap_or_default();
            let nanoseconds = read("schedstat").split(' ').next().and_then(|run| run.parse().ok());
            let is_running = read("stat").rsplit(") ").next().is_some_and(|at| at.starts_with('R'));
            usage.time += Duration::from_nanos(nanoseconds.unwrap_or(0));
            usage.is_busy |= is_running && nanoseconds.is_some();
        }
        usage
    }
}
