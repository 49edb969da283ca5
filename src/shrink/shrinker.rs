//! Tries one edit at a time, and keeps the least failing input so far.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::edit::Edit;
use super::editor::edited;
use super::order::Candidate;
use super::timer::{Timeout, Timer};
use crate::deadline::Deadline;
use crate::diagnostic::Result;
use crate::generate::Generator;
use crate::plan::{FieldId, Plan};
use crate::reader::{self, Options};
use crate::values::{Column, Values};

/// Tells whether the program still goes wrong in the same way on an input.
pub type Fails<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool>;

/// The least failing input so far. It keeps each edit that leaves a lesser, valid, failing input.
pub struct Shrinker<'a> {
    pub generator: &'a Generator<'a>,
    pub plan: &'a Plan,
    /// The least failing input, spelled canonically, which the first input may not be.
    pub best: Candidate,
    pub is_valid: bool,
    /// How many edits were kept.
    pub steps: usize,
    /// Why edits are no longer tried.
    pub timeout: Option<Timeout>,
    timer: Timer,
    fails: Fails<'a>,
    /// The hashes of the texts that were considered.
    seen: FxHashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        generator: &'a Generator<'a>,
        text: &[u8],
        timer: Timer,
        fails: Fails<'a>,
    ) -> Result<Self> {
        let plan = &generator.subject.spec().plan;
        Ok(Self {
            generator,
            plan,
            best: Candidate::new(plan, read(plan, text)?),
            is_valid: generator.subject.validate(&mut &text[..]).into_values().is_ok(),
            steps: 0,
            timeout: None,
            timer,
            fails,
            seen: FxHashSet::default(),
        })
    }

    pub fn column(&self, id: FieldId) -> &Column {
        &self.best.values.columns[id]
    }

    /// Tells whether the edit was kept.
    pub fn attempt(&mut self, edit: &Edit) -> Result<bool> {
        self.timeout = self.timer.timeout();
        if self.timeout.is_some() {
            return Ok(false);
        }
        let values = edited(self.plan, &self.generator.analysis, &self.best.values, edit);
        let candidate = Candidate::new(self.plan, values);
        if !self.is_worth_trying(&candidate) {
            return Ok(false);
        }
        // Repairing may move other values, the guilty one among them, so it is the second choice.
        if self.validates(&candidate) {
            return self.offer(candidate, true);
        }
        if let Ok(values) = self.generator.repair(&candidate.values) {
            let repaired = Candidate::new(self.plan, values);
            if self.is_worth_trying(&repaired)
                && self.validates(&repaired)
                && self.offer(repaired, true)?
            {
                return Ok(true);
            }
        }
        // An input from beyond the limits may have to get smaller before it can get within them.
        Ok(!self.is_valid
            && candidate.compare(&self.best, self.plan).is_lt()
            && self.generator.subject.read_leniently(&candidate.text).diagnostics.is_empty()
            && self.offer(candidate, false)?)
    }

    /// Whether it is new, and would come before the best input if it were valid.
    fn is_worth_trying(&mut self, candidate: &Candidate) -> bool {
        let is_less = if self.is_valid {
            candidate.compare(&self.best, self.plan).is_lt()
        } else {
            candidate.text.len() <= self.best.text.len()
        };
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        is_less && self.seen.insert(hasher.hash_one(&candidate.text))
    }

    fn validates(&self, candidate: &Candidate) -> bool {
        let deadline = Deadline::at(self.timer.deadline());
        self.generator
            .subject
            .validate_by(&mut &candidate.text[..], deadline)
            .diagnostics
            .is_empty()
    }

    /// The candidate's text after the completer, if that is valid and still a step down.
    fn completed(&self, candidate: Candidate) -> Option<Vec<u8>> {
        let Some(completer) = self.generator.completer else { return Some(candidate.text) };
        let valid = self.generator.adopt("", completer(&candidate.text).ok()?).ok()?;
        let completed = Candidate { values: valid.values, text: valid.text };
        let is_less = !self.is_valid || completed.compare(&self.best, self.plan).is_lt();
        is_less.then_some(completed.text)
    }

    fn offer(&mut self, candidate: Candidate, is_valid: bool) -> Result<bool> {
        let Some(text) = self.completed(candidate) else { return Ok(false) };
        let is_valid = is_valid || self.generator.completer.is_some();
        if (self.generator.check)(&text)?.is_some() || !(self.fails)(&text)? {
            return Ok(false);
        }
        self.timer.note_size(text.len());
        // With a count changed, the same text may be read as other values.
        self.best = Candidate { values: read(self.plan, &text)?, text };
        self.is_valid = is_valid;
        self.steps += 1;
        Ok(true)
    }
}

fn read(plan: &Plan, text: &[u8]) -> Result<Values> {
    let options = Options { keep: true, ..Options::default() };
    reader::read(plan, "<failing>", text, options, &mut |_| Ok(())).into_values()
}
