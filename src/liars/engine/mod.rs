//! Two ways to ask a circuit the same questions.

mod search;
mod table;

use std::time::{Duration, Instant};

pub use search::Search;
pub use table::{Block, Table, Window};

use super::circuit::Lit;

/// Up to here, trying all 2^P assignments is quicker than a SAT solver.
pub const TABLE_PLAYERS: usize = 14;

pub struct OutOfTime;

pub type Timed<T> = Result<T, OutOfTime>;

#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    pub fn check(self) -> Timed<()> {
        if self.0.is_some_and(|end| Instant::now() > end) { Err(OutOfTime) } else { Ok(()) }
    }
}

/// Both questions are about the assignments under which `all` hold, and give `None` if there is none.
pub trait Engine {
    /// The values of `about` under one of them.
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>>;

    /// For each of `about`, the value that it has under all of them, if there is one.
    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>>;

    fn fits(&self, all: &[Lit]) -> Timed<bool> {
        Ok(self.example(all, &[])?.is_some())
    }
}
