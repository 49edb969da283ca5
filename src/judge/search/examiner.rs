//! Tries one input, without waiting long for a reference that is a brute force.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Result};
use crate::generate::Generator;
use crate::judge::judge::Judge;
use crate::judge::references::is_dispute;
use crate::judge::trial::Trial;

pub const INPUT_NAME: &str = "<generated>";

/// A size is given up once the reference is too slow for one in so many inputs of that size.
const INPUTS_A_TIMEOUT: usize = 5;

pub enum Examination {
    /// The validator rejected the input.
    Rejected(Diagnostic),
    Tried(Trial),
}

pub struct Examiner<'a> {
    judge: &'a Judge<'a>,
    generator: &'a Generator<'a>,
    /// How long the reference may take before an input counts as too large for it.
    patience: Duration,
    history: Mutex<History>,
}

/// How the reference has fared.
#[derive(Default)]
struct History {
    answered: Vec<Bulk>,
    timed_out: Vec<Bulk>,
    given_up: Vec<Bulk>,
}

/// What makes an input hard for a brute force: many values, or large ones.
#[derive(Clone, Copy)]
struct Bulk {
    tokens: usize,
    longest_token: usize,
}

impl Examination {
    pub fn is_fine(&self) -> bool {
        match self {
            Self::Rejected(_) => true,
            Self::Tried(Trial::JuryFailed(error)) => is_dispute(error),
            Self::Tried(trial) => trial.is_accepted(),
        }
    }
}

impl<'a> Examiner<'a> {
    pub fn new(judge: &'a Judge<'a>, generator: &'a Generator<'a>, patience: Duration) -> Self {
        Self { judge, generator, patience, history: Mutex::default() }
    }

    /// A reference that cannot answer the first input at all is broken, not slow.
    pub fn attempt(&self, input: &[u8], is_first: bool) -> Result<Examination> {
        if let Some(complaint) = (self.generator.check)(input)? {
            return Ok(Examination::Rejected(complaint));
        }
        if is_first {
            return Trial::run(self.judge, INPUT_NAME, input).map(Examination::Tried);
        }
        let history = || self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let bulk = Bulk::of(input);
        let is_hopeless = history().given_up.iter().any(|&hard| bulk.is_near(hard));
        if !is_hopeless {
            if let Some(trial) = Trial::run_within(self.judge, INPUT_NAME, input, self.patience)? {
                history().answered.push(bulk);
                return Ok(Examination::Tried(trial));
            }
            history().add_timeout(bulk);
        }
        Trial::run(&self.judge.without_answers(), INPUT_NAME, input).map(Examination::Tried)
    }
}

impl History {
    /// One time-out among many answers for inputs as large is a stall or a quirk, not a matter of size.
    fn add_timeout(&mut self, bulk: Bulk) {
        self.timed_out.push(bulk);
        let as_large = |bulks: &[Bulk]| bulks.iter().filter(|other| other.is_near(bulk)).count();
        if INPUTS_A_TIMEOUT * as_large(&self.timed_out) > as_large(&self.answered) {
            self.given_up.push(bulk);
        }
    }
}

impl Bulk {
    fn of(input: &[u8]) -> Self {
        let lengths = input.split(u8::is_ascii_whitespace).map(<[u8]>::len);
        Self { tokens: lengths.clone().count(), longest_token: lengths.max().unwrap_or(0) }
    }

    /// Whether it is about as large as `other`, or larger. Among many tokens, their length counts little.
    fn is_near(self, other: Self) -> bool {
        let has_as_long = 4 * self.longest_token >= 3 * other.longest_token;
        4 * self.tokens >= 3 * other.tokens && (has_as_long || other.tokens > 100)
    }
}
