//! Counts the work that goes into one input, so that a hopeless search ends.

/// How many steps one input may spend on looking for unused values and on mending.
const MAX_PROBES: usize = 5_000_000;
/// How many values may be thrown away in one input.
const MAX_WASTE: usize = 5_000_000;
/// So many steps of a fold take about as long as trying a value.
const FOLD_STEPS_A_TRY: u64 = 20;

/// Unlike the totals, this does not go back with a record that is made again.
#[derive(Default)]
pub struct Work {
    tries: usize,
    /// The tries in records that were then made again.
    wasted: usize,
    most_fold_steps: u64,
    probes: usize,
    is_retrying: bool,
    redraws: Option<usize>,
}

impl Work {
    /// How many values have been tried, with other work counted as the tries that it is worth.
    pub fn tries(&self) -> usize {
        self.tries
    }

    pub fn add_tries(&mut self, count: usize) {
        self.tries += count;
    }

    /// The most steps that the folds of one case have taken.
    pub fn most_fold_steps(&self) -> u64 {
        self.most_fold_steps
    }

    pub fn add_fold_steps(&mut self, steps_of_case: u64) {
        self.most_fold_steps = self.most_fold_steps.max(steps_of_case);
        self.tries += (steps_of_case / FOLD_STEPS_A_TRY) as usize;
    }

    /// Counts one step of a search, and tells whether it may be taken.
    pub fn take_probe(&mut self) -> bool {
        self.probes += 1;
        self.probes <= MAX_PROBES
    }

    pub fn may_retry(&self) -> bool {
        self.wasted <= MAX_WASTE
    }

    /// Whether the current record is being made again.
    pub fn is_retrying(&self) -> bool {
        self.is_retrying
    }

    /// Within a record that is drawn until it meets a pairwise rule: how often it has failed.
    pub fn redraws(&self) -> Option<usize> {
        self.redraws
    }

    pub fn set_redraws(&mut self, redraws: Option<usize>) {
        self.redraws = redraws;
    }

    /// `tries_before` is what `tries` gave when the record that is thrown away was begun.
    pub fn start_retry(&mut self, tries_before: usize) {
        self.wasted += self.tries - tries_before;
        self.is_retrying = true;
    }

    /// Goes back to the outer record, which may itself be a retry.
    pub fn end_retries(&mut self, was_retrying: bool) {
        self.is_retrying = was_retrying;
    }
}
