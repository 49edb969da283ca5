//! The time limits on shrinking.

use std::time::Duration;

use web_time::Instant;

/// Losing one part in so many of its bytes is real progress for an input.
const PROGRESS_SHARE: usize = 10;

/// Tells when to stop shrinking, though a pass might still help.
pub struct Timer {
    start: Instant,
    limit: Duration,
    /// How long to go on without real progress.
    patience: Option<Duration>,
    last_progress: Instant,
    bytes_at_last_progress: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timeout {
    Deadline,
    NoProgress,
}

impl Timer {
    pub fn start(bytes: usize, limit: Duration, patience: Option<Duration>) -> Self {
        let start = Instant::now();
        Self { start, limit, patience, last_progress: start, bytes_at_last_progress: bytes }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.start.checked_add(self.limit)
    }

    pub(super) fn note_size(&mut self, bytes: usize) {
        let gain = self.bytes_at_last_progress.saturating_sub(bytes);
        if gain * PROGRESS_SHARE >= self.bytes_at_last_progress {
            self.last_progress = Instant::now();
            self.bytes_at_last_progress = bytes;
        }
    }

    pub(super) fn timeout(&self) -> Option<Timeout> {
        if self.start.elapsed() >= self.limit {
            return Some(Timeout::Deadline);
        }
        (self.last_progress.elapsed() > self.patience?).then_some(Timeout::NoProgress)
    }
}
