//! What a search has covered, so that a pass can say what it is worth.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::specimen::SMALL_BYTES;
use crate::diagnostic::{Diagnostic, counted, quoted};
use crate::generate::{Generated, Generator};
use crate::judge::judgement::Judgement;

/// With fewer answers, it means little that most are the same.
const ENOUGH_ANSWERS: usize = 20;
const ENOUGH_LARGE_ANSWERS: usize = 3;
/// A pass on fewer inputs means little.
const ENOUGH_INPUTS: usize = 100;
/// A size that reaches this is large, whatever its limit.
const LARGE: i128 = 50_000;

#[derive(Default)]
pub struct SearchRecord {
    /// The different inputs on which the program ran.
    pub inputs: usize,
    pub rejected: usize,
    /// Those of the inputs on which the reference was too slow.
    pub uncompared: usize,
    /// The inputs that were left out, since the references disagree.
    pub disputed: usize,
    /// Those left out since the jury failed on them, which may break an unchecked sentence.
    pub unanswered: usize,
    pub is_exhaustive: bool,
    sizes: Vec<SizeRecord>,
    slowest: Duration,
    /// For the hash of each answer, how often it came.
    answers: FxHashMap<u64, usize>,
    large_answers: FxHashMap<u64, usize>,
    commonest: (usize, String),
}

struct SizeRecord {
    name: String,
    limit: Option<i128>,
    greatest: i128,
    counts_cases: bool,
}

impl SearchRecord {
    pub fn new(generator: &Generator) -> Self {
        let sizes = generator.analysis.sizes.all.iter().map(|size| SizeRecord {
            name: size.name.clone(),
            limit: size.limit,
            greatest: 0,
            counts_cases: size.counts_cases,
        });
        Self { sizes: sizes.collect(), ..Self::default() }
    }

    pub fn note(&mut self, generator: &Generator, input: &Generated, judgement: &Judgement) {
        self.inputs += 1;
        self.slowest = self.slowest.max(judgement.run.time);
        for (size, found) in
            self.sizes.iter_mut().zip(generator.analysis.sizes.greatest(&input.values))
        {
            size.greatest = size.greatest.max(found);
        }
        let Some(answer) = judgement.expected.as_ref().filter(|it| !it.is_empty()) else { return };
        // Several cases with the same answer are still that answer.
        let mut lines: Vec<_> = answer.trim_ascii().split(|&byte| byte == b'\n').collect();
        lines.dedup();
        let hash = FxBuildHasher.hash_one(&lines);
        if input.text.len() > SMALL_BYTES {
            *self.large_answers.entry(hash).or_default() += 1;
        }
        let count = self.answers.entry(hash).or_default();
        *count += 1;
        if *count > self.commonest.0 {
            self.commonest = (*count, String::from_utf8_lossy(&lines.join(&b' ')).into_owned());
        }
    }

    /// A line for each figure.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![];
        if self.is_exhaustive {
            lines.push("there is no other valid input".into());
        }
        let mut sizes: Vec<_> =
            self.sizes.iter().map(|size| format!("{} = {}", size.name, size.greatest)).collect();
        sizes.dedup();
        if !sizes.is_empty() {
            lines.push(format!("largest sizes: {}", sizes.join(", ")));
        }
        lines.push(format!("slowest run: {:.3} s", self.slowest.as_secs_f64()));
        if self.rejected > 0 {
            let share = 100.0 * self.rejected as f64 / (self.rejected + self.inputs) as f64;
            lines.push(format!("rejected by the validator: {} more ({share:.0}%)", self.rejected));
        }
        if self.disputed > 0 {
            let inputs = counted(self.disputed, "input");
            lines.push(format!("left out, since the references disagree: {inputs}"));
        }
        if self.unanswered > 0 {
            let inputs = counted(self.unanswered, "input");
            lines.push(format!("left out as likely invalid, since the reference failed: {inputs}"));
        }
        if self.uncompared > 0 {
            let inputs = counted(self.uncompared, "input");
            lines.push(format!(
                "too large for the reference, so checked only for crashes and time-outs: {inputs}"
            ));
        }
        lines
    }

    /// Why the pass may mean less than it seems to.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let mut doubts = vec![];
        if 2 * self.uncompared > self.inputs {
            let doubt = Diagnostic::warning("the reference was too slow for most of the inputs");
            doubts.push(doubt.help("keep them small with --set, or raise --time-limit"));
        }
        if self.disputed > self.inputs {
            let doubt = Diagnostic::warning("the references disagree on most of the inputs");
            doubts.push(doubt.help("stress one against the other to see why"));
        }
        if self.is_exhaustive {
            return doubts;
        }
        if self.inputs < ENOUGH_INPUTS {
            let doubt = Diagnostic::warning(format!(
                "only {} could be tried",
                counted(self.inputs, "input")
            ));
            doubts.push(doubt.help("a rare bug may be left: search longer with --seconds"));
        }
        let count: usize = self.large_answers.values().sum();
        if count >= ENOUGH_LARGE_ANSWERS && self.large_answers.len() == 1 && self.answers.len() > 1
        {
            let doubt =
                Diagnostic::warning(format!("all {count} large inputs had the same answer"));
            doubts.push(doubt.help("give more telling ones with --from, --gen or --complete"));
        }
        let answers: usize = self.answers.values().sum();
        let (count, answer) = &self.commonest;
        if answers >= ENOUGH_ANSWERS && 10 * count >= 9 * answers {
            let message = format!(
                "the reference gave the same answer, {}, on {count} of {answers} inputs",
                quoted(answer)
            );
            doubts.push(
                Diagnostic::warning(message).help("give more telling inputs with --from or --gen"),
            );
        }
        let goal = |size: &SizeRecord| size.limit.map_or(LARGE, |limit| LARGE.min(limit / 2));
        let mut sizes = self.sizes.iter().filter(|size| !size.counts_cases);
        if let Some(size) = sizes.clone().max_by_key(|size| goal(size))
            && !sizes.any(|other| other.greatest >= goal(size))
        {
            let message =
                format!("no large input was tried: {} was at most {}", size.name, size.greatest);
            doubts.push(
                Diagnostic::warning(message).help("bugs of overflow and of speed may be left"),
            );
        }
        doubts
    }
}
