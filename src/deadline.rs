//! The time limit that the liar game's engines and the generator heed.

use std::time::Duration;

// In a browser, the standard library's clock panics.
use web_time::Instant;

pub struct OutOfTime;

pub type Timed<T> = Result<T, OutOfTime>;

#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// How long a game may take, unless the user says otherwise.
    pub const USUAL: Duration = Duration::from_secs(10);

    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    pub fn at(end: Option<Instant>) -> Self {
        Self(end)
    }

    /// The deadline that comes when this share of the time that is left has gone.
    pub fn share(self, share: f64) -> Self {
        Self(self.0.map(|end| {
            let now = Instant::now();
            end.min(now + end.saturating_duration_since(now).mul_f64(share))
        }))
    }

    pub fn is_past(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    pub fn check(self) -> Timed<()> {
        if self.is_past() { Err(OutOfTime) } else { Ok(()) }
    }
}
